"""The kinds of schema: strict requests, values that load as a dataclass, and open replies."""

import copy
import dataclasses
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from itertools import islice
from typing import Any, ClassVar, Generic, Protocol, TypeVar, cast

from marshmallow import INCLUDE, RAISE, Schema, ValidationError, fields, missing, post_load, pre_load

from handhold.play.documents import Document
from handhold.rules.refusals import Invalid
from handhold.schemas.plumbing.spelling import explain_unknown, respelt

MOST_ERRORS = 20
_SHOWN_CHARACTERS = 60

AnyField = fields.Field[Any]
T = TypeVar("T", covariant=True)


class Request(Schema):
    """Takes names in any case, refuses an unknown one with a hint, and reads `null` as leaving a field out."""

    class Meta:
        unknown = RAISE

    keeps_null: ClassVar[bool] = False
    ignores: ClassVar[frozenset[str]] = frozenset()
    not_here: ClassVar[Mapping[str, str]] = {}  # why, for each name that people bring from the other game

    def load(self, data: Any, **options: Any) -> Any:
        """Most fields are left out of most requests. With `partial`, marshmallow passes over them far more quickly."""
        options["partial"] = isinstance(data, dict) and None not in map(data.get, self._needed)
        return super().load(data, **options)

    @cached_property
    def _needed(self) -> list[str]:
        return [name for name, field in self.fields.items() if field.required or field.load_default is not missing]

    @pre_load
    def tidy(self, data: object, **_options: object) -> Document:
        if not isinstance(data, dict):
            raise ValidationError("Must be a JSON object.")
        known = self.fields
        if not data.keys() <= known.keys():
            data = respelt(data, [*known, *self.ignores])
        tidied = {
            name: value for name, value in data.items() if name in known and (value is not None or self.keeps_null)
        }
        if len(tidied) < len(data):
            # marshmallow copies its errors for each one that it adds, so it is shown only the first unknown fields.
            unknown = (name for name in data if name not in known and name not in self.ignores)
            tidied |= dict.fromkeys(islice(unknown, MOST_ERRORS))
        return tidied

    @post_load
    def make(self, data: Document, **_options: object) -> Any:
        """A subclass overrides this hook to make the typed value that the request stands for."""
        return data

    def on_bind_field(self, field_name: str, field_obj: AnyField) -> None:
        field_obj.error_messages = {**field_obj.error_messages, "required": "Needed, and missing."}

    def handle_error(self, error: ValidationError, data: object, **_options: object) -> None:
        """Put the faults in the order that the fields were sent, and give each unknown field its hint."""
        faults = error.messages
        if isinstance(data, dict) and isinstance(faults, dict):
            sent = {name: faults[name] for name in data if name in faults}
            unknown = [name for name in sent if name not in self.fields and name not in self.ignores]
            misplaced = {name: [self.not_here[name]] for name in unknown if name in self.not_here}
            hints = explain_unknown([name for name in unknown if name not in misplaced], self.fields, "field")
            raise ValidationError(sent | faults | hints | misplaced)


class Loads(Request, Generic[T]):
    """Loads as its `model`, a dataclass with a field of the same name for each of the schema's."""

    model: type[T]

    @post_load
    def make(self, data: Document, **_options: object) -> T:
        return self.model(**data)


class Value(Loads[T]):
    """A value of the rules. The model's own defaults say which fields are required, and what the spec shows."""

    def on_bind_field(self, field_name: str, field_obj: AnyField) -> None:
        super().on_bind_field(field_name, field_obj)
        default = _defaults_of(cast(type, self.model)).get(field_name, ...)
        if default is dataclasses.MISSING:
            field_obj.required = True
        elif default is None:
            field_obj.allow_none = not field_obj.required
        elif isinstance(default, str | int):
            field_obj.metadata = {**field_obj.metadata, "default": default}


class Loader(Protocol[T]):
    """Any schema whose `@post_load` hook is `make`. It tells the type checker what loading gives."""

    def make(self, data: Document) -> T: ...

    def load(self, data: Any) -> Any: ...


@cache
def _defaults_of(model: type) -> dict[str, object]:
    return {field.name: field.default for field in dataclasses.fields(model)}


class Reply(Schema):
    """Describes a reply. It stays open, so that a release can add to it. Fields are present unless `sometimes`."""

    class Meta:
        unknown = INCLUDE

    def on_bind_field(self, field_name: str, field_obj: AnyField) -> None:
        field_obj.required = not field_obj.metadata.get("sometimes")


SHOWN_AS: dict[type, type[Reply]] = {}  # the schema that describes each dataclass


def stating(field: AnyField, **metadata: object) -> AnyField:
    """A copy, of which the spec says these things too."""
    field = copy.copy(field)
    field.metadata = {**field.metadata, **metadata}
    return field


def sometimes(field: AnyField) -> AnyField:
    return stating(field, sometimes=True)


def nullable(field: AnyField) -> AnyField:
    field = copy.copy(field)
    field.allow_none = True
    return field


def any_of(name: str, description: str, *schemas: type[Reply]) -> type[Reply]:
    """One reply with the fields of several. Those that they all have are always there."""
    each = [schema().fields for schema in schemas]
    declared = {key: field for own in reversed(each) for key, field in own.items()}
    optional = {key: sometimes(field) for key, field in declared.items() if not all(key in own for own in each)}
    return type(f"{name}Schema", (Reply,), declared | optional | {"__doc__": description})


def shown(schema: type[Loads[Any]], *absent: str) -> type[Reply]:
    """A request's value as replies show it: open, free of limits, and whole but for the `absent` fields."""
    declared: dict[str, Any] = {}
    for name, field in schema().fields.items():
        plain = copy.copy(field)
        plain.metadata = {key: value for key, value in field.metadata.items() if key in ("description", "enum")}
        if isinstance(field, fields.List) and isinstance(inner := field.inner, fields.Nested):
            row = shown(type(cast(Loads[Any], inner.schema)))
            plain = fields.List(fields.Nested(row), allow_none=field.allow_none, metadata=plain.metadata)
        elif isinstance(field, fields.Nested):
            plain = fields.Dict(metadata=plain.metadata)
        declared[name] = sometimes(plain) if name in absent else plain
    name = f"{schema.__name__.removesuffix('Schema')}Shown"
    return SHOWN_AS.setdefault(schema.model, type(name, (Reply,), declared | {"__doc__": schema.__doc__}))


def load(schema: Loader[T], data: object, at: str = "") -> T:
    """For loading outside `@blp.arguments`, with the same refusals."""
    try:
        loaded: T = schema.load(data)
    except ValidationError as error:
        raise invalid(error.messages, at) from None
    return loaded


def invalid(messages: object, at: str = "") -> Invalid:
    """marshmallow's nested messages as one refusal, with every fault under its path."""
    faults = list(_by_path(messages, at))
    detail = " ".join(f"{path}: {' '.join(said)}" for path, said in faults[:3])
    more = f" ({len(faults) - 3} more.)" if len(faults) > 3 else ""
    return Invalid("invalid", detail + more, errors=dict(faults[:MOST_ERRORS]))


def _by_path(messages: Any, path: str) -> Iterator[tuple[str, list[str]]]:
    if not isinstance(messages, Mapping):
        yield path or "body", list(messages)
        return
    for key, inner in messages.items():
        step = "" if key == "_schema" else str(key)[:_SHOWN_CHARACTERS]
        yield from _by_path(inner, ".".join(filter(None, (path, step))))
