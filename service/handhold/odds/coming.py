"""What lies ahead of a member of a party: their usual round, and what is known to end."""

from dataclasses import dataclass, fields, replace
from typing import Literal

from handhold.rules.climb.luck import luck_left
from handhold.rules.climb.party import CatchGrip, CpClimb, CpMember, Hazard
from handhold.rules.climb.turns import steady_round
from handhold.rules.cp.round import Round
from handhold.rules.cp.tactics import Tactic


@dataclass(frozen=True, slots=True)
class Grasp:
    """A catch that still holds, as one of the two sees it."""

    comrade: "Coming"  # with no grasp of their own
    grip: CatchGrip
    comrade_first: bool  # in party order


@dataclass(frozen=True, slots=True)
class Coming(Round):
    """The fields of the round are as they will be once the hazards have worn off and the grasp has ended."""

    hazards: tuple[Hazard, ...] = ()
    grasp: Grasp | None = None

    @classmethod
    def of(cls, round_: Round) -> "Coming":
        return round_ if isinstance(round_, cls) else cls(*(getattr(round_, each.name) for each in fields(Round)))

    @property
    def is_carried(self) -> bool:
        return self.held and self.grasp is not None and self.grasp.grip == "one_hand"

    def hazard_modifier(self, rounds_gone: int) -> int:
        return sum(hazard.skill_modifier for hazard in self.hazards if hazard.rounds > rounds_gone)

    def comrade(self) -> "Coming":
        """The other one in the grasp, on the obstacle and under the tactic that this one is asked about."""
        assert self.grasp is not None
        return replace(self.grasp.comrade, obstacle=self.obstacle, tactic=self.tactic)


def coming(climb: CpClimb, member: CpMember, tactic: Tactic | None = None, reserve: int | None = None) -> Coming:
    own = _alone(climb, member, tactic, reserve)
    other = climb.member(member.held_by.rescuer_id) if member.held_by else climb.held_by(member.character_id)
    # A rope that is held from the finish cannot fail.
    if other is None or other.status == "finished":
        return own
    hold = member.held_by or other.held_by
    assert hold is not None
    comrade_first = climb.place(other.character_id) < climb.place(member.character_id)
    return replace(own, grasp=Grasp(_alone(climb, other, tactic, None), hold.grip, comrade_first))


def as_steady(tactic: Tactic) -> Literal["inflict", "bank"]:
    """A GM who calls each `build` and `strike` plays much as `bank` does."""
    return "inflict" if tactic == "inflict" else "bank"


def _alone(climb: CpClimb, member: CpMember, tactic: Tactic | None, reserve: int | None) -> Coming:
    round_ = Coming.of(steady_round(climb, member, tactic, reserve))
    climber = replace(member.climber, luck=luck_left(climb, member))
    return replace(round_, climber=climber, grip=member.defaults.grip, hazards=member.hazards)
