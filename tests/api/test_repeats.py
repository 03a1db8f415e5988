import json
from datetime import timedelta

import pytest
from sqlalchemy import func, select, update

from handhold import limits
from handhold.play.records import now
from handhold.rules.refusals import NotNow
from handhold.store import repeats, tables
from tests.api.menus import offered
from tests.support.table import DOUG, GOOD, WALL, Table

KEY = {"Idempotency-Key": "click 1"}


def test_a_repeat_gets_the_first_reply_however_it_is_spaced(table):
    climb = table.climb()
    first = climb.act("turns", reserve=2, max_steps=0, headers=KEY)
    climb.act("withdrawals")
    again = table.gm.post(f"{climb.path}/turns", b'{ "max_steps":0, "reserve":2 }', 201, headers=KEY)
    assert again.content == first.content
    assert [reply.headers.get("Idempotent-Replayed") for reply in (first, again)] == [None, "true"]
    as_text = climb.act("turns", reserve=2, max_steps=0, headers=KEY | {"Accept": "text/plain"})
    assert as_text.text == first["result"]["summary"] + "\n"
    assert climb.read()["version"] == 2


def test_a_key_is_for_one_request_by_one_role_of_one_campaign(api, table):
    climb = table.climb()
    climb.act("turns", max_steps=0, headers=KEY)
    assert climb.act("turns", headers=KEY, expect=422)["code"] == "key_reused"
    table.climb().act("turns", max_steps=0, headers=KEY, expect=422)
    assert climb.act("turns", max_steps=0, headers=KEY, by=table.player)["climb"]["version"] == 2
    Table(api).climb().act("turns", headers=KEY)


def test_an_action_whose_key_cannot_be_kept_is_not_stored(table, monkeypatch):
    def refuse(*_details, **_options):
        raise NotNow("limit_reached", "There is no room for a key.")

    climb = table.climb()
    monkeypatch.setattr(repeats, "keep", refuse)
    climb.act("turns", dice=GOOD, headers=KEY, expect=409)
    assert climb.read()["version"] == 0
    assert climb.act("turns", dice=GOOD)["version"] == 1


def test_a_refusal_leaves_the_key_unused(table):
    climb = table.climb()
    climb.act("turns", expected_version=9, headers=KEY, expect=409)
    assert "Idempotent-Replayed" not in climb.act("turns", headers=KEY).headers


def test_creating_a_record_is_safe_to_repeat(table):
    ids = [table.gm.post("/v1/characters", {"name": "Doug", "cp": DOUG}, 201, headers=KEY)["id"] for _ in range(2)]
    [stored] = table.gm.get("/v1/characters")["items"]
    assert ids == [stored["id"]] * 2


@pytest.mark.parametrize(
    ("key", "status"), [("k" * 255, 201), (("é" * 255).encode().decode("latin-1"), 201), ("k" * 256, 422)], ids="abc"
)
def test_a_key_is_any_string_up_to_its_limit(table, key, status):
    assert table.climb().act("turns", headers={"Idempotency-Key": key}, expect=None).status == status


def test_keys_are_kept_for_a_day_and_then_pruned(table, shared_database):
    climb, ours = table.climb(), tables.repeats.c.campaign_id == table.id

    def age(hours):
        with shared_database.engine.begin() as connection:
            connection.execute(update(tables.repeats).where(ours).values(created_at=now() - timedelta(hours=hours)))

    def kept():
        with shared_database.engine.begin() as connection:
            return connection.scalar(select(func.count()).where(ours))

    for hours, expected in ((0, 1), (23.9, 2), (24.1, 1)):
        age(hours)
        climb.act("turns", max_steps=0, headers={"Idempotency-Key": json.dumps(hours)})
        assert kept() == expected
    age(25)
    with shared_database.writing_alone() as connection:
        repeats.prune(connection)
    assert kept() == 0


def test_a_double_click_plays_once_and_a_comrades_turn_does_not_spoil_a_button(table):
    climb = table.climb("Doug", "Ann")
    button = offered(climb, "turns", "Doug")[0]["body"]
    climb.act("turns", "Ann", dice=GOOD)
    assert climb.act("turns", "Doug", expected_version=0, expect=409)["current_version"] == 1
    climb.act("turns", **button)
    stale = climb.act("turns", **button, expect=409)
    assert (stale["code"], stale["current_version"], stale["current_climber_version"]) == ("stale_version", 2, 2)


