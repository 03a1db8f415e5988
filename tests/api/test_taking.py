"""Taking a choice by its id, and the menu that comes back."""

from collections import Counter

import pytest

from tests.api.menus import offered, standing
from tests.support.table import BORIS, CASTLE, CLIFF, DOUG, GOOD, PARTY, SLIP, WALL, Table

TEXT = {"Accept": "text/plain"}
FEED = "/v1/campaigns/current/events"
CAIRN_PARTY = [
    {"name": "Knight", **BORIS},
    {"name": "Olga", "strength": 10, "dexterity": 15, "carries_rope": True},
    {"name": "Pim", "strength": 6, "dexterity": 9, "empty_slots": 2},
]


@pytest.fixture
def climb(table):
    return table.climb("Doug", "Ann", tactic="bank", reserve=6, seed="taking")


def id_of(climb, action, name=None, key=""):
    return next(each["id"] for each in offered(climb, action, name) if each["id"].endswith(key))


def test_a_taken_choice_is_its_action_and_answers_with_the_next_menu(table):
    by_id, by_route = (table.climb(seed="moss") for _ in range(2))
    taken = table.player.post(f"{by_id.path}/choices/{id_of(by_id, 'turns')}", expect=201).json
    assert (taken.keys(), taken["version"]) == ({"result", "version", "menu"}, 1)
    assert taken["menu"] == by_id.menu(table.player) != by_id.menu()
    assert [each["result"] for each in by_id.events()] == [taken["result"]]
    played = by_route.act("turns")["result"]
    assert (taken["result"]["summary"], taken["result"]["rolls"]) == (played["summary"], played["rolls"])


@pytest.mark.parametrize(
    "order",
    [
        {"obstacle": WALL | {"height_ft": 60}, "climbers": PARTY[:1]},
        {"obstacle": CASTLE, "climbers": PARTY, "fair": {}, "threat": "The guards"},
        {"obstacle": WALL | {"descending": True}, "climbers": PARTY},
        {"obstacle": CLIFF, "climbers": CAIRN_PARTY, "deadline": 6},
    ],
    ids=["alone", "castle", "descent", "cairn"],
)
def test_taking_next_until_it_fails_plays_a_whole_scene_with_a_few_choices_in_sight(table, order):
    climb = table.start(**order, seed="a whole scene")
    menu = climb.menu()
    for _ in range(60):
        primary = Counter(each["character_id"] for each in menu["choices"] if each["primary"])
        assert (primary.pop(None, 0) <= 2, max(primary.values(), default=0) <= 4) == (True, True)
        assert all(each["label"].startswith(each["title"]) and "%" not in each["title"] for each in menu["choices"])
        assert (menu["suggested"] is None) != (menu["why_none"] is None)
        taken = climb.take(expect=201 if menu["suggested"] else 409)
        if taken.status == 409:
            break
        [choice] = (each for each in menu["choices"] if each["id"] == menu["suggested"]["id"])
        assert (choice["primary"], choice["inputs"]) == (True, None)
        assert choice["action"] == ("rounds" if "turns" in taken["result"] else climb.events()[-1]["action"])
        menu = taken["menu"]
    assert (taken.json.get("code"), taken["detail"]) == ("nothing_suggested", menu["why_none"])
    assert menu["why_none"] not in menu["summary"]
    assert "finished" in climb.statuses()


def test_the_plain_text_is_the_results_summary(climb):
    assert climb.take(headers=TEXT).text == climb.events()[-1]["digest"]["summary"] + "\n"


def test_the_climb_and_the_rendered_texts_come_along_when_asked_for(table, climb):
    taken = climb.take(id_of(climb, "turns", "Ann"), with_climb=True, render=["html"], actor="Kim", by=table.player)
    assert taken["menu"] == table.player.get(f"{climb.path}/choices?with_climb=true&render=html").json
    assert taken["menu"]["climb"] == climb.read(table.player)
    assert [list(taken[part]["rendered"]) for part in ("result", "menu")] == [["html"]] * 2
    climb.take(actor="Lee")
    assert [climb.events()[place]["actor"] for place in (0, -1)] == ["Kim", "Lee"]


def test_a_choice_that_is_not_on_offer_is_a_409_and_someone_elses_is_a_403(table, climb):
    ann, turn, hazard = table.bound("Ann"), id_of(climb, "turns", "Doug"), id_of(climb, "hazards", "Ann")
    for choice_id in (turn, hazard, "adjustments"):
        assert climb.take(choice_id, by=ann, expect=403)["code"] == "forbidden"
    climb.act("withdrawals", "Doug")
    for choice_id in (turn, "turns", "turns.", "turns.nobody", f"{hazard}.x", "nonsense", "...x", "é" * 300, "%00"):
        assert {climb.take(choice_id, by=by, expect=409)["code"] for by in (ann, table.gm)} == {"not_offered"}
    assert climb.read()["version"] == 1


