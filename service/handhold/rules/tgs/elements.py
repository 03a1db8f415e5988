"""Weighing Time, Gear and Skill: everything about a check that comes before the die."""

from dataclasses import dataclass
from typing import Annotated, Literal

from handhold.rules.tgs.values import Check, Variant

Verdict = Literal["yes", "maybe", "no"]
Resolution = Literal["automatic", "roll", "impossible"]
Factor = Literal[
    "high_strength",
    "low_strength",
    "hurried",
    "climbing_gear",
    "tethered",
    "easy_surface",
    "daylight",
    "light_load",
    "hard_surface",
    "dark",
    "heavy_armor",
    "heavy_load",
    "high_dexterity",
    "skilled",
    "low_dexterity",
]

HIGH_ATTRIBUTE = 15
LOW_ATTRIBUTE = 6
LIGHT_LOAD_SLOTS = 7
HEAVY_LOAD_SLOTS = 3


@dataclass(frozen=True, slots=True)
class Element:
    verdict: Annotated[Verdict, "Advantages less disadvantages: above, at or below zero."]
    advantages: Annotated[tuple[Factor, ...], "What helps."]
    disadvantages: Annotated[tuple[Factor, ...], "What hinders."]


@dataclass(frozen=True, slots=True)
class Elements:
    time: Annotated[Element, "STR and hurry."]
    gear: Annotated[Element, "Equipment, rope, surface, light, armour and load."]
    skill: Annotated[Element, "DEX and background."]


@dataclass(frozen=True, slots=True)
class Assessment:
    elements: Annotated[Elements, "The three verdicts, with their reasons."]
    resolution: Annotated[Resolution, "Whether there is anything to roll."]
    target: Annotated[int | None, "The least that the d6 must show. Null with no roll."]
    chance: Annotated[float, "Of getting up, from 0 to 1."]


def assess(check: Check) -> Assessment:
    elements = _weigh(check)
    resolution, target = _resolution(
        [elements.time.verdict, elements.gear.verdict, elements.skill.verdict], check.variant
    )
    chance = float(resolution == "automatic") if target is None else (7 - target) / 6
    return Assessment(elements, resolution, target, chance)


def _weigh(check: Check) -> Elements:
    climber, obstacle = check.climber, check.obstacle
    return Elements(
        time=_tally(
            {"high_strength": climber.strength >= HIGH_ATTRIBUTE},
            {"low_strength": climber.strength <= LOW_ATTRIBUTE, "hurried": check.hurried},
        ),
        gear=_tally(
            {
                "climbing_gear": climber.climbing_gear,
                "tethered": check.tethered,
                "easy_surface": obstacle.surface == "easy",
                "daylight": obstacle.light == "daylight",
                "light_load": climber.empty_slots >= LIGHT_LOAD_SLOTS,
            },
            {
                "hard_surface": obstacle.surface == "hard",
                "dark": obstacle.light == "dark",
                "heavy_armor": climber.heavy_armor,
                "heavy_load": climber.empty_slots <= HEAVY_LOAD_SLOTS,
            },
        ),
        skill=_tally(
            {"high_dexterity": climber.dexterity >= HIGH_ATTRIBUTE, "skilled": climber.skilled},
            {"low_dexterity": climber.dexterity <= LOW_ATTRIBUTE},
        ),
    )


def _tally(helps: dict[Factor, bool], hinders: dict[Factor, bool]) -> Element:
    advantages = tuple(factor for factor, applies in helps.items() if applies)
    disadvantages = tuple(factor for factor, applies in hinders.items() if applies)
    balance = len(advantages) - len(disadvantages)
    return Element("yes" if balance > 0 else "no" if balance < 0 else "maybe", advantages, disadvantages)


def _resolution(verdicts: list[Verdict], variant: Variant) -> tuple[Resolution, int | None]:
    yeses, noes = verdicts.count("yes"), verdicts.count("no")
    if noes >= 2:
        return "impossible", None
    if variant == "simplified":
        return ("roll", 4) if noes else ("automatic", None)
    if yeses >= 2:
        return "automatic", None
    return "roll", 4 + noes - yeses
