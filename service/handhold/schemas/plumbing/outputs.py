"""Fields for describing replies."""

from collections.abc import Iterable
from typing import Any, get_args

from marshmallow import Schema, fields, validate

from handhold.schemas.plumbing.base import AnyField


def integer(description: str) -> AnyField:
    return fields.Integer(strict=True, metadata={"description": description})


def number(description: str) -> AnyField:
    return fields.Float(metadata={"description": description})


def boolean(description: str) -> AnyField:
    return fields.Boolean(metadata={"description": description})


def string(description: str) -> AnyField:
    return fields.String(metadata={"description": description})


def moment(description: str) -> AnyField:
    return fields.AwareDateTime(metadata={"description": description})


def one_of(literal: Any, description: str) -> AnyField:
    return fields.String(validate=validate.OneOf(get_args(literal)), metadata={"description": description})


def code(known: Iterable[str], description: str) -> AnyField:
    """A string and not an enum, so that a generated client survives a value from a later release."""
    return string(f"{description} Known values: {', '.join(f'`{value}`' for value in known)}.")


def part(schema: type[Schema], description: str) -> AnyField:
    return fields.Nested(schema, metadata={"description": description})


def several(inner: AnyField | type[Schema], description: str) -> AnyField:
    field = inner if isinstance(inner, fields.Field) else fields.Nested(inner)
    return fields.List(field, metadata={"description": description})
