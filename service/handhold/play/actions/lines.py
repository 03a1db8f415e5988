"""Letting down a rope."""

from dataclasses import dataclass

from handhold.play.advice import advise
from handhold.play.order import Button, Context, CpOrder, Narration
from handhold.rules.climb import lines
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.party import CpClimb
from handhold.rules.climb.scene import CpScene
from handhold.text.scenes import line_lines


@dataclass(kw_only=True)
class FixLine(CpOrder):
    """Fix a line, and let it down.

    In a climb that `has_rope`, from a ledge or the top. Everyone below the highest line, and on a descent everyone at
    it, is on a safety line, and may climb `on_rope` or be hauled or lowered.
    """

    action, operation_id, system = "lines", "fix_line", "cp"
    exerts = replans = True

    def hindrance(self, climb: CpClimb) -> Hindrance | None:
        return lines.line_hindrance(climb, self.member(climb))

    def is_worth_listing(self, climb: CpClimb) -> bool:
        return any(each.status not in ("finished", "withdrawn") for each in climb.members)

    def button(self, climb: CpClimb) -> Button:
        return Button("Fix a line")

    def play(self, scene: CpScene, context: Context) -> Narration:
        member = self.member(scene.climb)
        lines.fix_line(scene, member)
        advise(scene)
        return Narration(tuple(line_lines(scene.climb, member)))