@pytest.mark.parametrize("suffix", ["", "/events", "/odds", "/choices", None])
def test_a_poll_is_304_until_something_changes(table, suffix):
    climb = table.climb()
    path = "/v1/climbs" if suffix is None else climb.path + suffix
    first = table.gm.get(path)
    same = {"If-None-Match": first.headers["ETag"]}
    unchanged = table.gm.get(path, 304, headers=same)
    assert unchanged.headers["Cache-Control"] == first.headers["Cache-Control"] == "private, no-cache"
    table.gm.get(path, 304, headers={"If-None-Match": f'"old", W/{first.headers["ETag"]}'})
    table.player.get(path, 200, headers=same)
    climb.act("turns", max_steps=0)
    table.gm.get(path, 200, headers=same)


def test_an_etag_covers_the_query_the_form_and_a_rename(table):
    climb = table.climb()
    paths = [f"{climb.path}/events", f"{climb.path}/events?after=0", f"{climb.path}/odds", climb.path]
    tags = [table.gm.get(path).headers["ETag"] for path in paths]
    tags.append(table.gm.get(paths[2], headers={"Accept": "text/plain"}).headers["ETag"])
    table.gm.patch(climb.path, {"name": "Renamed"})
    assert len({*tags, table.gm.get(climb.path).headers["ETag"]}) == 6


@pytest.mark.parametrize(("first", "again"), [('"abc"', "abc"), ("abc", '"abc"'), ('a"\\b', r'"a\"\\b"')])
def test_a_quoted_key_is_the_same_as_the_bare_one(table, first, again):
    climb = table.climb()
    climb.act("turns", headers={"Idempotency-Key": first})
    assert climb.act("turns", headers={"Idempotency-Key": again}).headers["Idempotent-Replayed"] == "true"


def test_kept_replies_count_towards_a_campaigns_size_until_they_expire(table, shared_database, monkeypatch):
    climb = table.climb()
    monkeypatch.setattr(limits, "LOG_BYTES", 2000)

    def add(key, expect):
        return table.gm.post("/v1/characters", {"name": "D", "cp": DOUG}, expect, headers={"Idempotency-Key": key})

    statuses = [add(str(number), None).status for number in range(10)]
    assert statuses == sorted(statuses)
    assert set(statuses) == {201, 409}
    assert "Idempotency-Keys" in add("more", 409)["detail"]
    assert len(table.gm.get("/v1/characters")["items"]) == 1 + statuses.count(201)
    assert add("0", 201).headers["Idempotent-Replayed"] == "true"
    climb.act("withdrawals", headers=KEY)
    with shared_database.engine.begin() as connection:
        ours = tables.repeats.c.campaign_id == table.id
        connection.execute(update(tables.repeats).where(ours).values(created_at=now() - timedelta(hours=25)))
    add("more", 201)


def test_a_stale_if_match_is_a_412_wherever_there_is_an_etag(table):
    climb = table.climb()
    character, obstacle = f"/v1/characters/{climb.ids['Doug']}", f"/v1/obstacles/{climb.read()['obstacle_id']}"
    rename, tokens = {"name": "Renamed"}, "/v1/campaigns/current/tokens"
    for read, method, path, body in (
        *((path, "PATCH", path, rename) for path in ("/v1/campaigns/current", character, obstacle, climb.path)),
        (f"{climb.path}?render=html", "POST", f"{climb.path}/rounds", {}),
        (f"{climb.path}/events", "POST", f"{climb.path}/adjustments", {"reason": "Rain."}),
        ("/v1/climbs", "POST", "/v1/climbs", {"climbers": [DOUG], "obstacle": WALL}),
        ("/v1/characters", "POST", "/v1/characters", {"name": "Ann", "cp": DOUG}),
        ("/v1/obstacles", "POST", "/v1/obstacles", {"name": "Wall", "cp": WALL}),
        (tokens, "POST", tokens, {"role": "player"}),
    ):
        tag = {"If-Match": table.gm.get(read).headers["ETag"]}
        table.gm.get(read, headers=tag)
        table.gm.request(method, path, body, expect=(200, 201), headers=tag)
        after = table.gm.get(read).json
        assert table.gm.request(method, path, body, expect=412, headers=tag)["code"] == "stale_version"
        table.gm.get(read, 412, headers=tag)
        if method == "PATCH":
            table.gm.delete(f"{path}?confirm={table.id}" if "campaigns" in path else path, 412, headers=tag)
        assert table.gm.get(read).json == after
    table.gm.patch(character, rename, 412, headers={"If-Match": '""'})
    table.gm.patch(character, rename, headers={"If-Match": "*"})
    table.gm.delete(character, headers={"If-Match": f'"other", W/{table.gm.get(character).headers["ETag"]}'})
