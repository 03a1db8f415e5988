"""Writing replies: JSON, or the summary alone, and 304 for a read that has not changed."""

import hashlib
from collections.abc import Callable

import msgspec
from flask import Response, request

from handhold import __version__
from handhold.store.visit import Visit

JSON, TEXT = "application/json", "text/plain"


def respond(encoded: bytes, status: int, *, has_summary: bool) -> Response:
    if not encoded:
        response = Response(status=status)
        del response.content_type
        return response
    if has_summary and _wants_text():
        document = msgspec.json.decode(encoded)
        return Response(document.get("result", document)["summary"] + "\n", status, mimetype=TEXT)
    return Response(encoded, status, content_type=JSON)


def conditional(visit: Visit, version: object, read: Callable[[], Response]) -> Response:
    """`version` is anything that changes whenever the reply does."""
    # A token stands for a campaign and a role. It also tells a restored backup from the campaign that it replaced.
    covered = f"{__version__} {visit.token_id} {_wants_text()} {version!r} {request.full_path}"
    etag = hashlib.sha256(covered.encode()).hexdigest()[:32]
    headers = [("ETag", f'"{etag}"'), ("Cache-Control", "private, no-cache"), ("Vary", "Authorization, Accept")]
    if request.if_none_match.contains_weak(etag):
        return Response(status=304, headers=headers)
    response = read()
    response.headers.extend(headers)
    return response


def _wants_text() -> bool:
    return (
        "text/" in request.environ.get("HTTP_ACCEPT", "") and request.accept_mimetypes.best_match([JSON, TEXT]) == TEXT
    )
