"""Fair starts, warnings, plans and fast-forward, in stored climbs."""

import random

import pytest

from handhold import limits
from handhold.api.climbs import starts
from tests.api.menus import offered
from tests.support.table import BORIS, CASTLE, DOUG, GOOD, PARTY, SLIP, WALL

TALL = WALL | {"height_ft": 60}
LONG_SEED = "nobody-would-guess-this"


def codes(climb):
    return [warning["code"] for warning in climb.started["warnings"]]


def test_a_fair_start_applies_the_first_design(table):
    ask = {"obstacle": TALL, "climbers": PARTY}
    design = table.gm.post("/v1/cp/designs", ask | {"chance": 0.7, "rounds": 12})["designs"][0]
    climb = table.start(**ask, fair={"chance": "70%", "rounds": 12}, has_rope=True)
    started = climb.started
    assert (started["obstacle"], started["design"]["met"]) == (design["obstacle"], True)
    assert (started["defaults"]["tactic"], started["defaults"]["deadline"]) == (design["tactic"], 12 + 3)
    assert started["design"]["summary"] in started["summary"]
    assert all(each["defaults"]["advised"] for each in started["climbers"])
    assert "Wizard will need a haul." in started["design"]["summary"]
    assert started["warnings"] == [], "the design has said it already"
    lead = table.player.get(f"{climb.path}/party-odds")["results"][0]
    assert lead == design["results"][0] | {
        "character_id": climb.ids["Thief"],
        "finished": pytest.approx(design["results"][0]["finished"]),
    }
    assert abs(lead["finished"] - 0.7) <= 0.05


def test_a_repeated_start_is_answered_without_working_anything_out(table, monkeypatch):
    order, key = {"obstacle": TALL, "climbers": PARTY[:1], "fair": {}}, {"Idempotency-Key": "start"}
    first = table.gm.post("/v1/climbs", order, headers=key)
    monkeypatch.delattr(starts, "made_fair")
    assert table.gm.post("/v1/climbs", order, headers=key).content == first.content


def test_a_start_warns_of_what_will_spoil_it(table):
    assert codes(table.start(obstacle=TALL, climbers=[DOUG], seed="moss", as_written=True)) == [
        "hopeless",
        "guessable_seed",
    ]
    assert codes(table.start(obstacle=TALL | {"scale": 1}, climbers=[DOUG], reserve=8)) == ["dangerous", "slow"]
    assert codes(table.start(obstacle=WALL, climbers=[DOUG], tactic="bank", reserve=6, seed=LONG_SEED)) == []
    weak = {"strength": 5, "dexterity": 9, "empty_slots": 3}
    cairn = table.start(climbers=[weak, BORIS])
    assert codes(cairn) == ["hopeless"]
    assert "impossible" in offered(cairn, "checks", "Climber 1")[0]["label"]
    [roped] = table.start(climbers=[weak, BORIS | {"carries_rope": True}]).started["warnings"]
    assert "With a rope from the top" in roped["text"]


def test_a_start_never_fails_for_the_sake_of_its_warnings_or_advice(table):
    giant = table.start(obstacle=WALL | {"height_ft": 100_000}, climbers=[{"st": 1000, "climbing": 1000}], advised=True)
    assert (codes(giant), giant.started["climbers"][0]["defaults"]["reserve"]) == ([], 1)
    assert "too much to work out" in giant.act("plans", advised=True)["result"]["summary"]
    choices = table.gm.get(f"{giant.path}/choices")
    assert (choices["climbers"][0]["odds"], choices["suggested"]["id"].partition(".")[0]) == (None, "rounds")


def test_a_players_plan_stands_and_a_choice_turns_advice_off(table):
    climb = table.climb(tactic="bank", advised=True)
    best = table.gm.post("/v1/cp/advice", {"climber": DOUG, "obstacle": WALL})["best_reserve"]["bank"]
    assert climb.climber()["defaults"]["reserve"] == best
    said = climb.act("plans", reserve=7, by=table.player)["result"]["summary"]
    assert (said, climb.climber()["defaults"]["advised"]) == ("Doug plans to keep 7 CP in reserve.", False)
    assert table.player.get(f"{climb.path}/party-odds")["results"][0]["better"]["reserve"] == best
    assert climb.act("turns", dice=GOOD)["result"]["moved_ft"] == 0
    climb.act("plans", advised=True, reserve=3, expect=422)
    climb.act("plans", expect=422)
    assert climb.act("plans", on_rope=True, expect=409)["code"] == "no_rope"


def test_advice_follows_an_adjustment_and_reaches_a_newcomer(table):
    climb = table.climb(tactic="bank", advised=True, safety_line=True)
    first = climb.climber()["defaults"]["reserve"]
    adjusted = climb.act("adjustments", defaults={"deadline": 5})
    assert adjusted["climb"]["climbers"][0]["defaults"]["reserve"] < first
    assert "On advice, Doug will keep" in adjusted["result"]["summary"]
    doug, newcomer = climb.act("entries", climber=DOUG)["climb"]["climbers"]
    assert newcomer["defaults"] == doug["defaults"]
    climb.act("adjustments", "Doug", defaults={"reserve": 11})
    assert climb.climber()["defaults"].items() >= {"reserve": 11, "advised": False}.items()


