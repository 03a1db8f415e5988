"""The choices and the suggestion, over parties and play that are drawn at random."""

import random
import re
from collections import Counter
from dataclasses import replace

import msgspec
import pytest
from handhold.odds.coming import coming
from handhold.odds.party import party_odds

from handhold.play.actions import ACTION_NAMES
from handhold.play.caller import Caller
from handhold.rules.climb.party import Member, OwnDefaults
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle, Section
from handhold.rules.refusals import Refusal
from tests.play.chance import cairn_party, copy_of, gurps_party, made_tense, stir
from tests.play.party import GM, PLAYER, SCHEMAS, Party
from tests.support.table import CASTLE, PARTY

BOUND = Caller(role="player", character_ids=["Ann"])
BODIES = {
    "moves": [{"steps": 1}],
    "plans": [{"reserve": 2}],
    "hazards": [{"hold": True}],
    "adjustments": [{"text": "Rain"}],
    "rerolls": [{"roll": name} for name in ("climb", "hold", "catch")],
    "catches": [{"grip": grip, "faller_id": name} for grip in ("one_hand", "rope") for name in ("Ann", "Bo", "Cy")],
}
# Chance alone seldom gets as far as Luck, a catch and a release.
RARE_MOMENTS = [
    (
        "adjustments",
        {"character_id": "Ann", "progress_ft": 4, "cp": 9, "climber": {"luck": 2, "dx": 14, "climbing": 16}},
    ),
    ("turns", {"character_id": "Ann", "max_steps": 0, "tactic": "build", "dice": {"climb": 3}}),
    ("hazards", {"character_id": "Ann", "hold": True, "dice": {"hold": 18, "obstacle_hold": 3}}),
    ("catches", {"character_id": "Bo", "dice": {"catch": 3, "hold": 3, "obstacle_hold": 18}}),
    ("turns", {"character_id": "Ann", "max_steps": 0, "tactic": "build", "dice": {"climb": 3}}),
    ("adjustments", {"character_id": "Bo", "progress_ft": 4}),
    ("hazards", {"character_id": "Bo", "hold": True, "dice": {"hold": 18, "obstacle_hold": 3}}),
    ("catches", {"character_id": "Ann", "dice": {"catch": 3, "hold": 3, "obstacle_hold": 18}}),
]
# A field's name, a stray brace or None, a doubled space or stop, or a count of one in the plural.
CLUMSY = re.compile(
    r"[a-z]_[a-z]|[{}\"]|None|  |\.\.| \.|(?<![\d.,])1 (rounds|steps|uses|checks|minutes)|from (\d+) to \2\b"
)


def states(games, steps):
    for seed in range(games):
        dice = random.Random(seed)
        party = cairn_party(dice, 3) if seed % 4 == 3 else gurps_party(dice, 3)
        if seed % 4 == 0:
            party = gurps_party(dice, 3, roped=True, uses_luck=True, has_rope=True)
            for action, body in RARE_MOMENTS:
                yield party, party.take({"action": action, "body": body})
        for _ in range(steps):
            yield party, stir(party, dice)


def succeeds(party, choice, caller):
    try:
        copy_of(party, 0).take(choice, caller)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("caller", [GM, PLAYER, BOUND], ids=["gm", "player", "bound"])
def test_every_choice_succeeds_and_nothing_else_does(caller):
    seen = Counter()
    for party, _ in states(8, 9):
        choices = party.choices(caller)["choices"]
        assert len({each["id"] for each in choices if len(each["id"]) <= 40}) == len(choices)
        for choice in choices:
            assert caller.is_gm or choice["role"] == "player"
            # A design is slow, so one is enough.
            if not (choice["inputs"] or {}).get("required") and not (choice["id"].endswith("fair") and seen["fair"]):
                assert succeeds(party, choice, caller), choice
                seen.update([choice["action"], choice["id"].rpartition(".")[2]])
        listed = {(each["action"], each["character_id"]) for each in choices}
        allowed = [name for name in SCHEMAS if name != "undo" and (caller.is_gm or not SCHEMAS[name].model.for_gm)]
        for action, name in {
            (action, name) for action in (*allowed, "rounds") for name in ("Ann", "Bo", "Cy")
        } - listed:
            who = {"character_ids": [name]} if action == "rounds" else {"character_id": name}
            for body in BODIES.get(action, [{}]):
                assert not succeeds(party, {"action": action, "body": who | body}, caller), (action, name)
    rare = {"hauls", "lines"} if caller is BOUND else {"hazards"}
    assert seen.keys() >= {name for name in ACTION_NAMES if caller.is_gm or not SCHEMAS[name].model.for_gm} - rare


