"""Rate limits for the routes that need no token: by client address and route, counted in each process."""

import math
import time

from flask import Flask, Response, request
from flask_limiter import Limiter, RequestLimit
from flask_limiter.util import get_remote_address

from handhold.api.errors import problem
from handhold.api.resources import RESOURCES

# Monitors call the first, and one visit to the table page fetches dozens of files from the second.
_EXEMPT = {"service.check_health", "page.page_file"} | {
    f"{resource.name}.{name}"
    for resource in RESOURCES
    for name, operation in resource.operations.items()
    if operation.needs_token
}


def register(app: Flask, rate: str) -> None:
    limiter = Limiter(get_remote_address, app=app, default_limits=[rate], storage_uri="memory://", on_breach=_refuse)
    # A refused preflight would reach a browser's script as a network error, not as a 429.
    limiter.request_filter(lambda: request.endpoint in _EXEMPT or request.method == "OPTIONS")


def _refuse(breached: RequestLimit) -> Response:
    seconds = max(1, math.ceil(breached.reset_at - time.time()))
    response = problem(429, "rate_limited", f"Too many requests: the limit is {breached.limit}. Wait {seconds} s.")
    response.headers["Retry-After"] = str(seconds)
    return response
