"""A throwaway PostgreSQL on a free loopback port."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def binaries():
    """The folder that holds initdb, or None. Debian keeps it off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    return next((Path(initdb).resolve().parent for initdb in found if initdb), None)


class Postgres:
    def __init__(self, *, durable=False):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="handhold-postgres-"))
        self.options = f"-p {self.port} -h 127.0.0.1 -k '' -c fsync={'on' if durable else 'off'}"
        self._numbers = itertools.count()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)

    def __enter__(self):
        self.run("initdb", "-D", "data", "-U", "handhold", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_error):
        self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        self.run("pg_ctl", "-D", "data", "-l", "log", "-o", self.options, "-w", "start")

    def stop(self, mode="fast"):
        self.run("pg_ctl", "-D", "data", "-m", mode, "-w", "stop")

    def url(self, name):
        return f"postgresql://handhold@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        name = f"test_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def run(self, name, *arguments):
        command = [binaries() / name, *arguments]
        return subprocess.run(command, cwd=self.folder, user=self._user, check=True, stdout=subprocess.PIPE).stdout
