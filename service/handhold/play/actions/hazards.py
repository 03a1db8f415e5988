"""The GM throws something at a climber."""

from dataclasses import dataclass

from handhold import limits
from handhold.play.order import Button, Context, CpOrder, Input, Narration
from handhold.rules.climb import legal
from handhold.rules.climb.hazards import suffer_hazard
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.party import CpClimb, Hazard
from handhold.rules.climb.scene import CpScene
from handhold.rules.climb.wounds import shock
from handhold.rules.refusals import NotNow
from handhold.text.scenes import hazard_lines
from handhold.text.standings import name_of


@dataclass(kw_only=True)
class ThrowHazard(CpOrder):
    """Hit a climber with an arrow, a rockfall or a gust.

    They roll the hold contest at once if `hold` is true, or if the loss leaves them at 0 CP. Losing it is a fall,
    unless they have firm footing, a comrade's hold or a safety line. `damage` gives shock for one round, unless the
    hazard has a modifier of its own.
    """

    action, operation_id, system, for_gm = "hazards", "throw_hazard", "cp", True
    takes_luck = True

    text: str | None = None
    cp_loss: int = 0
    damage: int = 0
    skill_modifier: int = 0
    rounds: int = 1
    hold: bool = False

    def hindrance(self, climb: CpClimb) -> Hindrance | None:
        member = self.member(climb)
        is_full = self._hazard.skill_modifier and len(member.hazards) >= limits.HAZARDS
        return "limit_reached" if is_full else legal.turn_hindrance(climb, member)

    def refusal(self, why: Hindrance, climb: CpClimb) -> NotNow:
        if why == "limit_reached":
            return NotNow(why, f"{name_of(self.member(climb))} is under {limits.HAZARDS} hazards, which is the most.")
        return super().refusal(why, climb)

    def button(self, climb: CpClimb) -> Button:
        inputs = {
            "text": Input("What happens", required=True),
            "damage": Input("Damage, after armour", 0),
            "cp_loss": Input("CP lost", 0),
            "skill_modifier": Input("Modifier to skill", 0),
            "rounds": Input("Rounds that the modifier lasts", 1),
            "hold": Input("They must roll to hold on", False),
        }
        return Button("Throw a hazard", inputs=inputs)

    def play(self, scene: CpScene, context: Context) -> Narration:
        member, hazard = self.member(scene.climb), self._hazard
        outcome = suffer_hazard(scene, member, self.cp_loss, self.damage, hazard, self.hold)
        lines = hazard_lines(member, self.text, self.cp_loss, self.damage, hazard, outcome, scene.roller.rolls)
        held = {"outcome": "fell" if outcome == "fell" else "held_on", "arrested": outcome == "line"}
        return Narration(tuple(lines), {} if outcome == "no_contest" else held)

    @property
    def _hazard(self) -> Hazard:
        return Hazard(self.skill_modifier, self.rounds) if self.skill_modifier else shock(self.damage)
