"""A climb's one message: what last happened, where everyone is, and the buttons.

The service remembers where it is. A climb's `channel` is `discord:CHANNEL`, and its `external_id` is
`discord:CHANNEL:MESSAGE`.
"""

import re
from contextlib import suppress

import aiohttp
import discord

from ..service import Json, Refusal
from .bot import Bot, Interaction
from .buttons import shared_view
from .replies import publish
from .text import DESCRIPTION, SHORT_NAME, clip, escape, fit

# Whatever can go wrong in drawing, at Discord or at the service.
FAILURES = (discord.DiscordException, aiohttp.ClientError, OSError, Refusal)


async def latest_climb(interaction: Interaction) -> Json | None:
    page = await interaction.client.service.get("/climbs", channel=f"discord:{interaction.channel_id}", limit=10)
    # The bot's token sees the climbs that the GM has hidden, and the channel must not.
    return next((climb for climb in page["items"] if not climb["hidden"]), None)


async def current_climb(interaction: Interaction) -> Json:
    if climb := await latest_climb(interaction):
        return climb
    raise Refusal("There is no climb in this channel. Start one with /climb.")


def message_of(bot: Bot, climb: Json) -> discord.PartialMessage | None:
    found = re.fullmatch(r"discord:([0-9]+):([0-9]+)", climb["external_id"] or "")
    if found is None or climb["hidden"]:
        return None
    return bot.get_partial_messageable(int(found[1])).get_partial_message(int(found[2]))


async def post(bot: Bot, channel_id: int | None, climb: Json, news: str = "") -> None:
    """Puts the climb's message at the foot of the channel, in place of any that it had."""
    assert channel_id is not None
    message = await bot.get_partial_messageable(channel_id).send(news or None, **await _picture(bot, climb["id"]))
    await bot.service.patch(f"/climbs/{climb['id']}", {"external_id": f"discord:{channel_id}:{message.id}"})
    # That change raised the version which some buttons are guarded by. If this fails, a press redraws them.
    with suppress(*FAILURES):
        await message.edit(**await _picture(bot, climb["id"]))
    if old := message_of(bot, climb):
        with suppress(*FAILURES):
            await old.delete()


async def redraw(bot: Bot, climb_id: str, news: str | None = None, *, or_post: bool = True) -> None:
    """With no `news`, the text above the standings stays as it is."""
    async with bot.drawing[climb_id]:
        climb = await bot.service.get(f"/climbs/{climb_id}")
        if message := message_of(bot, climb):
            try:
                await message.edit(content=news or discord.utils.MISSING, **await _picture(bot, climb_id))
            except (discord.HTTPException, discord.RateLimited):
                # Discord limits the edits of an old message, and allows none in an archived thread.
                if not or_post:
                    raise
                await post(bot, message.channel.id, climb, news or "")


async def announce(interaction: Interaction, climb_id: str, news: str) -> None:
    """The action has been played, so the channel hears of it even if nothing can be drawn."""
    try:
        await redraw(interaction.client, climb_id, news)
    except FAILURES:
        await publish(interaction, news)


async def _picture(bot: Bot, climb_id: str) -> Json:
    menu = await bot.service.get(f"/climbs/{climb_id}/choices")
    lines, text = menu["summary"].splitlines(), "\n".join(climber["standing"] for climber in menu["climbers"])
    # With shorter names, an embed has room for everyone.
    for name in sorted((climber["name"] for climber in menu["climbers"]), key=len, reverse=True):
        text = text.replace(name, clip(name, SHORT_NAME))
    embed = discord.Embed(description=fit(f"**{escape(lines[0])}**", escape(text), limit=DESCRIPTION))
    # With no suggestion, the summary ends by saying why. A field holds 1,024 characters, and escaping may triple them.
    embed.add_field(name="Next", value=escape(clip(menu["suggested"]["why"] if menu["suggested"] else lines[-1], 340)))
    if menu["status"] == "active":
        embed.set_footer(text="Use /join to bring a climber.")
    return {"embed": embed, "view": shared_view(climb_id, menu)}
