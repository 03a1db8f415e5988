"""A climb as a value: the obstacle, the party, and where each member stands."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Generic, Literal, Self, TypeGuard, TypeVar

from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.falling import Fall
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.round import Grip
from handhold.rules.cp.state import State
from handhold.rules.cp.tactics import Tactic
from handhold.rules.rolls import Roll
from handhold.rules.tgs.check import Consequence
from handhold.rules.tgs.values import TgsClimber, TgsObstacle, Variant

System = Literal["cp", "tgs"]
Status = Literal["climbing", "falling", "held", "fallen", "finished", "withdrawn"]
CatchGrip = Literal["one_hand", "rope"]
LuckyRoll = Literal["climb", "hold", "catch"]

UNDER_WAY: tuple[Status, ...] = ("climbing", "falling", "held")
STILL_ON: tuple[Status, ...] = ("climbing", "held")  # and so with rounds to play, and odds

Climber = CpClimber | TgsClimber
Obstacle = CpObstacle | TgsObstacle
ClimberT = TypeVar("ClimberT", bound=Climber, covariant=True)
ObstacleT = TypeVar("ObstacleT", bound=Obstacle, covariant=True)


@dataclass(frozen=True, slots=True)
class Defaults:
    """What a climb's actions use unless they say otherwise."""

    tactic: Tactic = "bank"
    combat: bool = False
    roped: bool = False
    variant: Variant = "standard"
    hurried: bool = False
    seed: str | None = None
    deadline: int | None = None  # the rounds until the threat comes, from the one in which the clock was set
    threat: str | None = None
    pursuit: int = 0
    has_rope: bool = True
    rope_holds: bool = True
    uses_luck: bool = True


@dataclass(frozen=True, slots=True)
class OwnDefaults:
    """The same, for one climber."""

    reserve: int = 1
    grip: Grip = "both_hands"
    skill_modifier: int = 0
    tethered: bool = False
    advised: bool = True  # the service picks `reserve` and `on_rope`
    on_rope: bool = False
    safety_line: bool = False


# The defaults, of the climb or of a climber, that mean something in each system.
DEFAULTS_OF: dict[System, tuple[str, ...]] = {
    "cp": (
        *("tactic", "combat", "roped", "seed", "deadline", "threat", "pursuit", "has_rope", "uses_luck"),
        *("reserve", "grip", "skill_modifier", "advised", "on_rope", "safety_line"),
    ),
    "tgs": ("variant", "hurried", "seed", "deadline", "threat", "pursuit", "rope_holds", "tethered"),
}


@dataclass(frozen=True, slots=True)
class Hold:
    rescuer_id: Annotated[str, "Who is holding them."]
    grip: Annotated[CatchGrip, "How."]


@dataclass(frozen=True, slots=True)
class Hazard:
    """What a hazard leaves on a climber."""

    skill_modifier: Annotated[int, "It is counted in `figures`."]
    rounds: Annotated[int, "How many of the climber's rounds it has left."]


@dataclass(frozen=True, slots=True)
class BadLuck:
    """An action, while a climber may still spend Luck to have it played again."""

    character_id: str
    action: str
    options: dict[str, str | int | bool] = field(hash=False)  # the fields of its order
    rolls: tuple[Roll, ...]
    bad_rolls: tuple[LuckyRoll, ...]
    rerolled: tuple[LuckyRoll, ...] = ()
    involved: tuple[str, ...] = ()  # those who took part. With none named, it is everyone
    line_ft: int | None = None  # as it was then

    def involves(self, character_id: str) -> bool:
        return not self.involved or character_id in self.involved


