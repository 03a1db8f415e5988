"""Fields that take input as people type it, and state their limits in the spec."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields

from handhold import limits
from handhold.rules.dice import read_dice
from handhold.schemas.plumbing.base import AnyField, stating
from handhold.schemas.plumbing.spelling import respelt, suggestion

_WHOLE = re.compile(r"\s*([-+\u2212]?[0-9]{1,18})(\.0{1,2})?\s*")  # not 1.000, which in much of the world is a thousand
_WIDE_FORMS = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_WORD_BREAK = re.compile(r"[\s_-]+")


def whole(value: object, least: int, most: int, wanted: str = "a whole number") -> int:
    if isinstance(value, str) and (match := _WHOLE.fullmatch(_plain(value))):
        value = int(match[1].replace("\u2212", "-"))
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is not int:
        raise ValidationError(f"Must be {wanted}.")
    if not least <= value <= most:
        raise ValidationError(f"Must be from {least:,} to {most:,}.")
    return value


def canonical(word: str) -> str:
    return _WORD_BREAK.sub("_", _plain(word).strip().lower().removesuffix("."))


def _plain(text: str) -> str:
    """Chinese and Japanese keyboards type wide forms of letters and digits."""
    return text.translate(_WIDE_FORMS)


class Whole(fields.Integer):
    def __init__(self, least: int, most: int, description: str, wanted: str = "a whole number", **options: Any) -> None:
        super().__init__(metadata={"description": description, "minimum": least, "maximum": most}, **options)
        self.least, self.most, self.wanted = least, most, wanted

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> int:
        return whole(value, self.least, self.most, self.wanted)


class Flag(fields.Boolean):
    def __init__(self, description: str, **options: Any) -> None:
        super().__init__(metadata={"description": description}, **options)

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> bool:
        if isinstance(value, str):
            value = {"true": True, "false": False}.get(canonical(value))
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class Choice(fields.String):
    """One of the values of a `Literal`."""

    def __init__(self, literal: Any, description: str, **options: Any) -> None:
        self.choices: Sequence[str] = get_args(literal)
        super().__init__(metadata={"description": description, "enum": list(self.choices)}, **options)

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> str:
        if isinstance(value, str) and (value in self.choices or (value := canonical(value)) in self.choices):
            return value
        hint = self._hint(value) if isinstance(value, str) and len(self.choices) > 3 else ""
        raise ValidationError(f"Must be one of: {', '.join(self.choices)}.{hint}")

    def _hint(self, word: str) -> str:
        # One word of a choice is near enough, as `wall` is to `stone_wall`.
        holders = [choice for choice in self.choices if word in choice.split("_")]
        return suggestion(holders[0] if len(holders) == 1 else word, self.choices)


class Text(fields.String):
    """Words for people, without the space around them. A number is read as its digits."""

    trims = True

    def __init__(self, most: int, description: str, *, blank: bool = False, **options: Any) -> None:
        least = {} if blank else {"minLength": 1}
        super().__init__(metadata={"description": description, "maxLength": most, **least}, **options)
        self.most, self.blank = most, blank

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> Any:
        if type(value) is int or (type(value) is float and value.is_integer() and abs(value) < 2**53):
            value = str(int(value))
        if not isinstance(value, str):
            raise ValidationError("Must be text.")
        text = value.strip() if self.trims else value
        if len(text) > self.most:
            raise ValidationError(f"Must be at most {self.most} characters.")
        if "\0" in text:
            raise ValidationError("Must not hold a NUL character.")
        if not text and not self.blank:
            raise ValidationError("Must not be blank.")
        return text or None


class Key(Text):
    """Text for programs, kept exactly."""

    trims = False


def key_or_number(most: int, description: str) -> AnyField:
    return stating(Key(most, description), type=["string", "integer"])


class DiceText(fields.String):
    """Loads as the dice written the way that their game writes them."""

    def __init__(self, description: str, *, cairn: bool) -> None:
        sides = "([2-9]|[1-9][0-9]|100)" if cairn else ""
        bounds = f" At most {limits.DICE} dice, with adds of at most {limits.ADDS} either way."
        pattern = f"^([1-9][0-9]?|1[0-9][0-9]|200)d{sides}([+-]([1-9][0-9]?|1[0-9][0-9]|200))?$"
        super().__init__(metadata={"description": description + bounds, "pattern": pattern})
        self.cairn = cairn

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> str:
        try:
            dice = read_dice(value if isinstance(value, str) and len(value) <= limits.CODE else "", cairn=self.cairn)
        except ValueError:
            raise ValidationError("Must be dice, such as 1d+2 or 2d6.") from None
        if not (2 <= dice.sides <= limits.SIDES if self.cairn else dice.sides == 6):
            raise ValidationError(f"Dice must have {f'2 to {limits.SIDES}' if self.cairn else 6} sides.")
        if not 1 <= dice.count <= limits.DICE or abs(dice.adds) > limits.ADDS:
            raise ValidationError(f"Must be 1 to {limits.DICE} dice, with adds of at most {limits.ADDS} either way.")
        return str(dice)


class Several(fields.List[Any]):
    """A list, counted before any of it is read. It loads as a tuple."""

    def __init__(self, inner: AnyField, least: int, most: int, description: str, **options: Any) -> None:
        super().__init__(inner, metadata={"description": description, "minItems": least, "maxItems": most}, **options)
        self.least, self.most = least, most

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> Any:
        if isinstance(value, str) and isinstance(self.inner, fields.String):
            value = value.split(",")
        if not isinstance(value, list) or not self.least <= len(value) <= self.most:
            raise ValidationError(f"Must be a list of {self.least} to {self.most:,} items.")
        return tuple(super()._deserialize(value, *args, **options))


class Part(fields.Nested):
    def __init__(self, schema: type[Schema], description: str, **options: Any) -> None:
        super().__init__(schema, metadata={"description": description}, **options)


class Either(fields.Raw):
    """An object of one of these shapes. Which one, and so what is valid, is known only once a record has been read."""

    def __init__(self, schemas: Sequence[type[Schema]], description: str, **options: Any) -> None:
        super().__init__(metadata={"description": description}, **options)
        self.schemas = schemas

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise ValidationError("Must be a JSON object.")
        # Names are put right at once, so that in a merge `ST` replaces the stored `st`.
        return respelt(value, [name for schema in self.schemas for name in _names_in(schema)])


@cache
def _names_in(schema: type[Schema]) -> list[str]:
    return list(schema().fields)
