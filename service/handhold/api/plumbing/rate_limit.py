"""Rate limits for the routes that need no token: by client address and route, counted in each process."""

import math
import threading
import time

from flask import Flask, Response, request
from limits import parse_many
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from handhold.api.plumbing.errors import problem

# Monitors call the first, and one visit to the table page fetches dozens of files from the second.
_EXEMPT = {"service.check_health", "page.page_file"}


def register(app: Flask, rates: str) -> None:
    limiter, parsed = FixedWindowRateLimiter(MemoryStorage()), parse_many(rates)
    # MemoryStorage restarts its timer with no lock, and fails when two threads do so at once.
    counting = threading.Lock()

    @app.before_request
    def count() -> Response | None:
        endpoint = request.endpoint
        # A refused preflight would reach a browser's script as a network error, not as a 429.
        if endpoint is None or endpoint in _EXEMPT or request.method == "OPTIONS":
            return None
        if getattr(app.view_functions[endpoint], "needs_token", False):
            return None
        key = (request.remote_addr or "", endpoint)
        for rate in parsed:
            with counting:
                is_allowed = limiter.hit(rate, *key)
            if not is_allowed:
                seconds = max(1, math.ceil(limiter.get_window_stats(rate, *key).reset_time - time.time()))
                response = problem(429, "rate_limited", f"Too many requests: the limit is {rate}. Wait {seconds} s.")
                response.headers["Retry-After"] = str(seconds)
                return response
        return None
