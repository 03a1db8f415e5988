"""Writes to a campaign: its transaction, and the Idempotency-Key that makes a retry safe."""

import hashlib
import json
import re
from collections.abc import Callable
from functools import wraps

from flask import Response, g, request

from handhold import limits
from handhold.api.plumbing.blueprint import View, documented, query_document
from handhold.api.plumbing.context import service
from handhold.api.plumbing.etags import Version, require_match
from handhold.api.plumbing.replies import JSON
from handhold.play.caller import Caller
from handhold.rules.refusals import Invalid
from handhold.store import access, repeats

# The IETF's draft sends the key as a quoted string.
_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])+)"')


def writes(version: Version | None, *, repeatable: bool = False) -> Callable[[View], View]:
    """Gives the view a `transaction` that has the campaign locked, and commits when the view returns.

    An If-Match is held to `version`. A `repeatable` write takes an Idempotency-Key, and a repeat gets the first reply.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def write(*args: object, caller: Caller, **ids: str) -> Response:
            keyed = idempotent_request() if repeatable else None
            with access.writing(service().database, caller) as transaction:
                if keyed and (first := repeats.recall(transaction, keyed)):
                    return _repeat(first)
                if version and "If-Match" in request.headers:
                    require_match(caller, version(transaction, **ids))
                response = view(*args, transaction=transaction, **ids)
                if keyed:
                    repeats.keep(transaction, keyed, repeats.KeptReply(response.status_code, response.get_data()))
                return response

        return documented(write, responses={412: "Problem412"} if version else {}, **{"x-idempotent": repeatable})

    return decorate


def first_reply(caller: Caller) -> Response | None:
    """If this request repeats an Idempotency-Key. It is for a view that has slow work to do before it writes."""
    if keyed := idempotent_request():
        with access.reading(service().database, caller) as transaction:
            if first := repeats.recall(transaction, keyed):
                return _repeat(first)
    return None


def _repeat(first: repeats.KeptReply) -> Response:
    return Response(first.body, first.status, {"Idempotent-Replayed": "true"}, content_type=JSON)


def idempotent_request() -> repeats.IdempotentRequest | None:
    header = request.environ.get("HTTP_IDEMPOTENCY_KEY")
    if header is None:
        return None
    key = re.sub(r"\\(.)", r"\1", quoted[1]) if (quoted := _QUOTED.fullmatch(header)) else header
    # WSGI hands a header over as one character for each byte.
    if not 1 <= len(key.encode("latin-1", "replace").decode(errors="replace")) <= limits.IDEMPOTENCY_KEY:
        detail = f"An Idempotency-Key must be 1 to {limits.IDEMPOTENCY_KEY} characters."
        raise Invalid.at("Idempotency-Key", "invalid", detail)
    # Two requests are the same whatever their spacing and the order of their fields.
    sent = json.dumps([request.path, query_document(), g.document], sort_keys=True)
    return repeats.IdempotentRequest(key, hashlib.sha256(sent.encode()).hexdigest())
