"""Campaigns and their tokens."""

from typing import Literal

from handhold import limits
from handhold.schemas.base import Reply, Request, nullable
from handhold.schemas.inputs import Choice, Flag, Key, Text
from handhold.schemas.outputs import boolean, moment, one_of, string
from handhold.schemas.records import Renaming, Stored

Role = Literal["gm", "player"]

_PLAYERS_ROLL = "Whether players may supply their own rolls: `climb`, `cp`, `bonus_cp`, `hold`, `catch` and `check`."


class NewCampaignSchema(Request):
    name = Text(limits.NAME, "For people.", required=True)
    players_roll_dice = Flag(f"{_PLAYERS_ROLL} By default false.")


class CampaignPatchSchema(Renaming):
    ignores = Renaming.ignores | {"role"}
    players_roll_dice = Flag(_PLAYERS_ROLL)


class ConfirmQuery(Request):
    confirm = Key(limits.ID, "The campaign's id, to show that you mean it.", required=True)


class Campaign(Stored):
    players_roll_dice = boolean(_PLAYERS_ROLL)


class CurrentCampaignSchema(Campaign):
    role = one_of(Role, "The role of the token that asked.")


class OpenedCampaignSchema(Campaign):
    gm_token = string("Does everything. Shown only now.")
    player_token = string("Follows and plays the climbs that are not hidden. Shown only now.")


class NewTokenSchema(Request):
    role = Choice(Role, "What it may do.", required=True)
    name = Text(limits.NAME, "Who or what holds it.", blank=True)


class TokenSchema(Reply):
    id = string("For revoking it.")
    role = one_of(Role, "What it may do.")
    name = nullable(string("Who or what holds it."))
    created_at = moment("In UTC.")


class IssuedTokenSchema(TokenSchema):
    token = string("Shown only now.")