def test_next_up_is_whoever_has_waited_longest(table):
    climb = table.climb("Ann", "Bo", "Cy")
    order = [climb.act("turns", name, dice=GOOD)["climb"]["next_up"] for name in ("Bo", "Ann", "Cy", "Cy")]
    assert order == [climb.ids[name] for name in ("Ann", "Cy", "Bo", "Bo")]
    assert climb.act("turns", "Cy", dice=SLIP)["climb"]["next_up"] is None


def comparable(document, climb):
    """Without what differs between two climbs that were played alike."""
    text = repr(document)
    for name, character_id in climb.ids.items():
        text = text.replace(character_id, name)
    return text


@pytest.mark.parametrize("seed", range(8))
def test_rounds_are_those_turns_posted_singly_and_one_undo_takes_them_back(table, seed):
    pick = random.Random(seed)
    order = {
        "obstacle": pick.choice([WALL, CASTLE | {"scale": 4}, {"preset": "tree", "height_ft": 90}]),
        "climbers": pick.sample([*PARTY, {"name": "Doug", **DOUG}], pick.randint(1, 4)),
        "tactic": pick.choice(["bank", "inflict"]),
        "roped": pick.random() < 0.5,
        "reserve": pick.randint(1, 6),
        "seed": seed,
    }
    fast, slow = table.start(**order), table.start(**order)
    played = fast.act(
        "rounds", until=pick.choice(["news", "end", "end"]), max_rounds=pick.randint(1, 12), by=table.player
    )["result"]
    turns = 0
    while turns < played["turns"]:
        slow.act("turns", character_id=slow.read()["next_up"], by=table.player)
        turns += 1
    for read in (
        lambda climb: [each | dict.fromkeys(("at", "back_to", "digest")) for each in climb.events()],
        lambda climb: climb.read()["climbers"],
    ):
        assert comparable(read(fast), fast) == comparable(read(slow), slow)
    assert (played["stopped"] == "falling") == ("falling" in fast.statuses())

    undone = fast.act("undo", back_to=played["back_to"])["climb"]
    for now, was in zip(undone["climbers"], fast.started["climbers"], strict=True):
        assert now | {"version": 0} == was
    assert (offered(fast, "undo"), fast.events()[-1]["undoes"]) == ([], 1)
    assert fast.act("undo", back_to=0, expect=409)["code"] == "nothing_to_undo"


def test_rounds_stop_at_once_for_a_fall_that_can_be_caught(table):
    poor = {"name": "Poor", "st": 5, "dx": 5}
    climb = table.start(obstacle=WALL, climbers=[poor, {"name": "Doug", **DOUG}], roped=True, seed="fall")
    climb.put("Poor", 12, cp=0)
    played = climb.act("rounds", until="end")["result"]
    assert (played["stopped"], played["turns"], offered(climb, "rounds")) == ("falling", 1, [])
    assert played["summary"].splitlines()[1:] == [
        "Poor loses hold and is falling from 12 ft up, and may still be caught.",
        "Try to catch Poor, or let them land.",
    ]
    assert climb.act("rounds", expect=409)["code"] == "someone_falling"


def test_rounds_stop_at_each_limit_and_a_false_start_is_not_news(table, monkeypatch):
    climb = table.start(obstacle=WALL, climbers=[{"st": 4, "dx": 4}] * 11)

    def stop(**order):
        played = climb.act("rounds", **order)["result"]
        return played["stopped"], played["turns"]

    assert stop() == ("round", 11)
    assert stop(until="news", max_rounds=3, character_ids=["Climber 2"]) == ("max_rounds", 3)
    assert stop(until="end") == ("max_turns", limits.TURNS_AT_ONCE)
    monkeypatch.setattr(limits, "EVENTS", 220)
    assert stop(until="end") == ("limit_reached", 6)
    assert climb.act("rounds", expect=409)["code"] == "limit_reached"


def test_undo_back_to_passes_over_entries_adjustments_and_earlier_undos(table):
    climb = table.climb()
    kept = climb.act("turns", dice=GOOD)["climb"]
    climb.act("entries", climber=DOUG)
    climb.act("adjustments", obstacle={"height_ft": 30})
    climb.act("undo")
    climb.act("entries", climber=DOUG)
    climb.act("adjustments", "Doug", state={"cp": 1}, defaults={"reserve": 4})
    undone = climb.act("undo", back_to=1)
    assert undone["result"]["summary"].startswith("The GM takes back the last 3 actions.")
    assert [each | {"version": 1} for each in undone["climb"]["climbers"]] == kept["climbers"]
    assert offered(climb, "undo")[0]["body"]["undoes"] == 1


def test_an_adjustment_says_what_changed_and_for_whom(table):
    climb = table.climb("Doug", "Ann")
    said = climb.act("adjustments", "Doug", obstacle={"height_ft": 30}, climber={"weight_lb": 170})["result"]["summary"]
    assert said.startswith(
        "The GM rules: the height is 30 ft instead of 20 ft; Doug's weight is 170 lb instead of 200 lb."
    )
    said = climb.act("adjustments", obstacle={"sections": CASTLE["sections"][:1]})["result"]["summary"]
    assert "the route is (40 ft of mountain to a ledge) instead of the usual" in said


def test_a_far_deadline_is_not_too_much_work_for_the_fair_choice(table):
    climb = table.start(climbers=PARTY, obstacle=CASTLE, deadline=600, pursuit=limits.PURSUIT)
    [fair] = [each for each in offered(climb, "adjustments") if each["title"] == "Make the climb fair"]
    climb.take(fair["id"])
    assert climb.read()["obstacle"] != climb.started["obstacle"]
    assert climb.read()["defaults"]["deadline"] == 600
