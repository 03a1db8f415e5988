"""The odds that are shown, against playing on from the same state many times."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from handhold.play.actions.catches import CatchComrade, Land
from handhold.play.actions.hazards import ThrowHazard
from handhold.play.actions.turns import TakeTurn
from handhold.play.prospects.gurps import gurps
from handhold.rules.climb import clock
from handhold.rules.climb.falls import let_land
from handhold.rules.climb.party import Member, OwnDefaults
from handhold.rules.climb.places import is_on_ledge
from handhold.rules.climb.scene import Scene
from handhold.rules.climb.turns import round_for, take_turn
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.state import State
from handhold.rules.rolls import Roller
from tests.play.chance import copy_of, gurps_party, settled, stir
from tests.play.party import Party, doug
from tests.support.table import CATCH, SLIP

SITUATIONS = {
    "held by hand": lambda climb, each: each.held_by and each.held_by.grip == "one_hand",
    "held by a rope": lambda climb, each: each.held_by and each.held_by.grip == "rope",
    "under hazards": lambda climb, each: len(each.hazards) > 1,
    "on a rope": lambda climb, each: each.on_rope and each.status == "climbing",
    "on a ledge": lambda climb, each: is_on_ledge(climb, each) and each.status == "climbing",
    "in combat time": lambda climb, each: climb.defaults.combat and each.status == "climbing",
}


def shown(climb):
    return {each.character_id: odds for each in climb.members if (odds := gurps(climb).own(each))}


def play_on(climb, dice, allowed):
    """Everyone plays every round by their plan, and nobody catches a fall. It gives each one's fate in their time."""
    scene, exposed = Scene(climb, Roller({}, lambda _, roll: tuple(dice.choices(range(1, 7), k=roll.count)))), Counter()
    order, fates = [each.character_id for each in clock.in_turn(climb, climb.members)], {}
    for number in range(1, max(allowed.values()) + 1):
        for own in order:
            if scene.member(own).status in ("climbing", "held"):
                clock.begin(scene, clock.Go([scene.member(own)]))
                take_turn(scene, scene.member(own), round_for(scene.climb, scene.member(own)))
                while scene.climb.fallers:
                    let_land(scene, scene.climb.fallers[0].character_id)
                clock.judge(scene)
                for each in scene.climb.members:
                    if each.status in ("finished", "fallen"):
                        fates.setdefault(each.character_id, each.status)
        for member in (each for each in map(scene.member, allowed) if each.character_id not in fates):
            exposed[member.character_id] += climb.obstacle.can_fall_from(member.state.progress_ft)
            if (
                number == allowed[member.character_id]
                or member.overtaken != climb.member(member.character_id).overtaken
            ):
                fates[member.character_id] = "too late"
        if fates.keys() >= allowed.keys():
            break
    return fates, exposed


def check_against_play(climb, tries):
    dice, ends, exposed = random.Random(1), Counter(), Counter()
    for _ in range(tries):
        fates, rounds = play_on(climb, dice, {name: odds.horizon.rounds for name, odds in shown(climb).items()})
        ends.update(fates.items())
        exposed += rounds
    for name, outlook in shown(climb).items():
        played = ends[name, "finished"] / tries, ends[name, "fallen"] / tries
        assert played == pytest.approx((outlook.finished, outlook.fell), abs=0.05), name
        assert exposed[name] / tries == pytest.approx(outlook.exposed_rounds, abs=0.5), name


def in_doubt(odds):
    return 0.1 < odds.finished < 0.9 and odds.horizon.is_timed