def test_a_climbers_choice_is_stale_only_if_that_climber_has_changed(climb):
    doug, ann, everyone = (
        id_of(climb, "turns", "Doug"),
        id_of(climb, "turns", "Ann"),
        id_of(climb, "rounds", key="round"),
    )
    climb.take(doug, version=0)
    for choice_id in (doug, everyone, "next"):
        stale = climb.take(choice_id, version=0, expect=409)
        assert (stale["code"], stale["current_version"]) == ("stale_version", 1)
    climb.take(ann, version=0)
    assert climb.take(ann, version=3, expect=409)["code"] == "stale_version"
    climb.take(everyone, version=2)


def test_a_double_click_on_a_choice_that_is_then_gone_is_stale(climb):
    leave = id_of(climb, "withdrawals", "Doug")
    climb.take(leave, version=0)
    assert climb.take(leave, version=0, expect=409)["code"] == "stale_version"


def test_a_repeat_gets_the_first_reply_and_a_key_is_for_one_choice(climb):
    key = {"Idempotency-Key": "click"}
    first, again = (climb.take(headers=key) for _ in range(2))
    assert (again.content, again.headers["Idempotent-Replayed"]) == (first.content, "true")
    assert climb.take("undo", headers=key, expect=422)["code"] == "key_reused"
    assert climb.read()["version"] == first["version"]


def test_a_choice_takes_its_own_inputs_as_people_type_them_and_no_others(climb):
    hazard = id_of(climb, "hazards", "Doug")
    for body, field in (
        ({}, "text"),
        ({"text": None}, "text"),
        ({"text": "A stone", "cp_loss": -1}, "cp_loss"),
        ({"text": "A stone", "damge": 2}, "damge"),
        ({"text": "A stone", "character_id": "Ann"}, "character_id"),
        ({"text": ["A stone"]}, "text"),
    ):
        assert list(climb.take(hazard, expect=422, **body)["errors"]) == [field]
    climb.take(hazard, text="A stone", damage=" 2 ", hold="false", cpLoss=None)
    assert [each["damage"] for each in climb.read()["climbers"]] == [2, 0]


def test_a_form_that_is_sent_back_empty_or_as_it_was_shown_changes_nothing(table):
    climb = table.start(obstacle=WALL, climbers=PARTY[:2], deadline=9, threat="Dawn", seed="forms")
    climb.act("rounds")
    # Any adjustment picks the advice again.
    before = climb.act("adjustments", text="An owl hoots.")["climb"]
    for choice in (each for each in offered(climb, "adjustments") if each["inputs"]):
        shown = {name: each.get("default") for name, each in choice["inputs"]["properties"].items()}
        for values in (shown, dict.fromkeys(shown)):
            after = climb.take(choice["id"], with_climb=True, **values)["menu"]["climb"]
            assert (after["defaults"], after["obstacle"]) == (before["defaults"], before["obstacle"])
            assert [(each["defaults"], each["state"], each["climber"]) for each in after["climbers"]] == [
                (each["defaults"], each["state"], each["climber"]) for each in before["climbers"]
            ]


def test_a_choice_gives_a_player_nothing_that_its_route_would_not(table, climb):
    turn = id_of(climb, "turns", "Doug")
    for body in ({"dice": {"climb": 3}}, {"seed": "mine"}, {"roll_missing": False}):
        climb.take(turn, by=table.player, expect=403, **body)
    climb.take(turn, by=table.player, skill_modifier=9, expect=422)
    climb.take(f"{turn}.gm", by=table.player, skill_modifier=9, expect=403)
    table.gm.patch("/v1/campaigns/current", {"players_roll_dice": True})
    assert climb.take(turn, by=table.player, dice={"climb": 3})["result"]["rolls"][0]["supplied"]


def test_next_plays_one_go_for_a_table_that_types_in_its_dice(climb):
    suggested, dice = climb.menu()["suggested"], {}
    assert (suggested["id"].partition(".")[0], suggested["step_id"].partition(".")[0]) == ("rounds", "turns")
    assert list(climb.take(suggested["id"], dice=GOOD, expect=422)["errors"]) == ["dice"]
    while (reply := climb.take(dice=dice, roll_missing=False, expect=(201, 422))).status == 422:
        dice[reply["roll"]["name"]] = GOOD[reply["roll"]["name"]]
    assert (dice, reply["version"]) == (GOOD, 1)


