"""Where every kind of error meets HTTP, as RFC 9457 problem details."""

import logging
from http import HTTPStatus

import msgspec
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from handhold import limits
from handhold.api.plumbing.context import service
from handhold.api.plumbing.request_log import request_id
from handhold.rules.refusals import Absent, Busy, Forbidden, Invalid, NotNow, Refusal, Unreadable
from handhold.store import faults
from handhold.store.access import Unauthorized

PROBLEM = "application/problem+json"


class Changed(Refusal):
    """The request's If-Match is stale."""


_STATUSES = {
    Unreadable: 400,
    Unauthorized: 401,
    Forbidden: 403,
    Absent: 404,
    NotNow: 409,
    Changed: 412,
    Invalid: 422,
    Busy: 429,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "2"}}
# Python's own phrases for these differ between its versions.
_TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}

logger = logging.getLogger(__name__)


def register(app: Flask) -> None:
    app.register_error_handler(Refusal, _refusal)
    app.register_error_handler(HTTPException, _http_error)
    for kind in faults.ERRORS:
        app.register_error_handler(kind, _fault)


def problem(status: int, code: str, detail: str, **facts: object) -> Response:
    title = _TITLES.get(status, HTTPStatus(status).phrase)
    fields = {"status": status, "title": title, "detail": detail, "code": code, "errors": {}}
    document = msgspec.json.encode({**fields, **facts, "request_id": request_id()}) + b"\n"
    return Response(document, status, _HEADERS.get(status), content_type=PROBLEM)


def _refusal(refusal: Refusal) -> Response:
    status = next(status for kind, status in _STATUSES.items() if isinstance(refusal, kind))
    return problem(status, refusal.code, refusal.detail, **refusal.facts)


def _http_error(error: HTTPException) -> Response:
    if isinstance(error.response, Response):
        return error.response
    status, headers = error.code or 500, dict(error.get_headers())
    most_bytes = request.max_content_length or limits.BODY_BYTES
    most = f"{most_bytes // limits.MB} MB" if most_bytes >= limits.MB else f"{most_bytes // limits.KB} KB"
    code, detail = {
        404: ("not_found", "There is nothing at that address. The routes are listed at /docs."),
        405: ("method_not_allowed", f"That address takes {headers.get('Allow')}."),
        413: ("too_large", f"The body is over this route's limit of {most}."),
        500: ("internal_error", "Handhold has a fault. The host's log has it under this request_id."),
    }.get(status, ("unreadable", error.description or "The request could not be read."))
    response = problem(status, code, detail)
    response.headers.update({name: value for name, value in headers.items() if name != "Content-Type"})
    return response


def _fault(error: Exception) -> Response:
    fault = faults.fault_in(error)
    if fault is None:
        raise error
    logger.warning("%s %s: %s", request_id(), fault.name, faults.first_line(error))
    # A health check that repeats a recent fault must not make it recent again.
    if request.endpoint != "service.check_health":
        service().database.remember(fault)
    return problem(503, fault.name, f"{fault.value} Try again later, with the same Idempotency-Key.")
