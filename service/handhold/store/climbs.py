"""Stored climbs: starting, finding, editing and deleting them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec
from sqlalchemy import Table

from handhold.rules.climb.party import AnyClimb, AnyMember, Climb, CpClimb, Defaults, Member, System, TgsClimb
from handhold.rules.climb.undo import AnyBefore, Before
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.refusals import Invalid
from handhold.rules.tgs.values import TgsClimber, TgsObstacle
from handhold.schemas.climbs import check_defaults
from handhold.schemas.documents import Document, chosen
from handhold.store import log, rows
from handhold.store.tables import characters, climbs, obstacles
from handhold.store.views import show_climb
from handhold.store.visit import Visit
from handhold.text.words import called

# Stored JSON is converted by type alone: a limit that is tightened later must not lock anyone out of their climb.
_CLIMBS: dict[System, Any] = {"cp": CpClimb, "tgs": TgsClimb}
_BEFORES: dict[System, Any] = {"cp": Before[CpClimber, CpObstacle], "tgs": Before[TgsClimber, TgsObstacle]}
_COPIES: dict[tuple[Table, System], Any] = {
    (characters, "cp"): CpClimber,
    (characters, "tgs"): TgsClimber,
    (obstacles, "cp"): CpObstacle,
    (obstacles, "tgs"): TgsObstacle,
}


def play_of(row: rows.Row) -> AnyClimb:
    climb: AnyClimb = msgspec.convert(row.play, _CLIMBS[row.system])
    return climb


def before_of(system: System, stored: object) -> AnyBefore:
    before: AnyBefore = msgspec.convert(stored, _BEFORES[system])
    return before


def find(visit: Visit, climb_id: str, *columns: str) -> rows.Row:
    """To players, a hidden climb is not there."""
    row = rows.find(visit, climbs, climb_id, *columns)
    if row.hidden and not visit.is_gm:
        raise rows.absent(climbs)
    return row


def version(visit: Visit, climb_id: str) -> int:
    """All that a poll needs."""
    return int(find(visit, climb_id, "version", "hidden").version)


def show(visit: Visit, row: rows.Row) -> Document:
    return show_climb(visit, row, play_of(row), row.version, row.undoable)


def read(visit: Visit, climb_id: str) -> Document:
    return show(visit, find(visit, climb_id))


def page(visit: Visit, query: Mapping[str, Any]) -> Document:
    only = [] if visit.is_gm else [~climbs.c.hidden]
    return rows.page(visit, climbs, query, lambda row: show(visit, row), *only)


def start(visit: Visit, order: Mapping[str, Any]) -> Document:
    system, character_ids = order["system"], order["character_ids"]
    defaults = chosen(order, Defaults)
    check_defaults(system, defaults)
    if len(set(character_ids)) < len(character_ids):
        raise Invalid.at("character_ids", "already_entered", "A character can be in a climb only once.")
    name, obstacle = _copy(visit, obstacles, order["obstacle_id"], system, "obstacle_id")
    members = tuple(recruit(visit, character_id, system, "character_ids") for character_id in character_ids)
    row = rows.add(
        visit,
        climbs,
        name=order.get("name") or name,
        external_id=order.get("external_id"),
        system=system,
        status="active",
        hidden=order.get("hidden", False),
        obstacle_id=order["obstacle_id"],
        log_bytes=0,
        play=Climb(obstacle, Defaults(**defaults), members),
    )
    return show(visit, row)


def recruit(visit: Visit, character_id: str, system: System, field: str) -> AnyMember:
    name, climber = _copy(visit, characters, character_id, system, field)
    return Member(character_id, replace(climber, name=name))


def edit(visit: Visit, climb_id: str, patch: Mapping[str, Any]) -> Document:
    row = find(visit, climb_id)
    rows.guard(row, patch)
    values = {name: patch[name] for name in ("name", "external_id", "hidden") if name in patch}
    return show(visit, rows.change(visit, climbs, row, values))


def remove(visit: Visit, climb_id: str) -> None:
    log.release(visit, rows.remove(visit, climbs, climb_id).log_bytes)


def _copy(visit: Visit, table: Table, record_id: str, system: System, field: str) -> tuple[str, Any]:
    row = rows.find(visit, table, record_id)
    stored = getattr(row, system)
    if stored is None:
        detail = f"The {rows.kind_of(table)} {called(row.name)} has no '{system}' values. Add them with a PATCH."
        raise Invalid.at(field, "wrong_system", detail)
    return row.name, msgspec.convert(stored, _COPIES[table, system])
