"""The choice that a sensible table would take next.

Play goes through stages, such as settling a fall or sending the lead. The first stage that has any steps is the present
one, and a caller is given the first of those steps that is theirs to take.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from handhold.odds.designs import FAIR_CHANCE
from handhold.odds.moments import catch_chances, check_chances, luck_chance
from handhold.odds.order import climbing_order, next_up
from handhold.odds.party import HOPELESS_CHANCE
from handhold.play.actions.catches import CatchComrade
from handhold.play.actions.plans import SetPlan
from handhold.play.choices.outlooks import better_hope, chances_of, hope_of
from handhold.play.fast_forward import patience
from handhold.play.order import choice_id
from handhold.rules.climb.catches import catch_for
from handhold.rules.climb.checks import check_for
from handhold.rules.climb.lines import haul_hindrance, haulers_of, line_hindrance
from handhold.rules.climb.luck import just_fell
from handhold.rules.climb.party import STILL_ON, AnyClimb, AnyMember, CpClimb, CpMember, TgsClimb, is_cp, is_tgs
from handhold.rules.climb.places import is_on_safety_line
from handhold.text import suggestions as words
from handhold.text.remedies import remedy

# These three keep a scene short. Past them, the GM decides whether it goes on.
_RESCUES_ENOUGH = 3
_CHECKS_ONE_BY_ONE = 2
_FAST_FORWARDS_EACH = 2
# One who is this likely to finish goes on however many rescues there have been.
_SURE = 0.9


@dataclass(frozen=True, slots=True)
class Suggestion:
    id: str
    why: str


def suggest(climb: AnyClimb, choice_ids: Collection[str]) -> tuple[Suggestion | None, str | None]:
    """The suggestion; or None, with a sentence that says why, unless the climb's own summary does."""
    stages = _cp_stages(climb) if is_cp(climb) else _tgs_stages(climb) if is_tgs(climb) else iter(())
    if steps := next(filter(None, stages), None):
        own = next((step for step in steps if step.id in choice_ids), None)
        return own, None if own else words.waiting(steps[0].why)
    stuck = [member for member in climb.members if member.status in STILL_ON]
    if not (stuck and is_cp(climb)):
        return None, words.nothing_left(climb, stuck)
    chances = {each.character_id: 0.0 for each in stuck}
    return None, f"{words.nothing_left(climb, stuck)} {remedy(climb, climb.member(stuck[0].character_id), chances)}"


def _step(action: str, member: AnyMember, why: str, key: str = "") -> Suggestion:
    return Suggestion(choice_id(action, member.character_id, key), why)


def _tgs_stages(climb: TgsClimb) -> Iterator[list[Suggestion]]:
    if first := next_up(climb):
        able = [each for each in climbing_order(climb) if check_chances(check_for(climb, each)).finished]
        # Nobody need wait unless a rope is still to go up.
        must_wait = any(each.climber.carries_rope and not check_for(climb, each).tethered for each in able)
        yield [
            _step("checks" if each.rounds < _CHECKS_ONE_BY_ONE else "rounds", each, words.check(climb, each))
            for each in able
            if each is first or not must_wait
        ]
    whys = ((each, words.cannot_check(climb, each)) for each in climbing_order(climb))
    yield [_step("withdrawals", member, why) for member, why in whys if why]


