"""Saved characters, saved obstacles and presets: suggesting them, and finding the one that a user meant."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from discord.app_commands import Choice

from ..service import GAMES, Json, Refusal
from .bot import Interaction
from .people import has_gm_role
from .text import CHOICE, MOST_OPTIONS, clip

# Suggestions cannot be deferred, and Discord waits 3 seconds for them.
PATIENCE_SECONDS = 2

Autocomplete = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


async def find(interaction: Interaction, kind: str, system: str, typed: str) -> Json:
    """`typed` is an id if the user took a suggestion, and otherwise whatever they wrote."""
    known = await _known(interaction, kind, system)
    found = [each for each in known if each["id"] == typed]
    found = found or [each for each in known if each["name"].casefold() == typed.strip().casefold()]
    if len(found) != 1:
        how_many = "more than one" if found else "no"
        raise Refusal(f"There is {how_many} {GAMES[system]} {kind} called '{clip(typed, CHOICE)}'. Pick a suggestion.")
    return found[0]


def suggest(kind: str, system: str) -> Autocomplete:
    async def autocomplete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                known = await _known(interaction, kind, system)
        except (Refusal, TimeoutError):
            return []
        matches = [each for each in known if typed.strip().casefold() in each["name"].casefold()]
        return [Choice(name=clip(each["name"], CHOICE), value=each["id"]) for each in matches[:MOST_OPTIONS]]

    return autocomplete


async def _known(interaction: Interaction, kind: str, system: str) -> list[Json]:
    service, known = interaction.client.service, []
    # The service keeps saved obstacles from players. On a server with no GM role, anyone may be the GM.
    may_be_gm = has_gm_role(interaction, interaction.user) or not has_gm_role(interaction, interaction.guild)
    if kind == "character" or may_be_gm:
        known = [record for record in await service.get_all(f"/{kind}s") if record[system]]
    if (kind, system) == ("obstacle", "cp"):
        known += [preset | {"id": preset["preset"]} for preset in (await service.get("/cp/presets"))["items"]]
    return known
