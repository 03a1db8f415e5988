"""A GURPS party's prospects. Odds are None for one who is not under way, or whose odds are too much work."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache

from handhold.odds.cp.plans import PaceName, at_reserve, best_plan, kept_outlooks, paces
from handhold.odds.cp.route import Coming, coming
from handhold.odds.outlook import (
    FAIR_CHANCE,
    HOPELESS_CHANCE,
    PATIENT,
    SURE_CHANCE,
    Horizon,
    Outlook,
    best_of,
    horizon_for_the_party,
    own_horizon,
)
from handhold.play.prospects.need import others_need
from handhold.rules.climb.clock import goes_left
from handhold.rules.climb.lines import haul_rounds, lift_of
from handhold.rules.climb.party import STILL_ON, CpClimb, CpMember
from handhold.rules.climb.wounds import is_down
from handhold.rules.cp.pitches import is_rope_down, may_take_rope
from handhold.rules.cp.state import State

# A follower with this share of the lead's chance sets off beside them. The others wait for the rope.
_EQUAL_SHARE = 0.9


class GurpsProspects:
    def __init__(self, climb: CpClimb) -> None:
        self.climb = climb
        # A menu asks the same things about each climber for every one of their choices.
        self.outlooks, self.best, self.paces = cache(self._outlooks), cache(self._best), cache(self._paces)
        self.horizon, self.advised = cache(self._horizon), cache(self._advised)
        self.on_the_rope = cache(self._on_the_rope)
        self._coming = cache(lambda member, waits: replace(coming(climb, member, waits=waits), reserve=1))

    def _outlooks(
        self, member: CpMember, horizon: Horizon, on_rope: bool | None = None, *, waits: bool = False
    ) -> tuple[Outlook, ...]:
        """At each reserve, by default on the way that they have planned. `waits` is of a comrade in their grasp."""
        if member.status not in STILL_ON:
            return ()
        own = self._round(member, waits)
        own = own if on_rope in (None, own.on_rope) else replace(own, on_rope=bool(on_rope))
        is_racing, progress_ft = goes_left(self.climb, member) is not None, member.state.progress_ft
        if horizon == PATIENT and is_racing and not self.climb.obstacle.can_fall_from(progress_ft):
            # These odds only guide advice, and with time to spare, the CP gathered on firm footing hardly matter.
            own = replace(own, state=State(progress_ft=progress_ft))
        return kept_outlooks(own, horizon, len(self.climb.members))

    def own(self, member: CpMember, horizon: Horizon | None = None, *, waits: bool = False) -> Outlook | None:
        """Under their own plan."""
        outlooks = self.outlooks(member, horizon or self.horizon(member), waits=waits)
        return at_reserve(outlooks, member.defaults.reserve) if outlooks else None

    def _best(self, member: CpMember, horizon: Horizon) -> Outlook | None:
        """By the rope or the wall. A tie goes to the way that they have planned."""
        outlooks = self.outlooks(member, horizon)
        if outlooks and may_take_rope(self.climb.obstacle, member.state.progress_ft, self.climb.line_ft):
            outlooks += self.outlooks(member, horizon, not outlooks[0].on_rope)
        return best_plan(outlooks) if outlooks else None

    def chance(self, member: CpMember, horizon: Horizon | None = None) -> float:
        """At best, by default before the threat reaches them."""
        best = self.best(member, horizon or own_horizon(self.climb, member))
        return best.finished if best else 0.0

    def _advised(self, member: CpMember) -> Outlook | None:
        """One who cannot be in time is advised to finish at all. Failing that, the plan at least moves."""
        for horizon in (self.horizon(member), PATIENT):
            best = self.best(member, horizon)
            if best is None or not best.is_hopeless:
                return best
        outlooks = self.outlooks(member, PATIENT)
        # The last reserve is the one that allows no step.
        moving = [each for each in outlooks[:-1] if each.finished]
        return best_of(moving) if moving else outlooks[0]

    def _paces(self, member: CpMember) -> dict[PaceName, Outlook]:
        advised = self.advised(member)
        outlooks = self.outlooks(member, self.horizon(member), advised.on_rope) if advised else ()
        return paces(at_reserve(outlooks, advised.reserve), outlooks) if advised and outlooks else {}

    def _horizon(self, member: CpMember) -> Horizon:
        """A lead races for the whole party, until there is no hope of that."""
        own = own_horizon(self.climb, member)
        if own.is_timed and self.awaits_the_rope and member == self.lead:
            shorter = horizon_for_the_party(self.climb, member, self.need)
            if shorter and self.chance(member, shorter) >= HOPELESS_CHANCE:
                return shorter
        return own

    @cached_property
    def ranked(self) -> list[CpMember]:
        """Those who are free and fit to climb, the best first."""

        def merit(member: CpMember) -> tuple[float, float, int]:
            in_time = round(self.chance(member), 2)
            return in_time, 0 if in_time else round(self.chance(member, PATIENT), 3), member.climber.level

        fit = (each for each in self.climb.members if each.status == "climbing" and not is_down(each))
        return sorted(fit, key=merit, reverse=True)

    @property
    def lead(self) -> CpMember | None:
        return self.ranked[0] if self.ranked else None

    @cached_property
    def awaits_the_rope(self) -> bool:
        """Whether a rope has yet to be carried to the top, for someone who is below."""
        climb = self.climb
        is_up = any(each.status == "finished" and not is_down(each) for each in climb.members)
        return climb.defaults.has_rope and not climb.obstacle.is_descent and not is_up and len(self._unfinished) > 1

    @property
    def rope_carrier(self) -> CpMember | None:
        return self.lead if self.awaits_the_rope and self.climb.line_ft is None else None

    def goes_alone(self, member: CpMember) -> bool:
        """Without waiting for the lead's rope."""
        if self.lead is None or member not in self.ranked or self.climb.obstacle.is_descent:
            return False
        least = FAIR_CHANCE if member.rounds else max(FAIR_CHANCE, _EQUAL_SHARE * self.chance(self.lead))
        return self.chance(member) >= least

    @cached_property
    def need(self) -> int:
        if self.lead is None or not self.climb.defaults.has_rope:
            return 0
        others = sorted(self._unfinished, key=lambda each: each.climber.weight_lb)
        others.remove(self.lead)
        alone = [each for each in others if self.goes_alone(each)]
        waiting = [each for each in others if each not in alone]
        return others_need([self.lead], waiting, alone, self._haul_rounds, self._rope_rounds)

    def beats_a_haul(self, member: CpMember, own: Outlook | None, rounds: int) -> bool:
        """A haul cannot fail, so a climb must be quicker, and either nearly sure or the only way to be in time."""
        left = goes_left(self.climb, member)
        least = HOPELESS_CHANCE if left is not None and rounds > left else SURE_CHANCE
        return own is not None and own.finished >= least and (own.mean_rounds or 0) <= rounds and not is_down(member)

    def _on_the_rope(self, member: CpMember) -> Outlook | None:
        """Once a line hangs from the top: the quickest plan that is about as sure as any, with no CP in hand."""
        if member not in self.ranked:
            return None
        own, obstacle = self._round(member, waits=True), self.climb.obstacle
        state = State(progress_ft=member.state.progress_ft)
        roped = replace(own, state=state, line_ft=obstacle.top_ft, on_rope=not is_rope_down(obstacle))
        outlooks = kept_outlooks(roped, PATIENT, len(self.climb.members))
        least = max([FAIR_CHANCE, *(each.finished - HOPELESS_CHANCE for each in outlooks)])
        sure = (each for each in outlooks if each.finished >= least and not each.is_tedious)
        return min(sure, key=lambda each: each.mean_rounds or 0, default=None)

    def _haul_rounds(self, hands: Sequence[CpMember], member: CpMember) -> int | None:
        rounds = haul_rounds(replace(self.climb, line_ft=self.climb.obstacle.top_ft), member)
        if member.climber.weight_lb > lift_of([each for each in hands if not is_down(each)]):
            return None
        return None if rounds > 1 and self.beats_a_haul(member, self.on_the_rope(member), rounds) else rounds

    def _rope_rounds(self, member: CpMember) -> float | None:
        outlook = self.on_the_rope(member)
        return outlook.mean_rounds if outlook else None

    @property
    def _unfinished(self) -> list[CpMember]:
        return [each for each in self.climb.members if each.status not in ("finished", "withdrawn")]

    def _round(self, member: CpMember, waits: bool) -> Coming:
        return self._coming(member, waits and self.climb.partner_of(member) is not None)


@lru_cache(maxsize=32)
def gurps(climb: CpClimb) -> GurpsProspects:
    """Every choice of a menu asks about the same climb, and so does everyone at the table."""
    return GurpsProspects(climb)