def reach(situation, seed, pursuit):
    """A state from random play in which someone is in the situation, and their fate is in doubt."""
    dice = random.Random(f"{situation} {seed}")
    for _ in range(100):
        party = gurps_party(dice, 2, advised=0, uses_luck=False, deadline=12 - pursuit // 2, pursuit=pursuit)
        if situation == "in combat time":
            climb = party.record.climb
            obstacle = replace(climb.obstacle, scale=12, extra_modifier=5)
            party = settled(party, replace(climb, obstacle=obstacle, defaults=replace(climb.defaults, combat=True)))
        if situation == "held by hand":
            climb, state = party.record.climb, State(2, 0, party.record.climb.obstacle.height_ft // 2)
            party = settled(party, replace(climb, members=tuple(replace(each, state=state) for each in climb.members)))
        if situation == "on a rope":
            climb = party.record.climb
            members = tuple(replace(each, defaults=replace(each.defaults, on_rope=True)) for each in climb.members)
            party = settled(party, replace(climb, members=members, line_ft=climb.obstacle.top_ft))
        for _ in range(25):
            stir(party, dice)
            climb = party.record.climb
            found = [each for each in climb.members if SITUATIONS[situation](climb, each) and not climb.fallers]
            odds = shown(climb) if found else {}
            if any(in_doubt(odds[each.character_id]) for each in found if each.character_id in odds):
                return climb
    pytest.fail(f"Random play never had anyone {situation}.")


@pytest.mark.parametrize("situation", SITUATIONS)
@pytest.mark.parametrize("pursuit", [0, 12])
def test_the_odds_of_a_state_from_random_play_come_true(situation, pursuit):
    check_against_play(reach(situation, 0, pursuit), 1000)


def rescue(advised=False):
    ann = Member("Ann", CpClimber(12, "Ann", 14, climbing=16), state=State(12, 0, 40))
    members = (replace(each, defaults=OwnDefaults(reserve=6, advised=advised)) for each in (doug("Doug", 16), ann))
    wall = CpObstacle("stone_wall", height_ft=60, scale=2)
    return Party(*members, obstacle=wall, tactic="bank", deadline=20, roped=True)


def test_a_rescuers_grip_lasts_only_until_the_comrade_is_free():
    party = rescue()
    party.do(TakeTurn(character_id="Doug", dice=SLIP))
    party.do(CatchComrade(character_id="Ann", grip="rope", dice=CATCH))
    assert shown(party.record.climb)["Ann"].finished > 0.8
    check_against_play(party.record.climb, 500)


def test_a_hazard_counts_for_its_rounds():
    party = rescue()
    before = shown(party.record.climb)["Ann"].finished
    party.do(ThrowHazard(character_id="Ann", skill_modifier=-6))
    assert (before, shown(party.record.climb)["Ann"].finished) == pytest.approx((0.99, 0.85), abs=0.04)


def test_advice_is_picked_again_when_a_grasp_or_a_hazard_begins_or_ends():
    party = rescue(advised=True)
    party.post("adjustments", {"character_id": "Ann", "progress_ft": 8})

    def is_best():
        return party["Ann"].defaults.reserve == gurps(party.climb).advised(party["Ann"]).reserve

    reserves = {party["Ann"].defaults.reserve}
    for order in (
        ThrowHazard(character_id="Ann", skill_modifier=-9),
        TakeTurn(character_id="Ann", max_steps=0, dice={"climb": 3, "obstacle": 18}),
        TakeTurn(character_id="Doug", dice=SLIP),
        CatchComrade(character_id="Ann", grip="rope", dice=CATCH),
        TakeTurn(character_id="Doug", tactic="build", dice={"climb": 3}),
    ):
        party.do(order)
        reserves.add(party["Ann"].defaults.reserve)
        assert is_best(), order
    assert party["Doug"].held_by is None
    assert len(reserves) > 1


def test_advice_that_changes_on_the_way_does_better_than_the_plan_whose_odds_are_shown():
    party = rescue(advised=True)
    party.do(TakeTurn(character_id="Doug", dice=SLIP))
    party.do(CatchComrade(character_id="Ann", grip="rope", dice=CATCH))
    ends, tries = Counter(), 150
    for seed in range(tries):
        copy = copy_of(party, seed)
        for name in ["Doug", "Ann"] * 20:
            if copy[name].status in ("climbing", "held"):
                copy.do(TakeTurn(character_id=name))
            for faller in copy.record.climb.fallers[:1]:
                copy.do(Land(character_id=faller.character_id))
        ends[copy["Ann"].status] += 1
    assert ends["finished"] / tries > shown(party.record.climb)["Ann"].finished > 0.8
    check_against_play(party.record.climb, 500)
