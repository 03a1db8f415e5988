import re

import pytest
from sqlalchemy import select

from handhold.store.tables import metadata
from tests.support.client import operations
from tests.support.table import DOUG, GOOD, WALL, Table

OPEN = {"/healthz", "/v1/sheets", "/v1/campaigns", "/v1/campaigns/imports"}
PLAYERS_POST = {"turns", "checks", "moves", "catches", "landings", "releases", "withdrawals"}
PLAYERS_POST |= {"plans", "rounds", "lines", "hauls", "rerolls", "preparations", "{choice_id}"}
BODIES = {"moves": {"steps": 1}, "plans": {"reserve": 2}, "hazards": {"hold": True}}
BODIES |= {"preparations": {"what": "drop_pack"}}


def is_for_players(method, path):
    if method == "GET":
        return path in ("/v1/campaigns/current", "/v1/campaigns/current/events") or path.startswith("/v1/climbs")
    return method == "POST" and path.rpartition("/")[2] in PLAYERS_POST


def test_every_route_with_no_token_the_players_and_another_campaigns(api, table):
    climb, stranger = table.climb(), Table(api)
    ids = {
        "climbs": climb.id,
        "choices": "next",
        "characters": climb.ids["Doug"],
        "obstacles": climb.read()["obstacle_id"],
        "tokens": table.gm.get("/v1/campaigns/current/tokens")["items"][0]["id"],
    }
    before = table.gm.get("/v1/campaigns/current/export").json
    guarded = [each for each in operations() if each[1] not in OPEN and not re.match("/v1/(cp|tgs)/", each[1])]
    assert len(guarded) == sum(found["security"] == [{"campaignToken": []}] for *_, found in operations()) > 30

    for method, template, _ in guarded:
        path = re.sub(r"(\w+)/\{\w+\}", lambda match: f"{match[1]}/{ids[match[1]]}", template)
        body = BODIES.get(path.rpartition("/")[2], {}) if method in ("POST", "PATCH") else None
        assert api.request(method, path, body, expect=401).headers["WWW-Authenticate"] == "Bearer"
        api.using("hh_wrong").request(method, path, body, expect=401)
        if not is_for_players(method, template):
            table.player.request(method, path, body, expect=403)
        if path != template:
            stranger.gm.request(method, path, body, expect=404)
        elif method == "GET":
            seen = stranger.gm.get(path).text
            assert not any(secret in seen for secret in {table.id, *ids.values()} - {"next"})
    assert table.gm.get("/v1/campaigns/current/export").json == before

    for method, template, _ in (each for each in guarded if is_for_players(*each[:2])):
        body = BODIES.get(template.rpartition("/")[2], {}) if method == "POST" else None
        path = template.format(climb_id=climb.id, choice_id="next")
        table.player.request(method, path, body, expect=(200, 201, 409))


def test_a_body_cannot_name_another_campaigns_records(api, table):
    ours, theirs = table.climb(), Table(api).climb()
    order = {"system": "cp", "obstacle_id": ours.read()["obstacle_id"], "character_ids": [ours.ids["Doug"]]}
    table.gm.post("/v1/climbs", order | {"obstacle_id": theirs.read()["obstacle_id"]}, 404)
    table.gm.post("/v1/climbs", order | {"character_ids": [theirs.ids["Doug"]]}, 404)
    assert ours.act("entries", character_id=theirs.ids["Doug"], expect=404)["code"] == "not_found"


def test_a_hidden_climb_is_not_there_for_players(table):
    climb = table.climb(hidden=True, external_id="secret")
    for path in ("", "/events", "/odds", "/choices"):
        table.player.get(climb.path + path, 404, headers={"If-None-Match": "*"})
    climb.act("turns", by=table.player, expect=404)
    climb.take(by=table.player, expect=404)
    assert table.player.get("/v1/climbs?external_id=secret")["items"] == []
    table.gm.patch(climb.path, {"hidden": False})
    assert [each["id"] for each in table.player.get("/v1/climbs")["items"]] == [climb.id]


def test_players_never_see_a_seed_or_a_reason(table):
    climb = table.climb(seed="SECRET-1")
    climb.act("adjustments", defaults={"seed": "SECRET-2"}, reason="SECRET-3")
    climb.act("undo", reason="SECRET-4")
    climb.act("turns", seed="SECRET-5")
    paths = ("/v1/climbs", climb.path, f"{climb.path}/events?render=discord,html")
    paths += (f"{climb.path}/choices?with_climb=true",)
    seen = "".join(table.player.get(path).text for path in paths) + climb.act("withdrawals", by=table.player).text
    assert not re.search("SECRET|seed|reason", seen)
    assert set(re.findall(r"SECRET-(\d)", "".join(table.gm.get(path).text for path in paths))) == set("12345")


@pytest.mark.parametrize(
    "choice",
    [
        {"tactic": "build"},
        {"combat": False},
        {"grip": "rope"},
        {"skill_modifier": 9},
        {"seed": 1},
        {"roll_missing": False},
    ],
)
def test_players_choose_only_how_to_spend(table, choice):
    climb = table.climb()
    assert list(climb.act("turns", by=table.player, expect=403, **choice)["errors"]) == list(choice)
    climb.act("turns", by=table.player, reserve=6, max_steps=1, tactic=None, render=["html"])


