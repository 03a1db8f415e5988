"""ETags: reading a campaign only if it has changed, and writing to it only if it has not.

A tag has two parts. The first stands for the state of a resource, and is all that If-Match compares. The second stands
for the form in which it was read.
"""

import hashlib
from collections.abc import Callable
from functools import wraps

from flask import Response, g, request

from handhold import __version__
from handhold.api.plumbing.blueprint import View, documented
from handhold.api.plumbing.context import service
from handhold.api.plumbing.errors import Changed
from handhold.api.plumbing.replies import wants_text
from handhold.api.plumbing.waiting import wait_for_news
from handhold.play.caller import Caller
from handhold.store import access

# Given the campaign and the ids in the path, it returns anything that changes whenever the resource does.
Version = Callable[..., object]


def conditional(version: Version, load: Callable[..., object] | None = None) -> Callable[[View], View]:
    """Gives the view a `transaction` to read in. A caller who already has the reply gets a 304, without the view.

    Where the view's query has a `wait`, a 304 is held for so many seconds, in case of a change. A view that works out
    odds has a `load` instead. It is given what that finds as its `record`, with its `caller`, once nothing is held.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def answer(*args: object, caller: Caller, **ids: str) -> Response:
            etag, loaded = "", None

            def read(caller: Caller) -> Response:
                nonlocal etag, loaded
                with access.reading(service().database, caller) as transaction:
                    require_match(caller, state := version(transaction, **ids))
                    etag = f"{_state_tag(caller, state)}.{_form_tag()}"
                    if request.if_none_match.contains_weak(etag):
                        return Response(status=304)
                    if load is None:
                        return view(*args, transaction=transaction, **ids)
                    loaded = {"record": load(transaction, **ids), "caller": caller}
                    return Response()

            response = wait_for_news(caller, g.get("wait", 0), read)
            if loaded:
                response = view(*args, **loaded)
            response.set_etag(etag)
            response.headers.extend({"Cache-Control": "private, no-cache", "Vary": "Authorization, Accept"})
            return response

        return documented(answer, responses={304: {"description": "Nothing has changed."}, 412: "Problem412"})

    return decorate


def require_match(caller: Caller, version: object) -> None:
    tags = request.if_match
    # A proxy that compresses a reply weakens its tag, though the state that it stands for is the same.
    # Werkzeug gives None for an empty tag.
    states = {(tag or "").partition(".")[0] for tag in tags.as_set(include_weak=True)}
    if tags and not tags.star_tag and _state_tag(caller, version) not in states:
        raise Changed("stale_version", "This has changed since the ETag in If-Match was given. Read it again.")


def _state_tag(caller: Caller, version: object) -> str:
    # A token stands for a campaign and a role. It also tells a restored backup from the campaign that it replaced.
    return _digest(f"{__version__} {caller.token_id} {version!r}")


def _form_tag() -> str:
    query = [pair for pair in request.args.items(multi=True) if pair[0].lower() != "wait"]
    return _digest(f"{request.path} {query} {wants_text()}")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:20]
