"""The actions of a stored climb, which differ only in their orders."""

from handhold.api.operations import Resource
from handhold.rules.climb.legal import FOR_THE_GM, Action
from handhold.schemas import actions as schemas
from handhold.schemas.base import Request
from handhold.schemas.documents import Document
from handhold.store.actions import perform
from handhold.store.visit import Visit

resource = Resource(
    "actions",
    "Each raises the climb's version by one and adds one event. A players' token may choose only `reserve`, "
    "`max_steps`, `steps` and a catch's `grip`, and supply its own dice if the campaign has `players_roll_dice`.",
    "/v1/climbs/<climb_id>",
)


def _route(action: Action, operation_id: str, order: type[Request], summary: str, description: str) -> None:
    def view(visit: Visit, climb_id: str, body: Document) -> Document:
        return perform(visit, climb_id, action, body)

    view.__name__, view.__doc__ = operation_id, f"{summary}\n\n{description}"
    access = "gm" if action in FOR_THE_GM else "player"
    resource.operation("POST", f"/{action}", access, schemas.PlayedSchema, status=201, body=order)(view)  # type: ignore[arg-type]


_route(
    "turns",
    "take_turn",
    schemas.TurnOrderSchema,
    "Play a CP round.",
    "Options last for this round only. A climber who loses hold is `falling` while a comrade could still catch them, "
    "and until that is settled, turns and moves are 409.",
)
_route(
    "checks",
    "make_check",
    schemas.CheckOrderSchema,
    "Make a TGS check.",
    "Success is `finished`, and a consequence with `ends_climb` is `fallen`. Otherwise they are still `climbing`.",
)
_route(
    "moves",
    "move",
    schemas.MoveOrderSchema,
    "Spend more CP, after seeing the dice.",
    "At the cost of that climber's last round and keeping 1 CP, while their latest action was a successful round or "
    "a move.",
)
_route(
    "catches",
    "catch",
    schemas.CatchOrderSchema,
    "Try to catch a falling climber.",
    "`character_id` is the rescuer. The faller lands as soon as nobody has a try left. If several land, their damage "
    "rolls are `fall_damage`, `fall_damage_2` and so on, in the order in which they came off.",
)
_route("landings", "land", schemas.OrderSchema, "Let a falling climber land.", "`character_id` is the faller.")
_route(
    "releases",
    "release",
    schemas.OrderSchema,
    "Let go of a held comrade.",
    "`character_id` is the holder, who gets no try at the comrade's new fall.",
)
_route(
    "withdrawals",
    "withdraw",
    schemas.OrderSchema,
    "Take a climber off the climb.",
    "Unless they are falling or holding someone. Like landings and releases, this works at every limit.",
)
_route(
    "entries",
    "enter",
    schemas.EntryOrderSchema,
    "Add a climber, or restart one.",
    "One who is fallen or withdrawn starts again from nothing, with the copy that they had.",
)
_route(
    "adjustments",
    "adjust",
    schemas.AdjustmentOrderSchema,
    "Overrule something in mid-climb.",
    "CP over a lowered cap drop to it. Progress at the end is `finished`, and a finished climber who is no longer at "
    "the end is `climbing` again.",
)
_route(
    "undo",
    "undo",
    schemas.UndoOrderSchema,
    "Take back the latest action still standing.",
    "It restores all that the action changed, and can be repeated back to the start. The log keeps both.",
)
