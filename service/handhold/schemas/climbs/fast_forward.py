"""Playing many turns in one call."""

from handhold import limits
from handhold.play.fast_forward import FastForward, Until
from handhold.schemas.campaigns.records import Guarded
from handhold.schemas.climbs.climbs import WithActor, climber_key
from handhold.schemas.plumbing.base import Loads
from handhold.schemas.plumbing.inputs import Choice, Flag, Several, Whole
from handhold.schemas.plumbing.manner import Rendering


class RoundsOrderSchema(Loads[FastForward], Rendering, WithActor, Guarded):
    model = FastForward
    character_ids = Several(climber_key("A climber."), 1, limits.PARTY, "By default, all whom this token may play.")
    until = Choice(
        Until,
        "`round` (the default) plays one. `news` plays until someone moves, or must hold on with a fall at stake. "
        "`arrival` plays until one of them has finished or fallen. `end` plays until none of them is left climbing.",
    )
    max_rounds = Whole(1, limits.ROUNDS, f"By default {FastForward.max_rounds}.")
    keep_plans = Flag("Holds back any new advice until the last turn, so that the plans' odds are those of this play.")
