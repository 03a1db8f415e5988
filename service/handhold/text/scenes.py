"""Plans, lines, hauls and hazards in words."""

from collections.abc import Iterator, Sequence

from handhold.rules.climb.hazards import HazardOutcome
from handhold.rules.climb.lines import haul_ft, haul_hindrance, haulers_of, lift_of
from handhold.rules.climb.party import UNDER_WAY, AnyMember, CpClimb, CpMember, Hazard, LuckyRoll
from handhold.rules.climb.places import standing_ft
from handhold.rules.cp.pitches import is_on_line, is_rope_down
from handhold.rules.cp.tactics import lose_cp
from handhold.rules.rolls import Roll
from handhold.text.cp import contest_line
from handhold.text.party import plan_words
from handhold.text.rolls import shown
from handhold.text.standings import line_place, name_of
from handhold.text.words import count, duration, listed, plain

_HAZARD_ENDINGS: dict[HazardOutcome, str] = {
    "no_contest": "{name} meets a hazard",
    "held_on": "{name} holds on through a hazard",
    "fell": "{name} is knocked off by a hazard",
    "footing": "{name} is shaken by a hazard, but has firm footing",
    "comrade": "{name} is shaken by a hazard, but is held by a comrade",
    "line": "{name} is knocked loose by a hazard, but the safety line holds",
}


def plan_line(climb: CpClimb, was: CpMember, now: CpMember, is_hopeless: bool) -> str:
    name, plan = name_of(now), plan_words(climb, was, now)
    if not now.defaults.advised:
        return f"{name} plans to {plan}."
    return (
        f"{name} will follow advice, which for now is to {plan}."
        + is_hopeless * f" No plan gives {name} a real chance."
    )


def line_lines(climb: CpClimb, member: CpMember) -> Iterator[str]:
    yield f"{name_of(member)} fixes a line at {line_place(climb)}, and lets it down."
    on_line = [each for each in climb.members if is_on_line(climb.obstacle, standing_ft(climb, each), climb.line_ft)]
    if climbing := [name_of(each) for each in on_line if each.status in UNDER_WAY]:
        rope = "" if is_rope_down(climb.obstacle) else ", and may take the rope"
        whole_party = len(climbing) == len(climb.members) > 1
        who = "Everyone has" if whole_party else f"{listed(climbing)} {'has' if len(climbing) == 1 else 'have'}"
        yield f"{who} a safety line now{rope}."
    hindrances = [(name_of(each), haul_hindrance(climb, each, haulers_of(climb, each))) for each in on_line]
    if light := [name for name, why in hindrances if why is None]:
        yield f"{listed(light)} {'may each' if len(light) > 1 else 'may'} be {hauled(climb)}."
    if heavy := [name for name, why in hindrances if why == "too_heavy"]:
        yield f"Those at the line cannot take the weight of {listed(heavy, 'or')}."


def hauled(climb: CpClimb) -> str:
    return "lowered" if climb.obstacle.is_descent else "hauled up"


def haul_lines(climb: CpClimb, member: CpMember, haulers: Sequence[CpMember], seconds: int) -> Iterator[str]:
    """`climb` and `member` are as they were before the haul."""
    verb, way = ("lower", "") if climb.obstacle.is_descent else ("haul", " up")
    end = "the bottom" if climb.obstacle.is_descent else line_place(climb)
    pull = f"{listed(map(name_of, haulers))} {verb}{'s' * (len(haulers) == 1)}"
    yield f"{pull} {name_of(member)}{way} {haul_ft(climb, member):,} ft, to {end}."
    load = f"{name_of(member)} weighs {member.climber.weight_lb:,} lb with gear, of the {lift_of(haulers):,} lb"
    yield f"{load} that can be lifted. There is no roll, and it takes {duration(seconds)}."


def pull_lines(member: AnyMember, haulers: Sequence[AnyMember]) -> Iterator[str]:
    yield f"{listed(map(name_of, haulers))} haul{'s' * (len(haulers) == 1)} {name_of(member)} up to the top."
    yield f"There is no roll, and {'each hauler' if len(haulers) > 1 else name_of(haulers[0])} gains one Fatigue."


def too_heavy(member: CpMember, haulers: Sequence[CpMember]) -> str:
    weighs = f"{name_of(member)} weighs {member.climber.weight_lb:,} lb with gear"
    lift = f"{listed(map(name_of, haulers))} can lift {lift_of(haulers):,} lb"
    return f"{weighs}, and {lift}. Get more hands to the line, or have the GM lighten the load."


def reroll_line(member: CpMember, name: LuckyRoll, three: Sequence[Roll], left: int) -> str:
    first, *others = three
    best = min(roll.sum for roll in three)
    rest = f"That leaves {count(left, 'use')}." if left else "That was their last use of it."
    verdict = f"the {best} stands" if best < first.sum else "the first roll stands"
    return (
        f"{name_of(member)} spends Luck on the {name} roll of {first.sum}, and rolls {listed(map(shown, others))}, "
        f"so {verdict}. {rest}"
    )


def hazard_lines(
    member: CpMember,
    text: str | None,
    cp_loss: int,
    damage: int,
    hazard: Hazard,
    outcome: HazardOutcome,
    rolls: Sequence[Roll],
) -> Iterator[str]:
    """`member` is as they were before the hazard."""
    name, said = name_of(member), plain(text or "")
    ending = f": {said}{'' if said[-1] in '.!?' else '.'}" if said else "."
    yield _HAZARD_ENDINGS[outcome].format(name=name) + ending
    if damage:
        yield f"{name} takes {damage:,} damage."
    if lost := member.state.cp - lose_cp(member.state.cp, cp_loss):
        yield f"{name} loses {lost:,} CP, and has {member.state.cp - lost or 'none'} left."
    if hazard.skill_modifier:
        rounds = "round" if hazard.rounds == 1 else count(hazard.rounds, "round")
        yield f"{name} is at {hazard.skill_modifier:+} to skill for the next {rounds}."
    if outcome != "no_contest":
        contest = contest_line(name, {roll.name: roll for roll in rolls}, "falls" if outcome == "fell" else "slips")
        yield f"{name} must hold on. {contest}"
