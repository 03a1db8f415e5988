"""One action on a stored climb: check the guards, hand it to the rules, and write the new state and one event."""

from handhold.rules.climb.legal import Action
from handhold.rules.climb.party import AnyClimb, AnyMember
from handhold.rules.climb.scene import AnyScene, Scene
from handhold.rules.climb.undo import remember, restore, stamp
from handhold.rules.refusals import Forbidden, NotNow
from handhold.schemas.documents import Document, rendered, spread
from handhold.schemas.rolls import PLAYERS_ROLLS, roller_for
from handhold.store import climbs, log, rows, tables
from handhold.store.adjustments import apply_adjustment, concerns_a_climber
from handhold.store.orders import ORDERS, Order, Told, member_named
from handhold.store.views import limit_reached, show_climb
from handhold.store.visit import Visit
from handhold.text.party import aftermath, name_of, undo_lines

_PLAYERS_CHOICES = frozenset(
    {"character_id", "faller_id", "reserve", "max_steps", "steps", "dice", "render"}
    | {"expected_version", "expected_climber_version"}
)


def perform(visit: Visit, climb_id: str, action: Action, order: Order) -> Document:
    """Call within `Visit.writing`."""
    row = climbs.find(visit, climb_id)
    if not visit.is_gm:
        _check_players_order(visit, action, order)
    rows.guard(row, order)
    old = climbs.play_of(row)
    member = _actor(visit, old, action, order)
    _guard_climber(row, member, order)
    if full := limit_reached(visit, row.version, action):
        raise NotNow("limit_reached", full)

    seed = order.get("seed", old.defaults.seed)
    scene: AnyScene = Scene(old, roller_for({**order, "seed": seed}, _place(old, member), row.version))
    version: int = row.version + 1
    undoable: int | None = version
    character_id, undoes = member.character_id if member else None, None
    if action == "undo":
        undone, undoable = _take_back(visit, row, order)
        restore(scene, climbs.before_of(row.system, undone.before))
        told = Told(tuple(undo_lines(undone.version, undone.result["summary"], old, scene.climb)))
        character_id, undoes = undone.character_id, undone.version
    elif member is None or action == "adjustments":
        told = apply_adjustment(scene, member, order)
    else:
        told = ORDERS[action](scene, member, order)

    result = _result(old, scene, told, character_id)
    new = stamp(old, scene.climb, version)
    event = {
        "climb_id": row.id,
        "version": version,
        "action": action,
        "character_id": character_id,
        "role": visit.role,
        "at": tables.now(),
        "undoes": undoes,
        "reason": order.get("reason"),
        "seed": seed,
        "before": None if undoes else remember(old, new),
        "result": result,
    }
    log.append(visit, row, new, undoable, event)
    return {"result": rendered(result, order.get("render")), "climb": show_climb(visit, row, new, version, undoable)}


def _check_players_order(visit: Visit, action: Action, order: Order) -> None:
    for name, value in order.items():
        if (
            name not in _PLAYERS_CHOICES
            and (action, name) != ("catches", "grip")
            and (name, value) != ("roll_missing", True)
        ):
            raise _gm_only(name, f"Only the GM may choose '{name}'. Leave it out, and the climb's default is used.")
    for name in order.get("dice", ()):
        if name not in PLAYERS_ROLLS:
            raise _gm_only(f"dice.{name}", f"Only the GM may supply the '{name}' roll.")
        if not visit.players_roll_dice:
            raise _gm_only(f"dice.{name}", "The server rolls for players, unless the GM sets players_roll_dice.")


def _gm_only(field: str, detail: str) -> Forbidden:
    return Forbidden("forbidden", detail, errors={field: [detail]})


def _actor(visit: Visit, climb: AnyClimb, action: Action, order: Order) -> AnyMember | None:
    """None only for an undo or an adjustment that names nobody."""
    character_id = order.get("character_id")
    if action == "entries" and character_id and not climb.find(character_id):
        return climbs.recruit(visit, character_id, climb.system, "character_id")
    if character_id is None:
        if action == "landings" and len(climb.fallers) == 1:
            return climb.fallers[0]
        needs_nobody = action == "undo" or (action == "adjustments" and not concerns_a_climber(order))
        if needs_nobody and "expected_climber_version" not in order:
            return None
    return member_named(climb, character_id)


def _place(climb: AnyClimb, member: AnyMember | None) -> int:
    return climb.place(member.character_id) if member and climb.find(member.character_id) else 0


def _guard_climber(row: rows.Row, member: AnyMember | None, order: Order) -> None:
    if member and order.get("expected_climber_version", member.version) != member.version:
        detail = f"Things have changed for {name_of(member)} since then, so nothing was played. Look again."
        raise NotNow("stale_version", detail, current_version=row.version, current_climber_version=member.version)


def _take_back(visit: Visit, row: rows.Row, order: Order) -> tuple[rows.Row, int | None]:
    if row.undoable is None:
        raise NotNow("nothing_to_undo", "No action in this climb is left to take back.")
    if order.get("undoes", row.undoable) != row.undoable:
        detail = f"The latest action still standing is {row.undoable}, not {order['undoes']}."
        raise NotNow("not_latest", detail, current_version=row.version)
    return log.take_back(visit, row.id, row.undoable)


def _result(old: AnyClimb, scene: AnyScene, told: Told, character_id: str | None) -> Document:
    lines = [*told.lines, *aftermath(old, scene, character_id if told.tells_position else None)]
    own = spread(told.result) if told.result else {}
    return {
        "summary": "\n".join(lines),
        **own,
        "rolls": scene.roller.rolls,
        "effects": scene.effects,
        "falls": scene.falls,
    }