def _cp_stages(climb: CpClimb) -> Iterator[list[Suggestion]]:
    if climb.bad_luck and (faller := just_fell(climb)):
        bad_luck = climb.bad_luck
        # A better grab does nothing for a rescuer who is pulled off, since they must still make the hold.
        name = max(bad_luck.bad_rolls, key=lambda each: luck_chance(bad_luck, each) * (each != "catch"))
        yield [_step("rerolls", faller, words.luck(faller), name)]
    if climb.fallers:
        yield _catches(climb)
        yield [_step("landings", faller, words.landing(faller)) for faller in climb.fallers]
    chances = {each.character_id: _chance(climb, each) for each in climb.members}
    by_chance = sorted(climb.members, key=lambda each: (-round(chances[each.character_id], 3), -each.climber.level))
    able = [each for each in by_chance if chances[each.character_id] >= FAIR_CHANCE]
    chancers = [each for each in by_chance if HOPELESS_CHANCE <= chances[each.character_id] < FAIR_CHANCE]
    yield _lines(climb)
    if climb.defaults.has_rope and climb.obstacle.is_descent:
        # Those at the line are needed there until the last has been lowered, and the best stays behind for mishaps.
        last = [each for each in (*able, *chancers) if each.state.progress_ft == climb.line_ft][:1]
        yield _hauls(climb, [each for each in climb.members if each not in able + last])
        yield [_go(climb, each, "follows") for each in able + chancers if each not in last]
        yield [_go(climb, each, "last") for each in last]
        return
    if climb.defaults.has_rope and climb.line_ft != climb.obstacle.height_ft:
        yield [_go(climb, each, "leads") for each in (able + chancers)[:1]]
    # Each one who gets up adds a pair of hands.
    yield [_go(climb, each, "follows") for each in able]
    yield _hauls(climb, [each for each in climb.members if each not in able])
    yield [_go(climb, each, "follows") for each in chancers]


def _chance(climb: CpClimb, member: CpMember) -> float:
    """Of finishing on advice, or 0 for one who is not to be sent on."""
    if member.status not in STILL_ON or member.rounds >= _FAST_FORWARDS_EACH * patience(climb):
        return 0.0
    hope = hope_of(climb, member)
    chance = hope.outlook.finished if hope else FAIR_CHANCE
    if hope and hope.rounds > climb.defaults.deadline:
        # One who can finish only long after the deadline ranks below all who might meet it.
        chance = HOPELESS_CHANCE if chance >= HOPELESS_CHANCE else 0.0
    is_spent = member.times_caught and sum(each.times_caught for each in climb.members) > _RESCUES_ENOUGH
    return 0.0 if is_spent and chance < _SURE else chance


def _catches(climb: CpClimb) -> list[Suggestion]:
    """The best first, and none that is likelier to kill two than to save one."""
    tries = [order for member in climb.members for order in CatchComrade.candidates(climb, member)]
    odds = [
        (order, catch_chances(catch_for(climb, order.member(climb)))) for order in tries if not order.hindrance(climb)
    ]
    odds.sort(key=lambda pair: pair[1].both_fell - pair[1].caught)
    return [
        _step(
            "catches",
            order.member(climb),
            words.catch(order.member(climb), climb.member(str(order.faller_id)), chances),
            order.button(climb).key,
        )
        for order, chances in odds
        if chances.caught >= chances.both_fell
    ]


def _lines(climb: CpClimb) -> list[Suggestion]:
    """From as high as anyone stands, if anyone is left to use it. On the way up, that is worth waiting for."""
    down = climb.obstacle.is_descent
    fixers = [
        each for each in climb.members if line_hindrance(climb, each) is None and (down or each.status == "finished")
    ]
    if not any(each.status in ("climbing", "held", "fallen") for each in climb.members):
        return []
    highest = min((each.state.progress_ft for each in fixers), default=None)
    return [_step("lines", each, words.line(climb, each)) for each in fixers if each.state.progress_ft == highest]


def _hauls(climb: CpClimb, members: list[CpMember]) -> list[Suggestion]:
    """Going up, the lightest come first and then help. Going down, the heaviest go while there are most hands."""
    steps = []
    for member in sorted(members, key=lambda each: each.climber.weight_lb, reverse=climb.obstacle.is_descent):
        if haul_hindrance(climb, member, haulers_of(climb, member)) is None:
            steps.append(_step("hauls", member, words.haul(climb, member)))
        elif member.held_by and climb.line_ft is not None and is_on_safety_line(climb, member):
            rescuer = climb.member(member.held_by.rescuer_id)
            steps.append(_step("releases", rescuer, words.release(climb, rescuer, member)))
    return steps


def _go(climb: CpClimb, member: CpMember, place: words.Place) -> Suggestion:
    if hope := better_hope(climb, member):
        order = next(each for each in SetPlan.candidates(climb, member) if each.plan(climb) == hope.plan)
        return _step("plans", member, words.advice(member, hope), order.button(climb).key)
    return _step("rounds", member, words.go(climb, member, place, chances_of(climb, member)))
