"""One worker process: the ASGI application that Granian runs there, from its start to its end."""

import asyncio
import gc
import multiprocessing
import os
import sys
import threading

from handhold.api.plumbing import request_log
from handhold.app import create_app
from handhold.server import signals
from handhold.server.body import Message, Receive
from handhold.server.bridge import Bridge, Send
from handhold.settings import Settings

CONNECTIONS = 4_000


class Worker:
    def __init__(self, settings: Settings) -> None:
        threading.Thread(target=_end_with_parent, daemon=True).start()
        _allow_open_files()
        request_log.write_to_stderr()
        app = create_app(settings)
        self._service, self._bridge = app.extensions["handhold"], Bridge(app)
        # What is loaded by now lives for good, so the collector need not pause requests to look through it.
        gc.freeze()
        # A menu makes thousands of short-lived values, which their reference counts free without it.
        gc.set_threshold(20_000)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            return await self._bridge.answer(scope, receive, send)
        await receive()
        loop = asyncio.get_running_loop()
        # The lifespan ends only when every request has been answered, so those that wait must be told sooner.
        signals.after_stop(lambda: loop.call_soon_threadsafe(self._service.watcher.stop))
        await send({"type": "lifespan.startup.complete"})
        await receive()
        # A request whose client has gone may still be running.
        while self._bridge.running:
            await asyncio.sleep(0.01)
        # Closing the last connection folds SQLite's write-ahead log into its file.
        self._service.database.engine.dispose()
        return await send({"type": "lifespan.shutdown.complete"})


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _allow_open_files() -> None:
    """Each connection is an open file, and the usual limit is 1,024 on Linux and 256 on macOS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(2 * CONNECTIONS, hard)), hard))
