"""`handhold serve` as a real process."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]
HANDHOLD = (sys.executable, "-m", "handhold")


def environment(**settings):
    """This machine's, with no HANDHOLD_* setting but those given: `environment(rate_limit="off")`."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("HANDHOLD_")}
    return inherited | {f"HANDHOLD_{name.upper()}": str(value) for name, value in settings.items()}


def handhold(*arguments, **settings):
    return subprocess.run(
        [*HANDHOLD, *arguments], env=environment(**settings), capture_output=True, text=True, timeout=60
    )


def one_line(finished):
    assert (finished.returncode, finished.stdout) == (1, "")
    [line] = finished.stderr.splitlines()
    return line


def serve_after(setup):
    """The command for a server that first runs some Python, such as to shorten a timeout."""
    return (sys.executable, "-c", f"{setup}\nfrom handhold.cli import main\nmain()", "serve")


def until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def connect(server, request):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    connection.sendall(request)
    return connection


def post_head(path, *headers):
    return "\r\n".join([f"POST {path} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def get_head(path, token):
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n\r\n".encode()


def cpu_seconds(server):
    return sum(process.cpu_times().user + process.cpu_times().system for process in server.processes)


def peak_megabytes(server):
    """The most memory that one of its processes has held, as Linux tells it."""
    statuses = [Path(f"/proc/{process.pid}/status").read_text() for process in server.processes]
    return max(int(re.search(r"VmHWM:\s*(\d+)", status)[1]) for status in statuses) / 1024


class Server:
    def __init__(self, log, database_url, *, port=0, module="handhold", command=None, **settings):
        """Runs `python -m MODULE serve`, unless a whole `command` is given. The module may be one of the tests'."""
        command = command or (sys.executable, "-m", module, "serve")
        importing = {} if module == "handhold" else {"PYTHONPATH": str(ROOT)}
        self.log = log
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                [*command, "--port", str(port)],
                env=environment(**{"database_url": database_url, "rate_limit": "off", **settings}) | importing,
                cwd=log.parent,
                stdout=output,
                stderr=output,
            )

    @property
    def output(self):
        return self.log.read_text()

    @property
    def processes(self):
        first = psutil.Process(self.process.pid)
        return [first, *first.children(recursive=True)]

    @property
    def workers(self):
        """The processes that answer requests. The first only watches over them."""
        return self.processes[1:]

    def sockets(self, status):
        pids = {process.pid for process in self.processes}
        return [each for each in psutil.net_connections("tcp") if each.pid in pids and each.status == status]

    def wait(self):
        """Until it has printed its address, which is then `url`."""
        deadline = time.monotonic() + 60
        while not (found := re.search(r"serving at (http://\S+:(\d+))\s", self.output)):
            assert self.process.poll() is None, self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.01)
        self.url, self.port = found[1], int(found[2])
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(40)

    def kill(self):
        """As a crash would. The workers go first, so that their port is free by the time this returns."""
        with suppress(psutil.NoSuchProcess):
            workers = self.workers if self.process.poll() is None else []
            for worker in workers:
                worker.kill()
            until(lambda: not any(worker.is_running() for worker in workers))
        self.process.kill()
        self.process.wait()