def test_players_supply_their_own_dice_only_if_the_campaign_says_so(table):
    climb = table.climb()
    climb.act("turns", by=table.player, dice={"climb": 9}, expect=403)
    before = table.player.get(f"{climb.path}/choices")
    table.gm.patch("/v1/campaigns/current", {"players_roll_dice": True})
    after = table.player.get(f"{climb.path}/choices", 200, headers={"If-None-Match": before.headers["ETag"]})
    asked = [reply["choices"][0].get("rolls", []) for reply in (before, after)]
    assert [[f"{roll['name']} {roll['dice']}" for roll in rolls] for rolls in asked] == [
        [],
        ["climb 3d", "cp 1d+2", "bonus_cp 1d+2", "hold 3d"],
    ]
    assert list(climb.act("turns", by=table.player, dice=GOOD, expect=403)["errors"]) == ["dice.obstacle"]
    assert climb.act("turns", by=table.player, dice={"climb": 9})["result"]["rolls"][0]["supplied"]


def test_tokens_are_added_listed_and_revoked_but_never_the_last_gms(api, table):
    issued = table.gm.post("/v1/campaigns/current/tokens", {"role": "GM", "name": "Bot"})
    assert issued.headers["Cache-Control"] == "no-store"
    bot = api.using(issued["token"])
    listed = bot.get("/v1/campaigns/current/tokens")
    assert [(each["role"], each["name"]) for each in listed["items"]] == [("gm", "Bot"), ("player", None), ("gm", None)]
    assert "hh_" not in listed.text
    bot.delete(f"/v1/campaigns/current/tokens/{listed['items'][2]['id']}")
    table.gm.get("/v1/campaigns/current", 401)
    assert bot.delete(f"/v1/campaigns/current/tokens/{issued['id']}", 409)["code"] == "last_gm_token"


def test_no_token_is_stored_in_the_clear(table, shared_database):
    issued = table.gm.post("/v1/campaigns/current/tokens", {"role": "player"}, headers={"Idempotency-Key": "k"})
    with shared_database.engine.connect() as connection:
        # A Row would print only the two ends of a long value.
        stored = str([tuple(row) for each in metadata.sorted_tables for row in connection.execute(select(each))])
    assert issued["id"] in stored
    assert not any(token in stored for token in (issued["token"], table.gm.token, table.player.token))


@pytest.mark.parametrize("path", ["/v1/campaigns", "/v1/campaigns/imports"])
@pytest.mark.parametrize(
    "stranger",
    [
        {"environ_base": {"REMOTE_ADDR": "192.0.2.7"}},
        {"headers": {"Host": "rebound.example"}},
        {"headers": {"Host": "localhost.example"}},
        {"headers": {"Origin": "https://site.example"}},
        {"headers": {"Origin": "http://localhost:30000"}},
        {"headers": {"X-Forwarded-For": "127.0.0.1"}},
        {"headers": {"Forwarded": "for=192.0.2.7"}},
    ],
)
def test_only_the_hosts_own_machine_makes_campaigns(stateless, path, stranger):
    assert "HANDHOLD_ADMIN_TOKEN" in stateless.post(path, {"name": "Mine"}, 403, **stranger)["detail"]


def test_the_hosts_own_page_makes_campaigns(api):
    assert api.post("/v1/campaigns", {"name": "Mine"}, headers={"Host": "[::1]:8000", "Origin": "http://[::1]:8000"})[
        "id"
    ]


def test_an_admin_token_is_needed_even_locally_and_open_signup_needs_none(new_api):
    guarded, afar = new_api(admin_token="open sesame"), {"environ_base": {"REMOTE_ADDR": "192.0.2.7"}}
    guarded.post("/v1/campaigns", {"name": "Mine"}, 401)
    guarded.using("wröng").post("/v1/campaigns", {"name": "Mine"}, 401)
    assert guarded.using("open sesame").post("/v1/campaigns", {"name": "Mine"}, **afar)["gm_token"]
    assert new_api(open_signup=True).post("/v1/campaigns", {"name": "Mine"}, **afar)["gm_token"]


def test_cors_covers_errors_and_exposes_headers(stateless):
    origin = {"Origin": "https://foundry.example"}
    for reply in (stateless.get("/v1/climbs", 401, headers=origin), stateless.get("/nothing", 404, headers=origin)):
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        assert {"ETag", "Retry-After", "Idempotent-Replayed"} <= set(
            reply.headers["Access-Control-Expose-Headers"].split(", ")
        )
    asked = {
        "Access-Control-Request-Method": "PATCH",
        "Access-Control-Request-Headers": "authorization,idempotency-key",
    }
    preflight = stateless.request("OPTIONS", "/v1/climbs/x", expect=200, headers=origin | asked)
    assert preflight.headers["Access-Control-Allow-Headers"] == "authorization, idempotency-key"


def test_cors_can_be_kept_to_named_origins(new_api):
    api, body = (
        new_api(cors_origins=("https://foundry.example", "http://[::1]:30000")),
        {"climber": DOUG, "obstacle": WALL},
    )
    origins = [
        "https://foundry.example",
        "http://[::1]:30000",
        "https://foundry.example.net",
        "https://foundryxexample",
        "http://1:30000",
    ]
    allowed = [
        api.post("/v1/cp/turns", body, headers={"Origin": o}).headers.get("Access-Control-Allow-Origin")
        for o in origins
    ]
    assert allowed == [*origins[:2], None, None, None]


def test_a_token_can_find_itself_in_the_list(table):
    issued = table.gm.post("/v1/campaigns/current/tokens", {"role": "gm"}).json
    own = table.gm.using(issued["token"]).get("/v1/campaigns/current").json
    assert own["token_id"] == issued["id"] != table.gm.get("/v1/campaigns/current")["token_id"]
    table.gm.patch("/v1/campaigns/current", own)
