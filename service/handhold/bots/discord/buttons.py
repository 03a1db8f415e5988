"""The buttons on a climb's message. Each holds the climb's id, the menu's version and a choice's id."""

import re
from contextlib import suppress

import discord
from discord import ButtonStyle

from ..service import Json
from .text import LABEL, SHORT_NAME, clip

CUSTOM_ID = re.compile(r"handhold:(?P<climb_id>[^:]+):(?P<version>[0-9]+):(?P<key>[^:]+)")
NEXT, MORE = "next", "more"
PER_ROW, ROWS = 5, 5


def choice_in(menu: Json, choice_id: str | None) -> Json | None:
    return next((each for each in menu["choices"] if each["id"] == choice_id), None)


def shared_view(menu: Json) -> discord.ui.View:
    """A row for the whole party, and four for the climbers. They hold the players' primary choices."""
    view = discord.ui.View(timeout=None)

    def add(label: str, key: str, row: int | None, style: ButtonStyle = ButtonStyle.secondary) -> None:
        custom_id = f"handhold:{menu['climb']['id']}:{menu['version']}:{key}"
        view.add_item(discord.ui.Button(label=label, custom_id=custom_id, style=style, row=row))

    if suggested := menu["suggested"] and choice_in(menu, menu["suggested"]["id"]):
        add(_label(suggested, "Next:"), NEXT, 0, ButtonStyle.primary)
    shown: dict[str | None, list[Json]] = {}
    for choice in menu["choices"]:
        if choice["primary"] and choice["role"] == "player" and not (choice["inputs"] or {}).get("required"):
            shown.setdefault(choice["character_id"], []).append(choice)
    for choice in shown.pop(None, []):
        add(_label(choice), choice["id"], 0)
    add("More", MORE, 0)
    for place, choices in enumerate(shown.values(), start=1):
        for choice in choices[: PER_ROW * (ROWS - 1) // len(shown)]:
            style = ButtonStyle.success if choice.get("current") else ButtonStyle.secondary
            add(_label(choice), choice["id"], place if len(shown) < ROWS else None, style)
    # discord.py does not keep a stopped view in memory. Presses are told apart by their custom_id alone.
    view.stop()
    return view


def _label(choice: Json, lead: str = "") -> str:
    """One that is too long is cut at a comma, since half of a figure would mislead."""
    whole = f"{lead} {choice['prefix'] and clip(choice['prefix'], SHORT_NAME)} {choice['label']}"
    return re.sub(",[^,]*\u2026$", "\u2026", clip(whole, LABEL))


async def drawn_version(message: discord.PartialMessage) -> int:
    """The version that a message shows, or 0 if that cannot be told."""
    with suppress(discord.DiscordException):
        for button in discord.ui.View.from_message(await message.fetch()).children:
            if found := CUSTOM_ID.fullmatch(getattr(button, "custom_id", "")):
                return int(found["version"])
    return 0
