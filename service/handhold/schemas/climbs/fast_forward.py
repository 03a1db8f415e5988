"""Playing many turns in one call."""

from typing import get_args

from handhold import limits
from handhold.play.fast_forward import FastForward, Until
from handhold.schemas.campaigns.records import Guarded
from handhold.schemas.climbs.climbs import ClimbSchema, WithActor, climber_key
from handhold.schemas.climbs.events import AFTERWARDS, MINIMAL
from handhold.schemas.games.rolls import RenderedSchema, Rendering
from handhold.schemas.plumbing.base import Loads, Reply, sometimes
from handhold.schemas.plumbing.inputs import Choice, Several, Whole
from handhold.schemas.plumbing.outputs import code, integer, part, string
from handhold.text.digest import Stopped


class RoundsOrderSchema(Loads[FastForward], Rendering, WithActor, Guarded):
    model = FastForward
    character_ids = Several(climber_key("A climber."), 1, limits.PARTY, "By default, all whom this token may play.")
    until = Choice(
        Until,
        "`round` (the default) plays one. `news` plays until someone moves, or must hold on with a fall at stake. "
        "`end` plays until none of them is left climbing.",
    )
    max_rounds = Whole(1, limits.ROUNDS, f"By default {FastForward.max_rounds}.")


class PlayedRoundsSchema(Reply):
    summary = string("A short digest, to read aloud. The log has each turn in full.")
    rendered = sometimes(part(RenderedSchema, "The texts that `render` asked for."))
    turns = integer("How many turns or checks were played.")
    stopped = code(get_args(Stopped), "Why play stopped.")
    back_to = integer("The climb's version before these turns. An `undo` with it takes them all back.")
    climb = part(ClimbSchema, AFTERWARDS)
    version = sometimes(integer(MINIMAL))
