"""Holding a reply until there is something new in it."""

import time
from collections.abc import Callable
from http import HTTPStatus

from flask import Response, request

from handhold.api.plumbing.access import bearer_token
from handhold.api.plumbing.context import service
from handhold.play.caller import Caller
from handhold.store.access import identify

# Under this key in the WSGI environment, `handhold serve` takes a function to call when the client has gone.
ON_DISCONNECT = "handhold.on_disconnect"


def wait_for_news(
    caller: Caller,
    seconds: int,
    read: Callable[[Caller], Response],
    is_news: Callable[[Response], bool] = lambda response: response.status_code != HTTPStatus.NOT_MODIFIED,
) -> Response:
    """Read, and read again after each write to the campaign, until there is news, the time is up or the client goes."""
    response, watcher, until = read(caller), service().watcher, time.monotonic() + seconds
    if not seconds or is_news(response):
        return response
    with watcher.watching(caller.campaign_id) as waiter:
        if not waiter:
            response.headers["Retry-After"] = "2"
            return response
        if on_disconnect := request.environ.get(ON_DISCONNECT):
            on_disconnect(waiter.dismiss)
        while not is_news(response) and waiter.wait(caller.changes, until):
            if not watcher.turnstile.acquire(timeout=max(0, until - time.monotonic())):
                break
            try:
                # The write may have revoked this very token.
                caller = identify(service().database, bearer_token())
                response = read(caller)
            finally:
                watcher.turnstile.release()
    return response
