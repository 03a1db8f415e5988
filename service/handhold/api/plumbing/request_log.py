"""One log line for each request, under an id that its reply repeats."""

import logging
import random
import re
import time
from collections.abc import Callable
from typing import Any

from flask import Flask, request

from handhold.store.tokens import PREFIX

_MOST_SHOWN = 200
_UNPRINTABLE = re.compile(r"[^ -~]")

logger = logging.getLogger("handhold.requests")


def request_id() -> str:
    return str(request.environ["handhold.id"])


def register(app: Flask, admin_token: str | None) -> None:
    # A token belongs in a header, but people paste them into addresses.
    secret = re.compile("|".join([rf"{PREFIX}[\w-]+", *([re.escape(admin_token)] if admin_token else [])]))

    serve = app.wsgi_app

    def logged(environ: dict[str, Any], start_response: Callable[..., Any]) -> Any:
        began = time.perf_counter()
        environ["handhold.id"] = identity = f"{random.getrandbits(64):016x}"

        def start(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            asked = f"{environ.get('REMOTE_ADDR')} {environ['REQUEST_METHOD']} {environ['PATH_INFO']}"
            shown = _UNPRINTABLE.sub("?", secret.sub("TOKEN", asked)[:_MOST_SHOWN])
            logger.info("%s %s %s %.0fms", identity, shown, status[:3], (time.perf_counter() - began) * 1000)
            return start_response(
                status, [*headers, ("X-Request-Id", identity), ("X-Content-Type-Options", "nosniff")], *error
            )

        return serve(environ, start)

    app.wsgi_app = logged  # type: ignore[method-assign]


def write_to_stderr() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("handhold").setLevel(logging.INFO)
    # The format uses none of these, so they need not be gathered for each line.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
