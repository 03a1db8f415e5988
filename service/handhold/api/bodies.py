"""Reading requests: JSON whatever its Content-Type, strict queries, and uploaded files."""

import hashlib
import json
from typing import IO, Any

from flask import g, request

from handhold import limits
from handhold.rules.refusals import Unreadable
from handhold.schemas.base import Request, load
from handhold.schemas.parsing import parse

_FORM_OVERHEAD_BYTES = 64 * limits.KB


def read_body(schema: Request) -> Any:
    raw = request.get_data()
    if not raw.strip() and schema.required:
        raise Unreadable("unreadable", "The body is empty. Send a JSON object.")
    g.document = document = parse(raw) if raw.strip() else {}
    return load(schema, document)


def query_document() -> dict[str, Any]:
    """A repeated parameter stays a list, so that a field for one value refuses it."""
    return {name: values[0] if len(values) == 1 else values for name, values in request.args.lists()}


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
    parts = [request.path, query_document(), g.document]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()
