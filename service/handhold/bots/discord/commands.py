"""The slash commands. discord.py shows each docstring, and its Args, to the user."""

from typing import Any, Literal

import discord
from discord import app_commands

from ..service import Refusal, given
from . import board, climbers, people, records, starts
from .bot import Interaction
from .replies import publish, tell
from .text import fit

Encumbrance = Literal["none", "light", "medium", "heavy", "extra-heavy"]
_describe_climber = app_commands.describe(
    character="The climber, as a saved character",
    sheet="The climber, as a GCS, GCA 5 or Foundry file",
    st="The climber's ST",
    climbing="Their Climbing level, before encumbrance. Leave it out if they are untrained",
    dx="Their DX",
    encumbrance="Their load",
    weight_lb="Their weight with gear, for being hauled up",
    luck="Their uses of Luck in one climb",
    name="Their name",
)


@app_commands.command()
@app_commands.autocomplete(obstacle=records.suggest("obstacle", "cp"), character=records.suggest("character", "cp"))
@_describe_climber
async def climb(
    interaction: Interaction,
    obstacle: str,
    height_ft: int | None = None,
    character: str | None = None,
    sheet: discord.Attachment | None = None,
    st: int | None = None,
    climbing: int | None = None,
    dx: int | None = None,
    encumbrance: Encumbrance | None = None,
    weight_lb: int | None = None,
    luck: int | None = None,
    name: str | None = None,
    player: discord.Member | None = None,
    rope: bool | None = None,
    combat: bool | None = None,
    descending: bool | None = None,
    threat: str | None = None,
    deadline: int | None = None,
    pursuit: int | None = None,
    fair: bool | None = None,
) -> None:
    """Set up a GURPS climb here, with a first climber or with this channel's last party.

    Args:
        obstacle: A saved obstacle, or a surface such as Stone wall
        height_ft: How high it is. A surface needs this
        player: Who plays the first climber, if you do not
        rope: Whether the party has a rope to let down. By default it has
        combat: Climb in combat time
        descending: Climb down from the top
        threat: What is coming, such as The guards. Give its deadline too
        deadline: The rounds until the threat comes
        pursuit: The rounds that the threat then takes to climb, if it does not reach everyone at once
        fair: Change the difficulty to suit the climbers who start
    """
    await interaction.response.defer(ephemeral=True)
    notes = ""
    fields = await starts.obstacle_fields(interaction, obstacle, given(height_ft=height_ft, descending=descending))
    fields |= given(has_rope=rope, combat=combat, threat=threat, deadline=deadline, pursuit=pursuit)
    fields |= {"fair": {}} if fair else {}
    typed = given(st=st, climbing=climbing, dx=dx, encumbrance=encumbrance, weight_lb=weight_lb, luck=luck, name=name)
    if not (character or sheet or typed or player) and (last := await board.latest_climb(interaction)):
        fields["after"] = last["id"]
    else:
        first = await climbers.read(interaction, "cp", character, sheet, typed, player)
        fields |= {"character_ids": [first.character_id]} if first.character_id else {"climbers": [first.values]}
        notes = first.notes
    await starts.propose(interaction, fields, player, notes)


@app_commands.command()
@app_commands.autocomplete(character=records.suggest("character", "cp"))
@_describe_climber
async def join(
    interaction: Interaction,
    character: str | None = None,
    sheet: discord.Attachment | None = None,
    st: int | None = None,
    climbing: int | None = None,
    dx: int | None = None,
    encumbrance: Encumbrance | None = None,
    weight_lb: int | None = None,
    luck: int | None = None,
    name: str | None = None,
) -> None:
    """Join this channel's climb with a saved character, a sheet or typed figures."""
    await interaction.response.defer(ephemeral=True)
    current = await board.current_climb(interaction)
    typed = given(st=st, climbing=climbing, dx=dx, encumbrance=encumbrance, weight_lb=weight_lb, luck=luck, name=name)
    climber = await climbers.read(interaction, current["system"], character, sheet, typed)
    # To the service, entering a fallen climber again is a restart, which is for the GM to allow.
    for each in current["climbers"]:
        if each["character_id"] == climber.character_id or each["name"] == climber.values["name"]:
            raise Refusal(f"{each['name']} is already in this climb.")
    who = given(character_id=climber.character_id) or {"climber": climber.values}
    body = who | {"actor": people.actor(interaction.user), "render": ["discord"]}
    entered = await interaction.client.service.post(f"/climbs/{current['id']}/entries", body, key=interaction.id)
    await board.announce(interaction, current["id"], entered["result"]["rendered"]["discord"])
    await tell(interaction, "You have joined. Your buttons are on the climb's message.", climber.notes)


