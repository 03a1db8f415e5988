"""The export file. What comes in from one is held to the same limits as what comes in by any other way."""

from typing import Any, ClassVar, Literal

from marshmallow import ValidationError, fields, validate

from handhold import limits
from handhold.rules.climb.legal import Action
from handhold.rules.climb.party import CatchGrip, Climb, Hold, Member, Status, System
from handhold.rules.climb.undo import Before
from handhold.schemas.actions import ActionResultSchema
from handhold.schemas.base import Reply, Request, Value
from handhold.schemas.campaigns import NewCampaignSchema, Role
from handhold.schemas.climbs import CLIMBER_SCHEMAS, OBSTACLE_SCHEMAS, DefaultsSchema, OwnDefaultsSchema
from handhold.schemas.cp import StateSchema
from handhold.schemas.inputs import Choice, Either, Flag, Key, Part, Several, Text, Whole
from handhold.schemas.outputs import integer, several, string
from handhold.schemas.records import ByExternalId, NewCharacterSchema, NewObstacleSchema
from handhold.schemas.rolls import Seed

FORMAT = "handhold-campaign"
FORMAT_VERSION = 1


def _id(**options: Any) -> Key:
    return Key(limits.ID, "An id.", validate=validate.Regexp(r"[A-Za-z0-9_-]+\Z", error="Must be an id."), **options)


def _moment() -> fields.AwareDateTime:
    def check_year(moment: Any) -> None:
        if not 1970 <= moment.year < 9999:
            raise ValidationError("Must be a time after 1970.")

    return fields.AwareDateTime(required=True, validate=check_year)


class Kept(Request):
    id = _id(required=True)
    version = Whole(0, limits.VERSION // 2, "Leaves room for the changes to come.", required=True)
    created_at = _moment()


class KeptCampaign(Kept, NewCampaignSchema):
    pass


class KeptCharacter(Kept, NewCharacterSchema):
    pass


class KeptObstacle(Kept, NewObstacleSchema):
    pass


class KeptClimb(Kept, ByExternalId):
    name = Text(limits.NAME, "For people.", required=True)
    system = Choice(System, "Decides the shape of `play`.", required=True)
    hidden = Flag("Kept from players.", required=True)
    obstacle_id = _id(required=True)
    play = Either([], "The obstacle, defaults and party.", required=True)
    event_count = Whole(0, limits.VERSION, "How many of the file's events are this climb's.", required=True)


class KeptEvent(Request):
    climb_id = _id(required=True)
    version = Whole(1, limits.VERSION, "The climb's, after it.", required=True)
    action = Choice(Action, "What was done.", required=True)
    character_id = _id()
    role = Choice(Role, "Who did it.", required=True)
    at = _moment()
    result = Either([ActionResultSchema], "As it was returned.", required=True)
    undoes = Whole(1, limits.VERSION, "For an undo.")
    reason = Text(limits.REASON, "The GM's.", blank=True)
    seed = Seed()
    before = Either([], "What undoing it would restore.")


class KeptHold(Value):
    model = Hold
    rescuer_id = _id()
    grip = Choice(CatchGrip, "How they are held.")


def _play_schemas(system: System) -> tuple[Request, Request]:
    """For a climb's `play`, and for an event's `before`."""

    class KeptMember(Value):
        model = Member
        character_id = _id()
        climber = fields.Nested(CLIMBER_SCHEMAS[system])
        version = Whole(0, limits.VERSION, "When they last changed.")
        status = Choice(Status, "Where they stand.")
        state = Part(StateSchema, "In CP.")
        rounds = Whole(0, limits.VERSION, "Played.")
        seconds = Whole(0, limits.VERSION * limits.COMBAT_SECONDS, "Taken.")
        defaults = Part(OwnDefaultsSchema, "Their own.")
        held_by = Part(KeptHold, "While held.")
        tried = Several(_id(), 0, limits.PARTY, "The rescuers who have had their try.")
        spending = Choice(Literal["regular", "combat"], "While moves may follow a round.")

    class KeptPlay(Value):
        model: ClassVar[type[Any]] = Climb
        obstacle = fields.Nested(OBSTACLE_SCHEMAS[system])
        defaults = Part(DefaultsSchema, "The climb's.")
        members = Several(fields.Nested(KeptMember), 0, limits.PARTY, "The party.")

    class KeptBefore(KeptPlay):
        model = Before
        newcomer_id = _id()

    return KeptPlay(), KeptBefore()


PLAY_SCHEMAS = {system: _play_schemas(system) for system in CLIMBER_SCHEMAS}


class ExportSchema(Reply):
    """A whole campaign, without tokens. Keep it as it is: only `format` and `format_version` are for reading."""

    format = string(f"`{FORMAT}`.")
    format_version = integer(f"{FORMAT_VERSION}. Every later release imports it.")
    campaign = fields.Dict()
    characters = several(fields.Dict(), "Oldest first.")
    obstacles = several(fields.Dict(), "Oldest first.")
    climbs = several(fields.Dict(), "Oldest first.")
    events = several(fields.Dict(), "By climb, and then oldest first.")
