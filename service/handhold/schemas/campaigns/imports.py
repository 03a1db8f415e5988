"""The items of an export that is being imported. They are held to the same limits as any other input."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, Literal

import msgspec
from marshmallow import ValidationError, fields, post_load, validate

from handhold import limits
from handhold.play.actions import ACTION_NAMES
from handhold.play.actions.luck import REPLAYED
from handhold.play.caller import Role
from handhold.play.documents import Document
from handhold.play.follow_through import own_options
from handhold.play.sheet_import import LastRead
from handhold.rules.climb.party import (
    AnyClimb,
    AnyMember,
    BadLuck,
    CatchGrip,
    Climb,
    Hazard,
    Hold,
    LuckyRoll,
    Member,
    Status,
    System,
)
from handhold.rules.climb.undo import AnyBefore, Before
from handhold.rules.cp.falling import TERMINAL_VELOCITY, Fall
from handhold.rules.rolls import Roll
from handhold.rules.tgs.check import Consequence
from handhold.rules.tgs.values import Row
from handhold.schemas.campaigns.campaigns import NewCampaignSchema
from handhold.schemas.campaigns.records import ByExternalId, NewCharacterSchema, NewObstacleSchema
from handhold.schemas.climbs.actions import ORDER_SCHEMAS
from handhold.schemas.climbs.climbs import DefaultsSchema, InChannel, OwnDefaultsSchema, WithActor
from handhold.schemas.games.cp import CpClimberSchema, StateSchema, StoredCpObstacleSchema
from handhold.schemas.games.rolls import ROLL_NAMES, Seed
from handhold.schemas.games.tgs import RowSchema, TgsClimberSchema, TgsObstacleSchema
from handhold.schemas.plumbing.base import Request, T, Value, fields_for
from handhold.schemas.plumbing.inputs import Choice, Either, Flag, Key, Part, Several, Text, Whole


def _id(**options: Any) -> Key:
    return Key(limits.ID, "An id.", validate=validate.Regexp(r"[A-Za-z0-9_-]+\Z", error="Must be an id."), **options)


class Moment(fields.AwareDateTime):
    """Loads as UTC without a zone, which is how times are stored."""

    def _deserialize(self, value: Any, *args: Any, **options: Any) -> datetime:
        moment = super()._deserialize(value, *args, **options)
        if not 1970 <= moment.year < 9999:
            raise ValidationError("Must be a time after 1970.")
        return moment.astimezone(UTC).replace(tzinfo=None)


class Kept(Request):
    id = _id(required=True)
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
    obstacle_id = _id(required=True)
    play = Either([], "The obstacle, defaults and party.", required=True)
    event_count = Whole(0, limits.VERSION, "How many of the file's events are this climb's.", required=True)


class KeptEvent(WithActor):
    climb_id = _id(required=True)
    version = Whole(1, limits.VERSION, "The climb's, after it.", required=True)
    action = Key(limits.CODE, "What was done.", required=True, validate=validate.OneOf(ACTION_NAMES))
    character_id = _id()
    role = Choice(Role, "Who did it.", required=True)
    at = Moment(required=True)
    result = Either([], "As it was returned.", required=True)
    undoes = Whole(1, limits.VERSION, "For an undo.")
    reason = Text(limits.REASON, "The GM's.", blank=True)
    seed = Seed()
    before = Either([], "What undoing it would restore.")


class KeptHold(Value[Hold]):
    model = Hold
    rescuer_id = _id()
    grip = Choice(CatchGrip, "How they are held.")


class KeptHazard(Value[Hazard]):
    model = Hazard
    skill_modifier = Whole(-limits.MODIFIER, limits.MODIFIER, "While it lasts.")
    rounds = Whole(1, limits.ROUNDS, "Still to come.")


class KeptFall(Value[Fall]):
    model = Fall
    distance_ft = Whole(0, limits.PROGRESS_FT, "The height fallen.")
    velocity = Whole(0, TERMINAL_VELOCITY, "On landing.")
    dice = Text(limits.CODE, "Of its damage.")
    damage = Whole(0, limits.PROGRESS_FT, "As rolled.")
    damage_type = Text(limits.CODE, "Crushing.")
    character_id = _id()
    on_ledge = Flag("Whether a ledge stopped it.")
    landing = Whole(3, 18, "The landing roll.")
    shortened_ft = Whole(0, limits.PROGRESS_FT, "By a good landing.")
    halved = Flag("By Catfall.")


class KeptConsequence(RowSchema):
    damage = Whole(0, limits.PROGRESS_FT, "As rolled.")

    @post_load
    def make(self, data: Document, **_options: object) -> Any:
        row = Row(**fields_for(Row, data))
        return Consequence(row.code, row.text, row.dice, data.get("damage"), row.ends_climb, row.slots_filled)


class KeptBadLuck(Value[BadLuck]):
    model = BadLuck

    character_id = _id()
    action = Key(limits.CODE, "What is played again.", validate=validate.OneOf(REPLAYED))
    options = Either([], "The fields of its order.")
    rolls = Several(Either([], "A roll."), 1, len(ROLL_NAMES), "As they came up.")
    bad_rolls = Several(Choice(LuckyRoll, "A roll's name."), 1, 2, "Those that Luck may be spent on.")
    rerolled = Several(Choice(LuckyRoll, "A roll's name."), 0, 2, "Those that it has been.")

    @post_load
    def make(self, data: Document, **_options: object) -> BadLuck:
        """The options must pass as the action's own body, and each roll must be one that its dice can show."""
        order = next(each for each in ORDER_SCHEMAS if each.model.action == data["action"]).load(data["options"])
        try:
            rolls = msgspec.convert(data["rolls"], tuple[Roll, ...])
        except msgspec.ValidationError as error:
            raise ValidationError(f"{error}.", "rolls") from None
        if not all(roll.count <= roll.sum <= roll.count * roll.sides <= limits.FACES * 6 for roll in rolls):
            raise ValidationError("Must be rolls that their dice can show.", "rolls")
        return replace(BadLuck(**data), options=own_options(order), rolls=rolls)


