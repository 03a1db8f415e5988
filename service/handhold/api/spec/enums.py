"""One name in the spec for each enum that several fields share, so that a generated client has one type for it."""

from typing import get_args

from handhold.odds.cp.designs import Pick, Style
from handhold.odds.cp.route import SteadyTactic
from handhold.play.caller import Role
from handhold.play.documents import Document
from handhold.rules.climb.party import CatchGrip, Status, System
from handhold.rules.cp.climber import Attribute
from handhold.rules.cp.obstacle import Ground, PresetName
from handhold.rules.cp.round import Grip
from handhold.rules.cp.tactics import Tactic
from handhold.rules.tgs.elements import Resolution
from handhold.rules.tgs.values import Light, Surface, Variant
from handhold.sheets import Format
from handhold.store.climbs import ClimbStatus
from handhold.text.chat import Platform

_SHARED = {
    "Attribute": Attribute,
    "CatchGrip": CatchGrip,
    "ClimbStatus": ClimbStatus,
    "Grip": Grip,
    "Ground": Ground,
    "Light": Light,
    "Pick": Pick,
    "Platform": Platform,
    "PresetName": PresetName,
    "Resolution": Resolution,
    "Role": Role,
    "SheetFormat": Format,
    "Status": Status,
    "SteadyTactic": SteadyTactic,
    "Style": Style,
    "Surface": Surface,
    "System": System,
    "Tactic": Tactic,
    "Variant": Variant,
}
_NAMES = {get_args(literal): name for name, literal in _SHARED.items()}

ENUMS = {name: {"type": "string", "enum": list(values)} for values, name in _NAMES.items()}


def named_enum(described: Document, nullable: bool) -> Document:
    """What to add to a field's description. An enum that has a name is taken out of it, and referred to instead."""
    values = tuple(value for value in described["enum"] if value is not None)
    if values not in _NAMES:
        return {"enum": [*values, None] if nullable else [*values]}
    del described["enum"], described["type"]
    reference = {"$ref": f"#/components/schemas/{_NAMES[values]}"}
    return {"anyOf": [reference, {"type": "null"}]} if nullable else reference
