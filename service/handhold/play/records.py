"""What a campaign keeps: characters, obstacles, climbs and the events of their logs."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Generic, Protocol, TypeVar

from handhold.play.caller import Role
from handhold.play.documents import Document
from handhold.play.terms import Terms
from handhold.rules.climb.party import AnyClimb
from handhold.rules.climb.undo import Before
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.refusals import NotNow
from handhold.rules.tgs.values import TgsClimber, TgsObstacle

TgsT = TypeVar("TgsT", covariant=True)
CpT = TypeVar("CpT", covariant=True)


def new_id() -> str:
    return secrets.token_hex(12)


def now() -> datetime:
    """Times are UTC without a zone, since SQLite keeps none."""
    return datetime.now(UTC).replace(tzinfo=None)


@dataclass(frozen=True, kw_only=True)
class Versioned:
    name: Annotated[str, "For people."]
    id: Annotated[str, "Opaque, and at most 32 characters."] = field(default_factory=new_id)
    version: Annotated[int, "Starts at 0, and rises with every change."] = 0
    created_at: Annotated[datetime, "In UTC."] = field(default_factory=now)

    def check_version(self, expected: int | None) -> None:
        if expected is not None and expected != self.version:
            detail = "This has changed since you last looked, so nothing was done. Look again."
            raise NotNow("stale_version", detail, current_version=self.version)


@dataclass(frozen=True, kw_only=True)
class CampaignRecord(Versioned):
    players_roll_dice: Annotated[bool, "Whether players may supply their own rolls."] = False


@dataclass(frozen=True, kw_only=True)
class Record(Versioned):
    external_id: Annotated[str | None, "Your own id for this."] = None


@dataclass(frozen=True, kw_only=True)
class SystemsRecord(Record, Generic[TgsT, CpT]):
    """A character or an obstacle, with its values in either system or both."""

    tgs: TgsT | None = None
    cp: CpT | None = None


Character = SystemsRecord[TgsClimber, CpClimber]


@dataclass(frozen=True, kw_only=True)
class ObstacleRecord(SystemsRecord[TgsObstacle, CpObstacle]):
    terms: Terms | None = None


@dataclass(frozen=True, kw_only=True)
class ClimbRecord(Record):
    climb: AnyClimb
    obstacle_id: Annotated[str, "The obstacle that this has a copy of, or the climb's own id for one given in place."]
    hidden: Annotated[bool, "Whether it is kept from players' tokens."] = False
    undoable: int | None = None  # the version of the latest action that has not been undone
    channel: Annotated[str | None, "Your own label for where it is played."] = None
    started_by: Annotated[str | None, "The `actor` of the request that started it."] = None


@dataclass(frozen=True, kw_only=True)
class Event:
    climb_id: str
    version: Annotated[int, "The climb's version after this action."]
    action: Annotated[str, "What was done."]
    role: Annotated[Role, "Of the token that did it."]
    result: Document  # as it was returned
    at: Annotated[datetime, "In UTC."] = field(default_factory=now)
    character_id: Annotated[str | None, "Who acted, or was acted upon."] = None
    actor: Annotated[str | None, "The request's `actor`, or else the name of its token."] = None
    undoes: Annotated[int | None, "For an undo, the earliest version that it took back, with all since."] = None
    reason: str | None = None
    seed: str | None = None
    before: Before | None = None  # what an undo would restore; None for an undo, and once undone
    back_to: Annotated[int | None, "For a turn of a fast-forward, the version before its first turn."] = None
    digest: Document | None = None  # on a fast-forward's last turn, the result of all of it


def wounds_between(old: AnyClimb, new: AnyClimb) -> list[Document]:
    pairs = zip(old.members, new.members, strict=False)
    hurt = ((now.character_id, now.damage - was.damage) for was, now in pairs)
    return [{"character_id": character_id, "damage": damage} for character_id, damage in hurt if damage > 0]


class Archive(Protocol):
    """The rest of the campaign, for the few orders that need more than their own climb."""

    def character(self, id_or_name: str) -> Character: ...

    def climb(self, climb_id: str) -> ClimbRecord: ...

    def obstacle(self, obstacle_id: str) -> ObstacleRecord: ...

    def undoable_events(self, record: ClimbRecord) -> Iterator[Event]:
        """The actions that have not been undone, newest first."""