def test_a_whole_tables_token_is_suggested_one_round_at_a_time_and_a_players_own_goes_on(table):
    climb = table.start(obstacle=WALL | {"height_ft": 60}, climbers=PARTY[:1], seed="one round")
    assert climb.take(by=table.player)["version"] == 1
    assert climb.take(by=table.bound("Thief"))["result"]["turns"] > 1


def test_a_player_with_nothing_to_do_yet_is_told_whom_they_wait_for(table):
    climb = table.start(obstacle=CASTLE, climbers=PARTY, fair={})
    wizard = table.bound("Wizard")
    assert "Thief" in climb.menu(wizard)["why_none"]
    assert climb.take(by=wizard, expect=409)["code"] == "nothing_suggested"


def test_a_bot_with_the_gms_token_can_keep_a_hidden_climb_hidden(table, climb):
    climb.take(id_of(climb, "turns", "Doug"), unless_hidden=True)
    table.gm.patch(climb.path, {"hidden": True})
    hidden = climb.take(unless_hidden=True, version=0, expect=404)
    assert hidden["detail"] == climb.take(by=table.player, expect=404)["detail"]
    climb.take()


def test_the_menu_says_whose_a_choice_is_and_who_has_the_rope(table):
    climb = table.start(obstacle=CASTLE, climbers=PARTY, fair={})
    assert [each["carries_rope"] for each in climb.menu()["climbers"]] == [True, False, False, False]
    climb.put("Thief", 120)
    climb.act("lines", "Thief")
    assert not standing(climb, "Thief")["carries_rope"]
    names = {character_id: name for name, character_id in climb.ids.items()}
    for choice in climb.menu()["choices"]:
        name = names.get(choice["character_id"])
        assert (choice["prefix"] + choice["title"]).count(name) == 1 if name else choice["prefix"] == ""


def test_a_fast_forward_is_kept_as_a_digest_that_followers_hear_and_an_export_holds(api, table, climb):
    cursor = table.player.get(FEED)["cursor"]
    climb.act("turns", "Doug", dice=GOOD)
    digest = climb.take(id_of(climb, "rounds", key=".end"), render=["discord"])["result"]
    assert (digest["back_to"], digest["turns"]) == (1, climb.read()["version"] - 1)
    heard = table.player.get(f"{FEED}?cursor={cursor}&render=discord&limit=200")["items"]
    expected = [(None, None), *[(1, None)] * (digest["turns"] - 1), (1, digest)]
    assert [(each["back_to"], each["digest"]) for each in heard] == expected

    log = climb.events()
    file = table.gm.get("/v1/campaigns/current/export").content
    table.gm.delete(f"/v1/campaigns/current?confirm={table.id}")
    climb.table = Table(api, api.post("/v1/campaigns/imports", file).json)
    assert climb.events() == log
    assert climb.take("undo")["result"]["summary"].count(digest["summary"].splitlines()[0]) == 1
    assert [each["rounds"] for each in climb.read()["climbers"]] == [1, 0]


def test_the_undo_choice_takes_back_one_whole_fast_forward_at_a_time(climb):
    def rounds():
        return [each["rounds"] for each in climb.read()["climbers"]]

    climb.act("rounds")
    climb.act("rounds", until="end", max_rounds=2)
    climb.act("undo")
    assert rounds() == [3, 2]
    climb.take("undo")
    assert rounds() == [1, 1]
    climb.take("undo")
    assert (rounds(), climb.take("undo", expect=409)["code"]) == ([0, 0], "not_offered")


def test_a_fast_forward_can_stop_when_the_first_climber_arrives(table):
    climb = table.start(obstacle=WALL, climbers=[DOUG, DOUG], reserve=6, seed="arrival")
    climb.put("Climber 1", 16, cp=16)
    assert climb.act("rounds", until="arrival")["result"]["stopped"] == "arrival"
    assert climb.statuses() == ["finished", "climbing"]


def test_a_fall_is_settled_by_the_ids_in_the_menu(table):
    climb = table.climb("Doug", "Ann", "Bo")
    for name, progress_ft in {"Doug": 12, "Ann": 8, "Bo": 16}.items():
        climb.put(name, progress_ft)
    climb.act("turns", "Doug", dice=SLIP)
    landing, catch = id_of(climb, "landings"), id_of(climb, "catches")
    for choice_id in (landing, catch):
        climb.take(choice_id, by=table.bound("Bo"), expect=403)
    assert len(climb.take(landing, by=table.bound("Ann"))["result"]["falls"]) == 1
