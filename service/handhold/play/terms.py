"""The terms that a GM may ask for, and save with an obstacle."""

from dataclasses import dataclass

from handhold.odds.cp.designs import DEFAULT_CHANCE, Pick, Style
from handhold.rules.cp.tactics import Tactic
from handhold.rules.tgs.values import Variant


@dataclass(frozen=True, kw_only=True)
class Fair:
    chance: float = DEFAULT_CHANCE
    rounds: int | None = None
    style: Style = "tense"
    lead: str | None = None
    pick: int | Pick = 0


@dataclass(frozen=True, kw_only=True)
class Terms:
    """Each is None unless it was given."""

    fair: Fair | None = None
    as_written: bool | None = None
    tactic: Tactic | None = None
    combat: bool | None = None
    variant: Variant | None = None
    hurried: bool | None = None
    deadline: int | None = None
    threat: str | None = None
    pursuit: int | None = None
