"""flask-smorest's blueprint, with a parser that reads JSON whatever its Content-Type and is strict about queries."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ClassVar, NoReturn, cast

import flask_smorest
from flask import Request as HttpRequest
from flask import Response, g, request
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from handhold.play.documents import Document
from handhold.rules.refusals import Unreadable
from handhold.schemas.plumbing.base import Request, invalid, load
from handhold.schemas.plumbing.parsing import parse

View = Callable[..., Response]


class Parser(FlaskParser):
    # Each schema's own setting decides, which is to refuse an unknown field.
    DEFAULT_UNKNOWN_BY_LOCATION: ClassVar[dict[str, str | None]] = {}  # type: ignore[misc]

    def load_json(self, req: HttpRequest, schema: Schema) -> Any:
        raw = req.get_data()
        if not raw.strip() and has_required_field(schema):
            raise Unreadable("unreadable", "The body is empty. Send a JSON object.")
        # An Idempotency-Key is matched against the document as it was sent.
        g.document = parse(raw) if raw.strip() else {}
        return g.document

    def load_querystring(self, req: HttpRequest, schema: Schema) -> Document:
        return query_document()

    def handle_error(self, error: ValidationError, req: HttpRequest, schema: Schema, **_options: Any) -> NoReturn:
        [messages] = error.messages_dict.values()
        raise invalid(messages)


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = Parser()

    def query(self, schema: Schema) -> Callable[[View], View]:
        """`arguments` for the query. A view that has none refuses any parameter, instead of ignoring it."""

        def decorate(view: View) -> View:
            view.takes_query = True  # type: ignore[attr-defined]
            return cast(View, self.arguments(schema, location="query")(view))

        return decorate

    def add_url_rule(self, rule: str, endpoint: str | None, view_func: View, **options: Any) -> None:
        """A view's endpoint is its operationId, which generated clients name their functions after."""
        view = view_func if hasattr(view_func, "takes_query") else _refusing_a_query(view_func)
        super().add_url_rule(rule, endpoint, documented(view, operationId=endpoint or view.__name__), **options)


def documented(view: View, **operation: object) -> View:
    """For a decorator to add what it does to the view's description in the spec."""
    return cast(View, Blueprint.doc(**operation)(view))


def _refusing_a_query(view: View) -> View:
    @wraps(view)
    def checked(**ids: str) -> Response:
        if request.query_string:
            load(Request(), query_document())
        return view(**ids)

    return checked


def query_document() -> Document:
    """A repeated parameter stays a list, so that a field for one value refuses it."""
    return {name: values[0] if len(values) == 1 else values for name, values in request.args.lists()}


def has_required_field(schema: Schema) -> bool:
    return any(field.required for field in schema.fields.values())
