"""Describing replies: by the fields of a dataclass, and by those that a view adds to them."""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from functools import partial
from types import NoneType
from typing import Any, Literal, TypeVar, cast, get_args, get_origin

from marshmallow import Schema, fields, validate

from handhold.play.documents import described
from handhold.schemas.plumbing.base import SHOWN_AS, AnyField, Reply, nullable, sometimes

R = TypeVar("R", bound=type[Reply])
_PLAIN = {int: fields.Integer, float: fields.Float, bool: fields.Boolean, str: fields.String, datetime: fields.DateTime}


def shows(model: type, *, growing: Collection[str] = (), absent: Collection[str] = ()) -> Callable[[R], R]:
    """Gives a schema the described fields of a dataclass, where it has none of its own.

    A later release may add values to those that are `growing`. A stored reply may lack those that are `absent`.
    """

    def add(schema: R) -> R:
        found = {name: _field(hint, about, name in growing) for name, (hint, about) in described(model).items()}
        found |= schema().fields | {name: sometimes(found[name]) for name in absent}
        SHOWN_AS[model] = type(schema.__name__, (schema,), {**found, "__doc__": schema.__doc__})
        return cast(R, SHOWN_AS[model])

    return add


def reply_of(model: type, base: type[Reply] = Reply, **options: Collection[str]) -> type[Reply]:
    """The schema of a dataclass that is shown just as it is."""
    return SHOWN_AS.get(model) or shows(model, **options)(type(f"{model.__name__}Schema", (base,), {}))


def _field(hint: Any, description: str, is_growing: bool) -> AnyField:
    inner = get_args(hint)
    if NoneType in inner:
        return nullable(_field(inner[0], description, is_growing))
    if get_origin(hint) is Literal:
        return code(inner, description) if is_growing else one_of(hint, description)
    if inner:
        return several(_field(inner[0], "", is_growing), description)
    about = {"description": description} if description else {}
    return _PLAIN[hint](metadata=about) if hint in _PLAIN else fields.Nested(lambda: reply_of(hint), metadata=about)


def _plain(kind: type[AnyField], description: str, **options: Any) -> AnyField:
    return kind(metadata={"description": description}, **options)


integer = partial(_plain, fields.Integer, strict=True)
number = partial(_plain, fields.Float)
boolean = partial(_plain, fields.Boolean)
string = partial(_plain, fields.String)


def one_of(literal: Any, description: str) -> AnyField:
    return fields.String(validate=validate.OneOf(get_args(literal)), metadata={"description": description})


def code(known: Iterable[str], description: str) -> AnyField:
    """A string and not an enum, so that a generated client survives a value from a later release."""
    return string(f"{description} Known values: {', '.join(f'`{value}`' for value in known)}.".strip())


def part(schema: type[Schema], description: str) -> AnyField:
    return fields.Nested(schema, metadata={"description": description})


def several(inner: AnyField | type[Schema], description: str) -> AnyField:
    field = inner if isinstance(inner, fields.Field) else fields.Nested(inner)
    return fields.List(field, metadata={"description": description})
