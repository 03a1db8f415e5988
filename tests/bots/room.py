"""A channel in SimCord's Discord, with the bot in it and a real service behind the bot."""

import asyncio
from contextlib import aclosing, asynccontextmanager

import discord
import simcord

from handhold.bots.discord.feed import follow
from handhold.bots.discord.startup import create_bot
from handhold.bots.service import Refusal, Service
from tests.support.server import ROOT

WALL = {"obstacle": "stone_wall", "height_ft": 30}
ANN = {"name": "Ann", "st": 12, "climbing": 14}
BO = {"name": "Bo", "st": 11, "climbing": 12}


def sheet(name):
    return name, (ROOT / "tests" / "sheets" / "fixtures" / name).read_bytes()


def controls(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def listed(more):
    """What More lists, by whose it is."""
    selects = [select for message in [more.response, *more.followups] for select in controls(message)]
    return {select["placeholder"]: [option["label"] for option in select["options"]] for select in selects}


def fields(shown):
    """Those of a modal, by their titles."""
    return {each["label"]: each["component"] for each in shown.modal["components"]}


def reply(result):
    [message] = result.followups or [result.response]
    assert message.ephemeral
    return message


def told(result):
    """What the bot said to that user, which nobody else may see."""
    return reply(result).content


async def eventually(condition):
    for _ in range(1500):
        if condition():
            return
        await asyncio.sleep(0.02)
    raise AssertionError("It never happened.")


@asynccontextmanager
async def open_room(table):
    service = Service(table.gm.target, table.gm.token)
    async with aclosing(service), simcord.run(create_bot(service, "GM"), settle_timeout=30) as env:
        room = Room(env, table, service)
        await env.settle()
        yield room
        # SimCord counts a refusal as an error, although the user was told of it.
        errors = [getattr(error, "original", error) for error in env.errors]
        assert [error for error in errors if not isinstance(error, Refusal | discord.Forbidden)] == []
        check_requests(env.http_requests)


def check_requests(requests):
    """Every test is also a test that nobody is pinged, that Discord's limits hold with an emoji counted as two, and
    that a "thinking" message is answered by an edit, since Discord has deprecated a follow-up in its place."""
    thinking = set()
    for request in requests:
        body = request.json if isinstance(request.json, dict) else {}
        _, kind, _, token, *_ = f"{request.path}///".split("/")
        if kind == "interactions" and body["type"] == 5:
            thinking.add(token)
        elif kind == "webhooks" and token in thinking:
            assert request.path.endswith("@original")
            thinking.remove(token)
        body = body.get("data", body)
        if content := body.get("content"):
            assert body["allowed_mentions"] == {"parse": []}
            assert units(content) <= 2000
            assert "Something went wrong" not in content
        assert all(units(embed["description"]) <= 4096 for embed in body.get("embeds", []))
        controls = [control for row in body.get("components", []) for control in row.get("components", [])]
        assert all(units(each.get("label", "")) <= 80 and len(each["custom_id"]) <= 100 for each in controls)
        assert all(units(option["label"]) <= 100 for each in controls for option in each.get("options", []))
        assert len({each["custom_id"] for each in controls}) == len(controls) <= 25
    assert not thinking


def units(text):
    return len(text.encode("utf-16-le")) // 2


class Room:
    """Gina has the GM role. Ann, Bo and Cy have no role."""

    def __init__(self, env, table, service):
        self.env, self.table, self.service = env, table, service
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm_role = self.guild.create_role("GM")
        self.gina = self.guild.add_member(env.create_user("gina"), roles=[self.gm_role])
        self.ann, self.bo, self.cy = (self.guild.add_member(env.create_user(name)) for name in ("ann", "bo", "cy"))

    @property
    def messages(self):
        """Those that a bystander sees."""
        return self.channel.history(viewer=self.guild.owner)

    @property
    def board(self):
        return [message for message in self.messages if message.embeds][-1]

    @property
    def standings(self):
        return self.board.embeds[0].description

    @property
    def notes(self):
        """What the message shows under the standings."""
        return {field.name: field.value for field in self.board.embeds[0].fields}

    @property
    def climb(self):
        return self.table.gm.get("/v1/climbs")["items"][0]

    @property
    def menu(self):
        return self.table.gm.get(f"/v1/climbs/{self.climb['id']}/choices").json

    @property
    def events(self):
        return self.table.gm.get(f"/v1/climbs/{self.climb['id']}/events?limit=200")["items"]

    def elsewhere(self, action, **body):
        """Plays as the table page would."""
        return self.table.gm.post(f"/v1/climbs/{self.climb['id']}/{action}", body)

    async def slash(self, user, command, /, **options):
        return await user.slash(self.channel, command, **options)

    async def press(self, user, label):
        """The first button whose label begins so."""
        return await user.click(self.board, label=next(each for each in labels(self.board) if each.startswith(label)))

    async def pick(self, user, whose, label, more=None):
        """From the lists under More."""
        more = more or await self.press(user, "More")
        for message in [more.response, *more.followups]:
            for select in (each for each in controls(message) if each["placeholder"] == whose):
                value = next(each["value"] for each in select["options"] if each["label"].startswith(label))
                return await user.select(message, [value], custom_id=select["custom_id"])
        raise AssertionError(f"More has no list for {whose}.")

    async def set_up(self, user, **options):
        """By /climb, and its button."""
        return await user.click(reply(await self.slash(user, "climb", **options)), label="Start the climb")

    async def start(self, **options):
        """Ann has started a climb that is too high to finish soon and too easy to fall from, and Bo has joined."""
        order = {"obstacle": {"preset": "stone_wall", "height_ft": 120, "extra_modifier": 10}, "climbers": [ANN]}
        order |= {"has_rope": True, "seed": "nobody slips", "channel": f"discord:{self.channel.id}"}
        path = self.table.start(**order | options, actor=f"ann (discord:{self.ann.id})").path
        self.table.gm.post(f"{path}/entries", {"climber": BO, "actor": f"bo (discord:{self.bo.id})"})
        await self.slash(self.ann, "show")

    async def restart(self):
        await self.env.restart_bot(create_bot(self.service, "GM"))

    @asynccontextmanager
    async def following(self):
        """The feed never rests, so it runs beside SimCord, which waits for the bot's own tasks to finish."""
        task = asyncio.create_task(follow(self.env.bot))
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])
