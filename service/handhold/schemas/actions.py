"""Orders to a stored climb, their results, and the log of them."""

from typing import get_args

from handhold import limits
from handhold.rules.climb.legal import Action
from handhold.rules.climb.party import CatchGrip
from handhold.rules.cp.catching import CatchOutcome
from handhold.rules.cp.round import Outcome
from handhold.schemas.base import Reply, nullable, sometimes
from handhold.schemas.campaigns import Role
from handhold.schemas.climbs import ClimbSchema, ClimbWide, OneClimbers
from handhold.schemas.cp import (
    Circumstances,
    CpClimberSchema,
    FallSchema,
    RoundOptions,
    StateSchema,
    StoredCpObstacleSchema,
    TurnResultSchema,
)
from handhold.schemas.inputs import Choice, Key, Part, Text, Whole, merge_patch
from handhold.schemas.outputs import code, integer, moment, one_of, part, several, string
from handhold.schemas.records import Guarded, Paging
from handhold.schemas.rolls import EffectSchema, Rendering, Result, Rolling
from handhold.schemas.tgs import CheckOptions, CheckResultSchema, TgsClimberSchema, TgsObstacleSchema


class OrderSchema(Rolling, Guarded):
    character_id = Key(limits.ID, "Who acts. It may be left out in a climb of one.")
    expected_climber_version = Whole(
        0,
        limits.VERSION,
        "Like `expected_version`, but for this climber's version, which a comrade's turn leaves alone.",
    )


class TurnOrderSchema(RoundOptions, OrderSchema):
    pass


class CheckOrderSchema(CheckOptions, OrderSchema):
    pass


class MoveOrderSchema(OrderSchema):
    steps = Whole(1, limits.HEIGHT_FT, "How many more steps to buy. The move stops at the end.", required=True)


class CatchOrderSchema(Circumstances, OrderSchema):
    faller_id = Key(limits.ID, "Whom to catch. It may be left out when only one is falling.")
    grip = Choice(CatchGrip, "By default `one_hand` if the faller is in reach, and otherwise `rope`.")


class GmOrder(OrderSchema):
    reason = Text(limits.REASON, "For the log. Never shown to players.", blank=True)


class EntryOrderSchema(GmOrder):
    pass


class DefaultsPatchSchema(OneClimbers, ClimbWide):
    """Null restores a default. `reserve`, `grip`, `skill_modifier` and `tethered` are one climber's."""

    keeps_null = True

    def on_bind_field(self, field_name: str, field_obj: object) -> None:
        self.declared_fields[field_name].allow_none = True


class AdjustmentOrderSchema(GmOrder):
    state = merge_patch(StateSchema, description="CP: merged into the climber's state.")
    climber = merge_patch(CpClimberSchema, TgsClimberSchema, description="Merged into the climber's copy.")
    obstacle = merge_patch(StoredCpObstacleSchema, TgsObstacleSchema, description="Merged into the obstacle's copy.")
    defaults = Part(DefaultsPatchSchema, "Merged into the climb's defaults, or the climber's.")


class UndoOrderSchema(GmOrder):
    undoes = Whole(1, limits.VERSION, "If given, the version of the action to take back, which must be the latest.")


class AnyResult(Result):
    effects = several(EffectSchema, "Each change, with whom it happened to.")
    falls = several(FallSchema, "The landings that this action caused.")
    outcome = sometimes(code((*get_args(Outcome), *get_args(CatchOutcome)), "Of a turn or a catch."))


_OWN_FIELDS = {**TurnResultSchema().fields, **CheckResultSchema().fields}
ActionResultSchema = type(
    "ActionResultSchema",
    (AnyResult,),
    {name: sometimes(field) for name, field in _OWN_FIELDS.items() if name not in AnyResult().fields}
    | {"__doc__": "Turns, checks and catches add the fields of their stateless replies."},
)


class PlayedSchema(Reply):
    result = part(ActionResultSchema, "What happened.")
    climb = part(ClimbSchema, "The climb afterwards.")


class EventQuery(Paging, Rendering):
    after = Whole(0, limits.VERSION, "Only events with a higher version than this.")


class EventSchema(Reply):
    version = integer("The climb's version after this action.")
    action = code(get_args(Action), "What was done.")
    character_id = nullable(string("Who acted, or was acted upon."))
    role = one_of(Role, "Of the token that did it.")
    at = moment("In UTC.")
    result = part(ActionResultSchema, "As it was returned.")
    undoes = nullable(integer("For an undo, the version that it took back."))
    reason = sometimes(nullable(string("The GM's reason. Left out for players.")))
    seed = sometimes(nullable(string("The seed of its dice. Left out for players.")))
