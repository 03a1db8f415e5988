"""What a sensible table would never do, over scenes that are drawn at random and played by the suggestion alone."""

import random
from collections import Counter
from dataclasses import replace

import msgspec
import pytest

from handhold.play.caller import Caller
from handhold.rules.climb.party import is_cp
from handhold.rules.climb.wounds import health_left, is_down
from tests.play.chance import CLUMSY, cairn_party, copy_of, gurps_party, ordinary_scene, stir
from tests.play.party import GM, PLAYER, Party, started
from tests.support.table import CASTLE, PARTY, SLIP

CLIMBING = ("turns", "rounds", "checks")


def follow(party, caller=GM, most=150):
    """Takes the suggestion until there is none. It gives each menu, its choice, the climb before, and the events."""
    for _ in range(most):
        shown, before, logged = party.choices(caller), party.climb, len(party.log)
        if not shown["suggested"]:
            assert shown["why_none"]
            return
        [choice] = (each for each in shown["choices"] if each["id"] == shown["suggested"]["id"])
        said = party.take("next", caller)["summary"]
        assert not CLUMSY.search(f"{said} {choice['label']} {shown['suggested']['why']}")
        yield shown, choice, before, party.log[logged:]
    pytest.fail("The scene does not end.")


def scenes():
    for seed in range(120):
        dice = random.Random(seed)
        if seed % 3:
            yield ordinary_scene(dice, "cairn" if seed % 3 == 1 and seed % 2 else "gurps")
            continue
        party = (cairn_party if seed % 4 == 0 else gurps_party)(dice, dice.choice([1, 3, 6]))
        for _ in range(dice.choice([0, 6, 12])):
            stir(party, dice)
        yield party


@pytest.fixture(scope="module")
def played():
    return list(scenes())


@pytest.fixture(scope="module")
def steps(played):
    return [step for party in played for step in follow(party)]


def sendings(steps):
    """Each climber who is sent on, with the odds of going on alone and the haul that was open to them."""
    for shown, choice, climb, events in steps:
        for own in {each.character_id for each in events} if choice["action"] in CLIMBING else ():
            theirs = {each["action"]: each for each in shown["choices"] if each["character_id"] == own}
            standing = next(each for each in shown["climbers"] if each["character_id"] == own)
            if climb.member(own).status == "climbing":
                yield climb, climb.member(own), theirs.get("rounds", standing)["odds"], theirs.get("hauls")


def test_it_is_never_the_gms_own_business(steps):
    taken = Counter(choice["action"] for _, choice, _, _ in steps)
    assert taken.keys().isdisjoint({"undo", "adjustments", "hazards", "withdrawals"})
    assert taken.keys() >= {*CLIMBING, "plans", "lines", "hauls", "catches", "rerolls", "preparations"}


def test_a_harmless_slip_is_tried_again_and_a_hurtful_fall_is_left_to_the_gm():
    for damage, suggested in ((0, "Start again"), (1, None)):
        party = started(
            climbers=PARTY[:1], obstacle={"preset": "stone_wall", "height_ft": 20, "ground": "soft"}, deadline=15
        )
        party.post("adjustments", {"progress_ft": 4})
        party.post("turns", {"tactic": "inflict", "dice": SLIP | {"fall_damage": {"total": damage}}})
        menu = party.choices()
        [again] = (each for each in menu["choices"] if each["title"] == "Start again")
        assert again["primary"]
        assert again["odds"]["finished"] > 0.5
        assert (menu["suggested"] and menu["suggested"]["id"]) == (suggested and again["id"])


def test_nobody_leaves_firm_footing_for_a_likely_and_serious_fall(played, steps):
    for climb, member, odds, _ in sendings(steps):
        assert not is_down(member)
        has_footing = not (is_cp(climb) and climb.obstacle.can_fall_from(member.state.progress_ft))
        if has_footing and odds["fell"] > odds["finished"]:
            assert odds["fall_damage"] < health_left(member) / 3
    assert any("is likelier to fall than to" in party.choices()["why_none"] for party in played)


def test_nobody_is_sent_on_a_tedious_way(steps):
    assert 15 < max(odds["mean_rounds"] or 0 for _, _, odds, _ in sendings(steps)) <= 30


