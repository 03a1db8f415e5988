"""What only the real server does: signals, raw HTTP, and the log."""

import http.client
import json
import re
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from tests.support.client import Client
from tests.support.table import GOOD, Table


def raw(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(request)
        reply = http.client.HTTPResponse(connection)
        reply.begin()
        return reply, json.loads(reply.read())


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_sigterm_lets_a_running_request_finish(launch, tmp_path):
    server = launch(f"sqlite:///{tmp_path}/handhold.sqlite3").wait()
    climb = Table(Client(server.url)).climb()

    def sockets(status):
        return [each for each in psutil.Process(server.process.pid).net_connections() if each.status == status]

    until(lambda: not sockets("ESTABLISHED"))
    with closing(sqlite3.connect(tmp_path / "handhold.sqlite3")) as other, ThreadPoolExecutor() as pool:
        other.execute("BEGIN IMMEDIATE")
        held_up = pool.submit(climb.act, "turns", dice=GOOD)
        until(lambda: sockets("ESTABLISHED"))
        server.process.terminate()
        until(lambda: not sockets("LISTEN"))
        assert not held_up.done()
        other.rollback()
        assert held_up.result()["result"]["moved_ft"] == 4
    assert server.process.wait(20) == 0


@pytest.mark.parametrize(
    ("path", "limit"), [("/v1/cp/turns", "256 KB"), ("/v1/sheets", "10 MB"), ("/v1/campaigns/imports", "256 MB")]
)
def test_a_huge_body_is_refused_before_it_is_sent(live, path, limit):
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nOrigin: http://localhost\r\nContent-Length: 900000000\r\n\r\n"
    reply, problem = raw(live, head.encode())
    assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (413, "*")
    assert limit in problem["detail"]


def test_a_chunked_body_is_read_whole_or_refused(live):
    api = Client(live.url)
    assert api.post("/v1/tgs/checks", data=iter([b'{"climber": {"strength": 9,', b'"dexterity": 9}}']))["target"] == 4
    api.post("/v1/tgs/checks", expect=413, data=iter([b"{}", b" " * 2**20]))


def test_broken_http_gets_a_problem_too(live):
    reply, problem = raw(live, b"GET / HTTP/1.1\r\nAuthorization Bearer hh_secret\r\n\r\n")
    assert (reply.status, reply.headers["Content-Type"], problem["code"]) == (
        400,
        "application/problem+json",
        "unreadable",
    )
    assert problem["request_id"] in live.output
    assert "hh_secret" not in live.output + str(problem)


def test_a_local_proxy_does_not_pass_for_the_host(live):
    assert Client(live.url).post("/v1/campaigns", {"name": "x"}, 403, headers={"X-Forwarded-For": "192.0.2.7"})["code"]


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
