"""Requests that are as heavy as the limits allow, and the others who share the server with them."""

import json
import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from handhold import limits
from handhold.api.campaigns import sheets
from tests.support.client import Client
from tests.support.server import connect, cpu_seconds, peak_megabytes, post_head, until
from tests.support.table import DOUG, GOOD, Table

SHEETS, IMPORTS = "/v1/sheets", "/v1/campaigns/imports"
MOST_MEGABYTES, MOST_CPU_SECONDS = 400, 60
# Its portrait makes it large.
SHEET = json.dumps(
    {"type": "character", "name": "Boris", "img": "x" * 9 * limits.MB, "items": []}
    | {"system": {"abilities": {"STR": {"value": 16, "max": 16}, "DEX": {"value": 12, "max": 12}, "WIL": {"value": 9}}}}
).encode()


def many(item, size):
    return b"[%s]" % b",".join([item] * ((size - 2) // (len(item) + 1)))


@pytest.fixture
def capped(launch, new_url):
    """A server that the kernel ends if it works too long, and that must stay within its memory."""
    server = launch(new_url("sqlite")).wait()
    most = int(cpu_seconds(server)) + MOST_CPU_SECONDS
    server.workers[0].rlimit(resource.RLIMIT_CPU, (most, most))
    yield Client(server.url)
    assert peak_megabytes(server) < MOST_MEGABYTES


def test_many_large_sheets_at_once_are_all_answered_while_turns_go_on(capped):
    climb = Table(capped).climb()
    junk = [many(item, limits.SHEET_BYTES) for item in (b"{}", b'{"a":{"b":[]}}', b"1.5")]
    with ThreadPoolExecutor(24) as pool:
        sent = [pool.submit(capped.post, SHEETS, body, None) for body in [*junk, SHEET, SHEET, SHEET] * 4]
        while not all(each.done() for each in sent):
            climb.act("turns", dice=GOOD, max_steps=0)
    assert [each.result().status for each in sent] == [422, 422, 422, 200, 200, 200] * 4


def test_large_imports_that_are_no_exports_are_refused_cheaply(capped):
    table = Table(capped)
    table.climb()
    export, size = table.gm.get("/v1/campaigns/current/export").json, 60 * limits.MB

    def with_part(whole, name, part):
        return json.dumps(whole | {name: "HERE"}).encode().replace(b'"HERE"', part)

    stuffed = with_part(export["climbs"][0], "play", b'{"a":%s}' % many(b"{}", limits.MB // 2))
    for name, item, cause in (
        ("other", b"{}", "already holds"),
        ("campaign", b"{}", "larger than any"),
        ("events", b"{}", "too small to be real"),
        ("events", b"0", "Expected `object`"),
        ("climbs", stuffed, "climbs.0.play"),
    ):
        assert cause in capped.post(IMPORTS, with_part(export, name, many(item, size)), (409, 422)).text
    assert capped.post(IMPORTS, many(b"{}", size), 422)["code"] == "bad_export"


def test_the_largest_bodies_and_odds_fit_at_once(capped):
    odds = {"climber": DOUG, "obstacle": {"preset": "mountain", "height_ft": 1000}, "rounds": 600, "tactic": "bank"}
    small = many(b"{}", limits.BODY_BYTES)
    work = [("/v1/cp/odds", odds)] * limits.HEAVY_AT_ONCE + [("/v1/tgs/party-checks", small), (SHEETS, small)] * 20
    with ThreadPoolExecutor(len(work)) as pool:
        statuses = [reply.status for reply in pool.map(lambda each: capped.post(*each, None), work)]
    assert statuses[: limits.HEAVY_AT_ONCE] == [200] * limits.HEAVY_AT_ONCE
    assert set(statuses[limits.HEAVY_AT_ONCE :]) <= {400, 422}


def test_large_sheets_are_read_one_at_a_time_and_small_ones_do_not_queue(stateless, monkeypatch):
    inside, finish, real = threading.Semaphore(0), threading.Event(), sheets.read_sheet

    def held_up(raw):
        if len(raw) > limits.BODY_BYTES:
            inside.release()
            finish.wait(30)
        return real(raw)

    monkeypatch.setattr(sheets, "read_sheet", held_up)
    with ThreadPoolExecutor() as pool:
        large = [pool.submit(stateless.post, SHEETS, SHEET) for _ in range(3)]
        assert inside.acquire(timeout=30)
        assert stateless.post(SHEETS, SHEET.replace(b"x" * 1024, b""))["name"] == "Boris"
        assert not inside.acquire(timeout=0.5)
        finish.set()
    assert [each.result()["name"] for each in large] == ["Boris"] * 3


def test_slow_uploads_are_counted_and_hold_up_no_heavy_work(live):
    api = Client(live.url)
    table = Table(api)
    with ExitStack() as stack:
        for path in (SHEETS, IMPORTS) * (limits.UPLOADS_AT_ONCE // 2):
            head = post_head(path, "Expect: 100-continue", f"Content-Length: {limits.MB}")
            assert stack.enter_context(connect(live, head)).recv(99).startswith(b"HTTP/1.1 100")
        assert api.post(SHEETS, SHEET, 429)["code"] == "busy"
        table.gm.get("/v1/campaigns/current/export")
    until(lambda: api.post(SHEETS, SHEET, (200, 429)).status == 200)
