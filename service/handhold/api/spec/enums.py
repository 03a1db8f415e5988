"""The `Literal` types of the rules keep their names in the spec, so that a generated client has one type for each."""

from typing import Literal, get_args, get_origin

from apispec.core import Components

from handhold.odds.cp import designs, route
from handhold.play import caller
from handhold.play.documents import Document
from handhold.rules.climb import party
from handhold.rules.cp import climber, obstacle, round, tactics
from handhold.rules.tgs import elements, values
from handhold.sheets import sheet
from handhold.store import climbs
from handhold.text import chat

_MODULES = (designs, route, caller, party, climber, obstacle, round, tactics, elements, values, sheet, climbs, chat)
_NAMES = {get_args(it): name for each in _MODULES for name, it in vars(each).items() if get_origin(it) is Literal}


def named_enum(components: Components, described: Document, nullable: bool) -> Document:
    """What to add to a field's description. An enum that has a name is taken out of it, and referred to instead."""
    choices = tuple(value for value in described["enum"] if value is not None)
    if not (name := _NAMES.get(choices)):
        return {"enum": [*choices, None] if nullable else [*choices]}
    if name not in components.schemas:
        components.schema(name, {"type": "string", "enum": [*choices]})
    del described["enum"], described["type"]
    reference = {"$ref": f"#/components/schemas/{name}"}
    return {"anyOf": [reference, {"type": "null"}]} if nullable else reference
