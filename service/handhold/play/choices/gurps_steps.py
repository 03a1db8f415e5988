"""The stages of a GURPS scene, for the suggestion."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from handhold.odds.cp.plans import SOUND_SHARE, PaceName
from handhold.odds.cp.route import TACTICS, coming
from handhold.odds.cp.walk import still_held
from handhold.odds.dice import catch_chances
from handhold.odds.outlook import (
    FAIR_CHANCE,
    HOPELESS_CHANCE,
    PATIENT,
    PATIENT_ROUNDS,
    SURE_CHANCE,
    TEDIOUS_ROUNDS,
    Outlook,
)
from handhold.play.actions.catches import CatchComrade
from handhold.play.actions.preparations import without_the_pack
from handhold.play.actions.roster import once_started_again
from handhold.play.choices.step import Step, step
from handhold.play.order import choice_id
from handhold.play.prospects.gurps import gurps
from handhold.rules.climb.catches import catch_for
from handhold.rules.climb.clock import Go, begins_a_round, has_gone, in_turn
from handhold.rules.climb.lines import haul_hindrance, haul_rounds, haulers_of, lift_of, line_hindrance
from handhold.rules.climb.party import CpClimb, CpMember
from handhold.rules.climb.places import is_on_safety_line
from handhold.rules.climb.wounds import health_left, is_down
from handhold.text import suggestions as words

# Past so many catches, the GM decides whether one who keeps falling goes on.
_RESCUES_ENOUGH = 3
# One who is held is asked to get free only if that is likely within so many rounds.
_ROUNDS_TO_GET_FREE = 5


def gurps_stages(climb: CpClimb) -> Iterator[list[Step]]:
    if climb.fallers:
        yield _catches(climb)
        yield [step("landings", faller, words.landing(faller)) for faller in climb.fallers]
    yield _lines(climb)
    last = _last_down(climb)
    yield _hauls(climb, [each for each in climb.members if each != last])
    yield [step("turns", each, words.get_free(climb, each)) for each in climb.members if _gets_free(climb, each)]
    yield _goes(climb, _senders(climb))
    if last:
        yield _hauls(climb, [last])
        yield _goes(climb, [last])
    lighter = ((each, without_the_pack(climb, each)) for each in gurps(climb).ranked)
    yield [
        step("preparations", member, words.drop_pack(member, odds), "drop_pack")
        for member, odds in lighter
        if odds and _is_sensible(climb, member, odds)
    ]
    yield _retries(climb)


def going_together(climb: CpClimb) -> list[CpMember]:
    """Against a clock, those who should all be climbing now, since a round that one of them sits out is lost."""
    if climb.defaults.deadline is None or climb.fallers:
        return []
    return [each for each in _senders(climb) if each == _last_down(climb) or not _is_better_hauled(climb, each)]


def why_stuck(climb: CpClimb, member: CpMember) -> str:
    ahead = gurps(climb)
    odds, patient = ahead.own(member, waits=True), ahead.own(member, PATIENT, waits=True)
    return words.stuck_in_gurps(member, odds, patient)


def _senders(climb: CpClimb) -> list[CpMember]:
    ahead, last = gurps(climb), _last_down(climb)
    stays = last if last and not _need_not_wait(climb, last) else None
    able = [each for each in ahead.ranked if each != stays and _may_be_sent(climb, each)]
    if able and ahead.awaits_the_rope:
        horizon = ahead.horizon(able[0])
        if horizon.need or not horizon.is_timed:
            return [able[0], *(each for each in able[1:] if horizon.is_timed and ahead.goes_alone(each))]
    # Each one who gets up adds a pair of hands, so those who are unlikely to wait for them.
    return [each for each in able if ahead.chance(each) >= FAIR_CHANCE] or able[:1]


def _last_down(climb: CpClimb) -> CpMember | None:
    """Those at the line are needed there until the others have been lowered, and the best stays behind."""
    if not (climb.obstacle.is_descent and climb.line_ft is not None):
        return None
    there = (each for each in gurps(climb).ranked if each.state.progress_ft == climb.line_ft)
    return next((each for each in there if _may_be_sent(climb, each)), None)


def _need_not_wait(climb: CpClimb, last: CpMember) -> bool:
    """Against a clock, once they could lower nobody, and have nothing to gain from being lowered."""
    below = (each for each in climb.members if each != last and each.status not in ("finished", "withdrawn"))
    odds, weights = gurps(climb).own(last, waits=True), [each.climber.weight_lb for each in below]
    is_safe = not _is_better_hauled(climb, last) or (
        odds is not None and not odds.fell and not _better_pace(climb, last)
    )
    return climb.defaults.deadline is not None and is_safe and min(weights, default=0) > lift_of([last])


def _may_be_sent(climb: CpClimb, member: CpMember) -> bool:
    odds = gurps(climb).own(member, waits=True)
    if odds is None:
        return member.rounds < PATIENT_ROUNDS
    is_spent = member.times_caught and sum(each.times_caught for each in climb.members) > _RESCUES_ENOUGH
    if is_spent and odds.finished < SURE_CHANCE:
        return False
    return _is_sensible(climb, member, odds) or _better_pace(climb, member) is not None


def _is_sensible(climb: CpClimb, member: CpMember, odds: Outlook) -> bool:
    """One who cannot be in time may still go on, if they can finish at all."""
    has_footing = not climb.obstacle.can_fall_from(member.state.progress_ft)
    if odds.is_tedious or (has_footing and odds.is_reckless(health_left(member))):
        return False
    if odds.is_hopeless and odds.horizon.is_timed:
        patient = gurps(climb).outlooks(member, PATIENT, odds.on_rope, waits=True)
        return bool(patient) and _is_sensible(climb, member, patient[min(odds.reserve, len(patient)) - 1])
    return not odds.is_hopeless


def _better_pace(climb: CpClimb, member: CpMember) -> tuple[PaceName, Outlook] | None:
    """A sensible one, if their own plan is not, or does so much worse that it is no real choice."""
    ahead = gurps(climb)
    own = ahead.own(member)
    if own is None or climb.partner_of(member) or climb.defaults.tactic not in TACTICS:
        return None
    for pace, odds in sorted(ahead.paces(member).items(), key=lambda pair: pair[0] != "steady"):
        misses_the_rope = odds.on_rope and not own.on_rope and odds.finished - own.finished > HOPELESS_CHANCE
        is_worse = own.finished < SOUND_SHARE * odds.finished - HOPELESS_CHANCE
        if (misses_the_rope or is_worse or not _is_sensible(climb, member, own)) and _is_sensible(climb, member, odds):
            return pace, odds
    return None


def _goes(climb: CpClimb, members: list[CpMember]) -> list[Step]:
    """With no clock, each goes on to the end by themselves. Against one, they keep in step."""
    if not (climb.defaults.deadline is not None and len(members) > 1):
        return [each for member in members for each in _go(climb, member)]
    if changes := [each for member in members for each in _change_of_pace(climb, member)]:
        return changes + _turns(climb, [each for each in members if not _better_pace(climb, each)], members)
    why = " ".join(words.chances(each, gurps(climb).own(each, waits=True)) for each in members)
    return [Step(choice_id("rounds", None, "together"), why, members), *_turns(climb, members, members)]


def _go(climb: CpClimb, member: CpMember) -> list[Step]:
    ahead = gurps(climb)
    role: words.Role = "follows"
    if ahead.awaits_the_rope and member == ahead.lead:
        role = "leads"
    elif member == _last_down(climb) and len(climb.members) > 1:
        role = "last"
    turn = step("turns", member, words.go(climb, member, role, ahead.own(member, waits=True)))
    whole = replace(turn, id=choice_id("rounds", member.character_id), fast_forwards=[member])
    return _change_of_pace(climb, member) or [whole, turn]


def _turns(climb: CpClimb, members: list[CpMember], among: list[CpMember]) -> list[Step]:
    """Nobody goes again until all of those who are climbing have gone."""
    all_gone = all(has_gone(climb, each) for each in among)
    due = [each for each in in_turn(climb, members) if all_gone or not has_gone(climb, each)]
    return [step("turns", each, words.chances(each, gurps(climb).own(each, waits=True))) for each in due]


def _change_of_pace(climb: CpClimb, member: CpMember) -> list[Step]:
    better = _better_pace(climb, member)
    return [step("plans", member, words.pace(member, better[1]), better[0])] if better else []


def _gets_free(climb: CpClimb, member: CpMember) -> bool:
    """A round costs one who is held nothing, since they cannot fall in it."""
    if member.status != "held" or is_down(member) or gurps(climb).own(member, waits=True) is None:
        return False
    [chance] = islice(still_held(coming(climb, member, waits=True), True), _ROUNDS_TO_GET_FREE - 1, _ROUNDS_TO_GET_FREE)
    return chance <= 1 - FAIR_CHANCE


def _retries(climb: CpClimb) -> list[Step]:
    """After a slip that did no harm, while they are likelier to finish than not."""
    slipped = [
        each for each in climb.members if each.status == "fallen" and each.last_fall and not each.last_fall.damage
    ]
    again = ((each, once_started_again(climb, each)) for each in slipped if each.rounds < TEDIOUS_ROUNDS)
    return [
        step("entries", member, words.retry(member, odds))
        for member, odds in again
        if odds and odds.finished >= FAIR_CHANCE and not odds.is_tedious and not is_down(member)
    ]


def _catches(climb: CpClimb) -> list[Step]:
    """The best first, and none that is hopeless, or likelier to bring down two than to save one."""
    tries = [order for member in climb.members for order in CatchComrade.candidates(climb, member)]
    odds = [
        (order, catch_chances(catch_for(climb, order.member(climb)))) for order in tries if not order.hindrance(climb)
    ]
    odds.sort(key=lambda pair: pair[1].both_fell - pair[1].caught)
    return [
        step(
            "catches",
            order.member(climb),
            words.catch(order.member(climb), climb.member(str(order.faller_id)), chances),
            order.button(climb).key,
        )
        for order, chances in odds
        if chances.caught >= max(chances.both_fell, HOPELESS_CHANCE)
    ]


def _lines(climb: CpClimb) -> list[Step]:
    """From as high as anyone stands, if anyone is left to use it. On the way up, that is worth waiting for."""
    down = climb.obstacle.is_descent
    fit = (each for each in climb.members if not is_down(each))
    fixers = [each for each in fit if line_hindrance(climb, each) is None and (down or each.status == "finished")]
    if not any(each.status in ("climbing", "held", "fallen") for each in climb.members):
        return []
    highest = min((each.state.progress_ft for each in fixers), default=None)
    return [step("lines", each, words.line(climb, each)) for each in fixers if each.state.progress_ft == highest]


def _is_better_hauled(climb: CpClimb, member: CpMember) -> bool:
    if haul_hindrance(climb, member, haulers_of(climb, member)):
        return False
    ahead = gurps(climb)
    better = _better_pace(climb, member) if member in ahead.ranked else None
    odds = better[1] if better else ahead.own(member, waits=True)
    return not (ahead.beats_a_haul(member, odds, haul_rounds(climb, member)) and _may_be_sent(climb, member))


def _hauls(climb: CpClimb, members: list[CpMember]) -> list[Step]:
    """Those who most need it come first."""
    steps, teams = [], []

    def urgency(member: CpMember) -> tuple[bool, int]:
        # Going up, each one adds a pair of hands, so the lightest is first. Going down, the hands run out.
        can_climb, weight_lb = gurps(climb).chance(member) >= FAIR_CHANCE, member.climber.weight_lb
        if not climb.obstacle.is_descent:
            return can_climb, weight_lb
        return can_climb, member.climber.level if can_climb else -weight_lb

    for member in sorted(members, key=urgency) if climb.line_ft is not None else ():
        if _is_better_hauled(climb, member):
            steps.append(step("hauls", member, words.haul(climb, member, haulers_of(climb, member))))
            teams.append([member, *haulers_of(climb, member)])
        elif member.held_by and is_on_safety_line(climb, member):
            rescuer = climb.member(member.held_by.rescuer_id)
            steps.append(step("releases", rescuer, words.release(climb, rescuer, member)))
    if teams and begins_a_round(climb, Go(teams[0])):
        # Those who must climb, however many are hauled up to pull, have their go before the next haul.
        hands = list(dict.fromkeys(each for team in teams for each in team))
        climbing = (each for each in going_together(climb) if each not in hands and not has_gone(climb, each))
        due = [each for each in climbing if each.climber.weight_lb > lift_of(hands)]
        steps[:0] = [each for member in due for each in _change_of_pace(climb, member) or _turns(climb, [member], [])]
    return steps
