"""Luck, damage and descents, in stored climbs."""

import pytest

from tests.api.menus import offered
from tests.support.saga import everything
from tests.support.table import BORIS, CATCH, CLIFF, DOUG, GOOD, PULLED, SLIP, WALL, Table

LUCKY = {"name": "Doug", **DOUG, "luck": 2}
FALL = SLIP | {"fall_damage": 12}
DOWN = {"sections": [WALL | {"ledge": True}, WALL], "descending": True}


@pytest.fixture
def fallen(table):
    """Doug has just fallen 16 ft, on a failed climb roll and a lost hold."""
    climb = table.start(climbers=[LUCKY, {"name": "Ann", **DOUG}], obstacle=WALL, as_written=True, uses_luck=True)
    climb.put("Doug", 16)
    climb.fall = climb.act("turns", "Doug", dice=FALL)
    return climb


def test_a_reroll_takes_back_the_fall_and_keeps_the_other_dice(fallen):
    assert fallen.fall["result"]["summary"].endswith("Doug may spend Luck to roll again, and has 2 uses left.")
    result = fallen.act("rerolls", "Doug", roll="hold", dice={"luck": 12, "luck_2": 5, "obstacle_hold": 18})["result"]
    rolls = {each["name"]: each["sum"] for each in result["rolls"]}
    assert rolls == SLIP | {"luck": 12, "luck_2": 5, "hold": 5}
    assert (result["outcome"], result["falls"]) == ("held_on", [])
    assert "spends Luck on the hold roll of 18, and rolls 12 and 5, so the 5 stands" in result["summary"]
    doug = fallen.climber()
    assert [doug[name] for name in ("status", "damage", "last_fall", "luck_left", "rounds")] == [
        "climbing",
        0,
        None,
        1,
        1,
    ]
    assert [each["result"].get("outcome") for each in fallen.events()[1:]] == ["fell", "held_on"]
    fallen.act("undo")
    assert fallen.climber() | {"version": 2} == fallen.fall["climb"]["climbers"][0]


def test_each_roll_is_rerolled_once_and_a_new_start_gives_no_use_back(fallen):
    assert fallen.act("rerolls", "Doug", expect=422)["errors"].keys() == {"roll"}
    fallen.act("rerolls", "Doug", roll="hold", dice={"luck": 18, "luck_2": 18})
    assert fallen.act("rerolls", "Doug", roll="hold", expect=409)["code"] == "no_bad_roll"
    result = fallen.act("rerolls", "Doug", dice={"luck": 17, "luck_2": 18})["result"]
    assert (result["falls"][0]["damage"], fallen.climber()["damage"]) == (12, 12)
    assert "free_obstacle_cp" not in [each["name"] for each in result["rolls"]]
    fallen.act("entries", "Doug")
    assert [fallen.climber()[name] for name in ("luck_left", "rounds", "seconds")] == [0, 1, 60]


HELD_ON = {"roll": "hold", "dice": {"luck": 3, "luck_2": 3}}


def test_luck_stays_open_while_comrades_play_and_leaves_their_goes_alone(fallen):
    # From the ground, so that the server's dice cannot make her fall.
    fallen.act("rounds", character_ids=["Ann"])
    fallen.act("turns", "Ann", dice=GOOD, max_steps=0)
    fallen.act("plans", "Ann", reserve=3)
    fallen.act("hazards", "Ann", skill_modifier=-1)
    fallen.table.gm.patch(fallen.path, {"name": "Renamed"})
    ann, rounds = fallen.climber("Ann"), fallen.read()["round"]
    choice = offered(fallen, "rerolls", "Doug")[-1]
    assert fallen.take(choice["id"], version=2, dice=HELD_ON["dice"])["result"]["outcome"] == "held_on"
    assert (fallen.climber("Ann"), fallen.read()["round"], fallen.climber()["damage"]) == (ann, rounds, 0)
    fallen.act("undo")
    assert (fallen.climber("Ann"), fallen.climber()["damage"]) == (ann, 12)


@pytest.mark.parametrize(
    ("action", "name", "order"),
    [
        ("entries", "Doug", {}),
        ("adjustments", "Doug", {"damage": 1}),
        ("adjustments", None, {"harder_by": 1}),
    ],
)
def test_luck_closes_when_something_happens_to_its_owner_or_the_obstacle(fallen, action, name, order):
    fallen.act(action, name, **order)
    assert offered(fallen, "rerolls") == []
    assert fallen.act("rerolls", "Doug", expect=409, **HELD_ON)["code"] == "no_bad_roll"
    fallen.act("undo")
    fallen.act("rerolls", "Doug", **HELD_ON)