@app_commands.command()
async def odds(interaction: Interaction) -> None:
    """Give each climber's odds in this channel's climb, from where they are."""
    await interaction.response.defer(ephemeral=True)
    current = await board.current_climb(interaction)
    if current["status"] == "ended":
        raise Refusal("This channel's climb is over. Start another with /climb.")
    route = "party-odds" if current["system"] == "cp" else "odds"
    for_players = str(not people.is_gm(interaction, current))
    path = f"/climbs/{current['id']}/{route}"
    found = await interaction.client.service.get(path, render="discord", for_players=for_players)
    await tell(interaction, found["rendered"]["discord"])


@app_commands.command()
async def show(interaction: Interaction) -> None:
    """Move the message of this channel's climb to the foot of the channel."""
    await interaction.response.defer(ephemeral=True)
    await board.post(interaction.client, interaction.channel_id, await board.current_climb(interaction))
    await interaction.delete_original_response()


@app_commands.command()
@app_commands.autocomplete(character=records.suggest("character", "tgs"), obstacle=records.suggest("obstacle", "tgs"))
async def check(
    interaction: Interaction,
    character: str | None = None,
    sheet: discord.Attachment | None = None,
    strength: int | None = None,
    dexterity: int | None = None,
    empty_slots: int | None = None,
    heavy_armor: bool | None = None,
    climbing_gear: bool | None = None,
    skilled: bool | None = None,
    name: str | None = None,
    obstacle: str | None = None,
    surface: Literal["easy", "normal", "hard"] | None = None,
    light: Literal["daylight", "normal", "dark"] | None = None,
    hurried: bool | None = None,
    tethered: bool | None = None,
) -> None:
    """Resolve a Cairn climb by Time, Gear, Skill.

    Args:
        character: A saved character
        sheet: A Kettlewright or Foundry file
        strength: Your current STR
        dexterity: Your current DEX
        empty_slots: Your empty inventory slots
        heavy_armor: You wear one piece that is worth 3 Armor
        climbing_gear: You have proper shoes, hooks or the like
        skilled: You have a skill or background that helps
        name: Your climber's name
        obstacle: A saved obstacle
        surface: Easy has vines or good holds. Hard is icy, wet or smooth
        light: A lantern is normal, and moonlight is dark
        hurried: You are chased, or under attack
        tethered: You are on a rope that is already fixed
    """
    await interaction.response.defer(ephemeral=True)
    typed = given(strength=strength, dexterity=dexterity, empty_slots=empty_slots, name=name)
    typed |= given(heavy_armor=heavy_armor, climbing_gear=climbing_gear, skilled=skilled)
    climber = await climbers.read(interaction, "tgs", character, sheet, typed)
    saved = (await records.find(interaction, "obstacle", "tgs", obstacle))["tgs"] if obstacle else {}
    body = {"climber": climber.values, "obstacle": saved | given(surface=surface, light=light), "render": ["discord"]}
    result = await interaction.client.service.post("/tgs/checks", body | given(hurried=hurried, tethered=tethered))
    await publish(interaction, fit(f"{interaction.user.mention} used /check.", result["rendered"]["discord"]))
    await (tell(interaction, climber.notes) if climber.notes else interaction.delete_original_response())


COMMANDS: list[app_commands.Command[Any, ..., None]] = [climb, join, odds, show, check]
