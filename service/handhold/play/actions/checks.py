"""Climbing under TGS."""

from dataclasses import dataclass

from handhold.odds.outlook import Horizon
from handhold.play.documents import as_fields
from handhold.play.order import Button, Context, Input, Narration, Order
from handhold.play.prospects.cairn import cairn
from handhold.rules.climb import legal
from handhold.rules.climb.checks import check_for, is_impossible, make_check
from handhold.rules.climb.clock import Go
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.party import TgsClimb
from handhold.rules.climb.scene import TgsScene
from handhold.rules.tgs.values import TgsClimber, TgsObstacle, Variant
from handhold.text.tgs import check_lines


@dataclass(kw_only=True)
class MakeCheck(Order[TgsClimber, TgsObstacle]):
    """Make a TGS check.

    Success is `finished`, and a consequence with `ends_climb` is `fallen`. Otherwise they are still `climbing`.
    """

    action, operation_id, system = "checks", "make_check", "tgs"
    exerts = True

    hurried: bool | None = None
    tethered: bool | None = None
    variant: Variant | None = None
    rope_holds: bool | None = None

    def hindrance(self, climb: TgsClimb) -> Hindrance | None:
        return legal.check_hindrance(self.member(climb))

    def gm_inputs(self, climb: TgsClimb) -> dict[str, Input]:
        check = check_for(climb, self.member(climb))
        return {"hurried": Input("Hurried", check.hurried), "tethered": Input("Tethered", check.tethered)}

    def go(self, climb: TgsClimb) -> Go | None:
        """A check that is impossible is not attempted."""
        member = self.member(climb)
        return None if is_impossible(climb, member, **self.options) else Go([member])

    def button(self, climb: TgsClimb) -> Button:
        return Button("Make the climb", odds=cairn(climb).own(self.member(climb), Horizon(1)))

    def play(self, scene: TgsScene, context: Context) -> Narration:
        check = check_for(scene.climb, self.member(scene.climb), **self.options)
        result = make_check(scene, self.member(scene.climb), check)
        return Narration(tuple(check_lines(check, result, scene.roller.rolls)), as_fields(result), tells_position=True)
