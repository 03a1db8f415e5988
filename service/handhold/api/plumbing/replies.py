"""Writing replies: JSON, or the summary alone for a caller who asks for plain text."""

from collections.abc import Callable
from typing import TypeVar

import msgspec
from flask import Response, g, request

from handhold.play.documents import Document, rendered
from handhold.store.rows import Page
from handhold.text.choices import menu_lines

JSON, TEXT = "application/json", "text/plain"

T = TypeVar("T")


def reply(document: Document, status: int = 200) -> Response:
    """msgspec writes it, so the schema of `@blp.response` only describes it. The tests hold every reply to that."""
    if platforms := g.get("render"):
        document = rendered(document, platforms)
    return Response(msgspec.json.encode(document) + b"\n", status, content_type=JSON)


def page_reply(page: Page[T], show: Callable[[T], Document]) -> Response:
    return reply({"items": [show(item) for item in page.items], "next": page.next})


def secret_reply(document: Document) -> Response:
    """For a new token, which no cache may keep."""
    response = reply(document, 201)
    response.headers["Cache-Control"] = "no-store"
    return response


def no_content() -> Response:
    response = Response(status=204)
    del response.content_type
    return response


def wants_text() -> bool:
    return (
        "text/" in request.environ.get("HTTP_ACCEPT", "") and request.accept_mimetypes.best_match([JSON, TEXT]) == TEXT
    )


def as_text_if_wanted(response: Response) -> Response:
    """Runs after every view, so that a reply kept for an Idempotency-Key can be repeated in either form."""
    if wants_text() and response.status_code in (200, 201) and response.is_json and not response.direct_passthrough:
        document = msgspec.json.decode(response.get_data())
        if summary := document.get("result", document).get("summary"):
            if "choices" in document:
                summary = "\n".join(menu_lines(document))
            elif response.location:
                summary += f"\nThe climb's id is {document['id']}"
            response.set_data(summary + "\n")
            response.mimetype = TEXT
    return response
