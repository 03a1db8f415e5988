"""What happens when a button on a climb's message is pressed."""

from functools import partial

import discord

from ..service import Json, Refusal
from . import board, people
from .bot import Interaction
from .buttons import CUSTOM_ID, MORE, NEXT, ROWS, choice_in
from .forms import Draft, play
from .replies import STALE, Panel, tell, tell_failure
from .text import CHOICE, MOST_OPTIONS, clip, escape

_NOT_YOURS = "You can move only a climber that you joined with, and the GM can move anyone. Use /join to bring one."


async def on_interaction(interaction: Interaction) -> None:
    data: Json = dict(interaction.data or {})
    button = CUSTOM_ID.fullmatch(data.get("custom_id", ""))
    if button is None:
        return
    await interaction.response.defer(ephemeral=True, thinking=button["key"] == MORE)
    try:
        if button["key"] == MORE:
            await _more(interaction, await board.read_menu(interaction.client, button["climb_id"]))
        else:
            await _press(interaction, button["climb_id"], int(button["version"]), button["key"])
    except Exception as error:
        await tell_failure(interaction, error)


async def _press(interaction: Interaction, climb_id: str, version: int, key: str) -> None:
    bot = interaction.client
    menu = bot.menus.get(climb_id) or await board.read_menu(bot, climb_id)
    ids = [key]
    if key == NEXT:
        # A user who may not take the whole suggestion, as when it plays a comrade too, may still take one go of it.
        ids = [menu["suggested"][each] for each in ("id", "step_id")] if menu["version"] == version else []
    choices = [choice for each in ids if (choice := choice_in(menu, each))]
    if not choices:
        await board.redraw(bot, climb_id)
        raise Refusal(STALE)
    choice = next((each for each in choices if people.may_take(interaction, menu["climb"], each)), None)
    if choice is None:
        raise Refusal(_NOT_YOURS)
    if choice["confirm"]:
        await Draft(climb_id, version, choice).ask(interaction)
    else:
        await play(interaction, climb_id, choice, {"version": version})


async def _more(interaction: Interaction, menu: Json) -> None:
    """All that this user may do, in a list for each climber and one for the whole climb."""
    own = [each for each in menu["choices"] if people.may_take(interaction, menu["climb"], each)]
    own.sort(key=lambda each: not each["primary"])
    names = {None: "The whole climb"} | {each["character_id"]: each["name"] for each in menu["climbers"]}
    panels: list[Panel] = []
    for character_id, name in names.items():
        if choices := [each for each in own if each["character_id"] == character_id]:
            if not panels or len(panels[-1].children) == ROWS:
                panels.append(Panel())
            select = discord.ui.Select[Panel](placeholder=clip(name, CHOICE))
            for place, choice in enumerate(choices[:MOST_OPTIONS]):
                select.add_option(label=clip(choice["label"], CHOICE), value=str(place))
            panels[-1].add(select, partial(_pick, menu, choices, select))
    if not panels:
        raise Refusal("You have nothing to do in this climb just now. Use /join to bring a climber.")
    hints = menu["hints"] if people.is_gm(interaction, menu["climb"]) else []
    await tell(interaction, *map(escape, hints), "You can do these now:", view=panels[0])
    for panel in panels[1:]:
        await interaction.followup.send(view=panel, ephemeral=True)


async def _pick(menu: Json, choices: list[Json], select: discord.ui.Select[Panel], interaction: Interaction) -> None:
    draft = Draft(menu["climb"]["id"], menu["version"], choices[int(select.values[0])])
    await (draft.open(draft.pages[0], interaction) if draft.pages else draft.ask(interaction))
