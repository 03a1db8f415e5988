"""The items of an export that is being imported. They are held to the same limits as any other input."""

from datetime import UTC, datetime
from typing import Any

from marshmallow import ValidationError, fields, post_load, validate

from handhold import limits
from handhold.play.actions import ACTION_NAMES
from handhold.play.caller import Role
from handhold.play.documents import Document
from handhold.play.sheet_import import LastRead
from handhold.rules.climb.party import System
from handhold.schemas.campaigns.campaigns import NewCampaignSchema
from handhold.schemas.campaigns.records import ByExternalId, NewCharacterSchema, NewObstacleSchema
from handhold.schemas.climbs.climbs import InChannel, WithActor
from handhold.schemas.games.cp import CpClimberSchema
from handhold.schemas.games.rolls import SEED
from handhold.schemas.games.tgs import TgsClimberSchema
from handhold.schemas.plumbing.base import Request
from handhold.schemas.plumbing.inputs import Choice, Either, Flag, Key, Part, Text, Whole


def id_field(**options: Any) -> Key:
    return Key(limits.ID, "An id.", validate=validate.Regexp(r"[A-Za-z0-9_-]+\Z", error="Must be an id."), **options)


class Moment(fields.AwareDateTime):
    """Loads as UTC without a zone, which is how times are stored."""

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> datetime:
        moment = super()._deserialize(value, *args, **options)
        if not 1970 <= moment.year < 9999:
            raise ValidationError("Must be a time after 1970.")
        return moment.astimezone(UTC).replace(tzinfo=None)


class Kept(Request):
    id = id_field(required=True)
    version = Whole(0, limits.VERSION // 2, "Leaves room for the changes to come.", required=True)
    created_at = Moment(required=True)


class KeptCampaign(NewCampaignSchema, Kept):
    pass


class KeptCharacter(NewCharacterSchema, Kept):
    sheet_tgs = Part(TgsClimberSchema, "As their Cairn sheet was last read.")
    sheet_cp = Part(CpClimberSchema, "As their GURPS sheet was last read.")

    @post_load
    def make(self, data: Document, **_options: object) -> Any:
        last = LastRead(data.pop("sheet_tgs", None), data.pop("sheet_cp", None))
        return self.model(**data), last


class KeptObstacle(NewObstacleSchema, Kept):
    pass


class KeptClimb(Kept, InChannel, ByExternalId):
    started_by = Text(limits.NAME, "The `actor` of its start.", blank=True)
    name = Text(limits.NAME, "For people.", required=True)
    system = Choice(System, "Decides the shape of `play`.", required=True)
    hidden = Flag("Kept from players.", required=True)
    obstacle_id = id_field(required=True)
    play = Either([], "The obstacle, defaults and party.", required=True)
    event_count = Whole(0, limits.VERSION, "How many of the file's events are this climb's.", required=True)


class KeptEvent(WithActor):
    climb_id = id_field(required=True)
    version = Whole(1, limits.VERSION, "The climb's, after it.", required=True)
    action = Key(limits.CODE, "What was done.", required=True, validate=validate.OneOf(ACTION_NAMES))
    character_id = id_field()
    role = Choice(Role, "Who did it.", required=True)
    at = Moment(required=True)
    result = Either([], "As it was returned.", required=True)
    undoes = Whole(1, limits.VERSION, "For an undo.")
    reason = Text(limits.REASON, "The GM's.", blank=True)
    seed = SEED
    back_to = Whole(0, limits.VERSION, "For a turn of a fast-forward.")
    digest = Either([], "On its last turn.")
    before = Either([], "What undoing it would restore.")