def test_nobody_climbs_where_a_haul_is_quicker_and_safer(steps):
    beside_a_haul = [each for each in sendings(steps) if each[3] and each[2]["fell"]]
    for climb, member, odds, haul in beside_a_haul:
        hauled = Party()
        hauled.record = replace(hauled.record, climb=climb)
        hauled.take(haul["id"])
        rounds = hauled.climb.round - climb.round + (member.went_in < climb.round)
        assert odds["mean_rounds"] <= rounds
    assert sum(choice["action"] == "hauls" for _, choice, _, _ in steps) > 50


def test_no_catch_is_hopeless(steps):
    assert min(choice["odds"]["caught"] for _, choice, _, _ in steps if choice["action"] == "catches") >= 0.05


def test_it_plays_nobody_whom_it_does_not_name(steps):
    for shown, choice, climb, events in steps:
        for name in {each.character_id for each in events}:
            assert name in shown["suggested"]["why"] or choice["action"] == "releases"
            assert name in choice["prefix"] + choice["label"] or len(climb.members) == 1


def test_a_player_gets_one_round_at_a_time_for_a_climber_who_is_not_their_own():
    own_fast_forwards = 0
    for seed in range(12):
        party = ordinary_scene(random.Random(seed), "gurps")
        for caller in (PLAYER, Caller(role="player", character_ids=["Ann"])):
            for _, _, _, events in follow(copy_of(party, seed), caller, most=400):
                assert len(events) == 1 or (caller is not PLAYER and {each.character_id for each in events} == {"Ann"})
                own_fast_forwards += len(events) > 1
    assert own_fast_forwards


def test_after_a_catch_the_rescuers_fast_forward_leaves_the_rescued_alone():
    party = started(climbers=PARTY[:2], obstacle=CASTLE, roped=True)
    party.post("adjustments", {"character_id": "Scout", "progress_ft": 60})
    party.post("hazards", {"character_id": "Scout", "hold": True, "dice": {"hold": 18, "obstacle_hold": 3}})
    party.post("catches", {"character_id": "Thief", "dice": {"catch": 3, "hold": 3, "obstacle_hold": 18}})
    going_on = [each for each in party.choices()["choices"] if each["action"] == "rounds" and each["character_id"]]
    assert all(each["body"]["character_ids"] == [each["character_id"]] for each in going_on)
    assert party.choices()["suggested"]["why"].startswith("Scout cannot fall while Thief holds on")


def test_a_catch_with_under_a_one_in_twenty_chance_is_not_tried():
    party = started(climbers=[PARTY[0], {"name": "Oaf", "st": 8, "dx": 6}], obstacle=CASTLE, roped=True)
    party.post("adjustments", {"character_id": "Thief", "progress_ft": 60})
    party.post("hazards", {"character_id": "Thief", "hold": True, "dice": {"hold": 18, "obstacle_hold": 3}})
    assert party.choices()["suggested"]["id"].startswith("landings")


@pytest.mark.parametrize("descending", [False, True])
def test_a_fair_castle_is_fair_to_the_whole_party(descending):
    start, in_time = started(climbers=PARTY, obstacle=CASTLE | {"descending": descending}, fair={}), 0
    for seed in range(100):
        party = copy_of(start, seed)
        while not any(each.overtaken for each in party.climb.members) and party.choices()["suggested"]:
            party.take()
        in_time += all(each.status == "finished" and not each.overtaken for each in party.climb.members)
    assert in_time >= 60


def test_a_bound_player_waits_for_the_lead_and_has_a_small_reply():
    party, sizes = started(climbers=PARTY, obstacle=CASTLE, fair={}, seed="small"), []
    thief, scout = (Caller(role="player", character_ids=[name]) for name in ("Thief", "Scout"))
    assert party.choices(scout)["why_none"].startswith("The next move is someone else's. Thief is best placed")
    for _ in follow(party, PLAYER):
        sizes += [len(msgspec.json.encode(party.choices(caller))) for caller in (thief, scout)]
    assert max(sizes) < 5_000


def test_a_gm_whose_party_cannot_set_off_sees_how_to_make_the_climb_fair():
    kit = {"name": "Kit", "st": 12, "dx": 13, "climbing": 14}
    party = started(climbers=[kit], obstacle={"preset": "stone_wall", "height_ft": 90}, deadline=8)
    menu = party.choices()
    [fair] = (each for each in menu["choices"] if each["title"] == "Make the climb fair")
    assert (menu["suggested"], fair["primary"]) == (None, True)
    party.take(fair["id"])
    assert party.choices()["suggested"]
