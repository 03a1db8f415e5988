"""Exports of formats 1 and 2 do not say what damage a climber has taken, so it is added up from their logs.

Migration 0003 does the same for a database.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from typing import TypeVar

import msgspec

from handhold import limits
from handhold.play.records import ClimbRecord, Event
from handhold.rules.climb.party import AnyClimb
from handhold.rules.climb.undo import Before
from handhold.store import codec

FIRST_FORMAT = 3

T = TypeVar("T", AnyClimb, Before)


class Tally:
    def __init__(self) -> None:
        self._taken = defaultdict[str, Counter[str | None]](Counter)

    def count(self, event: Event) -> Event:
        """Gives the event with the damage that was counted before it, for its undo to restore."""
        if event.before is None:
            return event
        taken, result = self._taken[event.climb_id], msgspec.convert(event.result, codec.Result)
        counted = replace(event, before=_hurt(event.before, taken))
        for fall in result.falls:
            taken[fall.character_id] += fall.damage
        if result.consequence:
            taken[event.character_id] += result.consequence.damage or 0
        return counted

    def given_to(self, record: ClimbRecord) -> ClimbRecord:
        return replace(record, climb=_hurt(record.climb, self._taken[record.id]))


def _hurt(parts: T, taken: Counter[str | None]) -> T:
    members = (replace(each, damage=min(max(taken[each.character_id], 0), limits.VERSION)) for each in parts.members)
    return replace(parts, members=tuple(members))
