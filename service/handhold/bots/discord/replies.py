"""Answering the user who asked. A failure is never shown to the channel."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from ..service import MOVED_ON, Json, Refusal
from .bot import Interaction
from .text import MESSAGE, clip, escape, fit

log = logging.getLogger(__name__)

STALE = "The climb has moved on since that was drawn, so nothing more was played."


class Panel(discord.ui.View):
    """The controls of a private message. They are held in memory, so that a modal can open without a wait."""

    def __init__(self) -> None:
        super().__init__(timeout=60 * 60)

    def add(self, item: discord.ui.Item[Any], callback: Callable[[Interaction], Awaitable[None]]) -> None:
        item.callback = callback  # type: ignore[method-assign, assignment]
        self.add_item(item)

    async def on_error(self, interaction: Any, error: Exception, item: discord.ui.Item[Any], /) -> None:
        await tell_failure(interaction, error)


async def tell(interaction: Interaction, *parts: str, view: discord.ui.View | None = None) -> None:
    """To that user alone, in place of the private message that they used, or of Discord's "thinking" one."""
    if not interaction.response.is_done():
        await interaction.response.defer(ephemeral=True)
    is_private = interaction.message is None or interaction.message.flags.ephemeral
    if is_private or interaction.response.type is discord.InteractionResponseType.deferred_channel_message:
        await interaction.edit_original_response(content=fit(*parts), view=view)
    else:
        # The original response to a press on the climb's message is that message, which everyone sees.
        await interaction.followup.send(fit(*parts), view=view or discord.utils.MISSING, ephemeral=True)


async def publish(interaction: Interaction, text: str) -> None:
    try:
        await interaction.client.get_partial_messageable(interaction.channel_id or 0).send(text)
    except discord.HTTPException:
        # A follow-up needs no permission in the channel, but must not be the first answer.
        await tell(interaction, "Done.")
        await interaction.followup.send(text)


async def tell_failure(interaction: Interaction, error: Exception) -> None:
    if isinstance(error, discord.app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Refusal):
        await tell(interaction, reason(error, {}))
    elif isinstance(error, discord.Forbidden):
        await tell(interaction, _access_needed(interaction.channel), "Then use /show.")
    else:
        log.error("An interaction failed.", exc_info=error)
        await tell(interaction, "Something went wrong in the bot. Its log has the details.")


def reason(refusal: Refusal, fields: Json) -> str:
    """A user knows `climbers.0.st` as `st`, or by its title among the `fields` of the form that they filled in."""
    faults = {path.rpartition(".")[2]: " ".join(messages) for path, messages in refusal.errors.items()}
    text = " ".join(f"{fields.get(name, {}).get('title', name)}: {faults[name]}" for name in faults) or str(refusal)
    return STALE if refusal.code in MOVED_ON else escape(clip(text, MESSAGE // 2))


def _access_needed(channel: object) -> str:
    if not isinstance(channel, discord.Thread):
        return "The bot needs the View Channel, Send Messages and Embed Links permissions here."
    needs = "The bot needs View Channel, Send Messages in Threads and Embed Links in this thread's channel."
    return f"Add the bot to this private thread, by mentioning it here. {needs}" if channel.is_private() else needs
