"""The choices, over parties and play that are drawn at random."""

import random
from collections import Counter

import pytest

from handhold.play.actions import ACTION_NAMES
from handhold.play.caller import Caller
from handhold.rules.refusals import Refusal
from tests.play.chance import CLUMSY, cairn_party, copy_of, gurps_party, stir
from tests.play.party import GM, PLAYER, SCHEMAS

BOUND = Caller(role="player", character_ids=["Ann"])
BODIES = {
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


def states(games, steps):
    for seed in range(games):
        dice = random.Random(seed)
        party = cairn_party(dice, 3) if seed % 4 == 3 else gurps_party(dice, 3)
        if seed % 4 == 0:
            party = gurps_party(dice, 3, roped=True, uses_luck=True, has_rope=True)
            for action, body in RARE_MOMENTS:
                yield party, party.post(action, body)
        for _ in range(steps):
            yield party, stir(party, dice)


def succeeds(party, action, body, caller):
    try:
        copy_of(party, 0).post(action, body, caller)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("caller", [GM, PLAYER, BOUND], ids=["gm", "player", "bound"])
def test_every_choice_succeeds_and_nothing_else_does(caller):
    """Only a move, a plan, a preparation, a line or a fast-forward may be legal and yet not worth listing."""
    seen, sifted = Counter(), {"moves", "plans", "preparations", "lines", "undo"}
    for party, _ in states(8, 9):
        choices = party.choices(caller)["choices"]
        assert len({each["id"] for each in choices if len(each["id"]) <= 40}) == len(choices)
        for choice in choices:
            assert caller.is_gm or choice["role"] == "player"
            # A design is slow, so one is enough.
            if not (choice["inputs"] or {}).get("required") and not (choice["id"].endswith("fair") and seen["fair"]):
                by_id, by_body = copy_of(party, 0), copy_of(party, 0)
                said = by_id.take(choice["id"], caller)["summary"]
                assert (said, by_id.climb) == (by_body.post(choice["action"], choice["body"], caller), by_body.climb)
                seen.update([choice["action"], choice["id"].rpartition(".")[2]])
        listed = {(each["action"], each["character_id"]) for each in choices}
        allowed = [name for name in SCHEMAS.keys() - sifted if caller.is_gm or not SCHEMAS[name].model.for_gm]
        for action, name in {(action, name) for action in allowed for name in ("Ann", "Bo", "Cy")} - listed:
            for body in BODIES.get(action, [{}]):
                assert not succeeds(party, action, {"character_id": name} | body, caller), (action, name)
    rare = {"moves", *({"hauls", "lines", "preparations"} if caller is BOUND else {"hazards"})}
    assert seen.keys() >= {name for name in ACTION_NAMES if caller.is_gm or not SCHEMAS[name].model.for_gm} - rare


def test_a_person_sees_a_few_choices_first_and_the_suggestion_is_one():
    for party, _ in states(8, 12):
        for caller in (GM, BOUND):
            shown = party.choices(caller)
            primary = Counter(each["character_id"] for each in shown["choices"] if each["primary"])
            assert primary.pop(None, 0) <= 2
            assert max(primary.values(), default=0) <= 4
            assert bool(shown["suggested"]) != bool(shown["why_none"])
            if shown["suggested"]:
                assert next(each for each in shown["choices"] if each["id"] == shown["suggested"]["id"])["primary"]


def test_a_pace_or_a_move_has_the_odds_that_follow_it():
    seen = Counter()
    for party, _ in states(12, 14):
        for choice in party.choices(PLAYER)["choices"]:
            if choice["action"] in ("plans", "moves") and choice["odds"]:
                (after := copy_of(party, 0)).take(choice["id"])
                now = after.standing(choice["character_id"])["odds"]
                # A move may make a lead of someone, who then has fewer rounds.
                if now and (choice["action"] == "plans" or now["rounds"] == choice["odds"]["rounds"]):
                    assert choice["odds"] == pytest.approx(now)
                    seen[choice["pace"] or choice["action"]] += 1
    assert seen.keys() == {"careful", "steady", "bold", "plans", "moves"}


def test_every_sentence_is_in_a_gms_words():
    for party, summary in states(12, 20):
        shown = party.choices()
        said = [summary, shown["summary"], (shown["suggested"] or {}).get("why", ""), shown["why_none"] or ""]
        said += [*shown["hints"], *(each["standing"] for each in shown["climbers"])]
        said += [text for each in shown["choices"] for text in (each["label"], each["confirm"] or "")]
        assert [text for text in said if CLUMSY.search(text)] == []
