"""Reading requests: JSON whatever its Content-Type, strict queries, and uploaded files."""

import hashlib
import json
from typing import IO, Any, NoReturn

from flask import Request, g, request
from marshmallow import ValidationError
from webargs.flaskparser import FlaskParser

from handhold import limits
from handhold.rules.refusals import Invalid, Unreadable
from handhold.schemas.base import invalid
from handhold.schemas.parsing import parse

_FORM_OVERHEAD_BYTES = 64 * limits.KB


class Parser(FlaskParser):
    DEFAULT_UNKNOWN_BY_LOCATION = {}  # noqa: RUF012 - leaves each schema to refuse what it does not know

    def load_json(self, req: Request, schema: Any) -> Any:
        raw = req.get_data()
        if not raw.strip() and any(field.required for field in schema.fields.values()):
            raise Unreadable("unreadable", "The body is empty. Send a JSON object.")
        g.document = parse(raw) if raw.strip() else {}
        if not isinstance(g.document, dict):
            raise Invalid.at("body", "invalid", "The body must be a JSON object, in braces.")
        return g.document

    def load_querystring(self, req: Request, schema: Any) -> Any:
        return query_document(req)

    def handle_error(self, error: ValidationError, *_args: Any, **_options: Any) -> NoReturn:
        assert isinstance(error.messages, dict)
        [by_field] = error.messages.values()
        raise invalid(ValidationError(by_field))


def query_document(req: Request) -> dict[str, Any]:
    """A repeated parameter stays a list, so that a field for one value refuses it."""
    return {name: values[0] if len(values) == 1 else values for name, values in req.args.lists()}


def upload(most_bytes: int) -> IO[bytes]:
    """A file sent as the whole body, or as the one file of a form."""
    if request.mimetype != "multipart/form-data":
        request.max_content_length = most_bytes
        return request.stream
    request.max_content_length = most_bytes + _FORM_OVERHEAD_BYTES
    files = [file for _, file in request.files.items(multi=True)]
    if len(files) != 1:
        raise Unreadable("unreadable", f"The form must hold one file, not {len(files)}. With curl: -F file=@NAME.")
    return files[0].stream


def request_digest() -> str:
    """What makes two requests the same for an Idempotency-Key: not spacing, nor the order of fields."""
    parts = [request.path, query_document(request), g.document]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
