"""The buttons on a climb's message, drawn from the service's choices.

A choice does not fit in a button's 100 characters, so a button holds the climb's id and a fingerprint of the choice.
A press looks the choice up again. Its body has a version guard, so one that has been played is not found.
"""

import hashlib
import json
import re

import discord
from discord import ButtonStyle

from ..service import Json
from .text import LABEL, SHORT_NAME, clip

CUSTOM_ID = re.compile(r"handhold:(?P<climb_id>[^:]+):(?P<key>\w+)(?::(?P<note>\w+))?")
MORE = "more"
PER_ROW, ROWS = 5, 5


def fingerprint(choice: Json) -> str:
    return hashlib.sha256(json.dumps([choice["action"], choice["body"]], sort_keys=True).encode()).hexdigest()[:16]


def shared_view(climb_id: str, menu: Json) -> discord.ui.View:
    """A row for the whole party, and four for the climbers. The GM's choices, forms and questions are under More."""
    view = discord.ui.View(timeout=None)

    def add(label: str, key: str, row: int | None, style: ButtonStyle = ButtonStyle.secondary) -> None:
        custom_id = f"handhold:{climb_id}:{key}"
        view.add_item(discord.ui.Button(label=clip(label, LABEL), custom_id=custom_id, style=style, row=row))

    plain: dict[str | None, list[Json]] = {}
    for choice in menu["choices"]:
        if menu["suggested"] and choice["id"] == menu["suggested"]["id"]:
            add(f"Next: {_label(choice, menu)}", f"{fingerprint(choice)}:next", 0, ButtonStyle.primary)
        if choice["role"] == "player" and not choice["inputs"] and not choice["confirm"]:
            plain.setdefault(choice["character_id"], []).append(choice)
    for choice in plain.pop(None, [])[: PER_ROW - 2]:
        add(choice["label"], fingerprint(choice), 0)
    add("More", f"{MORE}:{menu['version']}", 0)
    for place, choices in enumerate(plain.values(), start=1):
        for choice in choices[: min(PER_ROW, PER_ROW * (ROWS - 1) // len(plain))]:
            style = ButtonStyle.success if choice.get("current") else ButtonStyle.secondary
            add(_label(choice, menu), fingerprint(choice), place if len(plain) < ROWS else None, style)
    # discord.py does not keep a stopped view in memory. Presses are told apart by their custom_id alone.
    view.stop()
    return view


def _label(choice: Json, menu: Json) -> str:
    """With its climber's name in front, unless it names them itself."""
    name = next((each["name"] for each in menu["climbers"] if each["character_id"] == choice["character_id"]), None)
    label: str = choice["label"]
    return label if name is None or f" {name} " in f"{label} " else f"{clip(name, SHORT_NAME)} \u00b7 {label}"


def drawn_version(message: discord.Message) -> int | None:
    """The version that a message shows, which its More button notes. 1.1.0's did not."""
    for button in discord.ui.View.from_message(message).children:
        if (found := CUSTOM_ID.fullmatch(getattr(button, "custom_id", ""))) and found["key"] == MORE and found["note"]:
            return int(found["note"])
    return None