@pytest.mark.parametrize(
    ("action", "name", "order"),
    [
        ("plans", "Doug", {"reserve": 5}),
        ("adjustments", None, {"text": "An owl hoots."}),
        ("adjustments", None, {"deadline": 5}),
        ("adjustments", "Ann", {"damage": 1}),
        ("entries", None, {"climber": DOUG}),
        ("withdrawals", "Ann", {}),
    ],
)
def test_luck_outlasts_a_change_of_plan_and_what_happens_to_others(table, action, name, order):
    climb = table.climb("Doug", "Ann", climbers={"Doug": LUCKY | {"name": None}}, uses_luck=True)
    climb.act("turns", "Doug", dice={"climb": 17, "obstacle": 17, "hold": 5, "obstacle_hold": 16})
    after = climb.act(action, name, **order)["climb"]
    again = climb.act("rerolls", "Doug", dice={"luck": 10, "luck_2": 10, "cp": 6})["climb"]
    assert again["climbers"][0]["defaults"] == after["climbers"][0]["defaults"]
    assert (again["defaults"], again["climbers"][1:]) == (after["defaults"], after["climbers"][1:])


def test_luck_closes_when_something_happens_to_anyone_who_took_part(table):
    climb = table.climb("Doug", "Ann", "Bo", climbers={"Ann": LUCKY | {"name": None}}, uses_luck=True)
    climb.put("Doug", 16)
    climb.put("Ann", 8)
    climb.act("turns", "Doug", dice=SLIP)
    climb.act("catches", "Ann", dice=CATCH | {"catch": 17})
    climb.act("turns", "Bo", dice=GOOD)
    assert len(offered(climb, "rerolls", "Ann")) == 1
    climb.act("entries", "Doug")
    assert offered(climb, "rerolls") == []


def test_two_climbers_may_have_luck_open_at_once(table):
    climb = table.start(climbers=[LUCKY, LUCKY | {"name": "Ann"}], obstacle=WALL, as_written=True, uses_luck=True)
    climb.put("Doug", 8)
    climb.put("Ann", 16)
    for name in ("Doug", "Ann"):
        climb.act("turns", name, dice=FALL)
    for name in ("Doug", "Ann"):
        climb.act("rerolls", name, by=table.bound(name), roll="hold")
        assert climb.climber(name)["luck_left"] == 1


def test_a_reroll_that_gets_a_climber_up_in_time_takes_back_being_overtaken(table):
    climb = table.climb("Doug", "Ann", climbers={"Doug": LUCKY | {"name": None}}, uses_luck=True, deadline=1)
    climb.put("Doug", 16, cp=16)
    assert climb.act("turns", "Doug", dice={"climb": 17, "obstacle": 17})["climb"]["climbers"][0]["overtaken"]
    for _ in range(2):
        climb.act("turns", "Ann", dice=GOOD)
    after = climb.act("rerolls", "Doug", dice={"luck": 10, "luck_2": 10, "cp": 6})["climb"]
    assert [(each["status"], each["overtaken"]) for each in after["climbers"]] == [
        ("finished", False),
        ("climbing", True),
    ]
    assert after["round"] == 2


def test_a_player_spends_only_their_own_luck_and_supplies_dice_only_if_allowed(fallen):
    table, dice = fallen.table, {"luck": 3, "luck_2": 3}
    fallen.act("rerolls", roll="hold", by=table.bound(fallen.ids["Ann"]), expect=403)
    doug = table.bound(fallen.ids["Doug"])
    fallen.act("rerolls", roll="hold", by=doug, dice=dice, expect=403)
    table.gm.patch("/v1/campaigns/current", {"players_roll_dice": True})
    assert fallen.act("rerolls", roll="hold", by=doug, dice=dice)["result"]["outcome"] == "held_on"


def test_the_table_may_roll_everything_and_a_bad_die_is_refused_whatever_luck_brings(fallen):
    dice, asked = {}, []
    while (
        reply := fallen.act("rerolls", roll="climb", dice=dice, roll_missing=False, expect=(201, 422))
    ).status == 422:
        asked.append(reply["roll"]["name"])
        dice[asked[-1]] = {"cp": 6}.get(asked[-1], 10)
    assert asked == ["luck", "luck_2", "cp"]
    fallen.act("undo")
    for seed in range(12):
        assert fallen.act("rerolls", roll="climb", dice={"cp": 7}, seed=seed, expect=422)["code"] == "bad_roll"


def test_a_seeded_reroll_survives_an_export(api, fallen):
    file = fallen.table.gm.get("/v1/campaigns/current/export").json
    copy = Table(api, api.post("/v1/campaigns/imports?as=copy", file).json)
    [climb] = everything(copy)["climbs"]
    order = {"character_id": "Doug", "roll": "climb", "seed": "luck"}
    theirs, ours = copy.gm.post(f"/v1/climbs/{climb['id']}/rerolls", order), fallen.act("rerolls", **order)
    assert theirs["result"]["summary"] == ours["result"]["summary"]
    for spoilt in ({"options": {"tactic": "hide"}}, {"rolls": [{"name": "hold"}]}, {"character_id": "nobody"}):
        damaged = file | {"climbs": [file["climbs"][0] | {"play": (play := dict(file["climbs"][0]["play"]))}]}
        play["bad_luck"] = [play["bad_luck"][0] | spoilt]
        api.post("/v1/campaigns/imports?as=copy", damaged, 422)


