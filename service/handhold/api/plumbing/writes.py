"""Writes to a campaign: its transaction, and the Idempotency-Key that makes a retry safe."""

import hashlib
import json
import re
from functools import wraps

from flask import Response, g, request

from handhold import limits
from handhold.api.plumbing.blueprint import View, documented, query_document
from handhold.api.plumbing.context import service
from handhold.api.plumbing.replies import JSON
from handhold.play.caller import Caller
from handhold.rules.refusals import Invalid
from handhold.store import access, repeats
from handhold.store.access import Transaction

# The IETF's draft sends the key as a quoted string.
_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])+)"')


def writes(view: View) -> View:
    """Gives the view a `transaction` that has the campaign locked, and commits when the view returns."""

    @wraps(view)
    def write(*args: object, caller: Caller, **ids: str) -> Response:
        with access.writing(service().database, caller) as transaction:
            return view(*args, transaction=transaction, **ids)

    return write


def idempotent(view: View) -> View:
    """Goes under `@writes`. A request that repeats an Idempotency-Key gets the first reply, and the view is not run."""

    @wraps(view)
    def once(*args: object, transaction: Transaction, **ids: str) -> Response:
        keyed = idempotent_request()
        if keyed is None:
            return view(*args, transaction=transaction, **ids)
        if first := repeats.recall(transaction, keyed):
            return _repeat(first)
        response = view(*args, transaction=transaction, **ids)
        repeats.keep(transaction, keyed, repeats.KeptReply(response.status_code, response.get_data()))
        return response

    return documented(once, **{"x-idempotent": True})


def repeated_early(view: View) -> View:
    """For a view that does slow work before its own `@idempotent` step. A repeat is answered without that work."""

    @wraps(view)
    def once(*args: object, caller: Caller, **ids: str) -> Response:
        return first_reply(caller) or view(*args, caller=caller, **ids)

    return documented(once, **{"x-idempotent": True})


def first_reply(caller: Caller) -> Response | None:
    """If this request repeats an Idempotency-Key."""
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
