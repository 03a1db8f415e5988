"""The events of all of a campaign's climbs."""

import re
from dataclasses import dataclass
from typing import Any

from marshmallow import ValidationError, fields

from handhold import limits
from handhold.schemas.climbs.events import EventSchema
from handhold.schemas.plumbing.base import Loads, Reply
from handhold.schemas.plumbing.inputs import Whole
from handhold.schemas.plumbing.manner import Waiting, wait_field
from handhold.schemas.plumbing.outputs import several, string
from handhold.store.feed import Cursor
from handhold.store.rows import DEFAULT_PAGE

_CURSOR = r"^([0-9a-f]{1,32})-([0-9]{1,15})$"


class FeedCursor(fields.Field[Cursor | None]):
    def __init__(self) -> None:
        description = "The `cursor` of the last reply. Leave it out to get the present one."
        super().__init__(metadata={"description": description, "type": "string", "pattern": f"^$|{_CURSOR}"})

    def _deserialize(self, value: Any, *_args: Any, **_options: Any) -> Cursor | None:
        # A script's first call often has its variable still empty.
        if value == "":
            return None
        if not (match := isinstance(value, str) and re.fullmatch(_CURSOR, value)):
            raise ValidationError("Must be the cursor of an earlier reply from this route.")
        return Cursor(match[1], int(match[2]))


@dataclass(frozen=True, kw_only=True)
class FeedQuery:
    cursor: Cursor | None = None
    limit: int = DEFAULT_PAGE


class FeedQuerySchema(Loads[FeedQuery], Waiting):
    model = FeedQuery
    cursor = FeedCursor()
    limit = Whole(1, limits.PAGE, f"The most events to return. By default {DEFAULT_PAGE}.")
    wait = wait_field("With a `cursor`: the most seconds to wait for an event.")


class FeedEventSchema(EventSchema):
    climb_id = string("The climb that it happened in.")


class FeedSchema(Reply):
    items = several(FeedEventSchema, "Oldest first.")
    cursor = string("Opaque. Send it with the next request.")
