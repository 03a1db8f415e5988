"""Handhold's terms for a stored climb, beside those of the articles."""

from dataclasses import replace

from handhold import limits
from handhold.rules.cp.obstacle import CpObstacle
from handhold.rules.cp.pitches import pitches
from handhold.rules.cp.spending import steps_left

USUAL_STEPS = 5
AS_WRITTEN = {"tactic": "inflict", "advised": False, "has_rope": False, "uses_luck": False, "rope_holds": False}
# What a party has, and so takes on to its next climb.
CARRIED_OVER = ("has_rope", "roped", "uses_luck", "rope_holds", "variant")


def scaled(obstacle: CpObstacle, combat: bool) -> CpObstacle:
    """With the scale that cuts it to about five steps, unless it has one."""
    if obstacle.scale is not None:
        return obstacle
    steps = sum(steps_left(pitch, pitch.pace(combat), pitch.start_ft) or 1 for pitch in pitches(obstacle))
    return replace(obstacle, scale=min(-(-steps // USUAL_STEPS), limits.SCALE))
