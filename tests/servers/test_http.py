"""What only the real server does with HTTP: bodies, headers and connections."""

import http.client
import json
import select
import socket
from contextlib import ExitStack, closing

import pytest

from handhold import limits
from tests.support.client import Client
from tests.support.server import connect, get_head, post_head, serve_after, until
from tests.support.table import BORIS, GOOD, Table

FEED = "/v1/campaigns/current/events"
CHECK = json.dumps({"climber": BORIS}).encode()


def answer(connection):
    reply = http.client.HTTPResponse(connection)
    reply.begin()
    return reply, json.loads(reply.read() or "null")


@pytest.mark.parametrize(
    ("path", "limit"), [("/v1/cp/turns", "256 KB"), ("/v1/sheets", "10 MB"), ("/v1/campaigns/imports", "256 MB")]
)
def test_a_huge_body_is_refused_before_it_is_sent(live, path, limit):
    with connect(live, post_head(path, "Origin: http://localhost", "Content-Length: 900000000")) as connection:
        reply, problem = answer(connection)
    assert (reply.status, reply.headers["Access-Control-Allow-Origin"]) == (413, "*")
    assert limit in problem["detail"]


def test_a_client_that_sends_everything_before_it_listens_hears_its_413(live):
    body = b" " * (30 * limits.MB)
    with connect(live, post_head("/v1/sheets", f"Content-Length: {len(body)}") + body) as connection:
        assert answer(connection)[1]["code"] == "too_large"


def test_an_import_with_no_right_is_refused_before_it_is_sent(live):
    asked = post_head("/v1/campaigns/imports", "Via: proxy", "Expect: 100-continue", "Content-Length: 200000000")
    with connect(live, asked) as connection:
        assert connection.recv(99).startswith(b"HTTP/1.1 403")


def test_a_chunked_body_is_read_whole_or_refused(live):
    api = Client(live.url)
    assert api.post("/v1/tgs/checks", data=iter([b'{"climber": {"strength": 9,', b'"dexterity": 9}}']))["target"] == 4
    api.post("/v1/tgs/checks", expect=413, data=iter([b"{}", b" " * 2**20]))
    api.post("/v1/tgs/checks", expect=200, data=iter([CHECK.ljust(limits.BODY_BYTES)]))
    api.post("/v1/tgs/checks", expect=413, data=iter([CHECK.ljust(limits.BODY_BYTES), b" "]))
    api.post("/v1/sheets", expect=422, data=iter([b"{}".ljust(limits.SHEET_BYTES)]))
    api.post("/v1/sheets", expect=413, data=iter([b"{}".ljust(limits.SHEET_BYTES), b" "]))


def test_a_body_that_breaks_off_is_not_taken_for_whole(live):
    chunks = b"%x\r\n%s\r\nnot a chunk\r\n" % (len(CHECK), CHECK)
    with connect(live, post_head("/v1/tgs/checks", "Transfer-Encoding: chunked") + chunks) as connection:
        reply, problem = answer(connection)
    assert (reply.status, problem["detail"]) == (400, "The body broke off before its end.")


def test_a_stalled_upload_or_head_times_out_and_loses_its_connection(launch, new_url):
    setup = "from handhold.server import body, processes; body.STALL_SECONDS, processes.IDLE_SECONDS = 0.5, 2"
    server = launch(new_url("sqlite"), command=serve_after(setup)).wait()
    idle = connect(server, b"GET / HT")
    for path, size in (("/v1/cp/turns", 100), ("/v1/sheets", limits.MB), ("/v1/campaigns/imports", limits.MB)):
        with connect(server, post_head(path, f"Content-Length: {size}") + b"{") as connection:
            reply, problem = answer(connection)
            assert (reply.status, problem["code"]) == (408, "unreadable")
            assert connection.recv(1) == b""
    with idle:
        assert idle.recv(1) == b""


def test_slow_senders_hold_no_thread(live):
    [process] = live.workers
    threads = process.num_threads()
    with ExitStack() as stack:
        for _ in range(600):
            stack.enter_context(connect(live, post_head("/v1/cp/turns", "Content-Length: 100") + b"{"))
        until(lambda: len(live.sockets("ESTABLISHED")) >= 600)
        Client(live.url).post("/v1/tgs/checks", CHECK)
        assert process.num_threads() < threads + 10


