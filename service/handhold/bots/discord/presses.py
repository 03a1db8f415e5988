"""What happens when a button on a climb's message is pressed."""

from functools import partial

import discord

from ..service import Json, Refusal
from . import board, people
from .bot import Interaction
from .buttons import CUSTOM_ID, MORE, ROWS, fingerprint
from .forms import Draft, play, visible_climb
from .replies import STALE, Panel, tell, tell_failure
from .text import CHOICE, MOST_OPTIONS, clip

_NOT_YOURS = "You can move only a climber that you joined with. Use /join to bring one."
_FOR_THE_GM = "Only whoever started this climb, or someone with the GM role, can do that."


async def on_interaction(interaction: Interaction) -> None:
    data: Json = dict(interaction.data or {})
    button = CUSTOM_ID.fullmatch(data.get("custom_id", ""))
    if button is None:
        return
    await interaction.response.defer(ephemeral=True, thinking=button["key"] == MORE)
    try:
        climb = await visible_climb(interaction, button["climb_id"])
        menu = await interaction.client.service.get(f"/climbs/{climb['id']}/choices")
        if button["key"] == MORE:
            await _more(interaction, climb, menu)
        else:
            await _press(interaction, climb, menu, button["key"])
    except Exception as error:
        await tell_failure(interaction, error)


async def _press(interaction: Interaction, climb: Json, menu: Json, key: str) -> None:
    choice = next((each for each in menu["choices"] if fingerprint(each) == key), None)
    if choice is None:
        await board.redraw(interaction.client, climb["id"])
        raise Refusal(STALE)
    permitted = people.as_permitted(interaction, climb, choice)
    if permitted is None:
        raise Refusal(_NOT_YOURS if choice["role"] == "player" else _FOR_THE_GM)
    if choice["confirm"]:
        await Draft(climb["id"], permitted).ask(interaction)
    else:
        await play(interaction, climb["id"], permitted, {})


async def _more(interaction: Interaction, climb: Json, menu: Json) -> None:
    """All that this user may do, in a list for each climber and one for the whole climb."""
    own = [each for choice in menu["choices"] if (each := people.as_permitted(interaction, climb, choice))]
    names = {None: "The whole climb"} | {each["character_id"]: each["name"] for each in menu["climbers"]}
    panels: list[Panel] = []
    for character_id, name in names.items():
        if choices := [each for each in own if each["character_id"] == character_id]:
            if not panels or len(panels[-1].children) == ROWS:
                panels.append(Panel())
            select = discord.ui.Select[Panel](placeholder=clip(name, CHOICE))
            for place, choice in enumerate(choices[:MOST_OPTIONS]):
                select.add_option(label=clip(choice["label"], CHOICE), value=str(place))
            panels[-1].add(select, partial(_pick, climb["id"], choices, select))
    if not panels:
        raise Refusal("You have nothing to do in this climb just now. Use /join to bring a climber.")
    await tell(interaction, "You can do these now:", view=panels[0])
    for panel in panels[1:]:
        await interaction.followup.send(view=panel, ephemeral=True)


async def _pick(climb_id: str, choices: list[Json], select: discord.ui.Select[Panel], interaction: Interaction) -> None:
    draft = Draft(climb_id, choices[int(select.values[0])])
    await (draft.open(draft.pages[0], interaction) if draft.pages else draft.ask(interaction))
