"""A climb's own copies of its obstacle and climbers: from a campaign's records, or given in place."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Protocol, TypeVar

from handhold.play.records import Character, CpT, SystemsRecord, TgsT, new_id
from handhold.rules.climb.party import DEFAULTS_OF, AnyMember, Climber, Member, System
from handhold.rules.refusals import Invalid
from handhold.text.words import GAMES, called

ValueT = TypeVar("ValueT", covariant=True)


class InPlace(Protocol[ValueT]):
    """A climber or an obstacle from a request, which can be read only once the climb's system is known."""

    @property
    def likely_system(self) -> System | None: ...

    def read(self, system: System) -> ValueT: ...


def values_in(record: SystemsRecord[TgsT, CpT], system: System, kind: str, field: str) -> TgsT | CpT:
    values = record.cp if system == "cp" else record.tgs
    if values is None:
        detail = f"The {kind} {called(record.name)} has no figures for {GAMES[system]}. Edit the {kind} to add them."
        raise Invalid.at(field, "wrong_system", detail)
    return values


def recruit(character: Character, system: System, field: str) -> AnyMember:
    climber: Climber = values_in(character, system, "character", field)
    return Member(character.id, replace(climber, name=character.name))


def stranger(given: InPlace[Climber], system: System, place: int) -> AnyMember:
    """A climber with no record. `place` counts from 1, and names one who has no name."""
    climber = given.read(system)
    return Member(new_id(), replace(climber, name=climber.name or f"Climber {place}"))


def check_defaults(system: System, names: Iterable[str], at: str = "") -> None:
    for name in names:
        if name not in DEFAULTS_OF[system]:
            raise Invalid.at(at + name, "wrong_system", f"A {system.upper()} climb has no '{name}'.")
