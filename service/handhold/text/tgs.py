"""A TGS check in words."""

from collections.abc import Iterator, Sequence

from handhold.rules.rolls import Roll
from handhold.rules.tgs.check import CheckResult
from handhold.rules.tgs.elements import Element, Factor
from handhold.rules.tgs.values import Check
from handhold.text.rolls import scored
from handhold.text.words import called, count, listed, plain

_FACTORS: dict[Factor, str] = {
    "high_strength": "high STR",
    "low_strength": "low STR",
    "hurried": "hurrying",
    "climbing_gear": "climbing gear",
    "tethered": "a rope",
    "easy_surface": "an easy surface",
    "daylight": "daylight",
    "light_load": "a light pack",
    "hard_surface": "a hard surface",
    "dark": "darkness",
    "heavy_armor": "heavy armour",
    "heavy_load": "a full pack",
    "high_dexterity": "high DEX",
    "skilled": "a useful skill or background",
    "low_dexterity": "low DEX",
}


def check_summary(check: Check, result: CheckResult, rolls: Sequence[Roll]) -> str:
    return "\n".join(check_lines(check, result, rolls))


def party_summary(made: Sequence[tuple[Check, CheckResult]], summaries: Sequence[str]) -> str:
    up = sum(result.success for _, result in made)
    return "\n".join([f"{up} of {len(made)} {'gets' if up == 1 else 'get'} up.", *summaries])


def check_lines(check: Check, result: CheckResult, rolls: Sequence[Roll]) -> Iterator[str]:
    name, elements = called(check.climber.name), result.elements
    if result.resolution == "impossible":
        yield f"{name} cannot make this climb."
    else:
        falls = ", and falls" if result.consequence and result.consequence.ends_climb else ""
        yield f"{name} {'makes' if result.success else 'fails'} the climb{falls}."
    for title, element in (("Time", elements.time), ("Gear", elements.gear), ("Skill", elements.skill)):
        yield f"{title}: {element.verdict} ({_reasons(element)})."

    simplified = "Counting a maybe as a yes, that" if check.variant == "simplified" else "That"
    if result.resolution == "impossible":
        yield "With two or more of the three at no, it is impossible, so it is not attempted."
    elif result.resolution == "automatic":
        yield f"{simplified} is enough to succeed with no roll."
    else:
        verdict = "succeeds" if result.success else f"fails by {result.failed_by}"
        yield f"{simplified} calls for {result.target} or more on a d6. {name} rolls {rolls[0].sum} and {verdict}."
    if result.consequence:
        if result.failed_by and check.row_for(result.failed_by) != check.obstacle.row_for(result.failed_by):
            yield "The rope holds, and saves them from worse."
        severity = f", at severity {check.obstacle.severity:+}" if check.obstacle.severity else ""
        yield f"Consequence{severity}: {plain(result.consequence.text)}"
        if result.consequence.damage is not None:
            yield f"The damage is {scored(rolls[-1])}."
        if (short := result.consequence.fatigue - max(0, check.climber.empty_slots)) > 0:
            yield f"{name} has no room for the Fatigue, and must drop something to free {count(short, 'slot')}."


def _reasons(element: Element) -> str:
    sides = (("helped by", element.advantages), ("hindered by", element.disadvantages))
    parts = [f"{verb} {listed(_FACTORS[factor] for factor in factors)}" for verb, factors in sides if factors]
    return "; ".join(parts) or "nothing helps or hinders"
