"""Keeping the messages up to date with what is played elsewhere, such as on the table page."""

import asyncio
import logging

import discord

from ..service import Json, Refusal
from . import board, people
from .bot import Bot
from .buttons import drawn_version

log = logging.getLogger(__name__)

FEED = "/campaigns/current/events"
PAUSE_SECONDS = 1  # Discord limits how often a channel's messages are edited.
RETRY_SECONDS = 5
RECENT_CLIMBS = 20


async def follow(bot: Bot) -> None:
    """Runs until it is cancelled."""
    while True:
        try:
            # The cursor is taken first, so that nothing played while catching up is missed.
            cursor = (await bot.service.get(FEED))["cursor"]
            await catch_up(bot)
            while True:
                page = await bot.service.get(FEED, cursor=cursor, wait=30, limit=200, render="discord")
                for climb_id, event in {event["climb_id"]: event for event in page["items"]}.items():
                    # What a Discord user did was drawn when they did it.
                    if not people.user_ids(event["actor"]):
                        await _draw(bot, climb_id, event, or_post=True)
                cursor = page["cursor"]
                await asyncio.sleep(PAUSE_SECONDS)
        except Exception as error:
            log.warning("Cannot follow the campaign: %s", error, exc_info=not isinstance(error, Refusal))
        await asyncio.sleep(RETRY_SECONDS)


async def catch_up(bot: Bot) -> None:
    """Edits only the messages that are behind, and posts nothing, which would wake an archived thread."""
    for climb in (await bot.service.get("/climbs", limit=RECENT_CLIMBS))["items"]:
        if message := board.message_of(bot, climb):
            try:
                drawn = drawn_version(await message.fetch())
            except discord.DiscordException:
                drawn = None
            after = max(climb["version"] - 1, drawn or 0)
            events = (await bot.service.get(f"/climbs/{climb['id']}/events", after=after, render="discord"))["items"]
            # A message that cannot be read is taken to be behind if its climb was last played elsewhere.
            if (drawn < climb["version"]) if drawn is not None else events and not people.user_ids(events[-1]["actor"]):
                await _draw(bot, climb["id"], events[-1] if events else None, or_post=False)


async def _draw(bot: Bot, climb_id: str, event: Json | None, *, or_post: bool) -> None:
    try:
        await board.redraw(bot, climb_id, event["result"]["rendered"]["discord"] if event else None, or_post=or_post)
    except discord.DiscordException as error:
        # One channel that the bot has lost must not hold up the others.
        log.warning("Cannot draw climb %s: %s", climb_id, error)