def _play_schemas(climbers: type[Request], obstacles: type[Request]) -> tuple[Value[AnyClimb], Value[AnyBefore]]:
    """In one system: the schemas of a climb's `play`, and of an event's `before`."""

    class KeptMember(Value[AnyMember]):
        model = Member
        character_id = _id()
        climber = fields.Nested(climbers)
        version = Whole(0, limits.VERSION, "When they last changed.")
        status = Choice(Status, "Where they stand.")
        state = Part(StateSchema, "In CP.")
        rounds = Whole(0, limits.VERSION, "Played.")
        seconds = Whole(0, limits.VERSION * limits.COMBAT_SECONDS * limits.SCALE, "Taken.")
        defaults = Part(OwnDefaultsSchema, "Their own.")
        held_by = Part(KeptHold, "While held.")
        tried = Several(_id(), 0, limits.PARTY, "The rescuers who have had their try.")
        spending = Choice(Literal["regular", "combat"], "While moves may follow a round.")
        on_rope = Flag("Whether their last round was.")
        hazards = Several(fields.Nested(KeptHazard), 0, limits.HAZARDS, "Those that still last.")
        last_fall = Part(KeptFall, "In CP.")
        last_consequence = Part(KeptConsequence, "In TGS.")
        last_turn = Whole(0, limits.VERSION, "Among the party's.")
        entered_by = Text(limits.NAME, "The `actor` who brought them.", blank=True)
        damage = Whole(0, limits.VERSION, "From all their falls.")
        luck_spent = Whole(0, limits.VERSION, "In this climb.")
        times_caught = Whole(0, limits.VERSION, "In this climb.")

    class KeptParts(Value[T]):
        obstacle = fields.Nested(obstacles)
        defaults = Part(DefaultsSchema, "The climb's.")
        members = Several(fields.Nested(KeptMember), 0, limits.PARTY, "The party.")
        line_ft = Whole(0, limits.HEIGHT_FT, "The fixed line.")
        bad_luck = Part(KeptBadLuck, "The latest action, while Luck may be spent on it.")

    class KeptPlay(KeptParts[AnyClimb]):
        model = Climb
        starting_plan = Part(OwnDefaultsSchema, "For newcomers.")

    class KeptBefore(KeptParts[AnyBefore]):
        model = Before
        newcomer_id = _id()
        line_at_start = Flag("Whether the line was at the top of a descent.")

    return KeptPlay(), KeptBefore()


_CP_CLIMB, _CP_BEFORE = _play_schemas(CpClimberSchema, StoredCpObstacleSchema)
_TGS_CLIMB, _TGS_BEFORE = _play_schemas(TgsClimberSchema, TgsObstacleSchema)
CLIMB_SCHEMAS = {"cp": _CP_CLIMB, "tgs": _TGS_CLIMB}
BEFORE_SCHEMAS = {"cp": _CP_BEFORE, "tgs": _TGS_BEFORE}
