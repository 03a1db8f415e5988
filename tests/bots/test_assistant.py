"""`handhold mcp`, through the SDK's own client."""

import json
import re
import sys
from contextlib import asynccontextmanager

import mcp
import pytest

from handhold.bots.mcp.server import create_server
from handhold.bots.service import Refusal, Service
from tests.support.client import Client
from tests.support.server import ROOT
from tests.support.table import BORIS, CLIFF, DOUG, GOOD, PARTY, WALL, Table

pytestmark = pytest.mark.anyio


class Assistant:
    """It knows only the text that it has been given."""

    def __init__(self, client):
        self.client, self.menu = client, ""

    async def call(self, tool, *, fails=False, **arguments):
        result = await self.client.call_tool(tool, arguments)
        [content] = result.content
        assert result.is_error == fails, content.text
        if "Menu of" in content.text:
            self.menu = content.text
        return content.text

    async def take(self, label=None, **more):
        """The suggestion, or the first choice whose label begins so."""
        climb_id, version = re.search(r"climb_id (\w+), version (\d+)", self.menu).groups()
        choice_id = re.search(rf"^- (\S+): {label}" if label else r"^Suggested: (\S+)", self.menu, re.MULTILINE)[1]
        chosen = {"climb_id": climb_id, "version": int(version), "choice_id": choice_id}
        return await self.call("take_choice", **chosen | more)

    async def play_to_the_end(self):
        for _ in range(40):
            if "No suggestion." in self.menu:
                return
            await self.take(confirmed=True)
        raise AssertionError("The scene did not end.")


@asynccontextmanager
async def assistant_for(client):
    async with mcp.Client(create_server(client.target, client.token)) as connected:
        yield Assistant(connected)


@pytest.fixture
def table(live):
    return Table(Client(live.url, checked=False))


@pytest.fixture
async def gm(table):
    async with assistant_for(table.gm) as assistant:
        yield assistant


async def test_the_manuals_configuration_runs_a_whole_scene_over_stdio(table):
    [block] = re.findall(r"```json\n(.*?)```", (ROOT / "docs" / "assistants.md").read_text("utf-8"), re.DOTALL)
    given = json.loads(block)["mcpServers"]["handhold"]
    settings = dict(zip(given["env"], (table.gm.target, table.gm.token), strict=True))
    process = mcp.StdioServerParameters(command=sys.executable, args=["-m", "handhold", *given["args"]], env=settings)
    table.character("Thief", cp=PARTY[0])
    async with mcp.Client(process) as client:
        gm = Assistant(client)
        [thief] = re.findall(r"- (\w+): Thief \(GURPS\)", await gm.call("list_campaign"))
        setup = {"game": "gurps", "obstacle": WALL, "character_ids": [thief], "climbers": PARTY[3:]}
        setup["options"] = {"seed": "a seed that is long enough"}
        preview = await gm.call("preview_climb", setup=setup)
        assert table.gm.get("/v1/climbs")["items"] == []
        assert preview.splitlines()[0] in await gm.call("start_climb", setup=setup)
        assert re.search(r"Steady: \d+% up, .*% fall", gm.menu)
        await gm.play_to_the_end()
        [up] = table.gm.get("/v1/climbs")["items"]
        await gm.call(
            "start_climb", setup={"game": "gurps", "obstacle": WALL | {"descending": True}, "after": up["id"]}
        )
        assert "% down" in gm.menu
    assert (up["status"], up["defaults"]["uses_luck"], up["defaults"]["has_rope"]) == ("ended", True, True)


async def test_six_tools_are_defined_in_under_8_kb(gm):
    listed = await gm.client.list_tools()
    assert len(listed.tools) == 6
    assert len((listed.model_dump_json(by_alias=True, exclude_none=True) + gm.client.instructions).encode()) < 8000
    assert [tool.name for tool in listed.tools if not tool.annotations.read_only_hint] == ["start_climb", "take_choice"]


async def test_a_cairn_scene_and_a_single_check(gm, table):
    boris, cliff = table.character("Boris", tgs=BORIS), table.gm.post("/v1/obstacles", {"name": "Ice", "tgs": CLIFF})
    for climber, obstacle in ((boris, cliff["id"]), (BORIS | {"name": "Boris"}, CLIFF)):
        told = await gm.call("cairn_check", climber=climber, obstacle=obstacle, hurried=True)
        assert all(words in told for words in ("Boris", "hard surface", "hurrying"))
    doug = table.character("Doug", cp=DOUG)
    assert "Doug has no Cairn figures" in await gm.call("cairn_check", climber=doug, obstacle={}, fails=True)
    setup = {"game": "cairn", "obstacle": {"surface": "easy"}, "character_ids": [boris], "options": {"seed": "cairn"}}
    await gm.call("start_climb", setup=setup)
    await gm.play_to_the_end()
    assert table.gm.get("/v1/climbs")["items"][0]["status"] == "ended"


async def test_with_no_chance_the_obstacle_is_kept_as_given(gm, table):
    setup = {"game": "gurps", "obstacle": WALL, "climbers": [DOUG], "chance": None, "options": {"uses_luck": False}}
    await gm.call("start_climb", setup=setup)
    [climb] = table.gm.get("/v1/climbs")["items"]
    assert (climb["obstacle"]["scale"], climb["obstacle"]["extra_modifier"]) == (1, 0)
    assert climb["defaults"]["uses_luck"] is False


async def test_a_stale_menu_plays_nothing_and_gives_the_new_one(gm, table):
    climb = table.climb("Doug", "Eve")
    climb.act("turns", "Doug", dice=GOOD)
    await gm.call("show_choices", climb_id=climb.id)
    climb.act("turns", "Eve", dice=GOOD)
    assert "nothing was played" in await gm.take("Undo", fails=True)
    assert len(climb.events()) == 2
    await gm.take("Undo")
    assert [each["rounds"] for each in climb.read()["climbers"]] == [1, 0]


