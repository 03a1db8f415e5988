"""What every action has. Each one in `actions/` is a subclass of `Order`, and its docstring describes its route."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import ClassVar, Generic, Protocol, TypeVar

from handhold.odds.dice import CatchChances
from handhold.odds.outlook import Outlook
from handhold.play.documents import Document, as_fields
from handhold.play.names import id_named, nobody_named
from handhold.play.records import Archive, ClimbRecord
from handhold.play.rolling import Rolling
from handhold.rules.climb.clock import Go
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.party import (
    AnyClimb,
    AnyMember,
    Climb,
    Climber,
    ClimberT,
    Member,
    Obstacle,
    ObstacleT,
    System,
)
from handhold.rules.climb.scene import Scene
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.refusals import Invalid, NotNow
from handhold.text.hindrances import reason

T = TypeVar("T")


class Patch(Protocol):
    """A JSON merge patch, which can be checked only once it has met the value that it changes."""

    @property
    def changes(self) -> Document: ...

    def apply(self, value: T) -> T: ...


@dataclass(frozen=True, slots=True)
class Context:
    """The stored climb as it was before the action, and the rest of its campaign."""

    record: ClimbRecord
    archive: Archive


@dataclass(frozen=True, slots=True)
class Undone:
    version: int  # of the earliest action that was taken back
    character_id: str | None
    next_undoable: int | None


@dataclass(frozen=True, slots=True)
class Narration:
    """What an action says. Lines about what followed from it, such as a landing, are added afterwards."""

    lines: tuple[str, ...] = ()
    details: Document = field(default_factory=dict)  # further fields of the result
    tells_position: bool = False  # whether the lines already say where the climber got to
    undone: Undone | None = None
    closing: tuple[str, ...] = ()  # lines that come after all the others


@dataclass(slots=True)
class Input:
    """A field of an order that a person may fill in. Its type and limits are those in the order's schema."""

    title: str
    present: object = None
    required: bool = False


@dataclass(slots=True)
class Button:
    title: str
    body: Document = field(default_factory=dict)  # the order's own fields
    key: str = ""  # tells it from the same climber's other choices of this action, at every version
    confirm: str | None = None
    inputs: Mapping[str, Input] = field(default_factory=dict)
    odds: Outlook | CatchChances | None = None
    aside: str = ""  # follows the title, or the odds, in its label
    details: Document = field(default_factory=dict)  # further fields of the choice
    names_climber: bool = False  # whether the title already says whose choice it is


# A menu builds hundreds of orders, buttons and inputs, which would take twice as long if they were frozen.
@dataclass(kw_only=True)
class Order(Rolling, ABC, Generic[ClimberT, ObstacleT]):
    action: ClassVar[str]  # the last part of its route, and its name in the log
    operation_id: ClassVar[str]
    system: ClassVar[System | None] = None  # checked before any method is given a climb
    for_gm: ClassVar[bool] = False
    closes: ClassVar[bool] = False  # it brings the climb nearer to its end, so no limit refuses it
    players_choose: ClassVar[tuple[str, ...]] = ()  # the fields of its own that a players' token may send
    exerts: ClassVar[bool] = False  # so that only the GM may order it for a climber who is down
    replans: ClassVar[bool] = False  # it rolls nothing, and always calls for advice
    takes_luck: ClassVar[bool] = False
    rewinds: ClassVar[bool] = False  # it goes back to an earlier state, plans and all

    character_id: str | None = None
    expected_version: int | None = None
    expected_climber_version: int | None = None
    reason: str | None = None
    actor: str | None = None
    ready_made: Button | None = None  # in a choice, which the request then spells out

    @classmethod
    def candidates(
        cls, climb: Climb[ClimberT, ObstacleT], member: Member[ClimberT]
    ) -> Iterable["Order[ClimberT, ObstacleT]"]:
        """The orders to list on this climber's behalf, if nothing hinders them."""
        return [cls(character_id=member.character_id)]

    @classmethod
    def general_candidates(cls, record: ClimbRecord) -> Iterable["Order[ClimberT, ObstacleT]"]:
        """Likewise, for the climb as a whole."""
        return ()

    @property
    def options(self) -> Document:
        """The fields of its own that were given, which are all that it takes to play it again."""
        own = {name: value for name, value in as_fields(self).items() if name not in Order.__dataclass_fields__}
        return {name: value for name, value in own.items() if value is not None}

    def member(self, climb: Climb[ClimberT, ObstacleT]) -> Member[ClimberT]:
        return member_named(climb, self.character_id)

    def subject(self, climb: Climb[ClimberT, ObstacleT]) -> Member[ClimberT] | None:
        """The climber whom the order is about, if it is about one who is already in the climb."""
        return self.member(climb)

    def agents(self, climb: Climb[ClimberT, ObstacleT]) -> Collection[Member[ClimberT]]:
        """A token that is bound to some climbers may give the order only if it plays one of these."""
        return [self.member(climb)]

    def hindrance(self, climb: Climb[ClimberT, ObstacleT]) -> Hindrance | None:
        """Why the order is not legal now. This decides both what is listed and what is a 409."""
        return None

    def refusal(self, why: Hindrance, climb: Climb[ClimberT, ObstacleT]) -> NotNow:
        """The hindrance in words, which are written only for an order that was really given."""
        return refused(why, climb, self.member(climb))

    def gm_inputs(self, climb: Climb[ClimberT, ObstacleT]) -> Mapping[str, Input]:
        """For a second choice, in which the GM sets the terms."""
        return {}

    def go(self, climb: Climb[ClimberT, ObstacleT]) -> Go | None:
        """Who spends their round on it. None for what takes no time."""
        return None

    def is_worth_listing(self, climb: Climb[ClimberT, ObstacleT]) -> bool:
        """For an order that is legal, but may gain too little to be a real choice."""
        return True

    def button(self, climb: Climb[ClimberT, ObstacleT]) -> Button:
        assert self.ready_made is not None
        return self.ready_made

    @abstractmethod
    def play(self, scene: Scene[ClimberT, ObstacleT], context: Context) -> Narration: ...


AnyOrder = Order[Climber, Obstacle]
CpOrder = Order[CpClimber, CpObstacle]


def find_member(climb: Climb[ClimberT, ObstacleT], id_or_name: str, field: str) -> Member[ClimberT] | None:
    if member := climb.find(id_or_name):
        return member
    return climb.find(id_named(id_or_name, ((each.character_id, each.climber.name) for each in climb.members), field))


def member_named(
    climb: Climb[ClimberT, ObstacleT], character_id: str | None, field: str = "character_id"
) -> Member[ClimberT]:
    if character_id is None:
        if len(climb.members) == 1:
            return climb.members[0]
        raise Invalid.at(field, "invalid", f"Needed: this climb has several climbers, so say which with {field}.")
    member = find_member(climb, character_id, field)
    if member is None:
        names = (each.climber.name for each in climb.members)
        raise nobody_named(f"No climber in this climb has the id or name given as {field}.", names)
    return member


def refused(why: Hindrance, climb: AnyClimb, member: AnyMember, target: AnyMember | None = None) -> NotNow:
    return NotNow(why, reason(why, climb, member, target))


@lru_cache(maxsize=1024)
def tag(character_id: str) -> str:
    """Stands for a climber in a choice's id, which has no room for their own."""
    return hashlib.sha256(character_id.encode()).hexdigest()[:6]


def choice_id(action: str, character_id: str | None, key: str = "") -> str:
    return ".".join(filter(None, (action, character_id and tag(character_id), key)))
