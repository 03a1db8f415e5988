"""The GM's patches to a climb: merged into its copies, and held to the limits that those were made under."""

from dataclasses import replace
from typing import Any

from handhold.rules.climb.adjustments import adjust
from handhold.rules.climb.party import AnyClimb, AnyMember, Defaults, OwnDefaults
from handhold.rules.climb.scene import AnyScene
from handhold.rules.refusals import Invalid
from handhold.schemas.base import Request, load
from handhold.schemas.climbs import CLIMBER_SCHEMAS, OBSTACLE_SCHEMAS, DefaultsSchema, OwnDefaultsSchema, check_defaults
from handhold.schemas.cp import StateSchema
from handhold.schemas.documents import chosen, merged, spread
from handhold.store.orders import Order, Told
from handhold.text.party import adjustment_lines

_STATE, _DEFAULTS, _OWN_DEFAULTS = StateSchema(), DefaultsSchema(), OwnDefaultsSchema()


def concerns_a_climber(order: Order) -> bool:
    return "state" in order or "climber" in order or bool(chosen(order.get("defaults", {}), OwnDefaults))


def apply_adjustment(scene: AnyScene, member: AnyMember | None, order: Order) -> Told:
    if not any(order.get(part) for part in ("state", "climber", "obstacle", "defaults", "reason")):
        raise Invalid.at(
            "body", "invalid", "Needed: a state, climber, obstacle or defaults to change, or a reason to log."
        )
    old = scene.climb
    defaults = order.get("defaults", {})
    check_defaults(old.system, defaults, "defaults.")
    climb_wide = chosen(defaults, Defaults)
    if climb_wide and "character_id" in order and len(old.members) > 1:
        name = next(iter(climb_wide))
        detail = f"Needed: no character_id. '{name}' belongs to the whole climb, not to one climber."
        raise Invalid.at(f"defaults.{name}", "invalid", detail)
    edited = replace(
        old,
        obstacle=_patched(OBSTACLE_SCHEMAS[old.system], old.obstacle, order.get("obstacle"), "obstacle"),
        defaults=_patched(_DEFAULTS, old.defaults, climb_wide, "defaults"),
    )
    if member is None:
        adjust(scene, edited, None, {})
    else:
        adjust(scene, edited.with_member(_edited(old, member, order)), member.character_id, _state(old, order))
    return Told(tuple(adjustment_lines(old, scene.climb)))


def _edited(climb: AnyClimb, member: AnyMember, order: Order) -> AnyMember:
    climber = _patched(CLIMBER_SCHEMAS[climb.system], member.climber, order.get("climber"), "climber")
    defaults = _patched(_OWN_DEFAULTS, member.defaults, chosen(order.get("defaults", {}), OwnDefaults), "defaults")
    return replace(member, climber=replace(climber, name=climber.name or member.climber.name), defaults=defaults)


def _state(climb: AnyClimb, order: Order) -> dict[str, int]:
    if "state" not in order:
        return {}
    if climb.system != "cp":
        raise Invalid.at("state", "wrong_system", "A TGS climber has no state. Adjust their 'climber' instead.")
    state = load(_STATE, order["state"], "state")
    return {name: getattr(state, name) for name in order["state"]}


def _patched(schema: Request, value: Any, patch: Order | None, at: str) -> Any:
    return load(schema, merged(spread(value), patch), at) if patch else value
