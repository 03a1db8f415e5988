"""Files, sent as the whole body or as the one file of a form."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import IO

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from handhold import limits
from handhold.api.plumbing.context import holding, service
from handhold.rules.refusals import Unreadable

_FORM_OVERHEAD_BYTES = 64 * limits.KB
_SHEET_QUEUE_SECONDS = 20
_FILE = {"type": "string", "format": "binary"}

# For `@blp.doc(requestBody=...)`.
FILE_BODY = {
    "required": True,
    "content": {
        "application/json": {"schema": {"type": "object"}},
        "application/octet-stream": {"schema": _FILE},
        "multipart/form-data": {"schema": {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}},
    },
}


@contextmanager
def uploaded(most_bytes: int) -> Iterator[IO[bytes]]:
    """The whole file, received onto disk, so that a slow sender holds neither memory nor a turn at heavy work."""
    is_small = request.content_length is not None and request.content_length <= limits.BODY_BYTES
    slot = nullcontext() if is_small else holding(service().upload_slots)
    with slot, tempfile.SpooledTemporaryFile(limits.BODY_BYTES) as file:
        shutil.copyfileobj(_stream(most_bytes), file)
        if file.tell() > most_bytes:
            raise RequestEntityTooLarge
        file.seek(0)
        yield file


@contextmanager
def uploaded_sheet() -> Iterator[bytes]:
    """Read the sheet inside this block. Large ones take turns, so that their memory does not add up."""
    with uploaded(limits.SHEET_BYTES) as file:
        is_small = len(file.read(limits.BODY_BYTES + 1)) <= limits.BODY_BYTES
        with nullcontext() if is_small else holding(service().sheet_slots, _SHEET_QUEUE_SECONDS):
            file.seek(0)
            yield file.read()


def _stream(most_bytes: int) -> IO[bytes]:
    if request.mimetype != "multipart/form-data":
        # Werkzeug refuses a chunked body that just reaches its limit. `uploaded` refuses the one byte over.
        request.max_content_length = most_bytes + 1
        return request.stream
    request.max_content_length = most_bytes + _FORM_OVERHEAD_BYTES
    files = [file for _, file in request.files.items(multi=True)]
    if len(files) != 1:
        raise Unreadable("unreadable", f"The form must hold one file, not {len(files)}. With curl: -F file=@NAME.")
    return files[0].stream