def test_luck_mends_a_hazards_hold_and_a_rescuers(table):
    climb = table.start(climbers=[LUCKY, LUCKY | {"name": "Ann"}], obstacle=WALL, uses_luck=True)
    climb.put("Doug", 16)
    climb.put("Ann", 8)
    climb.act("hazards", "Doug", text="An arrow", cp_loss=3, hold=True, dice={"hold": 18, "obstacle_hold": 10})
    climb.act("rerolls", dice={"luck": 5, "luck_2": 18})
    assert (climb.statuses(), climb.climber()["state"]["cp"]) == (["climbing", "climbing"], 5)
    climb.act("turns", "Doug", dice=SLIP)
    climb.act("catches", "Ann", dice=PULLED)
    assert climb.statuses() == ["fallen", "fallen"]
    assert climb.act("rerolls", dice={"luck": 5, "luck_2": 18})["result"]["outcome"] == "caught"
    assert [(each["status"], each["damage"]) for each in climb.read()["climbers"]] == [("held", 0), ("climbing", 0)]


@pytest.mark.parametrize(("uses_luck", "stopped"), [(True, "luck"), (False, "round")])
def test_rounds_stop_for_luck_before_anyone_else_plays(table, uses_luck, stopped):
    poor = {"name": "Poor", "st": 5, "dx": 5, "luck": 1}
    climb = table.start(obstacle=WALL, climbers=[poor, DOUG], uses_luck=uses_luck, seed="fall")
    climb.put("Poor", 12, cp=0)
    played = climb.act("rounds")["result"]
    assert (played["stopped"], played["turns"]) == (stopped, 2 - uses_luck)
    assert table.gm.get(f"{climb.path}/choices")["suggested"]["id"].startswith("rerolls") == uses_luck


def test_damage_adds_up_across_climbs_and_a_new_start_asks_first(table, fallen):
    def start_again(climb):
        return offered(climb, "entries", "Doug")[0]

    assert start_again(fallen)["label"] == "Start again: 14% up, 86% fall, about 13 rounds, 2 of 14 HP left"
    assert start_again(fallen)["confirm"] is None
    later = table.start(after=fallen.id, character_ids=["doug"], obstacle=WALL)
    assert list(later.ids) == ["Doug"]
    later.put("Doug", 16)
    said = later.act("turns", dice=FALL)["result"]["summary"]
    assert "Doug has -10 of 14 HP left, and is down." in said
    assert "down" in start_again(later)["confirm"]


def test_those_lost_to_the_drop_stay_behind_unless_they_are_named(table):
    climb = table.start(
        climbers=[BORIS | {"name": name} for name in ("Boris", "Olga")], obstacle=CLIFF | {"severity": 4}
    )
    climb.act("checks", "Boris", dice={"check": 1})
    later = table.start(after=climb.id, character_ids=[table.character("Pim")])
    assert list(later.ids) == ["Olga", "Pim"]
    assert "Boris was lost to the drop, and stays behind." in later.started["summary"]
    assert list(table.start(after=climb.id, character_ids=["Boris"]).ids) == ["Boris"]


def test_a_party_goes_down_a_line_and_the_last_one_climbs(table):
    climb = table.start(
        climbers=[DOUG | {"name": name} for name in ("Doug", "Ann")], obstacle=DOWN, as_written=True, has_rope=True
    )
    fixed = climb.act("lines", "Doug")["climb"]
    assert (fixed["line_ft"], [each["safety_line"] for each in fixed["climbers"]]) == (0, [True, True])
    assert climb.act("lines", "Ann", expect=409)["code"] == "line_fixed"
    assert climb.act("hauls", "Ann", hauler_ids=["Ann"], expect=409)["code"] == "own_hauler"
    assert climb.act("hauls", "Ann")["result"]["summary"].startswith("Doug lowers Ann 40 ft, to the bottom.")
    assert [climb.climber("Ann")[name] for name in ("status", "seconds", "altitude_ft")] == ["finished", 120, 0]
    assert climb.act("hauls", "Doug", expect=409)["code"] == "nobody_at_line"
    result = climb.act("turns", "Doug", on_rope=True, dice=GOOD)["result"]
    assert (result["obstacle"]["skill"], result["moved_ft"]) == (15, 30)
    climb.act("adjustments", has_rope=False)
    assert [climb.read()["line_ft"], climb.act("undo")["climb"]["line_ft"]] == [None, 0]
    assert climb.act("undo", back_to=0)["climb"]["line_ft"] is None


def test_one_who_fell_to_a_ledge_can_be_lowered_and_a_rappel_has_no_other_rope(table):
    party = [DOUG | {"name": name} for name in ("Doug", "Ann")]
    climb = table.start(climbers=party, obstacle=DOWN, has_rope=True)
    climb.put("Ann", 8)
    climb.act("turns", "Ann", dice=SLIP)
    climb.act("lines", "Doug")
    assert "lowers Ann 20 ft" in climb.act("hauls", "Ann")["result"]["summary"]
    rappel = table.start(climbers=party, obstacle={"preset": "rappel", "height_ft": 60}, has_rope=True)
    rappel.act("lines", "Doug")
    assert rappel.act("turns", "Ann", on_rope=True, expect=409)["code"] == "already_a_rope"
