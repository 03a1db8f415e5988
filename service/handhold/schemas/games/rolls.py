"""Dice on their way in, and what every result has on its way out."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from marshmallow import ValidationError, fields

from handhold import limits
from handhold.play.documents import Document, fields_for
from handhold.play.rolling import Rolling
from handhold.rules.climb.falls import damage_roll
from handhold.rules.climb.legal import PLAYERS_ROLLS
from handhold.rules.cp.falling import landing_roll
from handhold.rules.cp.round import Round
from handhold.rules.effects import Effect
from handhold.rules.rolls import Roll, Supplied, Total
from handhold.rules.tgs.values import Check
from handhold.schemas.plumbing.base import MOST_ERRORS, Reply, T, sometimes
from handhold.schemas.plumbing.inputs import Flag, key_or_number, whole
from handhold.schemas.plumbing.manner import Rendering
from handhold.schemas.plumbing.outputs import code, part, reply_of, several, shows, string
from handhold.schemas.plumbing.spelling import respelt, suggestion

_OBSTACLES_ROLLS = ("free_obstacle_cp", "obstacle", "obstacle_cp", "strike", "obstacle_hold")
_FALLS_ROLLS = [name for damage in map(damage_roll, range(limits.PARTY)) for name in (damage, landing_roll(damage))]
ROLL_NAMES = tuple(dict.fromkeys([*PLAYERS_ROLLS, *_OBSTACLES_ROLLS, *_FALLS_ROLLS]))

# Without the numbered ones, which are for a second faller and so on.
_ROLLS_LISTED = f" The rolls are: {', '.join(name for name in ROLL_NAMES if not name[-1].isdigit())}."
SubjectT = TypeVar("SubjectT", Round, Check)

SEED = key_or_number(
    limits.SEED,
    'Makes the server\'s dice repeatable, and is never shown to players. 42 and "42" are one seed. A player can guess '
    "a short seed from one roll, and then knows every roll to come.",
)
_MOST_SUM = limits.DICE * limits.SIDES + limits.ADDS


class Rolls(fields.Raw):
    json_schema: ClassVar[dict[str, Any]] = {
        "type": "object",
        "description": "Rolls made at the table, by name: each as its faces, the sum of its faces, or a `total` with "
        "the adds included. The server rolls those not given, and ignores those not needed.",
        "propertyNames": {"enum": list(ROLL_NAMES)},
        "additionalProperties": {
            "anyOf": [
                {"type": "integer", "minimum": 0, "maximum": _MOST_SUM},
                {
                    "type": "array",
                    "items": {"type": "integer", "minimum": 0, "maximum": limits.SIDES},
                    "minItems": 1,
                    "maxItems": limits.FACES,
                },
                {
                    "type": "object",
                    "properties": {"total": {"type": "integer", "minimum": -limits.CP, "maximum": _MOST_SUM}},
                    "required": ["total"],
                    "additionalProperties": False,
                },
            ]
        },
    }

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> dict[str, Supplied]:
        if not isinstance(value, dict):
            raise ValidationError('Must be an object of rolls by name, such as {"climb": 14}.')
        if not all(name in ROLL_NAMES for name in value):
            value = respelt(value, ROLL_NAMES)
        rolls: dict[str, Supplied] = {}
        errors: dict[str, Any] = {}
        for name, given in value.items():
            try:
                if name not in ROLL_NAMES:
                    raise ValidationError(f"Unknown roll.{suggestion(name, ROLL_NAMES) or _ROLLS_LISTED}")
                if given is not None:
                    rolls[name] = _supplied(given)
            except ValidationError as error:
                errors[name] = error.messages
                if len(errors) == MOST_ERRORS:
                    break
        if errors:
            raise ValidationError(errors)
        return rolls


def _supplied(given: object) -> Supplied:
    if isinstance(given, list):
        if not 1 <= len(given) <= limits.FACES:
            raise ValidationError(f"Must be 1 to {limits.FACES:,} faces.")
        return tuple(whole(face, 0, limits.SIDES) for face in given)
    if isinstance(given, dict):
        given = respelt(given, ["total"])
        if given.keys() != {"total"}:
            raise ValidationError("Must be the faces, their sum, or an object with only 'total'.")
        return Total(whole(given["total"], -limits.CP, _MOST_SUM))
    # A 0 is let through, to be refused in the words of the dice that it stands for.
    return whole(given, 0, _MOST_SUM)


class Seeding(Rendering):
    seed = SEED
    roll_missing = Flag("If false the server rolls nothing, and asks for a needed roll with a 422 `roll_needed`.")


class WithDice(Seeding):
    dice = Rolls()


@dataclass(kw_only=True)
class ToRoll(Rolling, Generic[T]):
    """A stateless round, catch or check, with its dice."""

    subject: T


def to_roll(model: type[SubjectT], data: Document) -> ToRoll[SubjectT]:
    return ToRoll(subject=model(**fields_for(model, data)), **fields_for(Rolling, data))


class NeededRollSchema(Reply):
    name = string("The name to give it under `dice`.")
    dice = string("What to roll.")


@shows(Roll)
class RollSchema(Reply):
    name = code(ROLL_NAMES[: ROLL_NAMES.index("fall_damage_3")], "What the roll is for.")


EffectSchema = reply_of(Effect, growing=["code"])


class RenderedSchema(Reply):
    discord = sometimes(string("Markdown within 2,000 characters."))
    roll20 = sometimes(string("One line in the default roll template."))
    html = sometimes(string("An escaped card for Foundry's chat."))


class Result(Reply):
    summary = string("Lines of plain sentences: a headline, and then the working.")
    rolls = several(RollSchema, "Every roll, in order.")
    rendered = sometimes(part(RenderedSchema, "The texts that `render` asked for."))
