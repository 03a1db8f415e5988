"""One log line for each request, under an id that its reply repeats."""

import logging
import re
import secrets
import time
from urllib.parse import quote

from flask import Flask, Response, request

from handhold.store.tokens import PREFIX

_MOST_PATH = 200

logger = logging.getLogger("handhold.requests")


def request_id() -> str:
    return str(request.environ["handhold.id"])


def register(app: Flask, admin_token: str | None) -> None:
    # A token belongs in a header, but people paste them into addresses.
    secret = re.compile("|".join([rf"{PREFIX}[\w-]+", *([re.escape(admin_token)] if admin_token else [])]))

    @app.before_request
    def begin() -> None:
        request.environ.update({"handhold.id": secrets.token_hex(8), "handhold.began": time.perf_counter()})

    @app.after_request
    def end(response: Response) -> Response:
        environ = request.environ
        response.headers.extend({"X-Request-Id": environ["handhold.id"], "X-Content-Type-Options": "nosniff"})
        where = quote(
            secret.sub("TOKEN", f"{environ.get('REMOTE_ADDR')} {environ['REQUEST_METHOD']} {request.path}"), " /:"
        )
        took_ms = (time.perf_counter() - environ["handhold.began"]) * 1000
        logger.info("%s %s %d %.0fms", environ["handhold.id"], where[:_MOST_PATH], response.status_code, took_ms)
        return response
