"""Calling the WSGI app from Granian's ASGI interface.

Granian's own WSGI interface can neither time out a body nor tell that a client has gone, and both would keep a thread.
Here the event loop does all the waiting for clients, and a thread only runs the app.
"""

import asyncio
import io
import sys
from collections.abc import Awaitable, Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import Any
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import ClosingIterator, get_content_length

from handhold import limits
from handhold.api.plumbing.waiting import ON_DISCONNECT
from handhold.server.body import STALL_SECONDS, Body, Message, Receive

_PIECE_BYTES = 256 * limits.KB
_SPARE_THREADS = 16
# These only roll a few dice and never wait, so they run on the loop and save the trip to a thread.
_QUICK_PATHS = {"/v1/cp/turns", "/v1/cp/catches", "/v1/tgs/checks"}

Send = Callable[[Message], Awaitable[None]]


class Bridge:
    def __init__(self, app: WSGIApplication) -> None:
        self.app, self.running = app, 0
        self._spare: list[ThreadPoolExecutor] = []

    async def answer(self, scope: Message, receive: Receive, send: Send) -> None:
        environ = _environ(scope)
        body = await _attach_body(environ, receive)
        head: dict[str, Any] = {"type": "http.response.start"}
        is_quick = environ["PATH_INFO"] in _QUICK_PATHS and not body.is_arriving and not body.failure
        # A timeout here means that the client has stopped reading.
        with closing(_reply(self.app, environ, head)) as pieces, suppress(TimeoutError):
            piece = next(pieces) if is_quick else await self._next_in_thread(pieces)
            if body.is_arriving and _is_worth_discarding(body, environ):
                await body.discard()
            if body.is_arriving or body.failure:
                head["headers"].append((b"connection", b"close"))
            await send(head)
            while piece["more_body"]:
                async with asyncio.timeout(STALL_SECONDS):
                    await send(piece)
                piece = await self._next_in_thread(pieces)
            await send(piece)

    async def _next_in_thread(self, pieces: Iterator[Message]) -> Message:
        """Each request has its own thread, so none queues. One shared pool would keep a burst's threads for good."""
        thread = self._spare.pop() if self._spare else ThreadPoolExecutor(1)
        self.running += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(thread, next, pieces)
        finally:
            self.running -= 1
            self._spare.append(thread)
            if len(self._spare) > _SPARE_THREADS:
                self._spare.pop(0).shutdown(wait=False)


def _reply(app: WSGIApplication, environ: WSGIEnvironment, head: dict[str, Any]) -> Generator[Message]:
    """Fills in the head, and gives the body in pieces, so that an export is never held whole."""

    def start(status: str, headers: list[tuple[str, str]], _error: object = None) -> Any:
        head["status"] = int(status[:3])
        head["headers"] = [(name.encode(), value.encode("latin-1")) for name, value in headers]

    piece = b""
    with closing(ClosingIterator(app(environ, start))) as chunks:
        for chunk in chunks:
            if len(piece) >= _PIECE_BYTES:
                yield {"type": "http.response.body", "body": piece, "more_body": True}
                piece = b""
            piece += chunk
    yield {"type": "http.response.body", "body": piece, "more_body": False}


def _environ(scope: Message) -> WSGIEnvironment:
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(scope["raw_path"].decode("latin-1"), "latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, raw in scope["headers"]:
        # X_Forwarded_For would get past a proxy, and then read here as X-Forwarded-For.
        if b"_" not in name:
            key, value = name.decode().upper().replace("-", "_"), raw.decode("latin-1")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            environ[key] = f"{environ[key]}, {value}" if key in environ else value
    return environ


async def _attach_body(environ: WSGIEnvironment, receive: Receive) -> Body:
    """An ordinary body is received before the app starts. A larger one is received only if the app reads it."""
    if is_chunked := environ.pop("HTTP_TRANSFER_ENCODING", None):
        environ.pop("CONTENT_LENGTH", None)
        environ["wsgi.input_terminated"] = True
    body = Body(receive, None if is_chunked else get_content_length(environ) or 0)
    environ[ON_DISCONNECT] = body.on_disconnect
    if (body.length or 0) <= limits.BODY_BYTES:
        await body.read_ahead(limits.BODY_BYTES)
    if body.is_arriving or body.failure:
        environ["wsgi.input"] = body
    else:
        environ["wsgi.input"], environ["CONTENT_LENGTH"] = io.BytesIO(body.unread), str(len(body.unread))
    return body


def _is_worth_discarding(body: Body, environ: WSGIEnvironment) -> bool:
    """Not if the client is waiting for leave to send, or has more to send than any route takes."""
    is_waiting = "HTTP_EXPECT" in environ and not body.received_bytes
    return not is_waiting and (body.length or 0) <= limits.IMPORT_BYTES
