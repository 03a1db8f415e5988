"""A Cairn party's prospects: what each climber could do first, and who should take the rope up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, reduce
from itertools import combinations

from handhold.odds.outlook import PATIENT, SURE_CHANCE, WORTHWHILE, Horizon, Outlook, horizon_for_the_party, own_horizon
from handhold.odds.tgs.checks import tries
from handhold.play.prospects.need import others_need
from handhold.rules.climb.checks import check_for, is_rope_up
from handhold.rules.climb.party import TgsClimb, TgsMember
from handhold.rules.climb.preparations import Preparation, preparation_hindrance, rope_carrier
from handhold.rules.climb.pulls import HAULING_STR, at_the_top, strength_of
from handhold.rules.climb.wounds import is_down, is_lost
from handhold.rules.tgs.changes import changed
from handhold.rules.tgs.rope import on_rope

# The chance of finishing that each must gain for a table to want it. Leaving gear behind costs more than a go.
_PRICES: dict[Preparation, float] = {
    "light_lantern": WORTHWHILE,
    "drop_pack": 0.1,
    "shed_armor": 0.1,
    "stop_hurrying": WORTHWHILE,
}


@dataclass(frozen=True, slots=True)
class Approach:
    """Some preparations, and then checks until it is settled."""

    steps: tuple[Preparation, ...]
    outlook: Outlook

    @property
    def whole(self) -> Outlook:
        """With the rounds of the preparations."""
        horizon, goes = self.outlook.horizon, len(self.steps)
        longer = replace(horizon, rounds=horizon.rounds + goes * horizon.is_timed)
        return replace(self.outlook, horizon=longer, mean_rounds=(self.outlook.mean_rounds or 0) + goes)

    @property
    def worth(self) -> float:
        return self.outlook.finished - sum(_PRICES.get(step, 0) for step in self.steps)


class CairnProspects:
    def __init__(self, climb: TgsClimb) -> None:
        self.climb = climb
        self.fit = [each for each in climb.members if each.status == "climbing" and not is_down(each)]
        self.approaches, self.preparations = cache(self._approaches), cache(self._preparations)

    def own(self, member: TgsMember, horizon: Horizon | None = None) -> Outlook | None:
        """With no more preparation."""
        if member.status != "climbing":
            return None
        check = check_for(self.climb, member, hurried=self.climb.defaults.hurried)
        return tries(check, horizon or self.horizon(member), member.unhurried)

    def _approaches(self, member: TgsMember, horizon: Horizon, roped: bool = False) -> list[Approach]:
        """Those that can succeed in the time, the simplest first."""
        open_ = [what for what in _PRICES if preparation_hindrance(self.climb, member, what) is None]
        sets = (steps for size in range(len(open_) + 1) for steps in combinations(open_, size))
        found = ((steps, self._after(member, steps, horizon, roped)) for steps in sets)
        return [Approach(steps, odds) for steps, odds in found if odds and odds.finished]

    def best(self, member: TgsMember, horizon: Horizon | None = None, roped: bool = False) -> Approach | None:
        """In time if that can be done, and otherwise at all."""
        return max(self._open(member, horizon, roped), key=lambda each: round(each.worth, 9), default=None)

    def _preparations(self, member: TgsMember) -> dict[Preparation, Approach]:
        """Each that pays for its round, with the best approach that begins with it."""
        approaches = self._open(member) if member in self.fit else []
        chances = {each.steps: each.outlook.finished for each in approaches}

        def pays(approach: Approach, step: Preparation) -> bool:
            without = tuple(each for each in approach.steps if each != step)
            return approach.outlook.finished - max(chances.get(without, 0), chances.get((), 0)) >= WORTHWHILE

        sound = [each for each in approaches if all(pays(each, step) for step in each.steps)]
        found = {step: each for each in sorted(sound, key=lambda each: each.worth) for step in each.steps}
        if carrying := self._with_the_rope(member):
            found["carry_rope"] = carrying
        return found

    def lights_the_way(self, member: TgsMember) -> bool:
        """Whether their go, spent on a lantern, would save the lead a round against the clock."""
        lead, is_timed = self.lead, self.climb.defaults.deadline is not None
        if lead in (None, member) or not is_timed or preparation_hindrance(self.climb, member, "light_lantern"):
            return False
        assert lead is not None
        horizon, lit = self.horizon(lead), replace(self.climb, obstacle=replace(self.climb.obstacle, light="normal"))
        now, then = self.best(lead, horizon), cairn(lit).best(lead, horizon)
        return bool(now and then and then.worth - now.worth >= WORTHWHILE)

    def horizon(self, member: TgsMember) -> Horizon:
        """A lead races for the whole party, until there is no hope of that."""
        own = own_horizon(self.climb, member)
        shorter = own.is_timed and member == self.lead and horizon_for_the_party(self.climb, member, self.need)
        return shorter if shorter and self.approaches(member, shorter) else own

    @cached_property
    def waiting(self) -> list[TgsMember]:
        """Those to whom a rope could be of use."""
        below = (each for each in self.climb.members if each.status in ("climbing", "fallen") and not is_lost(each))
        return [each for each in below if not self.is_sure(each)]

    @cached_property
    def lead(self) -> TgsMember | None:
        """Whoever is best placed to take a rope up, of those who carry one, while someone is waiting for it."""
        carriers = [each for each in self.fit if each.climber.carries_rope and not is_rope_up(self.climb)]
        able = {each: best.worth for each in carriers if (best := self.best(each, own_horizon(self.climb, each)))}
        lead = max(able, key=able.__getitem__, default=None)
        return lead if any(each != lead for each in self.waiting) else None

    @cached_property
    def need(self) -> int:
        if self.lead is None:
            return 0
        waiting = sorted((each for each in self.waiting if each != self.lead), key=lambda each: -strength_of([each]))
        alone = [each for each in self.fit if each != self.lead and each not in waiting]
        return others_need([self.lead, *at_the_top(self.climb)], waiting, alone, self._haul_rounds, self._rope_rounds)

    def is_sure(self, member: TgsMember) -> bool:
        """Whether they get up with no roll."""
        outlook = self.own(member, Horizon(1)) if member in self.fit else None
        return outlook is not None and outlook.finished == 1

    def is_safe(self, member: TgsMember) -> bool:
        """Whether their own checks will do as well as a haul."""
        outlook = self.own(member, PATIENT) if member in self.fit else None
        return outlook is not None and not outlook.fell and outlook.finished >= SURE_CHANCE

    def _open(self, member: TgsMember, horizon: Horizon | None = None, roped: bool = False) -> list[Approach]:
        in_time = self.approaches(member, horizon or self.horizon(member), roped)
        return in_time or self.approaches(member, PATIENT, roped)

    def _after(self, member: TgsMember, steps: Sequence[Preparation], horizon: Horizon, roped: bool) -> Outlook | None:
        lost = len(steps) * horizon.is_timed
        if lost >= horizon.rounds:
            return None
        check = on_rope(check_for(self.climb, member, hurried=self.climb.defaults.hurried), roped)
        lasting = [step for step in steps if step != "stop_hurrying" and step != "carry_rope"]
        unhurried = member.unhurried or "stop_hurrying" in steps
        left = replace(horizon, rounds=horizon.rounds - lost)
        return tries(reduce(changed, lasting, check), left, unhurried, slows_again=unhurried)

    def _with_the_rope(self, member: TgsMember) -> Approach | None:
        """If they would take it up more surely than whoever has it, even after the go that taking it costs."""
        if member not in self.fit or preparation_hindrance(self.climb, member, "carry_rope"):
            return None
        carrier, horizon = self.lead or rope_carrier(self.climb), own_horizon(self.climb, member)
        theirs = self.best(carrier, own_horizon(self.climb, carrier)) if carrier and carrier in self.fit else None
        sooner = replace(horizon, rounds=horizon.rounds - horizon.is_timed)
        own = max(self.approaches(member, sooner), key=lambda each: round(each.worth, 9), default=None)
        is_of_use = any(each != member for each in self.waiting)
        if own and is_of_use and own.worth - (theirs.worth if theirs else 0) >= WORTHWHILE:
            return Approach(("carry_rope", *own.steps), own.outlook)
        return None

    def _haul_rounds(self, hands: Sequence[TgsMember], _member: TgsMember) -> int | None:
        return 1 if strength_of(hands) >= HAULING_STR else None

    def _rope_rounds(self, member: TgsMember) -> float | None:
        best = self.best(member, PATIENT, roped=True) if member in self.fit else None
        return len(best.steps) + (best.outlook.mean_rounds or 0) if best else None


@lru_cache(maxsize=32)
def cairn(climb: TgsClimb) -> CairnProspects:
    """Every choice of a menu asks about the same climb, and so does everyone at the table."""
    return CairnProspects(climb)
