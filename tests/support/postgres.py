"""A throwaway PostgreSQL on a free loopback port."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg

from tests.support.needs import program
from tests.support.server import until


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def binaries():
    """The folder that holds initdb, or None. Debian keeps it off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    return next((Path(initdb).resolve().parent for initdb in found if initdb), None)


def _memory():
    """A roomy folder in memory, or None. On a disk, deleting a cluster's thousands of files can take many seconds."""
    folder = Path("/dev/shm")
    return folder if folder.is_dir() and shutil.disk_usage(folder).free > 4 * 2**30 else None


def _is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _each(processes, act):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            act(process)


class Postgres:
    def __init__(self, *, durable=False):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="handhold-postgres-", dir=None if durable else _memory()))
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

    @contextmanager
    def paused(self):
        """Every process of this cluster is frozen, while the kernel keeps its connections open."""
        first = psutil.Process(int((self.folder / "data" / "postmaster.pid").read_text().split()[0]))
        first.suspend()
        processes = [*first.children(), first]
        try:
            _each(processes, psutil.Process.suspend)
            yield
        finally:
            _each(processes, psutil.Process.resume)

    @contextmanager
    def behind_pgbouncer(self, url):
        """The address of that database through PgBouncer, in transaction mode, with few connections to share."""
        port, name = free_port(), url.rpartition("/")[2]
        (settings := self.folder / f"pgbouncer-{port}.ini").write_text(
            f"[databases]\n{name} = host=127.0.0.1 port={self.port} user=handhold\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\nauth_type = any\n"
            "pool_mode = transaction\ndefault_pool_size = 3\n"
        )
        command = [program("pgbouncer", "/usr/sbin/pgbouncer"), "--quiet", settings]
        with subprocess.Popen(command, user=self._user) as bouncer:
            try:
                until(lambda: _is_open(port))
                yield f"postgresql://handhold@127.0.0.1:{port}/{name}"
            finally:
                bouncer.kill()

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
