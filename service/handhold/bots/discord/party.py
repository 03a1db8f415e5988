"""Starting a fair climb, and joining it."""

from contextlib import suppress

import discord

from ..service import Json, Refusal, given
from . import board, people, records
from .bot import Interaction
from .climbers import Climber
from .replies import Panel, tell
from .text import escape, fit

FAIR = {"style": "tense"}


async def obstacle_fields(interaction: Interaction, typed: str, changes: Json) -> Json:
    found = await records.find(interaction, "obstacle", "cp", typed)
    if "preset" not in found:
        return {"name": found["name"], "obstacle": found["cp"] | changes} if changes else {"obstacle_id": found["id"]}
    if "height_ft" not in changes:
        raise Refusal(f"{found['name']} is only a surface. Give its height_ft too.")
    return {"obstacle": {"preset": found["preset"], **changes}}


async def propose(interaction: Interaction, fields: Json, player: people.User | None, notes: str) -> None:
    """Shows the odds to whoever asked, who then starts the climb or thinks again."""
    bot, label = interaction.client, people.actor(interaction.user, player)
    body = fields | {"system": "cp", "fair": FAIR, "channel": f"discord:{interaction.channel_id}", "actor": label}
    preview = escape((await bot.service.post("/climbs/previews", body))["summary"])

    async def start(press: Interaction) -> None:
        panel.stop()
        await press.response.edit_message(view=None)
        climb = await bot.service.post("/climbs", body, key=interaction.id)
        await board.post(bot, press.channel_id, climb, fit(preview))
        await tell(press, "The climb has started. Let the others /join, and then press Next.", notes)

    panel = Panel()
    panel.add(discord.ui.Button(label="Start the climb", style=discord.ButtonStyle.primary), start)
    await tell(interaction, preview, notes, view=panel)


async def join(interaction: Interaction, climb: Json, climber: Climber) -> None:
    service, path = interaction.client.service, f"/climbs/{climb['id']}"
    # To the service, entering a fallen climber again is a restart, which is for the GM to allow.
    for each in climb["climbers"]:
        if each["character_id"] == climber.character_id or each["name"] == climber.values["name"]:
            raise Refusal(f"{each['name']} is already in this climb.")
    who = given(character_id=climber.character_id) or {"climber": climber.values}
    common = {"actor": people.actor(interaction.user), "render": ["discord"]}
    results = [(await service.post(f"{path}/entries", who | common, key=interaction.id))["result"]]
    # They have joined, whether or not the service has time for the odds.
    with suppress(Refusal):
        found = await odds(interaction, climb)
        is_new = people.user_ids(climb["started_by"]) and not any(each["rounds"] for each in climb["climbers"])
        *others, last = [each.get("finished", 0) for each in found["results"]]
        # A climb is fair for its best climber, and at the start the service knew only the first.
        if is_new and climb["system"] == "cp" and last > max(others):
            found = (await service.post(f"{path}/adjustments", {"fair": FAIR} | common))["result"]
        results.append(found)
    await board.announce(interaction, climb["id"], fit(*(each["rendered"]["discord"] for each in results)))


async def odds(interaction: Interaction, climb: Json) -> Json:
    route = "party-odds" if climb["system"] == "cp" else "odds"
    return await interaction.client.service.get(f"/climbs/{climb['id']}/{route}", render="discord")
