"""Reading an export and checking all of it, before any lock is taken.

Its events are checked one at a time, and kept compressed until they are stored, so memory stays near the file's size.
"""

import hashlib
import itertools
import pickle
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

import msgspec

from handhold import limits
from handhold.play.documents import Document
from handhold.play.records import ClimbRecord, Event, Record
from handhold.rules.climb.party import AnyClimb, System
from handhold.rules.climb.scene import trial
from handhold.rules.climb.soundness import flaws
from handhold.rules.climb.undo import Before, restore
from handhold.rules.refusals import Invalid, Unreadable
from handhold.schemas.campaigns import imports
from handhold.schemas.campaigns.import_play import check_limits
from handhold.schemas.campaigns.new_ids import NewIds
from handhold.schemas.plumbing.base import Loader, load
from handhold.schemas.plumbing.parsing import parse
from handhold.store import codec, damage
from handhold.store.exports import FORMAT_NAME
from handhold.store.imports import WholeCampaign
from handhold.store.upgrades import Kind

T = TypeVar("T")

_EVENT, _CLIMB = imports.KeptEvent(), imports.KeptClimb()
_LEAST_ITEM_BYTES, _MOST_ITEM_BYTES = 100, limits.MB
# The fields of an item that hold stored JSON, which the codec brings up to today's format.
_STORED: dict[str, Kind] = {
    "tgs": "value",
    "cp": "value",
    "sheet_tgs": "value",
    "sheet_cp": "value",
    "play": "climb",
    "before": "before",
    "result": "result",
}


@dataclass
class _Heading:
    format: str = ""
    format_version: int = 0


@dataclass
class _Digest:
    summary: str


@dataclass
class _Sections:
    format_version: int
    campaign: msgspec.Raw
    characters: list[msgspec.Raw]
    obstacles: list[msgspec.Raw]
    climbs: list[msgspec.Raw]
    events: list[msgspec.Raw]


@dataclass
class _File(_Sections):
    new_ids: NewIds | None


@dataclass
class _Rewind:
    """One climb, taken back through its log to make sure that every undo would leave it playable."""

    record: ClimbRecord
    climb: AnyClimb
    events_left: int
    version: int


def read_export(utf8: bytes | memoryview, *, is_copy: bool = False) -> WholeCampaign:
    heading = _decode(utf8, _Heading)
    if heading.format != FORMAT_NAME:
        raise _bad("format", "This is not a Handhold export. Get one from GET /v1/campaigns/current/export.")
    if not 1 <= heading.format_version <= codec.FORMAT:
        detail = f"This export has format version {heading.format_version}, which needs a later release of Handhold."
        raise _bad("format_version", detail)
    _check_item_count(utf8)
    file = _File(**vars(_decode(utf8, _Sections)), new_ids=NewIds() if is_copy else None)
    campaign = _item(file, imports.KeptCampaign(), file.campaign, "campaign")
    characters = list(_section(file, imports.KeptCharacter(), file.characters, "characters"))
    _check_distinct([record for record, _ in characters], "characters")
    obstacles = list(_section(file, imports.KeptObstacle(), file.obstacles, "obstacles"))
    _check_distinct([*obstacles], "obstacles")
    rewinds = _rewinds(file)
    systems = {climb_id: rewind.climb.system for climb_id, rewind in rewinds.items()}
    totals, lacks_damage = damage.Tally(), file.format_version < damage.FIRST_FORMAT
    checked = []
    for place in reversed(range(len(file.events))):
        event = _event(file, systems, place)
        _step_back(rewinds[event.climb_id], event, f"events.{place}")
        checked.append(zlib.compress(pickle.dumps(event), 1))
        if lacks_damage:
            totals.count(event)
    if any(rewind.events_left for rewind in rewinds.values()):
        raise _bad("events", "A climb's log is not whole: it has more or fewer events than when it was exported.")
    climbs = [rewind.record for rewind in rewinds.values()]
    events: Iterator[Event] = (pickle.loads(zlib.decompress(each)) for each in reversed(checked))
    if lacks_damage:
        climbs, events = list(map(totals.given_to, climbs)), map(damage.Tally().count, events)
    return WholeCampaign(campaign, characters, obstacles, climbs, events, hashlib.sha256(utf8).hexdigest())


def _check_item_count(utf8: bytes | memoryview) -> None:
    """A list of tiny items takes many times its size in memory, so they are counted first, without being kept."""
    numbers, most = itertools.count(), limits.RECORDS + len(utf8) // _LEAST_ITEM_BYTES

    class Item(msgspec.Struct, gc=False):
        def __post_init__(self) -> None:
            if next(numbers) > most:
                raise ValueError("Its records are too small to be real")

    lists = [(name, list[Item]) for name in ("characters", "obstacles", "climbs", "events")]
    _decode(utf8, msgspec.defstruct("Outline", lists))


