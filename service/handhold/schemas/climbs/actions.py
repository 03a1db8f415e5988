"""The bodies of a stored climb's actions. Each loads as the order that `play` defines."""

from collections.abc import Iterator
from copy import copy
from typing import Any

from marshmallow import ValidationError, post_load, pre_load, validates_schema

from handhold import limits
from handhold.play.actions.adjustments import Adjust
from handhold.play.actions.catches import CatchComrade, Land, Release
from handhold.play.actions.checks import MakeCheck
from handhold.play.actions.hauls import Haul
from handhold.play.actions.hazards import ThrowHazard
from handhold.play.actions.lines import FixLine
from handhold.play.actions.luck import Reroll
from handhold.play.actions.plans import SetPlan
from handhold.play.actions.preparations import Prepare
from handhold.play.actions.roster import Enter, Withdraw
from handhold.play.actions.turns import Move, TakeTurn
from handhold.play.actions.undo import Undo
from handhold.play.choices.rulings import FLAT_FIELDS
from handhold.play.documents import Document, fields_for
from handhold.play.fast_forward import FastForward, Until
from handhold.play.order import AnyOrder
from handhold.rules.climb.party import CatchGrip, Defaults, LuckyRoll, OwnDefaults
from handhold.rules.climb.preparations import Preparation
from handhold.schemas.campaigns.records import Guarded
from handhold.schemas.climbs.climbs import (
    ClimbWide,
    DefaultsSchema,
    OneClimbers,
    OwnDefaultsSchema,
    WithActor,
    climber_key,
)
from handhold.schemas.games.cp import (
    SAFETY_LINE,
    Circumstances,
    CpClimberSchema,
    RoundOptions,
    StateSchema,
    StoredCpObstacleSchema,
)
from handhold.schemas.games.designs import FairSchema
from handhold.schemas.games.in_place import CLIMBERS, OBSTACLES, Given, in_place
from handhold.schemas.games.patches import MergePatch, merge_patch
from handhold.schemas.games.rolls import WithDice
from handhold.schemas.games.tgs import CheckOptions, TgsClimberSchema, TgsObstacleSchema
from handhold.schemas.plumbing.base import AnyField, Loads, Request
from handhold.schemas.plumbing.inputs import Choice, Flag, Part, Several, Text, Whole
from handhold.schemas.plumbing.manner import Rendering

VALUE_SCHEMAS: dict[type, Request] = {
    schema.model: schema
    for schema in (*CLIMBERS.values(), *OBSTACLES.values(), StateSchema(), DefaultsSchema(), OwnDefaultsSchema())
}


class OrderSchema(Loads[AnyOrder], WithDice, WithActor, Guarded):
    character_id = climber_key("Who acts. It may be left out in a climb of one.")
    expected_climber_version = Whole(
        0,
        limits.VERSION,
        "Like `expected_version`, but for this climber's version, which a comrade's turn leaves alone.",
    )


class TurnOrderSchema(OrderSchema, RoundOptions):
    model = TakeTurn
    safety_line = Flag(f"{SAFETY_LINE} By default, the climber's own.")
    on_rope = Flag("Climb the rope of a fixed line, and not the surface. By default, as the climber has planned.")


class CheckOrderSchema(OrderSchema, CheckOptions):
    model = MakeCheck
    rope_holds = Flag("Whether a rope saves a tethered climber from the worst. By default, the climb's.")


class MoveOrderSchema(OrderSchema):
    model = Move
    steps = Whole(1, limits.HEIGHT_FT, "How many more steps to buy. The move stops at the end.", required=True)


class CatchOrderSchema(OrderSchema, Circumstances):
    model = CatchComrade
    safety_line = Flag("Whether the rescuer is on a safety line, and so cannot be pulled off. By default, their own.")
    faller_id = climber_key("Whom to catch. It may be left out when only one is falling.")
    grip = Choice(CatchGrip, "By default `one_hand` if the faller is in reach, and otherwise `rope`.")


class HaulOrderSchema(OrderSchema):
    model = Haul
    hauler_ids = Several(climber_key("A hauler."), 1, limits.PARTY, "By default, all at the line; in TGS, the fewest.")


class PreparationOrderSchema(OrderSchema):
    model = Prepare
    what = Choice(Preparation, "Only `drop_pack` works in CP.", required=True)


class PlanOrderSchema(OrderSchema):
    """Needs a `reserve`, `on_rope` or `advised`."""

    model = SetPlan
    reserve = Whole(1, limits.CP, "The CP to keep when spending.")
    on_rope = Flag("Climb the rope, whenever a line is fixed above.")
    advised = Flag("Leave both choices to the service.")

    @validates_schema
    def check_whole(self, data: Document, **_options: object) -> None:
        chooses = bool(data.keys() & {"reserve", "on_rope"})
        if not chooses and "advised" not in data:
            raise ValidationError("Needed: a reserve, on_rope or advised.", "reserve")
        if chooses and data.get("advised"):
            raise ValidationError("Needed: either advice, or your own reserve and on_rope, and not both.", "advised")


class RerollOrderSchema(OrderSchema):
    model = Reroll

    roll = Choice(LuckyRoll, "Which roll. It may be left out when only one went badly.")


class GmOrder(OrderSchema):
    reason = Text(limits.REASON, "For the log. Never shown to players.", blank=True)


class EntryOrderSchema(GmOrder):
    model = Enter
    climber = in_place(CLIMBERS, "A newcomer in place of `character_id`, as in a stateless call. No record is made.")

    @validates_schema
    def check_whole(self, data: Document, **_options: object) -> None:
        if "climber" in data and "character_id" in data:
            raise ValidationError("Needed: either climber or character_id, and not both.", "climber")

    @post_load
    def make(self, data: Document, **_options: object) -> Enter:
        if "climber" in data:
            data["climber"] = Given(data["climber"], CLIMBERS, "climber")
        return Enter(**data)


