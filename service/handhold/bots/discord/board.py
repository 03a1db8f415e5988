"""A climb's one message: what last happened, where everyone is, and the buttons.

The service remembers where it is. A climb's `channel` is `discord:CHANNEL`, and its `external_id` is
`discord:CHANNEL:MESSAGE`.
"""

import re
from contextlib import suppress
from operator import itemgetter

import aiohttp
import discord

from ..service import RECENT_CLIMBS, Json, Refusal
from .bot import Bot, Interaction
from .buttons import shared_view
from .replies import publish
from .text import DESCRIPTION, FIELD, SHORT_NAME, clip, escape, fit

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


async def read_menu(bot: Bot, climb_id: str) -> Json:
    menu = await bot.service.get(f"/climbs/{climb_id}/choices", with_climb="true")
    if menu["climb"]["hidden"]:
        raise Refusal("The GM has hidden this climb.")
    return menu


async def post(bot: Bot, channel_id: int | None, climb: Json, news: str = "") -> None:
    """Puts the climb's message at the foot of the channel, in place of any that it had."""
    assert channel_id is not None
    picture = _picture(bot, await read_menu(bot, climb["id"]))
    message = await bot.get_partial_messageable(channel_id).send(news or None, **picture)
    await bot.service.patch(f"/climbs/{climb['id']}", {"external_id": f"discord:{channel_id}:{message.id}"})
    # That change raised the version which the buttons hold. If this fails, a press redraws them.
    with suppress(*FAILURES):
        await message.edit(**_picture(bot, await read_menu(bot, climb["id"])))
    if old := message_of(bot, climb):
        with suppress(*FAILURES):
            await old.delete()


async def redraw(bot: Bot, climb_id: str, news: str = "", menu: Json | None = None, *, or_post: bool = True) -> None:
    """With no `news`, the text above the standings stays as it is. With no `menu`, it is read."""
    async with bot.drawing[climb_id]:
        menu = menu or await read_menu(bot, climb_id)
        menu = max(menu, bot.menus.pop(climb_id, menu), key=itemgetter("version"))
        if message := message_of(bot, menu["climb"]):
            try:
                await message.edit(content=news or discord.utils.MISSING, **_picture(bot, menu))
            except (discord.HTTPException, discord.RateLimited):
                # Discord limits the edits of an old message, and allows none in an archived thread.
                if not or_post:
                    raise
                await post(bot, message.channel.id, menu["climb"], news)


async def announce(interaction: Interaction, climb_id: str, news: str, menu: Json | None = None) -> None:
    """The action has been played, so the channel hears of it even if nothing can be drawn."""
    try:
        await redraw(interaction.client, climb_id, news, menu)
    except FAILURES:
        await publish(interaction, news)


def _picture(bot: Bot, menu: Json) -> Json:
    """Also keeps the menu, for the presses of its buttons."""
    bot.menus[menu["climb"]["id"]] = menu
    if len(bot.menus) > RECENT_CLIMBS:
        del bot.menus[next(iter(bot.menus))]
    standings = "\n".join(climber["standing"] for climber in menu["climbers"])
    # With shorter names, an embed has room for everyone.
    for name in sorted((climber["name"] for climber in menu["climbers"]), key=len, reverse=True):
        standings = standings.replace(name, clip(name, SHORT_NAME))
    headline = f"**{escape(menu['summary'].splitlines()[0])}**"
    embed = discord.Embed(description=fit(headline, escape(standings), limit=DESCRIPTION))
    why = menu["suggested"]["why"] if menu["suggested"] else menu["why_none"]
    for name, text in {"Time": menu["countdown"], "Conditions": "; ".join(menu["conditions"]), "Next": why}.items():
        if text:
            embed.add_field(name=name, value=escape(clip(text, FIELD // 2)), inline=False)
    if menu["status"] == "active":
        embed.set_footer(text="Use /join to bring a climber.")
    return {"embed": embed, "view": shared_view(menu)}