def _rewinds(file: _File) -> dict[str, _Rewind]:
    rewinds = []
    for place, kept in enumerate(_section(file, _CLIMB, file.climbs, "climbs")):
        at, system, event_count = f"climbs.{place}.play", kept.pop("system"), kept.pop("event_count")
        climb = _play(codec.climb_of, kept.pop("play"), system, at)
        _check_sound(climb, at)
        record = ClimbRecord(climb=climb, **kept)
        rewinds.append(_Rewind(record, climb, event_count, record.version + 1))
    _check_distinct([rewind.record for rewind in rewinds], "climbs")
    return {rewind.record.id: rewind for rewind in rewinds}


def _event(file: _File, systems: dict[str, System], place: int) -> Event:
    at = f"events.{place}"
    kept = _item(file, _EVENT, file.events[place], at)
    if kept["climb_id"] not in systems:
        raise _bad(at, "An event belongs to no climb in the file.")
    try:
        msgspec.convert([kept["result"], kept.get("digest")], tuple[codec.Result, _Digest | None])
    except msgspec.ValidationError as error:
        raise _bad(f"{at}.result", f"An event's result is damaged: {error}.") from None
    if "before" in kept:
        kept["before"] = _play(codec.before_of, kept["before"], systems[kept["climb_id"]], f"{at}.before")
    return Event(**kept)


def _play(convert: Callable[[Document, System], T], document: Document, system: System, at: str) -> T:
    try:
        value = convert(document, system)
    except msgspec.ValidationError as error:
        raise _bad(at, f"A climb in this export is damaged: {error}.") from None
    check_limits(value, at)
    return value


def _step_back(rewind: _Rewind, event: Event, at: str) -> None:
    if event.version >= rewind.version:
        raise _bad(at, "An event is out of order.")
    rewind.version, rewind.events_left = event.version, rewind.events_left - 1
    if event.before is not None:
        rewind.climb = _restored(rewind.climb, event.before, f"{at}.before")
        if rewind.record.undoable is None:
            rewind.record = replace(rewind.record, undoable=event.version)


def _restored(climb: AnyClimb, before: Before, at: str) -> AnyClimb:
    named = [member.character_id for member in before.members] + ([before.newcomer_id] if before.newcomer_id else [])
    if not all(map(climb.find, named)):
        raise _bad(at, "An event names a climber who is not in its climb.")
    scene = trial(climb)
    restore(scene, before)
    _check_sound(scene.climb, at)
    return scene.climb


def _check_sound(climb: AnyClimb, at: str) -> None:
    for flaw in flaws(climb):
        raise _bad(at, f"A climb in this export cannot be played: {flaw}.")


def _check_distinct(records: list[Record], name: str) -> None:
    external_ids = [record.external_id for record in records if record.external_id is not None]
    for key, given in (("id", [record.id for record in records]), ("external_id", external_ids)):
        if len(set(given)) < len(given):
            raise _bad(name, f"Two of the {name} have the same {key}.")


def _section(file: _File, schema: Loader[T], items: list[msgspec.Raw], name: str) -> Iterator[T]:
    if len(items) > limits.RECORDS:
        raise _bad(name, f"A campaign holds at most {limits.RECORDS} {name}.")
    return (_item(file, schema, raw, f"{name}.{place}") for place, raw in enumerate(items))


def _item(file: _File, schema: Loader[T], raw: msgspec.Raw, at: str) -> T:
    if len(raw) > _MOST_ITEM_BYTES:
        raise _bad(at, "A record in this file is larger than any that Handhold writes.")
    item = parse(bytes(raw))
    if isinstance(item, dict):
        item = _upgraded(file.new_ids.given_to(item) if file.new_ids else item, file.format_version, at)
    return load(schema, item, at)


def _upgraded(item: Document, file_format: int, at: str) -> Document:
    stored = {name: kind for name, kind in _STORED.items() if isinstance(item.get(name), dict)}
    try:
        return item | {
            name: codec.upgraded(item[name] | {"format": file_format}, kind) for name, kind in stored.items()
        }
    except (AttributeError, TypeError):
        raise _bad(at, f"A record in this file is not in format {file_format}.") from None


def _decode(utf8: bytes | memoryview, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(utf8, type=shape)
    except msgspec.ValidationError as error:
        raise _bad("body", f"This is not a whole Handhold export: {error}.") from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Unreadable("unreadable", f"The export is cut off, or is not JSON: {error}.") from None


def _bad(at: str, detail: str) -> Invalid:
    return Invalid.at(at, "bad_export", detail)