class HazardOrderSchema(GmOrder):
    """Needs `damage`, a `cp_loss`, a `skill_modifier`, `hold` or at least a `text`."""

    model = ThrowHazard
    text = Text(limits.TEXT, "What it is, for the summary that everyone reads.", blank=True)
    damage = Whole(0, limits.DAMAGE, "Added to the climber's `damage`.")
    cp_loss = Whole(0, limits.CP, "The CP that it takes at once.")
    skill_modifier = Whole(-limits.MODIFIER, limits.MODIFIER, "Added to their skill, beside any other modifier.")
    rounds = Whole(1, limits.ROUNDS, "How many of their rounds the modifier lasts. By default 1, as for shock.")
    hold = Flag("Makes them roll the hold contest, whatever CP they have.")

    @validates_schema
    def check_whole(self, data: Document, **_options: object) -> None:
        if not any(data.get(name) for name in ("text", "damage", "cp_loss", "skill_modifier", "hold")):
            raise ValidationError("Needed: damage, a cp_loss, a skill_modifier, hold or a text.", "cp_loss")


class DefaultsPatchSchema(OneClimbers, ClimbWide):
    """Null restores a default. Those that a climber's own `defaults` show are set for one climber."""

    keeps_null = True

    def on_bind_field(self, field_name: str, field_obj: AnyField) -> None:
        field_obj.allow_none = True


def _flat_fields() -> Iterator[tuple[str, AnyField]]:
    """Each with the limits that it has in its own part."""
    known = {name: field for schema in VALUE_SCHEMAS.values() for name, field in schema.fields.items()}
    for part, titles in FLAT_FIELDS.items():
        for name in titles:
            field = copy(known[name])
            field.metadata = {key: value for key, value in field.metadata.items() if key != "default"}
            field.metadata["description"] = f"Short for `{part}.{name}`."
            yield name, field


_FlatChanges: Any = Request.from_dict(dict(_flat_fields()))


class AdjustmentOrderSchema(_FlatChanges, GmOrder):  # type: ignore[misc]
    model = Adjust

    text = Text(limits.TEXT, "What happens, such as `Rain`, for the summary that everyone reads.", blank=True)
    harder_by = Whole(-limits.MODIFIER, limits.MODIFIER, "CP: taken off `extra_modifier`, whatever a design made it.")
    damage = Whole(0, limits.DAMAGE, "Sets the climber's `damage`, as for armour or first aid.")
    fair = Part(
        FairSchema,
        "CP: designs the climb again, for the lead from where they are. Once anyone has left the start, it "
        "leaves the scale alone. What the GM has added to the modifier, such as for rain, stays on top of it.",
    )
    state = merge_patch(StateSchema, description="CP: merged into the climber's state.")
    climber = merge_patch(CpClimberSchema, TgsClimberSchema, description="Merged into the climber's copy.")
    obstacle = merge_patch(StoredCpObstacleSchema, TgsObstacleSchema, description="Merged into the obstacle's copy.")
    defaults = Part(DefaultsPatchSchema, "Merged into the climb's defaults, or the climber's.")

    @pre_load
    def tidy(self, data: object, **_options: object) -> Document:
        """A flat null is as if left out, but for the `deadline`, where it stops the clock."""
        stops = isinstance(data, dict) and data.get("deadline", 0) is None
        tidied: Document = super().tidy(data)
        return tidied | ({"deadline": None} if stops else {})

    @post_load
    def make(self, data: Document, **_options: object) -> Adjust:
        for part, titles in FLAT_FIELDS.items():
            for name in (name for name in titles if name in data):
                if name in data.setdefault(part, {}):
                    raise ValidationError(f"Given twice, here and in {part}. Keep one.", name)
                data[part] = data[part] | {name: data.pop(name)}
        for name in data.keys() & {"state", "climber", "obstacle"}:
            data[name] = MergePatch(data[name], VALUE_SCHEMAS, name)
        defaults = data.pop("defaults", {})
        for name, model in (("defaults", Defaults), ("own_defaults", OwnDefaults)):
            if changes := fields_for(model, defaults):
                data[name] = MergePatch(changes, VALUE_SCHEMAS, "defaults")
        return Adjust(**data)


class UndoOrderSchema(GmOrder):
    model = Undo
    undoes = Whole(1, limits.VERSION, "If given, the version of the action to take back, which must be the latest.")
    back_to = Whole(0, limits.VERSION, "Takes back every action after this version, in one event.")
    whole = Flag("If the latest action was a turn of a fast-forward, takes back all of that.")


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


def _plain(action: type[AnyOrder]) -> OrderSchema:
    """For an action with no fields of its own. The spec has one name for all such bodies."""
    schema = OrderSchema()
    schema.model = action
    return schema


# Each of these gets a route. The spec lists them in this order, in which their examples can be played.
ORDER_SCHEMAS: tuple[OrderSchema | RoundsOrderSchema, ...] = (
    TurnOrderSchema(),
    MoveOrderSchema(),
    PlanOrderSchema(),
    PreparationOrderSchema(),
    AdjustmentOrderSchema(),
    HazardOrderSchema(),
    RerollOrderSchema(),
    CatchOrderSchema(),
    _plain(Release),
    _plain(Land),
    _plain(FixLine),
    HaulOrderSchema(),
    EntryOrderSchema(),
    _plain(Withdraw),
    UndoOrderSchema(),
    CheckOrderSchema(),
    RoundsOrderSchema(),
)