@dataclass(frozen=True, slots=True)
class Conditions:
    """The part of the obstacle's extra modifier that the GM has added in play, such as for rain."""

    harder_by: int = 0
    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Member(Generic[ClimberT]):
    character_id: Annotated[str, "The character that this is a copy of, or an id of the climb's own."]
    climber: ClimberT
    version: Annotated[int, "The climb's version when they last changed."] = 0
    status: Annotated[Status, "Where they stand."] = "climbing"
    state: State = State()
    rounds: Annotated[int, "The rounds or checks that they have played in this climb."] = 0
    seconds: Annotated[int, "The game time of those rounds. TGS keeps none."] = 0
    defaults: OwnDefaults = OwnDefaults()
    held_by: Annotated[Hold | None, "While they are `held`."] = None
    tried: tuple[str, ...] = ()  # the rescuers who have had their try at this fall
    spending: Literal["regular", "combat"] | None = None  # the pace of a successful round, while moves may follow it
    on_rope: bool = False  # whether their last round was on the rope
    hazards: Annotated[tuple[Hazard, ...], "What hazards have left on them."] = ()
    last_fall: Annotated[Fall | None, "Their latest landing in this climb."] = None
    last_consequence: Annotated[Consequence | None, "Of their latest failed check."] = None
    last_turn: int = 0  # the place of their latest round or check among the whole party's
    entered_by: Annotated[str | None, "The `actor` of the start or the entry that brought them."] = None
    damage: Annotated[int, "From falls and hazards in this climb, and in those that it came `after`."] = 0
    fatigue: Annotated[int, "TGS: the Fatigue that they have gained, in those same climbs."] = 0
    luck_spent: int = 0
    times_caught: int = 0
    went_in: int = 0  # the round of their latest go
    overtaken: Annotated[bool, "Whether the threat has reached them."] = False
    unhurried: bool = False  # for their next check

    def __hash__(self) -> int:
        """A menu looks its climbers up hundreds of times, and this is enough to tell most of them apart."""
        return hash((self.character_id, self.version))

    @property
    def hazard_modifier(self) -> int:
        return sum(hazard.skill_modifier for hazard in self.hazards)

    @property
    def skill_modifier(self) -> int:
        return self.defaults.skill_modifier + self.hazard_modifier


@dataclass(frozen=True, slots=True)
class Climb(Generic[ClimberT, ObstacleT]):
    obstacle: ObstacleT
    defaults: Defaults
    members: tuple[Member[ClimberT], ...]
    line_ft: Annotated[int | None, "The progress at the highest fixed line: 0 at the top of a descent."] = None
    starting_plan: OwnDefaults = OwnDefaults()  # for each newcomer
    bad_luck: tuple[BadLuck, ...] = ()  # at most one for each climber
    round: Annotated[int, "How many rounds have begun."] = 0
    clock_set_in: int = 0  # the round that the deadline counts from
    conditions: Conditions = Conditions()

    def __hash__(self) -> int:
        return hash(self.members)

    @property
    def system(self) -> System:
        return "cp" if isinstance(self.obstacle, CpObstacle) else "tgs"

    @property
    def status(self) -> Literal["active", "ended"]:
        return "active" if any(member.status in UNDER_WAY for member in self.members) else "ended"

    @property
    def fallers(self) -> list[Member[ClimberT]]:
        return [member for member in self.members if member.status == "falling"]

    @property
    def next_up(self) -> Member[ClimberT] | None:
        """Of those who can play, the one who has waited longest."""
        ready = [] if self.fallers else [member for member in self.members if member.status in UNDER_WAY]
        return min(ready, key=lambda member: member.last_turn, default=None)

    @property
    def next_turn(self) -> int:
        return 1 + max(member.last_turn for member in self.members)

    def find(self, character_id: str | None) -> Member[ClimberT] | None:
        for member in self.members:
            if member.character_id == character_id:
                return member
        return None

    def member(self, character_id: str) -> Member[ClimberT]:
        return self.members[self.place(character_id)]

    def place(self, character_id: str) -> int:
        return [member.character_id for member in self.members].index(character_id)

    def held_by(self, rescuer_id: str) -> Member[ClimberT] | None:
        return next((m for m in self.members if m.held_by and m.held_by.rescuer_id == rescuer_id), None)

    def partner_of(self, member: "AnyMember") -> Member[ClimberT] | None:
        """The other one in a grasp."""
        return self.member(member.held_by.rescuer_id) if member.held_by else self.held_by(member.character_id)

    def with_member(self, new: Member[ClimberT]) -> Self:
        return replace(self, members=tuple(new if m.character_id == new.character_id else m for m in self.members))


CpClimb = Climb[CpClimber, CpObstacle]
TgsClimb = Climb[TgsClimber, TgsObstacle]
AnyClimb = Climb[Climber, Obstacle]
CpMember = Member[CpClimber]
TgsMember = Member[TgsClimber]
AnyMember = Member[Climber]


def is_cp(climb: AnyClimb) -> TypeGuard[CpClimb]:
    return isinstance(climb.obstacle, CpObstacle)


def is_tgs(climb: AnyClimb) -> TypeGuard[TgsClimb]:
    return isinstance(climb.obstacle, TgsObstacle)
