"""Declaring an operation once, for the server and the spec alike.

A request is admitted, then parsed, then run: within the campaign's transaction if it writes, and behind an ETag if it
reads. So a view only calls and returns.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Literal

import msgspec
from flask import Response, request
from flask_smorest import Blueprint
from marshmallow import Schema

from handhold import limits
from handhold.api.access import bearer_token, require_host
from handhold.api.bodies import query_document, read_body, request_digest
from handhold.api.context import service
from handhold.api.replies import JSON, conditional, respond
from handhold.rules.refusals import Forbidden, Invalid
from handhold.schemas.base import Request, load
from handhold.store.repeats import Keyed
from handhold.store.visit import Visit, visiting

Access = Literal["anyone", "host", "player", "gm"]
View = Callable[..., Any]


@dataclass(frozen=True)
class Operation:
    method: str
    access: Access
    reply: type[Schema] | None
    status: int = 200
    body: type[Request] | None = None
    query: type[Request] | None = None
    upload: Callable[[], Any] | None = None  # reads a file, for the view's `body`
    version: Callable[..., object] | None = None  # cheaply tells whether a read has changed
    gives_tokens: bool = False  # such a reply is never kept for a repeat
    streams: bool = False  # the view makes its own response
    other_statuses: tuple[int, ...] = ()

    @property
    def needs_token(self) -> bool:
        return self.access in ("player", "gm")

    @property
    def takes_key(self) -> bool:
        return self.method == "POST" and self.needs_token and not self.gives_tokens

    @property
    def has_summary(self) -> bool:
        return self.reply is not None and not self.reply._declared_fields.keys().isdisjoint(("summary", "result"))


class Resource(Blueprint):  # type: ignore[misc]
    def __init__(self, name: str, description: str, url_prefix: str = "/v1") -> None:
        super().__init__(name, __name__, url_prefix=url_prefix, description=description)
        self.operations: dict[str, Operation] = {}

    def operation(self, method: str, path: str, access: Access, reply: Any, **details: Any) -> Callable[[View], View]:
        """The view's name is the operationId. It gets `visit`, `body` and `query` where the operation has them."""
        operation = Operation(method, access, reply, **details)

        def declare(view: View) -> View:
            described = wraps(self.doc(**_described(operation, view))(view))
            self.add_url_rule(path, view.__name__, described(_handler(operation, view)), methods=[method])
            self.operations[view.__name__] = operation
            return view

        return declare


def _described(operation: Operation, view: View) -> dict[str, Any]:
    described: dict[str, Any] = {"operationId": view.__name__}
    if operation.body:
        described["requestBody"] = {
            "required": bool(operation.body().required),
            "content": {JSON: {"schema": operation.body}},
        }
    if operation.query:
        described["parameters"] = [{"in": "query", "schema": operation.query}]
    return described


def _handler(operation: Operation, view: View) -> View:
    # Making a schema costs more than all the rest of a request, so each is made once.
    body, query = operation.body() if operation.body else None, (operation.query or Request)()
    run = _running(operation, view)

    def parse_and_run(arguments: dict[str, Any]) -> Any:
        if operation.query:
            arguments["query"] = load(query, query_document())
        elif request.query_string:
            load(query, query_document())
        if body:
            arguments["body"] = read_body(body)
        elif operation.upload:
            arguments["body"] = operation.upload()
        return run(arguments)

    def admit(**arguments: Any) -> Any:
        if operation.access == "host":
            require_host()
        if not operation.needs_token:
            return parse_and_run(arguments)
        with visiting(service().database, bearer_token()) as visit:
            if operation.access == "gm" and not visit.is_gm:
                raise Forbidden("forbidden", "Only the GM's token may do that.")
            return parse_and_run({"visit": visit, **arguments})

    return admit


def _running(operation: Operation, view: View) -> View:
    has_summary = operation.has_summary

    def call(arguments: dict[str, Any]) -> tuple[int, bytes]:
        returned = view(**arguments)
        document, status = returned if isinstance(returned, tuple) else (returned, operation.status)
        return status, b"" if document is None else msgspec.json.encode(document) + b"\n"

    def answer(status: int, encoded: bytes) -> Response:
        response = respond(encoded, status, has_summary=has_summary)
        if operation.gives_tokens:
            response.headers["Cache-Control"] = "no-store"
        return response

    def read(visit: Visit, arguments: dict[str, Any]) -> Response:
        if operation.version:
            return conditional(visit, operation.version(visit, arguments), lambda: answer(*call(arguments)))
        status, encoded = call(arguments)
        return conditional(visit, encoded, lambda: answer(status, encoded))

    def write(visit: Visit, arguments: dict[str, Any]) -> Response:
        keyed = _keyed(visit) if operation.takes_key else None
        with visit.writing():
            first = keyed.recall() if keyed else None
            reply = first or call(arguments)
            if keyed and not first:
                keyed.keep(*reply)
        response = answer(*reply)
        if first:
            response.headers["Idempotent-Replayed"] = "true"
        return response

    def run(arguments: dict[str, Any]) -> Any:
        if operation.streams:
            return view(**arguments)
        if not operation.needs_token:
            return answer(*call(arguments))
        return (read if operation.method == "GET" else write)(arguments["visit"], arguments)

    return run


def _keyed(visit: Visit) -> Keyed | None:
    key = request.environ.get("HTTP_IDEMPOTENCY_KEY")
    if key is None:
        return None
    # WSGI hands a header over as one character for each byte.
    if not 1 <= len(key.encode("latin-1", "replace").decode(errors="replace")) <= limits.IDEMPOTENCY_KEY:
        detail = f"An Idempotency-Key must be 1 to {limits.IDEMPOTENCY_KEY} characters."
        raise Invalid.at("Idempotency-Key", "invalid", detail)
    return Keyed(visit, key, request_digest())
