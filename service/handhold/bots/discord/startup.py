"""Putting the bot together, and running it."""

import asyncio
import sys
from contextlib import aclosing, suppress

import aiohttp
import discord

from .. import settings
from ..service import Refusal, Service
from .bot import Bot
from .commands import COMMANDS
from .feed import follow
from .presses import on_interaction
from .replies import tell_failure


def main() -> None:
    needed = settings.require({"HANDHOLD_DISCORD_TOKEN": "the bot's token from Discord", **settings.SERVICE})
    with suppress(KeyboardInterrupt):
        asyncio.run(_run(*needed))


def create_bot(service: Service, gm_role: str) -> Bot:
    bot = Bot(service, gm_role)
    for command in COMMANDS:
        bot.tree.add_command(command)
    bot.tree.error(tell_failure)
    bot.event(on_interaction)
    return bot


async def _run(discord_token: str, url: str, token: str) -> None:
    service = Service(url, token)
    async with aclosing(service), create_bot(service, settings.read("HANDHOLD_DISCORD_GM_ROLE") or "GM") as bot:
        try:
            campaign = await service.get("/campaigns/current")
            if campaign.get("role") != "gm":
                sys.exit("Error: HANDHOLD_TOKEN must be a GM's token, since a players' token cannot start a climb.")
            await bot.login(discord_token)
        except Refusal as refusal:
            if refusal.code == "unauthorized":
                sys.exit("Error: The service does not know HANDHOLD_TOKEN. Give it a GM's token.")
            sys.exit("Error: No Handhold service answers at HANDHOLD_URL. Start it, or correct the address.")
        except discord.LoginFailure:
            sys.exit("Error: Discord refused HANDHOLD_DISCORD_TOKEN. Copy it from your application's Bot page.")
        except (aiohttp.ClientError, OSError):
            sys.exit("Error: Cannot reach Discord. Check this machine's connection.")
        discord.utils.setup_logging()
        print(f"{bot.user} has logged in to Discord, for the campaign {campaign['name']!r}.", flush=True)
        following = asyncio.create_task(follow(bot))
        try:
            await bot.connect()
        finally:
            following.cancel()
