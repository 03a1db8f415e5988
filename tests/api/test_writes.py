"""Who may repeat a request, and keeping odds out of the lock."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from handhold.play.prospects.gurps import GurpsProspects
from handhold.store import leases
from handhold.store.tables import climbs
from tests.support.table import CATCH, DOUG, GOOD, SLIP, WALL, Table

TEXT = {"Accept": "text/plain"}


def test_a_start_says_where_the_climb_is_even_when_it_is_repeated(table):
    order, key = {"climbers": [DOUG], "obstacle": WALL}, {"Idempotency-Key": "start"}
    started = table.gm.post("/v1/climbs", order, headers=key)
    again = table.gm.post("/v1/climbs", order, headers=key | TEXT)
    assert started.headers["Location"] == again.headers["Location"] == f"/v1/climbs/{started['id']}"
    assert again.text.endswith(f"The climb's id is {started['id']}\n")


@pytest.mark.parametrize(
    ("action", "order"), [("turns", {"character_id": "Doug"}), ("rounds", {"character_ids": ["Doug"]})]
)
def test_a_repeat_is_refused_to_one_who_could_not_make_the_request(table, action, order):
    climb, key = table.climb("Doug", "Ann"), {"Idempotency-Key": "once"}
    doug, ann = (table.bound(climb.ids[name]) for name in ("Doug", "Ann"))
    first = climb.act(action, by=doug, headers=key, **order)
    climb.act(action, by=ann, headers=key, expect=403, **order)
    assert climb.act(action, by=doug, headers=key, **order).content == first.content
    table.gm.patch(climb.path, {"hidden": True})
    climb.act(action, by=doug, headers=key, expect=404, **order)


def test_two_players_who_send_one_key_each_get_their_own_suggestion(table):
    climb, key = table.climb("Doug", "Ann", as_written=False, has_rope=False), {"Idempotency-Key": "1"}
    for name in ("Doug", "Ann"):
        first, again = (climb.take(by=table.bound(climb.ids[name]), headers=key) for _ in range(2))
        assert first.content == again.content
        assert ("Idempotent-Replayed" in first.headers, climb.events()[-1]["character_id"]) == (False, climb.ids[name])


def test_a_rescuer_may_repeat_a_landing(table):
    climb, key = table.climb("Doug", "Ann", roped=True), {"Idempotency-Key": "land"}
    climb.put("Doug", 16)
    climb.act("turns", "Doug", dice=SLIP)
    first, again = (climb.act("landings", "Doug", by=table.bound(climb.ids["Ann"]), headers=key) for _ in range(2))
    assert again.content == first.content


def test_a_taken_choice_is_repeated_after_it_has_left_the_menu(table):
    climb, key = table.climb(), {"Idempotency-Key": "leave"}
    [leave] = (each["id"] for each in climb.menu()["choices"] if each["action"] == "withdrawals")
    first, again = (climb.take(leave, headers=key) for _ in range(2))
    assert (again.content, len(climb.events())) == (first.content, 1)
    assert climb.take(leave, expect=409)["code"] == "not_offered"


def test_odds_are_worked_out_with_no_connection_held_while_others_write(table, shared_database, monkeypatch):
    climb = table.climb("Doug", "Ann", roped=True, advised=True)
    other, advised, held = table.climb(), GurpsProspects._advised, []

    def write_meanwhile(*given):
        held.append(shared_database.engine.pool.checkedout())
        with ThreadPoolExecutor(1) as pool:
            pool.submit(other.act, "turns", dice=GOOD, max_steps=0).result()
        return advised(*given)

    monkeypatch.setattr(GurpsProspects, "_advised", write_meanwhile)
    for action, name, order in (
        ("adjustments", "Doug", {"progress_ft": 16}),
        ("hazards", "Ann", {"skill_modifier": -1}),
        ("rounds", None, {"character_ids": ["Ann"]}),
        ("adjustments", "Ann", {"progress_ft": 12}),
        ("turns", "Doug", {"dice": SLIP}),
        ("catches", "Ann", {"dice": CATCH, "grip": "rope"}),
    ):
        before = len(held)
        climb.act(action, name, **order)
        assert len(held) > before or action == "turns"
    assert (set(held), other.read()["version"]) == ({0}, len(held))


@pytest.fixture
def stuck(api, table, monkeypatch):
    """A climb whose click is in the middle of its odds, until the test ends."""
    climb, advised = table.climb("Doug", "Ann", as_written=False), GurpsProspects._advised
    inside, finish = threading.Event(), threading.Event()

    def held_up(*given):
        if not inside.is_set():
            inside.set()
            assert finish.wait(60)
        return advised(*given)

    monkeypatch.setattr(GurpsProspects, "_advised", held_up)
    with ThreadPoolExecutor(1) as pool:
        click = pool.submit(climb.take)
        try:
            assert inside.wait(30)
            yield climb
            assert not click.done()
        finally:
            finish.set()
    click.result()


def test_no_campaign_waits_on_anothers_odds(api, stuck, shared_database):
    assert shared_database.engine.pool.checkedout() == 0
    other = Table(api).start(climbers=[DOUG], obstacle=WALL)
    assert other.menu()["suggested"]
    assert other.take()["version"] > 0
    assert stuck.read()["version"] == 0


def test_a_write_that_cannot_get_its_turn_is_refused_and_plays_nothing(stuck, monkeypatch):
    monkeypatch.setattr(leases, "PATIENCE_SECONDS", 0.05)
    gm = stuck.table.gm
    for refused in (
        stuck.act("turns", "Ann", expect=429),
        stuck.act("rounds", expect=429),
        stuck.take(expect=429),
        gm.patch(stuck.path, {"hidden": True}, 429),
        gm.delete(stuck.path, 429),
    ):
        assert (refused["code"], refused.headers["Retry-After"]) == ("busy", "1")
    assert stuck.events() == []


def test_a_refused_write_leaves_no_lease_behind(table, shared_database):
    climb, key = table.climb(), {"Idempotency-Key": "again"}
    for send in (
        lambda: climb.act("landings", expect=409),
        lambda: climb.act("turns", dice={"climb": 2}, expect=422),
        lambda: climb.act("turns", headers={"If-Match": '"old"'}, expect=412),
        lambda: climb.take("nothing", expect=409),
        *[lambda: climb.act("turns", dice=GOOD, headers=key)] * 2,
        lambda: table.gm.patch(climb.path, {"name": "Renamed"}),
    ):
        send()
        with shared_database.reading() as connection:
            assert connection.scalar(select(climbs.c.leased_until).where(climbs.c.id == climb.id)) is None
