"""A climber's pace: the reserve that they keep, and whether they take the rope."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from handhold.odds.moments import ClimbChances
from handhold.odds.party import Outlook, best_outlook
from handhold.odds.plans import AdvisedPlan, PaceName, paces
from handhold.play.advice import advise
from handhold.play.choices.outlooks import better_hope, chances_of, reserves_of
from handhold.play.order import Button, Context, CpOrder, Input, Narration
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.lines import on_rope_hindrance
from handhold.rules.climb.party import CpClimb, CpMember
from handhold.rules.climb.scene import CpScene
from handhold.text.scenes import plan_line
from handhold.text.words import count


@dataclass(frozen=True, kw_only=True)
class SetPlan(CpOrder):
    """Set a climber's reserve, and whether they take the rope.

    The plan shows in their `defaults`, and stands until it is changed. Giving a choice turns `advised` off.
    """

    action, operation_id, system = "plans", "set_plan", "cp"
    players_choose = ("reserve", "on_rope", "advised")
    is_offered = False

    reserve: int | None = None
    on_rope: bool | None = None
    advised: bool = False

    @classmethod
    def candidates(cls, climb: CpClimb, member: CpMember) -> list[Self]:
        """Each pace, the other way where there is a rope, and advice if that would do much better still."""
        on_rope, order = member.defaults.on_rope, partial(cls, character_id=member.character_id)
        # During a fall the paces would only crowd out the catch.
        if climb.fallers:
            return [order()]
        outlooks = reserves_of(climb, member)
        orders = [order(reserve=each.reserve) for each in paces(outlooks).values()] if outlooks else [order()]
        other = on_rope_hindrance(climb, member) is None and reserves_of(climb, member, not on_rope)
        if other and (on_rope or best_outlook(other).finished):
            orders.append(order(reserve=best_outlook(other).reserve, on_rope=not on_rope))
        if (hope := better_hope(climb, member)) and hope.plan not in [each.plan(climb) for each in orders]:
            orders.append(order(advised=True))
        return orders

    def plan(self, climb: CpClimb) -> AdvisedPlan | None:
        """The one that a choice would give them."""
        member = self.member(climb)
        if self.advised and (hope := better_hope(climb, member)):
            return hope.plan
        on_rope = member.defaults.on_rope if self.on_rope is None else self.on_rope
        return AdvisedPlan(self.reserve, on_rope) if self.reserve else None

    def hindrance(self, climb: CpClimb) -> Hindrance | None:
        return "no_rope" if self.on_rope and not climb.defaults.has_rope else None

    def odds(self, climb: CpClimb) -> ClimbChances | None:
        plan = self.plan(climb)
        return chances_of(climb, self.member(climb), plan.reserve, plan.on_rope) if plan else None

    def button(self, climb: CpClimb) -> Button:
        member = self.member(climb)
        if self.advised:
            return Button("Follow advice", body={"advised": True}, key="advice")
        if self.on_rope is not None:
            body = {"reserve": self.reserve, "on_rope": self.on_rope}
            label, key = ("Take the rope", "rope") if self.on_rope else ("Leave the rope", "wall")
            return Button(label, body=body, key=key)
        outlooks = reserves_of(climb, member)
        if outlooks is None or self.reserve is None:
            inputs = {"reserve": Input("CP to keep in reserve", member.defaults.reserve, required=True)}
            return Button("Set a reserve", inputs=inputs)
        return _pace_button(paces(outlooks), self.reserve, min(member.defaults.reserve, len(outlooks)))

    def play(self, scene: CpScene, context: Context) -> Narration:
        member = self.member(scene.climb)
        own = member.defaults
        on_rope = own.on_rope if self.on_rope is None else self.on_rope
        plan = replace(own, reserve=self.reserve or own.reserve, on_rope=on_rope, advised=self.advised)
        scene.change("planned", member.character_id, defaults=plan)
        advise(scene, [member.character_id])
        return Narration((plan_line(self.member(scene.climb), scene.climb),))


def _pace_button(found: dict[PaceName, Outlook], reserve: int | None, kept: int) -> Button:
    pace, outlook = next(pair for pair in found.items() if pair[1].reserve == reserve)
    sooner = (found["steady"].mean_rounds or 0) - (outlook.mean_rounds or 0)
    aside = f", {count(round(sooner), 'round') if sooner >= 0.5 else 'a little'} sooner" if pace == "bold" else ""
    details = {"pace": pace, **({"current": True} if reserve == kept else {})}
    return Button(pace.capitalize(), body={"reserve": reserve}, details=details, key=pace, aside=aside)
