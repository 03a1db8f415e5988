"""Keeping the messages up to date with what is played elsewhere, such as on the table page."""

import asyncio
import logging

import discord

from ..service import RECENT_CLIMBS, Json, Refusal
from . import board, people
from .bot import Bot
from .buttons import drawn_version

log = logging.getLogger(__name__)

FEED = "/campaigns/current/events"
PAUSE_SECONDS = 1  # Discord limits how often a channel's messages are edited.
RETRY_SECONDS = 5


async def follow(bot: Bot) -> None:
    """Runs until it is cancelled."""
    while True:
        try:
            # The cursor is taken first, so that nothing played while catching up is missed.
            cursor = (await bot.service.get(FEED))["cursor"]
            await catch_up(bot)
            while True:
                page = await bot.service.get(FEED, cursor=cursor, wait=30, limit=200, render="discord")
                # A fast-forward is told once, by the digest that its last event has.
                events = [event for event in page["items"] if event["back_to"] is None or event["digest"]]
                for climb_id, event in {event["climb_id"]: event for event in events}.items():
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
        if (message := board.message_of(bot, climb)) and await drawn_version(message) < climb["version"]:
            page = await bot.service.get(f"/climbs/{climb['id']}/events", after=climb["version"] - 1, render="discord")
            await _draw(bot, climb["id"], page["items"][-1] if page["items"] else None, or_post=False)


async def _draw(bot: Bot, climb_id: str, event: Json | None, *, or_post: bool) -> None:
    news = (event["digest"] or event["result"])["rendered"]["discord"] if event else ""
    try:
        await board.redraw(bot, climb_id, news, or_post=or_post)
    except (discord.DiscordException, Refusal) as error:
        # A lost channel, or a hidden or deleted climb, must not hold up the others.
        log.warning("Cannot draw climb %s: %s", climb_id, error)
