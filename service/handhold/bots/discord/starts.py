"""Setting up a climb: its obstacle, its odds, and the button that starts it."""

import discord

from ..service import Json, Refusal, given
from . import board, people, records
from .bot import Interaction
from .replies import Panel, tell
from .text import escape

_CAIRN_TERMS = ("variant", "hurried")


async def obstacle_fields(interaction: Interaction, typed: str, changes: Json) -> Json:
    found = await records.find(interaction, "obstacle", "cp", typed)
    if "preset" not in found and not changes:
        return {"obstacle_id": found["id"]}
    if "preset" not in found:
        terms = {name: term for name, term in (found["terms"] or {}).items() if name not in _CAIRN_TERMS}
        return given(**terms) | {"name": found["name"], "obstacle": found["cp"] | changes}
    if "height_ft" not in changes:
        raise Refusal(f"{found['name']} is only a surface. Give its height_ft too.")
    return {"obstacle": {"preset": found["preset"], **changes}}


async def propose(interaction: Interaction, fields: Json, player: people.User | None, notes: str) -> None:
    """Shows the odds to whoever asked, who then starts the climb or thinks again."""
    bot, label = interaction.client, people.actor(interaction.user, player)
    body = fields | {"system": "cp", "channel": f"discord:{interaction.channel_id}", "actor": label}
    preview = (await bot.service.post("/climbs/previews", body | {"render": ["discord"]}))["rendered"]["discord"]

    async def start(press: Interaction) -> None:
        panel.stop()
        await press.response.edit_message(view=None)
        climb = await bot.service.post("/climbs", body, key=interaction.id)
        await board.post(bot, press.channel_id, climb, escape(climb["house_rules"] or ""))
        await tell(press, "The climb has started. Let the others /join, and then press Next.", notes)

    panel = Panel()
    panel.add(discord.ui.Button(label="Start the climb", style=discord.ButtonStyle.primary), start)
    await tell(interaction, preview, notes, view=panel)
