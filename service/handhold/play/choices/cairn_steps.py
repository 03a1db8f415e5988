"""The stages of a Cairn scene, for the suggestion."""

from collections.abc import Iterator

from handhold.play.choices.step import Step, step
from handhold.play.prospects.cairn import cairn
from handhold.rules.climb.clock import Go, begins_a_round
from handhold.rules.climb.party import TgsClimb, TgsMember
from handhold.rules.climb.pulls import fewest_pullers, pull_hindrance
from handhold.rules.climb.wounds import health_left
from handhold.text import suggestions as words


def cairn_stages(climb: TgsClimb) -> Iterator[list[Step]]:
    ahead = cairn(climb)
    takers = {each: taking for each in ahead.fit if (taking := ahead.preparations(each).get("carry_rope"))}
    for taker in sorted(takers, key=lambda each: -takers[each].worth)[:1]:
        yield [step("preparations", taker, words.take_the_rope(taker, takers[taker].outlook), "carry_rope")]
    if ahead.lead and (leading := _own_step(climb, ahead.lead)):
        # The others wait for the rope, unless they need no roll, or it can no longer come in time.
        horizon = ahead.horizon(ahead.lead)
        is_late = horizon.is_timed and not horizon.need
        others = [each for each in ahead.fit if each != ahead.lead and (is_late or ahead.is_sure(each))]
        lighters = (each for each in ahead.fit if ahead.lights_the_way(each))
        lanterns = [
            (Go([each]), step("preparations", each, words.lantern(each, ahead.lead), "light_lantern"))
            for each in lighters
        ]
        yield _in_turn(climb, [*lanterns, leading, *filter(None, (_own_step(climb, each) for each in others))])
    pullers, is_timed = fewest_pullers(climb), climb.defaults.deadline is not None
    within_reach = [each for each in ahead.waiting if pull_hindrance(climb, each, pullers) is None]
    # A haul costs Fatigue. Without a clock, it is kept for those whom a check might hurt or defeat.
    hauled = [each for each in sorted(within_reach, key=ahead.is_safe) if is_timed or not ahead.is_safe(each)]
    hauls = [(Go([each, *pullers]), step("hauls", each, words.haul(climb, each, pullers))) for each in hauled]
    climbing = [each for each in ahead.fit if each not in within_reach or ahead.is_safe(each)]
    yield _in_turn(climb, [*hauls, *filter(None, (_own_step(climb, each) for each in climbing))])


def _own_step(climb: TgsClimb, member: TgsMember) -> tuple[Go, Step] | None:
    best = cairn(climb).best(member)
    if best is None or best.outlook.is_reckless(health_left(member)):
        return None
    if best.steps:
        return Go([member]), step(
            "preparations", member, words.prepare(member, best.steps, best.outlook), best.steps[0]
        )
    return Go([member]), step("checks", member, words.check(climb, member, member == cairn(climb).lead, best.outlook))


def _in_turn(climb: TgsClimb, goes: list[tuple[Go, Step]]) -> list[Step]:
    """Against a clock, nobody begins a new round while someone has a use for this one."""
    due = [each for go, each in goes if not begins_a_round(climb, go)]
    return (due if climb.defaults.deadline is not None else []) or [each for _, each in goes]
