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


def may_see_obstacles(interaction: Interaction) -> bool:
    """The service keeps saved obstacles from players. On a server with no GM role, anyone may be the GM."""
    return _has_gm_role(interaction, interaction.user) or not _has_gm_role(interaction, interaction.guild)


def as_permitted(interaction: Interaction, climb: Json, choice: Json) -> Json | None:
    """The choice as this user may take it, or None if they may not."""
    user = interaction.user
    if _has_gm_role(interaction, user) or user_ids(climb["started_by"])[:1] == [user.id]:
        return choice
    own = [each["character_id"] for each in climb["climbers"] if user_ids(each["entered_by"])[-1:] == [user.id]]
    if choice["role"] != "player" or not own:
        return None
    if choice["character_id"] and not {choice["character_id"], *choice.get("agent_ids", ())} & {*own}:
        return None
    if choice["character_id"] and "character_ids" not in choice["body"]:
        return choice
    # A choice for several climbers plays only this user's.
    theirs = [each for each in choice["body"].get("character_ids", own) if each in own]
    return choice | {"body": choice["body"] | {"character_ids": theirs}}


def _has_gm_role(interaction: Interaction, holder: User | discord.Guild | None) -> bool:
    roles = holder.roles if isinstance(holder, discord.Member | discord.Guild) else []
    return any(interaction.client.gm_role.casefold() in (role.name.casefold(), str(role.id)) for role in roles)
