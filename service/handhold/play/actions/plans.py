"""A climber's pace: the reserve that they keep, and whether they take the rope."""

from dataclasses import dataclass, replace
from typing import Self

from handhold.odds.cp.plans import best_plan
from handhold.odds.cp.route import TACTICS
from handhold.odds.outlook import Outlook
from handhold.play.advice import advise
from handhold.play.order import Button, Context, CpOrder, Input, Narration
from handhold.play.prospects.gurps import gurps
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.lines import on_rope_hindrance
from handhold.rules.climb.party import STILL_ON, CpClimb, CpMember
from handhold.rules.climb.places import coming_pitch
from handhold.rules.climb.scene import CpScene
from handhold.rules.climb.wounds import is_down
from handhold.text.scenes import plan_line


@dataclass(kw_only=True)
class SetPlan(CpOrder):
    """Set a climber's reserve, and whether they take the rope.

    The plan shows in their `defaults`, and stands until it is changed. Giving a choice turns `advised` off.
    """

    action, operation_id, system = "plans", "set_plan", "cp"
    players_choose = ("reserve", "on_rope", "advised")
    replans = True

    reserve: int | None = None
    on_rope: bool | None = None
    advised: bool = False

    @classmethod
    def candidates(cls, climb: CpClimb, member: CpMember) -> list[Self]:
        # During a fall the paces would only crowd out the catch.
        if climb.fallers or member.status not in STILL_ON or is_down(member):
            return []
        return [cls(character_id=member.character_id, ready_made=button) for button in _buttons(climb, member)]

    def hindrance(self, climb: CpClimb) -> Hindrance | None:
        return "no_rope" if self.on_rope and not climb.defaults.has_rope else None

    def play(self, scene: CpScene, context: Context) -> Narration:
        member = self.member(scene.climb)
        own = member.defaults
        on_rope = own.on_rope if self.on_rope is None else self.on_rope
        plan = replace(own, reserve=self.reserve or own.reserve, on_rope=on_rope, advised=self.advised)
        scene.plan("planned", member.character_id, plan)
        advise(scene, [member.character_id])
        planner = self.member(scene.climb)
        advice = gurps(scene.climb).advised(planner) if self.advised else None
        return Narration((plan_line(scene.climb, member, planner, advice is not None and advice.is_hopeless),))


def _buttons(climb: CpClimb, member: CpMember) -> list[Button]:
    """Each pace, and the other way where there is a rope."""
    ahead, has_a_choice = gurps(climb), on_rope_hindrance(climb, member) is None
    paces, own = ahead.paces(member), ahead.own(member)
    if not paces or own is None or climb.defaults.tactic not in TACTICS:
        asked = Input("CP to keep in reserve", member.defaults.reserve, required=True)
        return [Button("Set a reserve", inputs={"reserve": asked})]
    buttons = []
    for pace, odds in paces.items():
        body = {"advised": True} if pace == "steady" else _plan(odds, has_a_choice)
        details = {"pace": pace, **({"current": True} if _plan(odds, True) == _plan(own, True) else {})}
        aside = "by the rope" if odds.on_rope and not own.on_rope else "off the rope" * (own.on_rope > odds.on_rope)
        buttons.append(Button(pace.capitalize(), body, pace, odds=odds, aside=aside, details=details))
    on_rope = coming_pitch(climb, member).on_rope
    other = ahead.outlooks(member, own.horizon, not on_rope) if has_a_choice else ()
    if other and (on_rope or best_plan(other).finished):
        title, key = ("Leave the rope", "wall") if on_rope else ("Take the rope", "rope")
        buttons.append(Button(title, _plan(best_plan(other), True), key, odds=best_plan(other)))
    return buttons


def _plan(odds: Outlook, with_the_way: bool) -> dict[str, object]:
    return {"reserve": odds.reserve, **({"on_rope": odds.on_rope} if with_the_way else {})}
