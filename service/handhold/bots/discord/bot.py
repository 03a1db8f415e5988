"""The Discord client, with what every command needs."""

import asyncio
from collections import defaultdict

import discord
from discord.app_commands import AppCommandContext, CommandTree

from ..service import Json, Service


class Bot(discord.Client):
    def __init__(self, service: Service, gm_role: str) -> None:
        # Roles come with the `guilds` intent. The bot reads no messages, and needs no privileged intent.
        intents, mentions = discord.Intents(guilds=True), discord.AllowedMentions.none()
        # Without a limit, discord.py would wait out any refusal to edit, while the table waits for its result.
        super().__init__(intents=intents, allowed_mentions=mentions, max_ratelimit_timeout=30)
        self.service, self.gm_role = service, gm_role
        self.tree = CommandTree(self, allowed_contexts=AppCommandContext(guild=True))
        # By climb id. Edits of one message take turns, so that an older picture never replaces a newer one.
        self.drawing: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        # By climb id, the menus that were drawn last, so that a press need not ask for one before it plays.
        self.menus: dict[str, Json] = {}

    async def setup_hook(self) -> None:
        await self.tree.sync()


Interaction = discord.Interaction[Bot]
