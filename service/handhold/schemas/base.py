"""The kinds of schema: strict requests, values that load as a rules dataclass, and open replies."""

import copy
import dataclasses
import difflib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from typing import Any, ClassVar

from marshmallow import INCLUDE, RAISE, Schema, ValidationError, fields

from handhold.rules.refusals import Invalid

MOST_ERRORS = 20
_SHOWN_CHARACTERS = 60

AnyField = fields.Field[Any]


def nearest(word: str, known: Iterable[str]) -> str:
    """A question that names the known word most like `word`."""
    matches = difflib.get_close_matches(word[:_SHOWN_CHARACTERS].lower(), list(known), n=1, cutoff=0)
    return f" Did you mean '{matches[0]}'?" if matches else ""


class Request(Schema):
    """Refuses an unknown field by naming the nearest known one, and reads `null` as leaving a field out."""

    class Meta:
        unknown = RAISE

    keeps_null: ClassVar[bool] = False
    ignores: ClassVar[frozenset[str]] = frozenset()

    def load(self, data: Any, **_options: Any) -> Any:
        """Visits only the fields that were sent, where marshmallow's own loop visits them all. No hooks are run."""
        if not isinstance(data, dict):
            raise ValidationError("Must be a JSON object.")
        loaded: dict[str, Any] = {}
        errors: dict[str, Any] = {}
        for name, value in data.items():
            field = self.fields.get(name)
            if field is None:
                if name not in self.ignores and len(errors) < MOST_ERRORS:
                    errors[name] = [f"Unknown field.{nearest(name, self.fields)}"]
            elif value is not None or self.keeps_null:
                try:
                    loaded[name] = field.deserialize(value)
                except ValidationError as error:
                    errors[name] = error.messages
        for name in self.required:
            if data.get(name) is None:
                errors[name] = ["Needed, and missing."]
        if errors:
            raise ValidationError(errors)
        return self.build(loaded)

    def build(self, loaded: dict[str, Any]) -> Any:
        """Check the fields against each other, and make whatever the request stands for."""
        return loaded

    @cached_property
    def required(self) -> tuple[str, ...]:
        return tuple(name for name, field in self.fields.items() if field.required)


class Value(Request):
    """Loads as `model`, whose own defaults say which fields are required and what the spec shows for the rest."""

    model: ClassVar[type[Any]]

    def on_bind_field(self, field_name: str, field_obj: AnyField) -> None:
        default = next((f.default for f in dataclasses.fields(self.model) if f.name == field_name), ...)
        if default is dataclasses.MISSING:
            field_obj.required = True
        elif default is None:
            field_obj.allow_none = True
        elif isinstance(default, str | int):
            field_obj.metadata = {**field_obj.metadata, "default": default}

    def build(self, loaded: dict[str, Any]) -> Any:
        return self.model(**loaded)


class Reply(Schema):
    """Describes a reply. It stays open, so that a release can add to it. Fields are present unless `sometimes`."""

    class Meta:
        unknown = INCLUDE

    def on_bind_field(self, field_name: str, field_obj: AnyField) -> None:
        field_obj.required = not field_obj.metadata.get("sometimes")


def sometimes(field: AnyField) -> AnyField:
    field = copy.copy(field)
    field.metadata = {**field.metadata, "sometimes": True}
    return field


def nullable(field: AnyField) -> AnyField:
    field = copy.copy(field)
    field.allow_none = True
    return field


@cache
def shown(schema: type[Request], *absent: str) -> type[Reply]:
    """A request's value as replies show it: open, free of limits, and whole but for the `absent` fields."""
    declared: dict[str, Any] = {}
    for name, field in schema().fields.items():
        plain = copy.copy(field)
        plain.metadata = {key: value for key, value in field.metadata.items() if key in ("description", "enum")}
        if isinstance(field, fields.List) and isinstance(inner := field.inner, fields.Nested):
            row = shown(type(inner.schema))
            plain = fields.List(fields.Nested(row), allow_none=field.allow_none, metadata=plain.metadata)
        declared[name] = sometimes(plain) if name in absent else plain
    return type(f"{schema.__name__.removesuffix('Schema')}Shown", (Reply,), declared | {"__doc__": schema.__doc__})


@cache
def patch_of(schema: type[Request]) -> type[Request]:
    """Describes a JSON merge patch of a value: every field is optional, and `null` restores its default."""
    declared: dict[str, Any] = {}
    for name, field in schema().fields.items():
        declared[name] = optional = nullable(field)
        optional.required = False
        optional.metadata = {key: value for key, value in field.metadata.items() if key != "default"}
    return type(f"{schema.__name__.removesuffix('Schema')}Patch", (Request,), declared)


def load(schema: Schema, data: object, at: str = "") -> Any:
    """Load, or refuse with every fault under its path."""
    try:
        return schema.load(data)  # type: ignore[arg-type]
    except ValidationError as error:
        faults = list(_by_path(error.messages, at))
    detail = " ".join(f"{path}: {' '.join(messages)}" for path, messages in faults[:3])
    more = f" ({len(faults) - 3} more.)" if len(faults) > 3 else ""
    raise Invalid("invalid", detail + more, errors=dict(faults[:MOST_ERRORS]))


def _by_path(messages: Any, path: str) -> Iterator[tuple[str, list[str]]]:
    if not isinstance(messages, Mapping):
        yield path or "body", list(messages)
        return
    for key, inner in messages.items():
        step = "" if key == "_schema" else str(key)[:_SHOWN_CHARACTERS]
        yield from _by_path(inner, ".".join(filter(None, (path, step))))
