"""Who is who, and who may press what. The bot holds a GM's token, so it is the bot that must tell users apart."""

import re

import discord

from ..service import Json
from .bot import Interaction

User = discord.User | discord.Member


def actor(user: User, playing_for: User | None = None) -> str:
    """The label for the service's log, and for `started_by` and `entered_by`: `ann (discord:123)`.

    The start of a climb sets both of those from one label, so it names the first climber's player last.
    """
    users = [user, playing_for] if playing_for else [user]
    return " for ".join(f"{re.sub(r'[^A-Za-z0-9_.]', '', each.name)[:16]} (discord:{each.id})" for each in users)


def user_ids(label: str | None) -> list[int]:
    return [int(digits) for digits in re.findall(r"\(discord:([0-9]+)\)", label or "")]


def is_gm(interaction: Interaction, climb: Json) -> bool:
    return has_gm_role(interaction, interaction.user) or user_ids(climb["started_by"])[:1] == [interaction.user.id]


def may_take(interaction: Interaction, climb: Json, choice: Json) -> bool:
    if is_gm(interaction, climb):
        return True
    if choice["role"] != "player":
        return False
    players = {each["character_id"]: user_ids(each["entered_by"])[-1:] for each in climb["climbers"]}
    own = {character_id for character_id, player in players.items() if player == [interaction.user.id]}
    # A fast-forward plays all those whom it lists, or else the whole party.
    if "character_ids" in choice["body"] or choice["character_id"] is None:
        return own.issuperset(choice["body"].get("character_ids", players))
    return not own.isdisjoint([choice["character_id"], *choice.get("agent_ids", ())])


def has_gm_role(interaction: Interaction, holder: User | discord.Guild | None) -> bool:
    roles = holder.roles if isinstance(holder, discord.Member | discord.Guild) else []
    return any(interaction.client.gm_role.casefold() in (role.name.casefold(), str(role.id)) for role in roles)
