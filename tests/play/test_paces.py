"""Against a clock, a pace is a real choice, and each button's odds are what comes of pressing it."""

import random
from collections import Counter
from itertools import permutations

import pytest

from handhold.play.order import choice_id
from tests.play.chance import copy_of, ordinary_scene
from tests.play.party import started
from tests.play.test_default_terms import ANN, WALL
from tests.support.table import CASTLE, CLIFF, PARTY

GUARDS = {"threat": "The guards", "deadline": 14}
KNIGHT = {"name": "Knight", "strength": 14, "dexterity": 6, "heavy_armor": True, "empty_slots": 2}
MOUSE = {"name": "Mouse", "strength": 15, "dexterity": 15}
OLGA = {"name": "Olga", "strength": 12, "dexterity": 11, "empty_slots": 4}


def paces(party, name):
    return {each["pace"]: each for each in party.offers(name) if each["pace"]}


def go_on(start, name, tries):
    """How often their own fast-forward ends each way, pressed again if the threat's reaching a comrade stops it."""
    ends, rounds = Counter(), start.standing(name)["odds"]["rounds"]
    for seed in range(tries):
        party = copy_of(start, seed)
        party.take(choice_id("rounds", name))
        while party[name].status == "climbing" and not party[name].overtaken:
            if (
                not (left := rounds - party[name].rounds + start[name].rounds)
                or party.log[-1].digest["stopped"] == "end"
            ):
                break
            party.post("plans", {"character_id": name, "reserve": start[name].defaults.reserve})
            party.post("rounds", {"character_ids": [name], "until": "end", "max_rounds": left})
        ends[{"finished": "finished", "fallen": "fell", "falling": "fell"}.get(party[name].status, "unfinished")] += 1
    return {end: ends[end] / tries for end in ("finished", "fell", "unfinished")}


def part_way(party, name):
    party.post("adjustments", {"character_id": name, "progress_ft": 12, "cp": 1})
    for _ in range(2):
        party.post("turns", {"character_id": name, "max_steps": 0, "dice": {"climb": 10, "cp": 1, "obstacle": 18}})
    return party


SCENES = {
    "with no clock": lambda: (started(climbers=[ANN], obstacle=WALL), "Ann"),
    "with a clock": lambda: (started(climbers=[ANN], obstacle=WALL, deadline=10), "Ann"),
    "pursued": lambda: (started(climbers=[ANN], obstacle=WALL, deadline=5, pursuit=8), "Ann"),
    "pursued part-way": lambda: (part_way(started(climbers=[ANN], obstacle=WALL, deadline=2, pursuit=6), "Ann"), "Ann"),
    "leading a party": lambda: (started(climbers=PARTY, obstacle=CASTLE, fair={}, pursuit=5), "Thief"),
    "in Cairn": lambda: (started(climbers=[OLGA], obstacle={}), "Olga"),
    "hurried in Cairn": lambda: (started(climbers=[OLGA], obstacle={"severity": -1}, deadline=3), "Olga"),
}


@pytest.mark.parametrize("scene", SCENES)
def test_going_on_ends_as_its_button_says(scene):
    party, name = SCENES[scene]()
    [button] = (each for each in party.offers(name) if each["action"] == "rounds")
    assert button["odds"] == party.standing(name)["odds"]
    assert 0.1 < button["odds"]["finished"] < 0.95
    played = go_on(party, name, 400)
    assert played == pytest.approx({end: button["odds"][end] for end in played}, abs=0.06)


def test_no_pace_is_worse_than_another_in_every_way():
    seen = Counter()
    for seed in range(60):
        party = ordinary_scene(random.Random(seed), "gurps")
        for _ in range(3):
            for member in party.climb.members:
                listed = {pace: each["odds"] for pace, each in paces(party, member.character_id).items()}
                seen.update(listed.keys())
                for one, other in permutations(listed.values(), 2):
                    is_quicker = one["mean_rounds"] < other["mean_rounds"]
                    assert one["finished"] > other["finished"] or one["fell"] < other["fell"] or is_quicker
                if careful := listed.get("careful"):
                    assert careful["fell"] <= listed["steady"]["fell"] - 0.03
                if bold := listed.get("bold"):
                    assert bold["mean_rounds"] <= min(
                        listed["steady"]["mean_rounds"] - 1, 0.8 * listed["steady"]["mean_rounds"]
                    )
            if suggested := party.choices()["suggested"]:
                party.take(suggested["step_id"])
    assert min(seen["careful"], seen["bold"]) > 10


def played_to_the_end(start, pace, tries=150):
    """With no limit on rounds, since being overtaken ends nothing."""
    ends = Counter()
    for seed in range(tries):
        party = copy_of(start, seed)
        party.take(paces(start, "Ann")[pace]["id"])
        while party["Ann"].status == "climbing":
            party.post("rounds", {"until": "end", "keep_plans": True, "max_rounds": 60})
        ends.update(
            fell=party["Ann"].status == "fallen", rounds=party.climb.round * (party["Ann"].status == "finished")
        )
        ends.update(overtaken=any(each.overtaken and each.status != "fallen" for each in party.climb.members))
        ends.update(finished=party["Ann"].status == "finished")
    return ends


