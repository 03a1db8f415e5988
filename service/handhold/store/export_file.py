"""Reading an export and checking all of it, before any lock is taken.

Its events stay as slices of the file's bytes and are decoded one at a time, so memory stays near the file's size.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC
from typing import Any

import msgspec

from handhold import limits
from handhold.rules.climb.party import AnyClimb
from handhold.rules.climb.scene import AnyScene, Scene
from handhold.rules.climb.soundness import flaws
from handhold.rules.climb.undo import AnyBefore, restore
from handhold.rules.refusals import Invalid, Unreadable
from handhold.rules.rolls import Roller
from handhold.schemas import exports
from handhold.schemas.actions import ActionResultSchema
from handhold.schemas.base import Request, load
from handhold.schemas.documents import Document
from handhold.schemas.parsing import parse
from handhold.store import log, records

_EVENT, _RESULT = exports.KeptEvent(), ActionResultSchema()
_MOST_ITEM_BYTES = limits.MB


@dataclass
class _Heading:
    format: str = ""
    format_version: int = 0


@dataclass
class _Sections:
    campaign: msgspec.Raw
    characters: list[msgspec.Raw]
    obstacles: list[msgspec.Raw]
    climbs: list[msgspec.Raw]
    events: list[msgspec.Raw]


@dataclass
class _Rewind:
    """One climb, taken back through its log to make sure that every undo would leave it playable."""

    row: Document
    play: AnyClimb
    events_left: int
    version: int = field(init=False)

    def __post_init__(self) -> None:
        self.version = self.row["version"] + 1


class ExportFile:
    def __init__(self, utf8: bytes | memoryview) -> None:
        heading = _decode(utf8, _Heading)
        if heading.format != exports.FORMAT:
            raise _bad("format", "This is not a Handhold export. Get one from GET /v1/campaigns/current/export.")
        if heading.format_version != exports.FORMAT_VERSION:
            detail = (
                f"This export has format version {heading.format_version}, which needs a later release of Handhold."
            )
            raise _bad("format_version", detail)
        sections: _Sections = _decode(utf8, _Sections)
        self.campaign = _item(exports.KeptCampaign(), sections.campaign, "campaign")
        self.characters = [*map(records.columns, _section(exports.KeptCharacter(), sections.characters, "characters"))]
        self.obstacles = [*map(records.columns, _section(exports.KeptObstacle(), sections.obstacles, "obstacles"))]
        self.climbs = _section(exports.KeptClimb(), sections.climbs, "climbs")
        self._systems = {row["id"]: row["system"] for row in self.climbs}
        self._events = sections.events
        self._check_logs()

    def events(self) -> Iterator[Document]:
        return map(self._event, range(len(self._events)))

    def _event(self, place: int) -> Document:
        at = f"events.{place}"
        event = dict.fromkeys(_EVENT.fields) | _item(_EVENT, self._events[place], at)
        system = self._systems.get(event["climb_id"])
        if system is None:
            raise _bad(at, "An event belongs to no climb in the file.")
        if event["before"] is not None:
            event["before"] = load(exports.PLAY_SCHEMAS[system][1], event["before"], f"{at}.before")
        return event

    def _check_logs(self) -> None:
        rewinds = {row["id"]: _start_rewind(row, f"climbs.{place}") for place, row in enumerate(self.climbs)}
        for place in reversed(range(len(self._events))):
            at, event = f"events.{place}", self._event(place)
            rewind = rewinds[event["climb_id"]]
            if event["version"] >= rewind.version:
                raise _bad(at, "An event is out of order.")
            load(_RESULT, event["result"], f"{at}.result")
            if event["before"] is not None:
                _step_back(rewind, event["before"], event["version"], at)
            rewind.version, rewind.events_left = event["version"], rewind.events_left - 1
            rewind.row["log_bytes"] += log.encoded(event)[1]
        if any(rewind.events_left for rewind in rewinds.values()):
            raise _bad("events", "A climb's log is not whole: it has more or fewer events than when it was exported.")


def _start_rewind(row: Document, at: str) -> _Rewind:
    play = load(exports.PLAY_SCHEMAS[row["system"]][0], row["play"], f"{at}.play")
    _check_sound(play, f"{at}.play")
    row |= {
        "external_id": row.get("external_id"),
        "play": play,
        "status": play.status,
        "undoable": None,
        "log_bytes": 0,
    }
    return _Rewind(row, play, row.pop("event_count"))


def _step_back(rewind: _Rewind, before: AnyBefore, version: int, at: str) -> None:
    named = [member.character_id for member in before.members] + ([before.newcomer_id] if before.newcomer_id else [])
    if not all(map(rewind.play.find, named)):
        raise _bad(f"{at}.before", "An event names a climber who is not in its climb.")
    scene: AnyScene = Scene(rewind.play, Roller({}, None))
    restore(scene, before)
    _check_sound(scene.climb, f"{at}.before")
    rewind.play = scene.climb
    rewind.row["undoable"] = rewind.row["undoable"] or version


def _check_sound(climb: AnyClimb, at: str) -> None:
    for flaw in flaws(climb):
        raise _bad(at, f"A climb in this export cannot be played: {flaw}.")


def _section(schema: Request, items: list[msgspec.Raw], name: str) -> list[Document]:
    if len(items) > limits.RECORDS:
        raise _bad(name, f"A campaign holds at most {limits.RECORDS} {name}.")
    loaded = [_item(schema, raw, f"{name}.{place}") for place, raw in enumerate(items)]
    for key in ("id", "external_id"):
        given = [item[key] for item in loaded if key in item]
        if len(set(given)) < len(given):
            raise _bad(name, f"Two of the {name} have the same {key}.")
    return loaded


def _item(schema: Request, raw: msgspec.Raw, at: str) -> Document:
    if len(raw) > _MOST_ITEM_BYTES:
        raise _bad(at, "A record in this file is larger than any that Handhold writes.")
    item: Document = load(schema, parse(bytes(raw)), at)
    for name in item.keys() & {"at", "created_at"}:
        item[name] = item[name].astimezone(UTC).replace(tzinfo=None)
    return item


def _decode(utf8: bytes | memoryview, shape: type[Any]) -> Any:
    try:
        return msgspec.json.decode(utf8, type=shape)
    except msgspec.ValidationError as error:
        raise _bad("body", f"This is not a whole Handhold export: {error}.") from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Unreadable("unreadable", f"The export is cut off, or is not JSON: {error}.") from None


def _bad(at: str, detail: str) -> Invalid:
    return Invalid.at(at, "bad_export", detail)
