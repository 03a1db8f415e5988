"""What lies ahead of a climber: their rounds, the places along the climb, and what they spend at each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, Literal, get_args

import numpy as np

from handhold.odds.cp.chain import Chain, chain_of
from handhold.odds.dice import Ints
from handhold.odds.outlook import Horizon
from handhold.rules.climb.clock import in_turn
from handhold.rules.climb.luck import luck_left
from handhold.rules.climb.party import CatchGrip, CpClimb, CpMember, Hazard
from handhold.rules.climb.turns import round_for
from handhold.rules.cp.obstacle import CpObstacle, Pace
from handhold.rules.cp.pitches import Pitch
from handhold.rules.cp.round import Round
from handhold.rules.cp.spending import steps_left, steps_to_take, take_steps
from handhold.rules.cp.state import State, check_state
from handhold.rules.cp.tactics import Tactic
from handhold.rules.refusals import Invalid

# The chains that one request has built, by the round that stands for each.
Chains = dict[Round, Chain]
SteadyTactic = Literal["inflict", "bank"]

TACTICS: tuple[Tactic, ...] = get_args(SteadyTactic)


@dataclass(frozen=True, slots=True)
class Grasp:
    """A catch that still holds, as one of the two sees it."""

    comrade: "Coming"  # with no grasp of their own
    grip: CatchGrip
    comrade_first: bool  # in each round


@dataclass(frozen=True, slots=True)
class Coming(Round):
    """The fields of the round are as they will be once the hazards have worn off and the grasp has ended."""

    hazards: tuple[Hazard, ...] = ()
    grasp: Grasp | None = None

    @classmethod
    def of(cls, round_: Round, **changes: Any) -> "Coming":
        return cls(**{each.name: getattr(round_, each.name) for each in fields(round_)} | changes)

    @property
    def is_carried(self) -> bool:
        return self.held and self.grasp is not None and self.grasp.grip == "one_hand"

    def hazard_modifier(self, rounds_gone: int) -> int:
        return sum(hazard.skill_modifier for hazard in self.hazards if hazard.rounds > rounds_gone)

    def comrade(self) -> "Coming":
        """The other one in the grasp, on the obstacle and under the tactic that this one is asked about."""
        assert self.grasp is not None
        return replace(self.grasp.comrade, obstacle=self.obstacle, tactic=self.tactic)


def coming(climb: CpClimb, member: CpMember, *, waits: bool = False) -> Coming:
    """In a grasp, both play every round, unless the other one `waits`."""
    own = _by_themselves(climb, member)
    other = climb.partner_of(member)
    # A rope that is held from the finish cannot fail.
    if other is None or other.status == "finished":
        return own
    hold = member.held_by or other.held_by
    assert hold is not None
    if waits:
        return own if member.held_by else replace(own, grip=hold.grip)
    order = [each.character_id for each in in_turn(climb, climb.members)]
    comrade_first = order.index(other.character_id) < order.index(member.character_id)
    return replace(own, grasp=Grasp(_by_themselves(climb, other), hold.grip, comrade_first))


def _by_themselves(climb: CpClimb, member: CpMember) -> Coming:
    """A GM who calls each `build` and `strike` plays much as `bank` does."""
    tactic = climb.defaults.tactic if climb.defaults.tactic in TACTICS else "bank"
    round_ = round_for(climb, member)
    climber = replace(member.climber, luck=luck_left(climb, member), injury=member.climber.injury + member.damage)
    # On a descent, the rope may begin further down.
    on_rope = round_.on_rope and (round_.pitch.on_rope or (climb.obstacle.is_descent and climb.line_ft is not None))
    own = {"grip": member.defaults.grip, "skill_modifier": member.defaults.skill_modifier, "hazards": member.hazards}
    return Coming.of(round_, climber=climber, tactic=tactic, on_rope=on_rope, **own)


@dataclass(frozen=True, slots=True)
class Leg:
    """What is left of one pitch."""

    round: Round  # at the start of the leg
    pitch: Pitch
    pace: Pace
    start: int  # the position at which it begins
    steps: int

    def progress_ft(self, steps: int) -> int:
        return take_steps(self.round.state, steps, self.round.obstacle, self.pace, self.pitch).progress_ft

    def dice_of(self, tactic: Tactic) -> Round:
        """A round with only what the dice depend on, so that legs with the same dice share a chain."""
        own, surface = self.round, CpObstacle(modifier=self.pitch.surface.total_modifier)
        state = State(own.state.cp, own.state.obstacle_cp)
        return Round(own.climber, surface, state, own.combat, tactic, 1, None, own.grip, own.skill_modifier, own.held)


class Route:
    """A position is a count of steps from where the climber starts."""

    def __init__(self, round_: Round, horizon: Horizon = Horizon(1)) -> None:
        check_state(round_.state, round_.climber, round_.obstacle)
        self.given = round_  # a summary suggests a design only for a plain `Round`, which is in no stored climb
        self.round = round_ if isinstance(round_, Coming) else Coming.of(round_)
        self.horizon = horizon
        self.rounds = horizon.rounds
        self.cap = round_.climber.cp_cap
        self.legs = list(_legs(self.round))
        self.pace = self.legs[0].pace
        self.steps = sum(leg.steps for leg in self.legs)
        self.stride = self._most_steps(reserve=1)
        # Only as far as the rounds can take the climber, however tall the obstacle is. A comrade may take them further.
        self.positions = self.steps if self.round.is_carried else min(self.steps, self.rounds * self.stride + 1)

    @property
    def is_uneven(self) -> bool:
        """Whether some rounds take longer than others, as they may in combat time."""
        return any(leg.pace.seconds != self.pace.seconds for leg in self.legs)

    @cached_property
    def places_ft(self) -> list[int]:
        """The progress at each position."""
        places = (leg.progress_ft(step) for leg in self.legs for step in range(leg.steps))
        return list(islice(places, self.positions))

    def chains(self, tactic: Tactic, built: Chains) -> list[Chain]:
        """One for each leg. Those that are not yet in `built` are added to it."""
        wanted = [leg.dice_of(tactic) for leg in self.legs]
        for dice in wanted:
            if dice not in built:
                built[dice] = chain_of(dice)
        return [built[dice] for dice in wanted]

    def distinct_reserves(self) -> range:
        """Up to the first that allows no step short of firm footing. All higher ones play as it does."""
        return range(1, next((r for r in range(1, self.cap) if not self._most_steps(r)), self.cap) + 1)

    def spend(
        self, chain: Chain, reserve: int, lefts: range | None = None, leg: Leg | None = None
    ) -> tuple[Ints, Ints]:
        """The steps taken and the state after them, by outcome (rows) and steps left in the leg (columns).

        With no `lefts` there is one column, for anywhere that the end is out of reach.
        """
        lefts = lefts or range(self.stride + 1, self.stride + 2)
        steps = self.steps_taken(chain, [reserve], lefts, leg or self.legs[0])[:, 0]
        return steps, chain.state[:, None] - steps * self.pace.step_cp

    def steps_taken(self, chain: Chain, reserves: Sequence[int], lefts: range, leg: Leg) -> Ints:
        """By outcome, reserve and steps left in the leg."""
        # Whatever is more than a stride from the end plays alike, so the rules are asked about it only once.
        alike = np.minimum(np.arange(lefts.start, lefts.stop, lefts.step), self.stride + 1)
        asked = range(alike.min(), alike.max() + 1)
        step_cp, most, to_footing = self.pace.step_cp, self.round.max_steps, leg.pitch.ends_in_footing
        by_cp = _steps_by_cp(self.cap, step_cp, asked, tuple(reserves), most, to_footing)
        return by_cp[np.where(chain.may_spend, chain.cp, 0)][:, :, alike - asked.start]

    def _most_steps(self, reserve: int) -> int:
        return steps_to_take(self.cap, self.pace.step_cp, None, reserve, self.round.max_steps)


def _legs(round_: Coming) -> Iterator[Leg]:
    start = 0
    while not round_.obstacle.is_end(round_.state.progress_ft):
        pitch = round_.pitch
        pace = pitch.pace(round_.combat)
        steps = steps_left(pitch, pace, round_.state.progress_ft)
        if steps is None:
            detail = "Odds need a climb with an end: give the obstacle's height_ft."
            raise Invalid.at("obstacle.height_ft", "height_needed", detail)
        leg = Leg(round_, pitch, pace, start, steps)
        yield leg
        round_ = replace(round_, state=State(progress_ft=leg.progress_ft(steps)), held=round_.is_carried)
        start += steps


@lru_cache(maxsize=64)
def _steps_by_cp(
    cap: int, step_cp: int, lefts: range, reserves: tuple[int, ...], most: int | None, to_footing: bool
) -> Ints:
    """By CP, reserve and steps left."""
    steps = [
        steps_to_take(cp, step_cp, left, reserve, most, to_footing)
        for cp in range(cap + 1)
        for reserve in reserves
        for left in lefts
    ]
    return np.array(steps).reshape(cap + 1, len(reserves), len(lefts))
