"""A climber from a command's options: a saved character, an attached sheet or typed figures."""

from dataclasses import dataclass

import discord

from ..service import GAMES, Json, Refusal
from . import records
from .bot import Interaction
from .text import escape

SHEET_BYTES = 10 * 1024 * 1024  # The service takes no more, so a larger file is not worth fetching.


@dataclass(frozen=True)
class Climber:
    values: Json
    character_id: str | None = None  # only for a saved character with nothing changed
    notes: str = ""  # what the service had to guess from a sheet


async def read(
    interaction: Interaction,
    system: str,
    character: str | None,
    sheet: discord.Attachment | None,
    typed: Json,
    player: discord.Member | None = None,
) -> Climber:
    """Typed figures are laid over those of a character or a sheet."""
    if character and sheet:
        raise Refusal("Give a saved character or a sheet, and not both.")
    if character:
        saved = await records.find(interaction, "character", system, character)
        return Climber(saved[system] | {"name": saved["name"]} | typed, None if typed else saved["id"])
    if sheet:
        if sheet.size > SHEET_BYTES:
            raise Refusal("A sheet can be at most 10 MB.")
        found = await interaction.client.service.upload("/sheets", await sheet.read())
        if found[system] is None:
            raise Refusal(f"That is not a {GAMES[system]} character's sheet.")
        return Climber(found[system] | typed, notes="\n".join(escape(note["text"]) for note in found["notes"]))
    if not typed:
        needed = "st and climbing" if system == "cp" else "strength and dexterity"
        raise Refusal(f"Say who is climbing: pick a character, attach a sheet, or type {needed}.")
    return Climber({"name": (player or interaction.user).display_name} | typed)