def test_a_wait_whose_client_has_gone_frees_its_thread_and_its_place(launch, new_url):
    server = launch(new_url("sqlite"), command=serve_after("from handhold import limits; limits.WAITERS = 80")).wait()
    table, [process] = Table(Client(server.url)), server.workers
    threads, feed = process.num_threads(), f"{FEED}?cursor={table.gm.get(FEED)['cursor']}"
    with ExitStack() as stack:
        waits = [stack.enter_context(connect(server, get_head(f"{feed}&wait=30", table.gm.token))) for _ in range(81)]
        [refused], _, _ = select.select(waits, [], [], 20)
        assert b"retry-after" in refused.recv(999).lower()
        assert process.num_threads() > 80
    # Well within the 30 seconds after which they would end anyway.
    until(lambda: process.num_threads() < threads + 20, seconds=10)
    assert "Retry-After" not in table.gm.get(f"{feed}&wait=1").headers


def test_a_half_closed_client_gets_its_answer_by_repeating_its_key(live):
    climb = Table(Client(live.url)).climb()
    headers = (f"Authorization: Bearer {climb.table.gm.token}", "Idempotency-Key: once", "Content-Length: 2")
    with connect(live, post_head(f"{climb.path}/turns", *headers) + b"{}") as connection:
        connection.shutdown(socket.SHUT_WR)
        connection.recv(1)
    assert climb.act("turns", headers={"Idempotency-Key": "once"})["climb"]["version"] == 1
    assert len(climb.events()) == 1


def test_a_304_a_head_and_a_refusal_keep_their_connection(live):
    climb = Table(Client(live.url)).climb()
    bearer = {"Authorization": f"Bearer {climb.table.gm.token}"}
    unchanged = bearer | {"If-None-Match": climb.table.gm.get(climb.path).headers["ETag"]}
    with closing(http.client.HTTPConnection("127.0.0.1", live.port, timeout=20)) as connection:
        connection.connect()
        first = connection.sock
        for method, path, body, headers, status in (
            ("GET", climb.path, None, unchanged, 304),
            ("HEAD", climb.path, None, bearer, 200),
            ("POST", f"{climb.path}/turns", b"{}", {}, 401),
            ("GET", climb.path, None, bearer, 200),
        ):
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            reply.read()
            assert (reply.status, connection.sock) == (status, first)


def test_a_large_export_and_import_arrive_whole(live):
    api = Client(live.url)
    table = Table(api)
    climb = table.climb()
    for _ in range(160):
        climb.act("turns", by=Client(live.url, table.gm.token, checked=False), max_steps=0, dice=GOOD)
    events, export = climb.events(), table.gm.get("/v1/campaigns/current/export").content
    assert len(export) > 1.1 * limits.BODY_BYTES
    table.gm.delete(f"/v1/campaigns/current?confirm={table.id}")
    assert climb.events(by=api.using(api.post("/v1/campaigns/imports", export)["gm_token"])) == events


def test_a_header_keeps_its_bytes(live):
    climb = Table(Client(live.url)).climb()
    replies = [climb.act("turns", dice=GOOD, headers={"Idempotency-Key": key.encode()}) for key in ("é", "é", "è")]
    assert [reply["climb"]["version"] for reply in replies] == [1, 1, 2]


def test_broken_http_is_refused_without_being_repeated(live):
    with connect(live, b"GET / HTTP/1.1\r\nAuthorization Bearer hh_secret\r\n\r\n") as connection:
        reply, body = answer(connection)
    assert (reply.status, body) == (400, None)
    later = Client(live.url).get("/healthz").headers["X-Request-Id"]
    until(lambda: later in live.output)
    assert "hh_secret" not in live.output


def test_a_local_proxy_does_not_pass_for_the_host(live):
    refused = Client(live.url).post("/v1/campaigns", {"name": "x"}, 403, headers={"X-Forwarded-For": "192.0.2.7"})
    assert refused["code"] == "forbidden"


def test_an_underscore_does_not_smuggle_a_forwarded_address(launch, new_url):
    api = Client(launch(new_url("sqlite"), rate_limit="1/minute", trusted_proxies=1).wait().url)
    forged = [{"X-Forwarded-For": "192.0.2.1", "X_Forwarded_For": f"192.0.2.{number}"} for number in (2, 3)]
    assert [api.post("/v1/tgs/checks", CHECK, None, headers=headers).status for headers in forged] == [200, 429]