def test_careful_falls_less_and_is_overtaken_more():
    start = started(climbers=[ANN], obstacle=WALL, deadline=12)
    careful, steady = (played_to_the_end(start, pace, 300) for pace in ("careful", "steady"))
    assert careful["fell"] < steady["fell"]
    assert careful["overtaken"] > steady["overtaken"]


def test_bold_buys_rounds_for_the_rest_of_the_party():
    start = started(climbers=[ANN], obstacle=WALL, deadline=30)
    bold, steady = (played_to_the_end(start, pace) for pace in ("bold", "steady"))
    assert bold["rounds"] / bold["finished"] < steady["rounds"] / steady["finished"] - 1
    assert bold["fell"] > steady["fell"]


def test_advice_grows_bolder_as_time_runs_short_but_not_in_every_round():
    party, reserves = started(climbers=[ANN], obstacle=WALL, deadline=30), {}
    for left in range(30, 5, -1):
        reserves[left] = party["Ann"].defaults.reserve
        party.post("turns", {"tactic": "inflict", "dice": {"climb": 17, "hold": 10, "obstacle_hold": 10}})
    assert (reserves[30], reserves[6]) == (9, 2)
    assert list(reserves.values()) == sorted(reserves.values(), reverse=True)
    assert 2 < len(set(reserves.values())) < 8


def test_a_move_is_listed_only_when_it_gains():
    def moves(**plan):
        party = started(climbers=[ANN], obstacle=WALL, **plan)
        party.post("adjustments", {"progress_ft": 12, "cp": 12})
        party.post("turns", {"max_steps": 0, "dice": {"climb": 10, "cp": 3, "obstacle": 18}})
        return [each for each in party.offers("Ann") if each["action"] == "moves"], party.standing("Ann")["odds"]

    assert moves()[0] == []
    [move], staying = moves(reserve=12, deadline=1, pursuit=3)
    assert move["odds"]["finished"] >= staying["finished"] + 0.03


def test_a_preparation_is_listed_when_it_pays_for_its_round():
    def listed(deadline):
        party = started(climbers=[ANN | {"encumbrance": 2}], obstacle=WALL, deadline=deadline)
        return [each for each in party.offers("Ann") if each["action"] == "preparations"], party

    [drop], party = listed(20)
    party.take(drop["id"])
    assert drop["odds"]["finished"] == pytest.approx(party.standing("Ann")["odds"]["finished"])
    assert listed(4)[0] == []


def test_one_for_whom_the_wall_is_impossible_is_shown_what_would_do():
    party = started(climbers=[KNIGHT], obstacle=CLIFF)
    assert "It would help Knight to light a lantern, drop the pack and shed" in party.standing("Knight")["standing"]
    taken = []
    while party.standing("Knight")["odds"]["finished"] == 0:
        taken.append(party.choices()["suggested"]["id"].partition(".")[0])
        party.take()
    assert set(taken) == {"preparations"}


def test_a_party_solves_a_wall_together():
    party = started(climbers=[KNIGHT | {"carries_rope": True}, MOUSE], obstacle=CLIFF, seed="together", **GUARDS)
    said = []
    while party.choices()["suggested"]:
        said.append(party.take()["summary"].splitlines()[0])
    assert said[0] == "Mouse takes the rope from Knight, to carry it up."
    assert said[-1] == "Mouse hauls Knight up to the top."
    assert party["Mouse"].fatigue >= 1


def test_only_the_first_carrier_makes_a_rope_fast():
    party = started(climbers=[MOUSE | {"name": name, "carries_rope": True} for name in ("Ann", "Bo")], obstacle={})
    assert party.post("rounds", {}).count("makes the rope fast") == 1
    assert ["makes the rope fast" in event.result["summary"] for event in party.log] == [True, False]


def test_the_countdown_does_not_promise_a_threat_that_has_reached_someone():
    party = started(climbers=[OLGA, MOUSE], obstacle={}, threat="The tide", deadline=1, hurried=False)
    said = party.post("checks", {"character_id": "Olga", "dice": {"check": 3}}).splitlines()
    assert said[-2:] == [
        "Olga is overtaken by the tide.",
        "This round is the last for Mouse to get away from the tide.",
    ]


def test_the_odds_of_slowing_down_count_doing_so_again_after_a_failure():
    bryn = {"name": "Bryn", "strength": 13, "dexterity": 6, "empty_slots": 7}
    party = started(climbers=[bryn], obstacle={"surface": "easy", "severity": -2}, deadline=6)
    [slow] = (each for each in party.offers("Bryn") if each["title"] == "Slow down")
    in_time, tries = 0, 400
    for seed in range(tries):
        copy = copy_of(party, seed)
        while copy["Bryn"].status == "climbing" and not copy["Bryn"].overtaken:
            copy.post("preparations", {"what": "stop_hurrying"})
            copy.post("checks", {})
        in_time += copy["Bryn"].status == "finished" and not copy["Bryn"].overtaken
    assert slow["odds"]["finished"] == pytest.approx(1 - 0.5**3)
    assert in_time / tries == pytest.approx(slow["odds"]["finished"], abs=0.05)
