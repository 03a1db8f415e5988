"""The play in an export. Its types come from the rules' own dataclasses, so a new field needs nothing here."""

from dataclasses import is_dataclass
from functools import lru_cache
from typing import Any, cast

import msgspec
from marshmallow import ValidationError

from handhold import limits
from handhold.play.actions.luck import REPLAYED
from handhold.play.documents import as_fields
from handhold.rules.climb.party import BadLuck
from handhold.rules.climb.undo import Before
from handhold.rules.rolls import Roll
from handhold.schemas.campaigns.imports import id_field
from handhold.schemas.climbs.actions import ORDER_SCHEMAS, VALUE_SCHEMAS
from handhold.schemas.games.rolls import ROLL_NAMES
from handhold.schemas.plumbing.base import Request, invalid

_ID = id_field()
_IDS = ("character_id", "rescuer_id", "newcomer_id", "tried", "involved")
_SIGNED = ("skill_modifier", "harder_by", "adds", "target")
_MOST_NUMBER = limits.VERSION * limits.COMBAT_SECONDS * limits.SCALE
_MOST_ITEMS = {"rolls": len(ROLL_NAMES), "faces": limits.FACES}


def check_limits(value: object, at: str, name: str = "") -> None:
    """What a request could have given is held to that request's limits, and what play made to generous ones."""
    try:
        _check_own(value, name)
    except ValidationError as error:
        raise invalid(error.messages, at) from None
    if isinstance(value, tuple):
        for place, inner in enumerate(value):
            check_limits(inner, f"{at}.{place}", name)
    elif is_dataclass(value) and type(value) not in VALUE_SCHEMAS:
        parts = as_fields(cast(Any, value)) | (value.parts if isinstance(value, Before) else {})
        for part, inner in parts.items():
            check_limits(inner, f"{at}.{part}", part)


@lru_cache(maxsize=256)
def _check_value(schema: Request, encoded: bytes) -> None:
    """A log has the same climber and plan in nearly every event."""
    schema.load(msgspec.json.decode(encoded))


def _check_own(value: object, name: str) -> None:
    if schema := VALUE_SCHEMAS.get(type(value)):
        _check_value(schema, msgspec.json.encode(value))
    elif isinstance(value, str) and name in _IDS:
        _ID.deserialize(value)
    elif isinstance(value, str) and len(value) > limits.TEXT:
        raise ValidationError(f"Must be at most {limits.TEXT} characters.")
    elif isinstance(value, int) and not (-limits.CP if name in _SIGNED else 0) <= value <= _MOST_NUMBER:
        raise ValidationError("Is out of range.")
    elif isinstance(value, tuple) and len(value) > _MOST_ITEMS.get(name, limits.PARTY):
        raise ValidationError("Has too many items.")
    elif isinstance(value, Roll) and not value.count <= value.sum <= value.count * value.sides <= limits.FACES * 6:
        raise ValidationError("Must be a roll that its dice can show.")
    elif isinstance(value, BadLuck):
        schema = next((each for each in ORDER_SCHEMAS if each.model is REPLAYED.get(value.action)), None)
        if schema is None or not value.options.items() <= schema.load(value.options).options.items():
            raise ValidationError("Must be an action that Luck can play again.")
