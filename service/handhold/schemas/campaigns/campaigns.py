"""Campaigns and their tokens."""

from typing import ClassVar, Literal

from marshmallow import ValidationError, fields, validates_schema

from handhold import limits
from handhold.play.caller import Role
from handhold.play.documents import Document
from handhold.play.records import CampaignRecord
from handhold.schemas.campaigns.records import Renaming
from handhold.schemas.climbs.climbs import climber_key
from handhold.schemas.plumbing.base import Loads, Reply, Request, nullable
from handhold.schemas.plumbing.inputs import Choice, Flag, Key, Several, Text
from handhold.schemas.plumbing.outputs import boolean, integer, one_of, several, shows, string
from handhold.store import codec
from handhold.store.exports import FORMAT_NAME
from handhold.store.tokens import Token

_PLAYERS_ROLL = (
    "Whether players may supply their own rolls: `climb`, `cp`, `bonus_cp`, `hold`, `catch`, `check`, `luck` "
    "and `luck_2`."
)


class NewCampaignSchema(Loads[CampaignRecord]):
    model = CampaignRecord
    name = Text(limits.NAME, "For people.", required=True)
    players_roll_dice = Flag(f"{_PLAYERS_ROLL} By default false.")


class CampaignPatchSchema(Renaming):
    ignores = Renaming.ignores | {"token_id", "role", "character_ids", "notice"}
    players_roll_dice = Flag(_PLAYERS_ROLL)


class ConfirmQuery(Request):
    confirm = Key(limits.ID, "The campaign's id, to show that you mean it.", required=True)


class ImportAsQuery(Request):
    class Meta(Request.Meta):
        # `as` is a keyword of Python.
        include: ClassVar = {"as": Choice(Literal["copy"], "With `copy`, gives everything new ids.")}


@shows(CampaignRecord)
class Campaign(Reply):
    players_roll_dice = boolean(_PLAYERS_ROLL)


class CurrentCampaignSchema(Campaign):
    token_id = string("The `id` of the token that asked.")
    role = one_of(Role, "The role of the token that asked.")
    character_ids = nullable(several(string("An id."), "The only climbers that the token acts for, if it is bound."))
    notice = nullable(string("For a bound token whose characters were deleted, why it has nobody to play."))


class OpenedCampaignSchema(Campaign):
    gm_token = string("Does everything. Shown only now.")
    player_token = string("Follows and plays the climbs that are not hidden. Shown only now.")


class NewTokenSchema(Loads[Token]):
    model = Token
    role = Choice(Role, "What it may do.", required=True)
    name = Text(limits.NAME, "Who or what holds it.", blank=True)
    character_ids = Several(climber_key("A climber."), 1, limits.PARTY, "Binds a players' token to these climbers.")

    @validates_schema
    def check_whole(self, data: Document, **_options: object) -> None:
        if "character_ids" in data and data["role"] == "gm":
            raise ValidationError("Needed: the role player. A GM's token acts for everyone.", "character_ids")


@shows(Token)
class TokenSchema(Reply):
    pass


class IssuedTokenSchema(TokenSchema):
    token = string("Shown only now.")


class ExportSchema(Reply):
    """A whole campaign, without tokens. Keep it as it is: only `format` and `format_version` are for reading."""

    format = string(f"`{FORMAT_NAME}`.")
    format_version = integer(f"{codec.FORMAT}. Every later release imports it.")
    campaign = fields.Dict()
    characters = several(fields.Dict(), "Oldest first.")
    obstacles = several(fields.Dict(), "Oldest first.")
    climbs = several(fields.Dict(), "Oldest first.")
    events = several(fields.Dict(), "By climb, and then oldest first.")
