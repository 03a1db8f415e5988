"""Taking a choice: its form, its question, and playing it."""

from functools import partial

import discord

from ..service import MOVED_ON, Json, Refusal
from . import board, people
from .bot import Interaction
from .replies import Panel, reason, tell
from .text import LABEL, TITLE, clip, escape

PER_FORM = 5
_YES_OR_NO = {"True": "Yes", "False": "No"}
_Box = discord.ui.TextInput[discord.ui.Modal] | discord.ui.Select[discord.ui.Modal]


async def play(interaction: Interaction, climb_id: str, choice: Json, body: Json) -> None:
    """`body` holds the `version` that the user saw, and whatever they typed."""
    bot, path = interaction.client, f"/climbs/{climb_id}/choices/{choice['id']}"
    body = body | {"actor": people.actor(interaction.user), "render": ["discord"], "with_climb": True}
    try:
        taken = await bot.service.post(path, body | {"unless_hidden": True}, key=interaction.id)
    except Refusal as refusal:
        if refusal.code in (*MOVED_ON, "not_found"):
            await board.redraw(bot, climb_id)
        raise
    await board.announce(interaction, climb_id, taken["result"]["rendered"]["discord"], taken["menu"])


class Draft(Panel):
    """A choice on its way to being played. A modal holds five fields, so a button opens each five."""

    def __init__(self, climb_id: str, version: int, choice: Json) -> None:
        super().__init__()
        self.climb_id, self.version, self.choice = climb_id, version, choice
        inputs = choice["inputs"] or {"properties": {}}
        self.fields, self.required = inputs["properties"], inputs.get("required", [])
        self.defaults = {name: str(field.get("default", "")) for name, field in self.fields.items()}
        self.texts = dict(self.defaults)
        self.pages = [list(self.fields)[start : start + PER_FORM] for start in range(0, len(self.fields), PER_FORM)]
        style = discord.ButtonStyle.danger if choice["confirm"] else discord.ButtonStyle.primary
        self.add(discord.ui.Button(label=clip(choice["title"], LABEL), style=style), self.finish)
        for page in self.pages:
            label = clip(f"Edit: {', '.join(self.fields[name]['title'] for name in page)}", LABEL)
            self.add(discord.ui.Button(label=label), partial(self.open, page))

    async def open(self, page: list[str], interaction: Interaction) -> None:
        await interaction.response.send_modal(_Form(self, page))

    async def ask(self, interaction: Interaction) -> None:
        question = self.choice["confirm"] or (len(self.pages) > 1 and "There are more fields, if you need them.")
        await (tell(interaction, escape(question), view=self) if question else self.finish(interaction))

    async def finish(self, interaction: Interaction) -> None:
        typed = {n: text for n, text in self.texts.items() if text and (n in self.required or text != self.defaults[n])}
        await interaction.response.defer()
        try:
            await play(interaction, self.climb_id, self.choice, typed | {"version": self.version})
        except Refusal as refusal:
            # What was typed is kept, to be corrected.
            again = self if self.pages and refusal.code not in MOVED_ON else None
            await tell(interaction, reason(refusal, self.fields), view=again)
        else:
            await interaction.delete_original_response()


class _Form(discord.ui.Modal):
    def __init__(self, draft: Draft, page: list[str]) -> None:
        super().__init__(title=clip(draft.choice["title"], TITLE), timeout=draft.timeout)
        self.draft = draft
        self.boxes = {name: _box(name, draft.fields[name], draft.texts[name], name in draft.required) for name in page}
        for name, box in self.boxes.items():
            self.add_item(discord.ui.Label(text=clip(draft.fields[name]["title"], TITLE), component=box))

    async def on_submit(self, interaction: Interaction, /) -> None:  # type: ignore[override]
        for name, box in self.boxes.items():
            self.draft.texts[name] = "".join(box.values) if isinstance(box, discord.ui.Select) else box.value.strip()
        await self.draft.ask(interaction)


def _box(name: str, field: Json, text: str, required: bool) -> _Box:
    words = {str(each): str(each).replace("_", " ").capitalize() for each in field.get("enum", ())}
    if words := _YES_OR_NO if field["type"] == "boolean" else words:
        options = [discord.SelectOption(label=word, value=each, default=each == text) for each, word in words.items()]
        return discord.ui.Select(custom_id=name, options=options, required=required)
    return discord.ui.TextInput(custom_id=name, default=text, required=required, max_length=field.get("maxLength"))
