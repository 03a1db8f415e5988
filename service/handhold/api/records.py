"""Characters and obstacles, which have the same five routes."""

from collections.abc import Callable
from typing import Any

from handhold.api.operations import Resource
from handhold.schemas import records as schemas
from handhold.schemas.base import Reply, Request
from handhold.schemas.documents import Document
from handhold.store import records
from handhold.store.visit import Visit


def _resource(kind: str, kept: records.Records, reply: type[Reply], patch: type[Request]) -> Resource:
    resource = Resource(f"{kind}s", f"A campaign's {kind}s, in either system or both. For the GM.", f"/v1/{kind}s")

    def route(method: str, path: str, name: str, shown: Any, **details: Any) -> Callable[[Any], Any]:
        def declare(view: Any) -> Any:
            view.__name__, view.__doc__ = name, view.__doc__.format(kind=kind)
            return resource.operation(method, path, "gm", shown, **details)(view)

        return declare

    @route("POST", "", f"create_{kind}", reply, status=201, body=type(kept.schema))
    def create(visit: Visit, body: Document) -> Document:
        """Add one {kind}.

        An `external_id` that is taken is a 409 with the `existing_id`.
        """
        return kept.create(visit, body)

    @route("GET", "", f"list_{kind}s", schemas.page_of(reply), query=schemas.ListQuery)
    def page(visit: Visit, query: Document) -> Document:
        """List the {kind}s.

        Newest first.
        """
        return kept.page(visit, query)

    @route("GET", "/<record_id>", f"get_{kind}", reply)
    def read(visit: Visit, record_id: str) -> Document:
        """Read one {kind}.

        Values that follow from others, such as thrust or a preset's figures, are absent unless they were given.
        """
        return kept.read(visit, record_id)

    @route("PATCH", "/<record_id>", f"edit_{kind}", reply, body=patch)
    def edit(visit: Visit, record_id: str, body: Document) -> Document:
        """Edit one {kind}.

        A JSON merge patch. Climbs that have begun keep their own copy; change that with an adjustment.
        """
        return kept.edit(visit, record_id, body)

    @route("DELETE", "/<record_id>", f"delete_{kind}", None, status=204)
    def remove(visit: Visit, record_id: str) -> None:
        """Delete one {kind}.

        Climbs that have begun keep their own copy.
        """
        kept.remove(visit, record_id)

    return resource


characters = _resource("character", records.characters, schemas.CharacterSchema, schemas.CharacterPatchSchema)
obstacles = _resource("obstacle", records.obstacles, schemas.ObstacleSchema, schemas.ObstaclePatchSchema)