def test_a_pace_or_a_move_has_the_odds_that_follow_it():
    seen = Counter()
    for party, _ in states(7, 10):
        for choice in party.choices(PLAYER)["choices"]:
            if choice["action"] in ("plans", "moves") and choice["odds"]:
                after = copy_of(party, 0)
                after.take(choice)
                climb, member, odds = after.record.climb, after[choice["character_id"]], choice["odds"]
                if member.status != "finished":
                    [now] = party_odds([coming(climb, member)], climb.defaults.deadline, own_reserve=True)
                    assert odds == {
                        "finished": now.finished,
                        "fell": now.fell,
                        "rounds": 12,
                        "mean_rounds": now.mean_rounds,
                    }
                    seen[choice["pace"] or choice["action"]] += 1
    assert seen.keys() == {"careful", "steady", "bold", "plans", "moves"}


def test_every_sentence_is_in_a_gms_words():
    for party, summary in states(12, 20):
        shown = party.choices()
        said = [summary or "", shown["summary"], (shown["suggested"] or {}).get("why", "")]
        said += [each["standing"] for each in shown["climbers"]]
        said += [text for each in shown["choices"] for text in (each["label"], each["confirm"] or "")]
        assert [text for text in said if CLUMSY.search(text)] == []


def follow(party, caller=GM):
    """Takes the suggestion until there is none, and gives the actions taken."""
    taken = []
    while suggested := (shown := party.choices(caller))["suggested"]:
        [choice] = (each for each in shown["choices"] if each["id"] == suggested["id"])
        assert not CLUMSY.search(party.take(choice, caller))
        taken.append(choice["action"])
        assert len(taken) <= 40, taken
    assert {*taken}.isdisjoint({"undo", "adjustments", "hazards", "entries"})
    return taken


@pytest.mark.parametrize("make", [gurps_party, cairn_party])
def test_the_suggestion_brings_any_climb_to_an_end(make):
    for seed in range(40):
        party = make(dice := random.Random(seed), dice.choice([1, 3, 6, 6]))
        for _ in range(dice.choice([0, 0, 6])):
            stir(party, dice)
        follow(party)


def castle(descending):
    members = [Member(each["name"], CpClimber(**each), defaults=OwnDefaults(advised=True)) for each in PARTY]
    sections = [Section(**each) for each in CASTLE["sections"]]
    if descending:
        sections = [replace(each, ledge=True) for each in reversed(sections)]
    obstacle = CpObstacle(sections=tuple(sections), descending=descending)
    return made_tense(Party(*members, obstacle=obstacle, has_rope=True, deadline=15), 0.85, 15)


@pytest.mark.parametrize("descending", [False, True])
def test_the_suggestion_alone_gets_the_party_over_the_castle(descending):
    start, arrived, orders = castle(descending), 0, Counter()
    for seed in range(100):
        orders[tuple(follow(party := copy_of(start, seed)))] += 1
        arrived += all(each.status == "finished" for each in party.record.climb.members)
    usual = orders.most_common(1)[0][0]
    assert arrived >= 75
    assert (usual[0], usual[-1]) == (("lines", "rounds") if descending else ("rounds", "hauls"))


def test_a_bound_player_waits_for_the_lead_and_has_a_small_reply():
    party, sizes = castle(False), []
    ids = {each.character_id: f"{place:024}" for place, each in enumerate(party.record.climb.members)}
    members = tuple(replace(each, character_id=ids[each.character_id]) for each in party.record.climb.members)
    party.record = replace(party.record, climb=replace(party.record.climb, members=members))
    thief, scout = (Caller(role="player", character_ids=[ids[name]]) for name in ("Thief", "Scout"))
    assert party.choices(scout)["suggested"] is None
    assert (
        party.choices(scout)["summary"]
        .splitlines()[-1]
        .startswith("The next move is someone else's. Thief is best placed")
    )
    for seed in range(4):
        played = copy_of(party, seed)
        while suggested := (shown := played.choices())["suggested"]:
            sizes += [len(msgspec.json.encode(played.choices(caller))) for caller in (thief, scout)]
            by_id = {each["id"]: each for each in shown["choices"]}
            played.take(by_id.get(suggested["id"].replace("rounds", "turns")) or by_id[suggested["id"]])
    assert max(sizes) < 4096
