"""Named rolls: taken from the caller where given, and otherwise from a source of faces."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from handhold.rules.dice import Dice
from handhold.rules.refusals import Invalid

Side = Literal["climber", "obstacle"]
Grade = Literal["critical_success", "success", "failure", "critical_failure"]


@dataclass(frozen=True, slots=True)
class Total:
    """A roll as it is called out at the table, with the adds included."""

    total: int


Supplied = tuple[int, ...] | int | Total
Source = Callable[[str, Dice], tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class Roll:
    name: Annotated[str, "What the roll is for."]
    by: Annotated[Side, "Whose roll it is."]
    dice: Annotated[str, "As the game writes it: `2d-1`, `1d6`."]
    count: Annotated[int, "How many dice."]
    sides: Annotated[int, "Of each die."]
    adds: Annotated[int, "Added to the sum of the faces."]
    faces: Annotated[tuple[int, ...] | None, "Null when only a sum or total was supplied."]
    sum: Annotated[int, "Of the faces."]
    total: Annotated[int, "The sum with the adds, never below 0."]
    target: Annotated[int | None, "The skill to roll under, or the number that a TGS check must reach."]
    result: Annotated[Grade | None, "Null for a roll of points or damage."]
    supplied: Annotated[bool, "Whether the caller made this roll."]

    @property
    def succeeded(self) -> bool:
        return is_success(self.result)


def is_success(grade: Grade | None) -> bool:
    return grade in ("success", "critical_success")


def seeded(seed: str, place: int = 0, version: int = 0) -> Source:
    """Faces that depend on nothing but these arguments. The formula is published in docs/api.md: never change it."""

    def faces(name: str, dice: Dice) -> tuple[int, ...]:
        stem = f"{seed}|{name}|{place}|{version}|"
        digests = [hashlib.sha256(f"{stem}{die}".encode()).digest() for die in range(dice.count)]
        return tuple([int.from_bytes(digest) % dice.sides + 1 for digest in digests])

    return faces


class RollNeeded(Invalid):
    """The caller rolls everything, and has not given this roll."""


class Roller:
    """Makes and records the rolls of one action. With no `source`, every roll must be supplied."""

    def __init__(self, supplied: Mapping[str, Supplied], source: Source | None, path: str = "dice") -> None:
        self.supplied = supplied
        self.source = source
        self.path = path
        self.rolls: list[Roll] = []
        self.kept: dict[str, Roll] = {}

    def keep(self, rolls: Iterable[Roll]) -> None:
        """For an action that is played again: these come up as they did, and no supplied roll takes their place."""
        self.kept = {roll.name: roll for roll in rolls}
        # A fall's dice depend on who lands, so one that was kept may not fit, and the caller's is then needed.
        self.supplied = {
            name: roll
            for name, roll in self.supplied.items()
            if name not in self.kept or name.startswith("fall_damage")
        }

    def expect(self, name: str, dice: Dice) -> None:
        """Check a supplied roll that may be needed.

        Actions call this before their first die. A refusal that came later would depend on the server's dice, and
        would let a caller throw away a bad round.
        """
        if name in self.supplied:
            self._read(name, dice)

    def rehearsal(self) -> "Roller":
        """A roller for finding out how far the supplied rolls alone decide an action."""
        return Roller(self.supplied, None, self.path)

    def roll(
        self,
        name: str,
        dice: Dice,
        by: Side = "climber",
        target: int | None = None,
        grade: Callable[[int, int], Grade] | None = None,
    ) -> Roll:
        supplied = name in self.supplied
        if (kept := self.kept.get(name)) and kept.dice == str(dice):
            faces, pips, supplied = kept.faces, kept.sum, kept.supplied
        elif supplied:
            faces, pips = self._read(name, dice)
        elif self.source is None:
            detail = f"Roll {dice} for '{name}', and send it with the rolls so far."
            errors = {f"{self.path}.{name}": [detail]}
            raise RollNeeded("roll_needed", detail, errors=errors, roll={"name": name, "dice": str(dice)})
        else:
            faces = self.source(name, dice)
            pips = sum(faces)
        result = None if grade is None or target is None else grade(pips, target)
        total = dice.total(pips)
        roll = Roll(
            name, by, str(dice), dice.count, dice.sides, dice.adds, faces, pips, total, target, result, supplied
        )
        self.rolls.append(roll)
        return roll

    def made(self, name: str) -> Roll:
        """The latest roll of that name."""
        return next(roll for roll in reversed(self.rolls) if roll.name == name)

    def refuse(self, name: str, detail: str) -> Invalid:
        return Invalid.at(f"{self.path}.{name}", "bad_roll", detail)

    def _read(self, name: str, dice: Dice) -> tuple[tuple[int, ...] | None, int]:
        given, sums = self.supplied[name], dice.sums
        if isinstance(given, tuple):
            if len(given) == dice.count and all(1 <= face <= dice.sides for face in given):
                return given, sum(given)
            faces = "1 face" if dice.count == 1 else f"{dice.count} faces"
            wrong_count = f"That roll is {dice}, so give {faces}."
            raise self.refuse(name, _shows(Dice(1, 0, dice.sides)) if len(given) == dice.count else wrong_count)
        if isinstance(given, Total):
            # A total of 0 also stands for every sum that the adds take below 0.
            pips = min(-dice.adds, sums[-1]) if given.total == 0 else given.total - dice.adds
            if pips in sums:
                return None, pips
            span = f"{dice.least} to {dice.total(sums[-1])}"
            raise self.refuse(name, f"A roll of {dice} totals {span}, not {given.total}.")
        if given in sums:
            return None, given
        hint = f' To give a roll with its adds, send {{"total": {given}}}.' if dice.adds and given > 0 else ""
        raise Invalid("bad_roll", _shows(dice) + hint, errors={f"{self.path}.{name}": [_shows(dice)]})


def _shows(dice: Dice) -> str:
    handful = f"A d{dice.sides} shows" if dice.count == 1 else f"{dice.count}d{dice.sides} show"
    return f"{handful} {dice.sums[0]} to {dice.sums[-1]}."
