"""Serves a platform's stand-in from an origin of its own."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_details):
        pass


class _Server(ThreadingHTTPServer):
    # A page asks for all of a module's files at once.
    request_queue_size = 64


@contextmanager
def serving(handler):
    with _Server(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def hosted(folder):
    return serving(partial(_Quiet, directory=folder))
