"""The first process, which starts Granian's workers on one port and watches over them."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from functools import partial

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from handhold import limits
from handhold.server import signals
from handhold.server.worker import CONNECTIONS, Worker
from handhold.settings import Settings

GRACE_SECONDS = 30
IDLE_SECONDS = 60
HEADER_BYTES = 64 * limits.KB


def reserve(host: str, port: int) -> socket.socket:
    """Granian would share a port with another Granian, and does not tell which one port 0 gave it. So bind it first."""
    return socket.create_server((host, port), family=_family(host))


def serve(settings: Settings, address: tuple[str, int], workers: int, on_ready: Callable[[], None]) -> None:
    """Returns after SIGTERM or Ctrl+C, once running requests have been answered. A second signal ends it at once."""
    server = Granian(
        "handhold",
        *address,
        interface=Interfaces.ASGI,
        workers=workers,
        workers_kill_timeout=GRACE_SECONDS,
        http=HTTPModes.http1,
        websockets=False,
        backlog=CONNECTIONS,
        backpressure=CONNECTIONS,
        http1_settings=HTTP1Settings(header_read_timeout=IDLE_SECONDS * 1000, max_buffer_size=HEADER_BYTES),
        log_level=LogLevels.error,
        log_dictconfig={"loggers": {}},
    )
    server.on_startup(partial(signals.after_stop, signals.exit_on_stop))
    server.on_startup(threading.Thread(target=_call_once_listening, args=(*address, on_ready), daemon=True).start)
    if sys.platform != "win32":
        # Granian takes a hang-up as a call to reload, which would leave the service running after its terminal closed.
        server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))
    if sys.platform == "linux":
        # A forked worker has nothing left to import. From Python 3.14, that is no longer the default.
        multiprocessing.set_start_method("fork", force=True)
        # Until it serves, it has no requests to finish, and the handlers that it inherits would not stop it.
        os.register_at_fork(after_in_child=signals.exit_on_stop)
    server.serve(target_loader=partial(Worker, settings), wrap_loader=False)


def _call_once_listening(host: str, port: int, on_ready: Callable[[], None]) -> None:
    """Granian has no hook for the moment when a worker listens."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    while True:
        # Not create_connection, whose lookup takes locks that a worker forked just then would never see released.
        with socket.socket(_family(host)) as probe:
            if not probe.connect_ex((host, port)):
                break
        time.sleep(0.01)
    on_ready()


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET
