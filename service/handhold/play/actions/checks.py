"""Climbing under TGS."""

from dataclasses import dataclass

from handhold.odds.moments import ClimbChances, check_chances
from handhold.play.documents import as_fields
from handhold.play.order import Button, Context, Input, Narration, Order
from handhold.rules.climb import legal
from handhold.rules.climb.checks import check_for, is_impossible, make_check
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.party import TgsClimb
from handhold.rules.climb.scene import TgsScene
from handhold.rules.tgs.values import TgsClimber, TgsObstacle, Variant
from handhold.text.tgs import check_lines


@dataclass(frozen=True, kw_only=True)
class MakeCheck(Order[TgsClimber, TgsObstacle]):
    """Make a TGS check.

    Success is `finished`, and a consequence with `ends_climb` is `fallen`. Otherwise they are still `climbing`.
    """

    action, operation_id, system = "checks", "make_check", "tgs"

    hurried: bool | None = None
    tethered: bool | None = None
    variant: Variant | None = None
    rope_holds: bool | None = None

    def hindrance(self, climb: TgsClimb) -> Hindrance | None:
        return legal.check_hindrance(climb, self.member(climb))

    def gm_inputs(self, climb: TgsClimb) -> dict[str, Input]:
        check = check_for(climb, self.member(climb))
        return {"hurried": Input("Hurried", check.hurried), "tethered": Input("Tethered", check.tethered)}

    def odds(self, climb: TgsClimb) -> ClimbChances:
        return check_chances(check_for(climb, self.member(climb)))

    def button(self, climb: TgsClimb) -> Button:
        return Button("Make the climb" + " (impossible as things stand)" * is_impossible(climb, self.member(climb)))

    def play(self, scene: TgsScene, context: Context) -> Narration:
        member = self.member(scene.climb)
        check = check_for(
            scene.climb,
            member,
            hurried=self.hurried,
            tethered=self.tethered,
            variant=self.variant,
            rope_holds=self.rope_holds,
        )
        result = make_check(scene, member, check)
        return Narration(tuple(check_lines(check, result, scene.roller.rolls)), as_fields(result), tells_position=True)
