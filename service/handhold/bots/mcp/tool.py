"""What every tool has. Its fields are its arguments, and an assistant is shown its docstring."""

from abc import abstractmethod
from typing import Annotated, ClassVar

import pydantic
from mcp.types import ToolAnnotations
from pydantic.json_schema import SkipJsonSchema

from ..service import Json, Service

# Some hosts cannot read `$ref` or `anyOf`, so each argument is advertised with one plain type. It also takes what hosts
# are known to send: null for one that is left out, and an object or a list as JSON in a string.
Omitted = SkipJsonSchema[None]
Id = Annotated[str, pydantic.Field(pattern=r"^[A-Za-z0-9_-][A-Za-z0-9_.-]*$")]
Object = Json | SkipJsonSchema[pydantic.Json[Json]]
Objects = list[Json] | SkipJsonSchema[pydantic.Json[list[Json]]]
Texts = list[str] | SkipJsonSchema[pydantic.Json[list[str]]]


def _trim(schema: Json) -> None:
    """The titles and the docstring would only be repeats, and a default of null is of the wrong type."""
    del schema["title"], schema["description"]
    for each in schema["properties"].values():
        each.pop("title", None)
        each.pop("default", None)


class Tool(pydantic.BaseModel, extra="forbid", str_strip_whitespace=True, json_schema_extra=_trim):
    hints: ClassVar = ToolAnnotations(read_only_hint=True, destructive_hint=False, open_world_hint=False)

    @abstractmethod
    async def run(self, service: Service) -> str: ...
