"""Running a WSGI app on waitress: refusing huge bodies unread, and finishing running requests before it stops."""

import gc
import logging
import signal
import socket
import time
from collections.abc import Callable
from typing import Any

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.task import ErrorTask

from handhold import limits
from handhold.api.errors import PROBLEM, problem_document
from handhold.api.request_log import new_request_id

THREADS = 8
DRAIN_SECONDS = 30
# A body up to this size is read even if it will be refused, because many clients cannot hear a reply until they have
# finished sending. Past it, only an import is read.
_MOST_READ_BYTES = 2 * limits.SHEET_BYTES
_IMPORTS = "/v1/campaigns/imports"

logger = logging.getLogger("handhold.requests")


class _Parser(HTTPRequestParser):
    path: str
    headers: dict[str, str]

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.content_length > (limits.IMPORT_BYTES if self.path.rstrip("/") == _IMPORTS else _MOST_READ_BYTES):
            # The app refuses it by its Content-Length, in its usual words, and then the connection closes.
            self.body_rcv, self.content_length, self.expect_continue = None, 0, False
            self.headers["CONNECTION"] = "close"

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if self.chunked and self.body_bytes_received > _MOST_READ_BYTES and self.path.rstrip("/") != _IMPORTS:
            self.headers |= {"CONTENT_LENGTH": str(self.body_bytes_received), "CONNECTION": "close"}
            self.completed = True
        return consumed


class _ErrorTask(ErrorTask):
    """For requests too broken to reach the app."""

    request: Any
    response_headers: list[tuple[str, str]]

    def execute(self) -> None:
        error, request_id = self.request.error, new_request_id()
        code = "too_large" if error.code in (413, 431) else "unreadable"
        # Waitress's own words can quote a header, and so a token.
        body = problem_document(
            error.code, code, f"The HTTP request was refused: {error.reason}.", request_id=request_id
        )
        logger.info("%s %s - - %d", request_id, self.channel.addr[0], error.code)
        self.status = f"{error.code} {error.reason}"
        self.response_headers += [("Content-Type", PROBLEM), ("X-Request-Id", request_id)]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    parser_class = _Parser
    error_task_class = _ErrorTask

    def writable(self) -> bool:
        """Not while a worker is sending, or the main loop spins until it is done. The worker wakes the loop after."""
        if not super().writable() or not self.outbuf_lock.acquire(blocking=False):
            return False
        self.outbuf_lock.release()
        return True


def listen(host: str, port: int) -> socket.socket:
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)


def serve(app: Any, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Returns after SIGTERM or Ctrl+C, once running requests have been answered."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    sockets: dict[int, Any] = {}
    server: Any = create_server(
        app,
        map=sockets,
        sockets=[listener],
        ident="Handhold",
        threads=THREADS,
        connection_limit=500,
        channel_timeout=60,
        max_request_header_size=32 * limits.KB,
        max_request_body_size=limits.IMPORT_BYTES + limits.MB,
        # The app must see forwarding headers, to know that a loopback peer is only a proxy.
        clear_untrusted_proxy_headers=False,
    )
    server.channel_class = _Channel
    stop_at: list[float] = []

    def stop(*_signal: object) -> None:
        stop_at.append(time.monotonic() + DRAIN_SECONDS)
        server.pull_trigger()

    for signal_number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(signal_number, stop)
    # What is loaded by now lives for good, so the collector need not pause requests to look through it.
    gc.freeze()
    on_ready()
    while not stop_at:
        wasyncore.loop(timeout=1, use_poll=True, map=sockets, count=1)
    # Not server.close(), which would also close the trigger that workers wake this loop with.
    wasyncore.dispatcher.close(server)
    while len(stop_at) == 1 and time.monotonic() < stop_at[0]:
        wasyncore.loop(timeout=0.05, use_poll=True, map=sockets, count=1)
        if not any(c.request or c.requests or c.total_outbufs_len for c in server.active_channels.values()):
            break
    server.task_dispatcher.shutdown(timeout=1)
