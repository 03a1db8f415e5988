import threading
import time
from concurrent.futures import ThreadPoolExecutor

from limits.storage import MemoryStorage

from handhold import limits
from handhold.api.stateless import odds
from handhold.odds.cp.route import Route
from handhold.odds.outlook import Horizon
from tests.api.menus import offered
from tests.support.table import CATCH, DOUG, SLIP, WALL, Table

TURN = {"climber": DOUG, "obstacle": WALL}
EXPEDITION = {"climber": DOUG, "obstacle": {"preset": "mountain", "height_ft": 1000}, "rounds": 600}


def test_a_full_climb_can_still_be_brought_to_an_end(table, monkeypatch):
    climb = table.climb("Doug", "Ann", "Bo")
    for name in climb.ids:
        climb.put(name, 8)
    climb.act("turns", "Doug", dice=SLIP)
    climb.act("catches", "Ann", dice=CATCH)
    monkeypatch.setattr(limits, "EVENTS", 5)
    assert climb.act("turns", "Bo", expect=409)["code"] == "limit_reached"
    played = []
    while offers := offered(climb):
        offer = min(offers, key=lambda each: each["action"])
        climb.take(offer["id"])
        played.append(offer["action"])
    assert (played, climb.read()["status"]) == (["releases", "landings", "withdrawals", "withdrawals"], "ended")


def test_deleting_a_climb_frees_the_campaigns_log(table, monkeypatch):
    old, new = table.climb(), table.climb()
    monkeypatch.setattr(limits, "LOG_BYTES", 1000)
    old.act("turns")
    assert "delete old climbs" in new.act("turns", expect=409)["detail"]
    table.gm.delete(old.path)
    new.act("turns")


def test_records_tokens_and_parties_are_counted(table, monkeypatch):
    climb = table.climb(*map(str, range(limits.PARTY)))
    assert climb.act("entries", character_id=table.character(), expect=409)["code"] == "limit_reached"
    table.gm.post("/v1/tgs/party-checks", {"climbers": [{"strength": 9, "dexterity": 9}] * (limits.PARTY + 1)}, 422)
    monkeypatch.setattr(limits, "RECORDS", limits.PARTY + 1)
    assert table.gm.post("/v1/characters", {"name": "Doug", "cp": DOUG}, 409)["code"] == "limit_reached"
    statuses = [
        table.gm.post("/v1/campaigns/current/tokens", {"role": "player"}, None).status for _ in range(limits.TOKENS - 1)
    ]
    assert statuses == [201] * (limits.TOKENS - 2) + [409]


def test_campaigns_are_counted(new_api):
    api = new_api(max_campaigns=1)
    Table(api)
    assert "HANDHOLD_MAX_CAMPAIGNS" in api.post("/v1/campaigns", {"name": "Another"}, 409)["detail"]


def test_the_rate_limit_covers_only_routes_that_need_no_token(new_api):
    api = new_api(rate_limit="2/minute")
    table = Table(api)
    for path, body in (("/v1/cp/turns", TURN), ("/v1/campaigns", {})):
        *_, refused = (api.post(path, body, None, headers={"Origin": "https://site.example"}) for _ in range(3))
        assert (refused.status, refused["code"]) == (429, "rate_limited")
        assert 1 <= int(refused.headers["Retry-After"]) <= 61
        assert refused.headers["Access-Control-Allow-Origin"] == "*"
    for _ in range(4):
        table.gm.get("/v1/climbs")
        api.get("/healthz")
        api.get("/page/main.js")


def test_a_forwarded_address_counts_only_behind_a_declared_proxy(new_api):
    def statuses(api):
        chains = ("192.0.2.1", "192.0.2.2", "198.51.100.9, 192.0.2.2")
        return [api.post("/v1/cp/turns", TURN, None, headers={"X-Forwarded-For": chain}).status for chain in chains]

    assert statuses(new_api(rate_limit="1/minute")) == [200, 429, 429]
    assert statuses(new_api(rate_limit="1/minute", trusted_proxies=1)) == [200, 200, 429]


def test_requests_are_counted_one_at_a_time(new_api, monkeypatch):
    api, steps, count = new_api(rate_limit="3/minute"), [], MemoryStorage.incr

    def slowly(*arguments, **options):
        steps.append("in")
        time.sleep(0.02)
        steps.append("out")
        return count(*arguments, **options)

    monkeypatch.setattr(MemoryStorage, "incr", slowly)
    with ThreadPoolExecutor(4) as pool:
        statuses = sorted(pool.map(lambda _: api.post("/v1/cp/turns", TURN, None).status, range(4)))
    assert (statuses, steps) == ([200, 200, 200, 429], ["in", "out"] * 4)


def test_the_expedition_is_admitted_and_a_greater_one_is_told_what_to_lower(stateless):
    assert len(stateless.post("/v1/cp/odds", {**EXPEDITION, "tactic": "bank"})["by_round"]) == 600
    refused = stateless.post("/v1/cp/advice", {**EXPEDITION, "rounds": 10_000}, 422)
    assert (refused["code"], list(refused["errors"])) == ("too_much_work", ["rounds"])


def test_heavy_odds_are_turned_away_while_turns_go_on(stateless, monkeypatch):
    inside, finish, real = threading.Semaphore(0), threading.Event(), odds.odds_report

    def held_up(route):
        if route.horizon.rounds == 600:
            inside.release()
            finish.wait(30)
        return real(Route(route.given, Horizon(1)))

    monkeypatch.setattr(odds, "odds_report", held_up)
    with ThreadPoolExecutor(limits.HEAVY_AT_ONCE) as pool:
        running = [pool.submit(stateless.post, "/v1/cp/odds", EXPEDITION) for _ in range(limits.HEAVY_AT_ONCE)]
        assert all(inside.acquire(timeout=30) for _ in running)
        assert stateless.post("/v1/cp/odds", EXPEDITION, 429).headers["Retry-After"] == "1"
        stateless.post("/v1/cp/turns", TURN)
        stateless.post("/v1/cp/odds", TURN)
        finish.set()
    assert {each.result().status for each in running} == {200}
    stateless.post("/v1/cp/odds", EXPEDITION)
