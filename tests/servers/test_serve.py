"""The server's processes: signals, workers and the log."""

import re
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from tests.support.client import Client
from tests.support.server import HANDHOLD, connect, get_head, handhold, post_head, serve_after, until
from tests.support.table import GOOD, Table

TWO_WORKERS = (*HANDHOLD, "serve", "--workers", "2")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def half_a_request(server):
    connection = connect(server, post_head("/v1/cp/turns", "Expect: 100-continue", "Content-Length: 9"))
    assert connection.recv(99).startswith(b"HTTP/1.1 100")
    return connection


@pytest.mark.parametrize("workers", [1, 2])
def test_sigterm_lets_a_running_request_finish(launch, tmp_path, workers):
    command = (*HANDHOLD, "serve", "--workers", str(workers))
    server = launch(f"sqlite:///{tmp_path}/handhold.sqlite3", command=command).wait()
    until(lambda: len(server.sockets("LISTEN")) == workers)
    climb = Table(Client(server.url)).climb()
    until(lambda: not server.sockets("ESTABLISHED"))
    with closing(sqlite3.connect(tmp_path / "handhold.sqlite3")) as other, ThreadPoolExecutor() as pool:
        other.execute("BEGIN IMMEDIATE")
        held_up = pool.submit(climb.act, "turns", dice=GOOD)
        until(lambda: server.sockets("ESTABLISHED"))
        server.process.terminate()
        until(lambda: not server.sockets("LISTEN"))
        assert not held_up.done()
        other.rollback()
        assert held_up.result()["result"]["moved_ft"] == 4
    assert server.process.wait(20) == 0
    assert not (tmp_path / "handhold.sqlite3-wal").exists()


def test_sigterm_answers_a_wait_at_once(launch, new_url):
    server, feed = launch(new_url("sqlite")).wait(), "/v1/campaigns/current/events"
    table, [worker] = Table(Client(server.url)), server.workers
    asked, threads = (
        get_head(f"{feed}?wait=30&cursor={table.gm.get(feed)['cursor']}", table.gm.token),
        worker.num_threads(),
    )
    with connect(server, asked) as connection:
        # The first wait starts the thread that polls.
        until(lambda: worker.num_threads() > threads)
        server.process.terminate()
        assert connection.recv(99).startswith(b"HTTP/1.1 200")
    assert server.process.wait(15) == 0


def test_the_grace_has_an_end(launch, new_url):
    command = serve_after("from handhold.server import processes; processes.GRACE_SECONDS = 0.5")
    server = launch(new_url("sqlite"), command=command).wait()
    with half_a_request(server):
        server.process.terminate()
        assert server.process.wait(15) == 0


def test_a_second_signal_cuts_the_grace_short(launch, new_url):
    server = launch(new_url("sqlite")).wait()
    with half_a_request(server):
        server.process.terminate()
        until(lambda: not server.sockets("LISTEN"))
        assert server.process.poll() is None
        server.process.terminate()
        assert server.process.wait(15) == 0


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGHUP])
def test_workers_share_the_port_and_none_outlives_the_first_process(launch, new_url, ending):
    # Under nohup, the tests' own processes ignore a hang-up.
    command = serve_after("import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)")
    server = launch(new_url("sqlite"), command=(*command, "--workers", "2")).wait()
    until(lambda: [each.laddr.port for each in server.sockets("LISTEN")] == [server.port] * 2)
    climb = Table(Client(server.url)).climb()
    assert [climb.act("turns", max_steps=0, dice=GOOD)["climb"]["version"] for _ in range(8)] == [*range(1, 9)]
    workers = server.workers
    server.process.send_signal(ending)
    until(lambda: all(map(has_ended, workers)))
    until(lambda: server.port not in [each.laddr.port for each in psutil.net_connections() if each.status == "LISTEN"])


def test_a_dead_worker_stops_the_service_with_one_line(launch, new_url):
    server = launch(new_url("sqlite"), command=TWO_WORKERS).wait()
    until(lambda: len(server.sockets("LISTEN")) == 2)
    server.workers[0].kill()
    assert server.process.wait(20) == 1
    [line] = server.output.splitlines()[2:]
    assert "exit from worker" in line


def test_a_second_service_does_not_share_the_port(live, new_url):
    refused = handhold("serve", "--port", str(live.port), database_url=new_url("sqlite"))
    assert "Address already in use" in refused.stderr


def test_the_log_has_one_line_for_each_request_and_no_token(launch, new_url):
    server = launch(new_url("sqlite"), admin_token="open-sesame").wait()
    admin = Client(server.url, "open-sesame")
    table = Table(admin)
    replies = [
        table.gm.get(f"/v1/climbs?token={table.gm.token}", 422),
        table.gm.delete(f"/v1/campaigns/current/tokens/{table.player.token}", 404),
        admin.get("/open-sesame/a%0Aforged%20line", 404),
    ]
    server.stop()
    greeting, database, *lines = server.output.splitlines()
    assert server.url in greeting
    assert database.startswith("Database: SQLite at ")
    assert [re.sub(r"^\S+ \S+ | \d+ms$", "", line) for line in lines[1:]] == [
        f"{replies[0]['request_id']} 127.0.0.1 GET /v1/climbs 422",
        f"{replies[1]['request_id']} 127.0.0.1 DELETE /v1/campaigns/current/tokens/TOKEN 404",
        f"{replies[2]['request_id']} 127.0.0.1 GET /TOKEN/a?forged line 404",
    ]