async def test_a_change_between_reading_the_menu_and_playing_is_refused_too(gm, table, monkeypatch):
    climb, post = table.climb("Doug", "Eve"), Service.post

    async def overtaken(*arguments):
        climb.act("turns", "Eve", dice=GOOD)
        return await post(*arguments)

    await gm.call("show_choices", climb_id=climb.id)
    monkeypatch.setattr(Service, "post", overtaken)
    assert "Nothing was played. Call show_choices" in await gm.take("Climb a round", fails=True)
    assert climb.climber("Doug")["rounds"] == 0


async def test_a_result_is_given_even_if_the_next_menu_cannot_be_read(gm, table, monkeypatch):
    climb, get = table.climb(), Service.get

    async def until_played(*arguments):
        if climb.events():
            raise Refusal("Too busy.", "busy")
        return await get(*arguments)

    await gm.call("show_choices", climb_id=climb.id)
    monkeypatch.setattr(Service, "get", until_played)
    told = await gm.take("Climb a round", dice=GOOD)
    assert told.startswith(climb.events()[0]["result"]["summary"])
    assert told.endswith(f"Call show_choices with climb_id {climb.id}.")
    assert "Doug rolls 14" in told


async def test_inputs_and_questions(gm, table):
    climb = table.climb("Doug", "Eve")
    await gm.call("show_choices", climb_id=climb.id)
    hazard = re.search(r"- (\S+): Throw a hazard \[inputs: text \(required\), cp_loss", gm.menu)[1]
    assert '"title": "CP lost"' in await gm.call("show_choices", climb_id=climb.id, explain=hazard)
    for inputs in ({}, {"text": "An arrow", "character_id": "Eve"}):
        assert "Give the required inputs" in await gm.take("Throw a hazard", inputs=inputs, fails=True)
    assert "cp_loss: " in await gm.take("Throw a hazard", inputs={"text": "An arrow", "cp_loss": "lots"}, fails=True)
    assert "Ask the user: Take Doug off the climb?" in await gm.take("Withdraw", fails=True)
    assert climb.events() == []
    assert "An arrow" in await gm.take("Throw a hazard", inputs={"text": "An arrow"})
    await gm.take("Withdraw", confirmed=True)
    assert climb.statuses() == ["withdrawn", "climbing"]


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("show_choices", {"climb_id": "nothing"}, "Use an id from list_campaign."),
        ("show_choices", {"climb_id": "../characters"}, "should match pattern"),
        ("start_climb", {"setup": {"game": "gurps", "obstacle": WALL}}, "Needed: character_ids"),
        ("start_climb", {"setup": {"game": "gurps", "obstacle": WALL, "party": [DOUG]}}, "setup.party"),
        ("preview_climb", {"setup": {"game": "gurps", "obstacle": WALL, "climbers": [{"st": -1}]}}, "st: Must be"),
        ("cairn_check", {"climber": {"strength": 9}, "obstacle": {}}, "dexterity: Needed"),
    ],
)
async def test_a_refusal_is_a_tool_error_that_says_what_to_do(gm, tool, arguments, words):
    assert words in await gm.call(tool, fails=True, **arguments)


async def test_a_players_token_has_only_its_rights(gm, table):
    climb, hidden = table.climb("Doug", "Eve"), table.climb("Spy", hidden=True)
    await gm.call("show_choices", climb_id=climb.id)
    async with assistant_for(table.bound(climb.ids["Eve"])) as eve:
        listed = await eve.call("list_campaign")
        assert (climb.id in listed, hidden.id in listed, "Spy" in listed) == (True, False, False)
        await eve.call("show_choices", climb_id=hidden.id, fails=True)
        for tool in ("preview_climb", "start_climb"):
            setup = {"game": "gurps", "obstacle": WALL, "climbers": [DOUG]}
            assert "Ask the GM" in await eve.call(tool, setup=setup, fails=True)
        for label in ("Climb a round", "Change the conditions"):
            eve.menu = gm.menu
            assert "This token has no such choice" in await eve.take(label, fails=True)
        assert ("Choices for Eve" in eve.menu, "Choices for Doug" in eve.menu) == (True, False)
        assert "Ask the GM" in await eve.take("Climb a round", dice=GOOD, fails=True)
        await eve.take("Climb a round")
    assert [each["rounds"] for each in climb.read()["climbers"]] == [0, 1]


async def test_a_wrong_token_or_an_absent_service_is_a_tool_error(table, free_tcp_port):
    absent = Client(f"http://127.0.0.1:{free_tcp_port}", table.gm.token)
    for client, words in ((absent, "is not answering"), (table.gm.using("hh_wrong"), "correct HANDHOLD_TOKEN")):
        async with assistant_for(client) as assistant:
            told = await assistant.call("list_campaign", fails=True)
        assert (words in told, client.token in told) == (True, False)


async def test_an_action_that_it_has_never_met_is_offered_to_the_gm_alone(extended):
    table = Table(Client(extended.url, checked=False))
    climb = table.climb()
    async with assistant_for(table.gm) as gm, assistant_for(table.player) as player:
        assert "Rally" not in await player.call("show_choices", climb_id=climb.id)
        player.menu = await gm.call("show_choices", climb_id=climb.id)
        assert "no such choice" in await player.take("Rally", fails=True)
        assert (await gm.take("Rally", inputs={"cry": "Up!"})).startswith("Doug is rallied.\nUp!\n")
