"""`handhold mcp`, through the SDK's own client."""

import json
import re
import sys
from contextlib import aclosing, asynccontextmanager

import jsonschema
import mcp
import pytest

from handhold.bots.mcp.startup import create_server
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
        choice_id = re.search(
            rf"^- (\S+): (?:\w+: )?{label}" if label else r"^Suggested: (\S+)", self.menu, re.MULTILINE
        )[1]
        chosen = {"climb_id": climb_id, "version": int(version), "choice_id": choice_id}
        return await self.call("take_choice", **chosen | more)

    async def play_to_the_end(self):
        for _ in range(40):
            if "No suggestion." in self.menu:
                return
            await self.take()
        raise AssertionError("The scene did not end.")


@asynccontextmanager
async def assistant_for(client):
    service = Service(client.target, client.token)
    async with aclosing(service), mcp.Client(create_server(service)) as connected:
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
        setup = {"obstacle": WALL, "character_ids": [thief], "climbers": PARTY[3:]}
        setup["options"] = {"seed": "a seed that is long enough"}
        assert "Wizard" in await gm.call("preview_climb", **setup)
        assert table.gm.get("/v1/climbs")["items"] == []
        await gm.call("start_climb", **setup)
        assert re.search(r"\d+% up", gm.menu)
        await gm.play_to_the_end()
        [up] = table.gm.get("/v1/climbs")["items"]
        await gm.call("start_climb", obstacle=WALL | {"descending": True}, after=up["id"])
        assert "% down" in gm.menu
        assert re.fullmatch(r"\d+\.\d+\.\d+", client.server_info.version)
    assert up["status"] == "ended"


async def test_six_tools_have_plain_schemas_in_under_8_kb(gm):
    listed = await gm.client.list_tools()
    text = listed.model_dump_json(by_alias=True, exclude_none=True)
    assert (len(listed.tools), len((text + gm.client.instructions).encode()) < 8000) == (6, True)
    assert [keyword for keyword in ("$ref", "$defs", "anyOf") if keyword in text] == []
    for tool in listed.tools:
        jsonschema.Draft202012Validator.check_schema(tool.input_schema)
        assert all("type" in each for each in tool.input_schema["properties"].values())


async def test_only_a_choice_can_destroy_anything(gm):
    hints = {tool.name: tool.annotations for tool in (await gm.client.list_tools()).tools}
    assert [name for name in hints if not hints[name].read_only_hint] == ["start_climb", "take_choice"]
    # The protocol reads a hint that is left out as true.
    assert [name for name in hints if hints[name].destructive_hint is not False] == ["take_choice"]


async def test_an_unknown_argument_is_an_error_in_every_tool(gm, table):
    climb = table.start(obstacle=WALL, climbers=PARTY[:1])
    good = {
        "list_campaign": {},
        "preview_climb": {"obstacle": WALL, "climbers": [DOUG]},
        "start_climb": {"obstacle": WALL, "climbers": [DOUG]},
        "show_choices": {"climb_id": climb.id},
        "take_choice": {"climb_id": climb.id, "version": 0, "choice_id": "next"},
        "cairn_check": {"climber": BORIS},
    }
    for tool in (await gm.client.list_tools()).tools:
        assert tool.input_schema["additionalProperties"] is False
        assert (await gm.call(tool.name, fails=True, **good[tool.name], weather="rain")).startswith("weather: ")
    assert (len(table.gm.get("/v1/climbs")["items"]), climb.events()) == (1, [])
    for tool, arguments in good.items():
        await gm.call(tool, **arguments)
    with pytest.raises(mcp.MCPError, match="no tool called climb"):
        await gm.client.call_tool("climb", {})


def played_alike(table, climb):
    """All that bears on play, without the ids and times that tell two climbs apart."""
    text = json.dumps([climb, table.gm.get(f"/v1/climbs/{climb['id']}/choices")["climbers"]])
    return re.sub(r"[0-9a-f]{24}|\d{4}-\d\d-\d\dT[^\"]+", "", text)


@pytest.mark.parametrize(
    "order",
    [
        {"obstacle": WALL, "climbers": PARTY},
        {"obstacle": {"preset": "rappel", "height_ft": 60}, "climbers": PARTY[:2]},
        {"obstacle": CLIFF, "climbers": [BORIS]},
        {"obstacle": WALL, "climbers": PARTY[:2], "threat": "The guards", "deadline": 6, "pursuit": 4},
        {"obstacle": CLIFF, "climbers": [BORIS], "threat": "The tide", "deadline": 2},
    ],
)
async def test_an_assistant_gets_the_same_climb_as_curl(gm, table, order):
    plain = table.gm.post("/v1/climbs", order)
    assert plain["summary"] in await gm.call("start_climb", **order)
    assert await gm.call("preview_climb", **order) == table.gm.post("/v1/climbs/previews", order)["summary"]
    assisted, by_curl = table.gm.get("/v1/climbs")["items"]
    assert played_alike(table, assisted) == played_alike(table, by_curl)


async def test_the_menu_counts_down_to_the_threat(gm):
    await gm.call("start_climb", obstacle=WALL | {"height_ft": 90}, climbers=[DOUG], threat="The guards", deadline=4)
    assert re.search(r"The guards .* 4 rounds", gm.menu)
    await gm.take("Climb a round", dice=GOOD)
    assert len(re.findall(r"The guards .* 3 rounds", gm.menu[gm.menu.index("Menu of") :])) == 1


async def test_options_are_passed_on_however_a_host_sends_them(gm, table):
    order = {"obstacle": WALL, "climbers": [DOUG], "options": {"fair": {"chance": 0.5}, "uses_luck": False}}
    table.gm.post("/v1/climbs", {"obstacle": WALL, "climbers": [DOUG], **order["options"]})
    await gm.call("start_climb", **order, system="cp")
    await gm.call("start_climb", **{name: json.dumps(value) for name, value in order.items()}, deadline=None)
    assert len({played_alike(table, climb) for climb in table.gm.get("/v1/climbs")["items"]}) == 1


async def test_a_cairn_scene_and_a_single_check(gm, table):
    boris, cliff = table.character("Boris", tgs=BORIS), table.gm.post("/v1/obstacles", {"name": "Ice", "tgs": CLIFF})
    saved, typed = {"character_id": boris, "obstacle_id": cliff["id"]}, {"climber": BORIS | {"name": "Boris"}}
    for given in (saved, typed | {"obstacle": CLIFF}):
        told = await gm.call("cairn_check", **given, hurried=True)
        assert all(words in told for words in ("Boris", "hard surface", "hurrying"))
    doug = table.character("Doug", cp=DOUG)
    assert "Doug has no Cairn figures" in await gm.call("cairn_check", character_id=doug, fails=True)
    await gm.call("start_climb", system="tgs", obstacle={}, character_ids=[boris], options={"seed": "cairn"})
    await gm.play_to_the_end()
    assert table.gm.get("/v1/climbs")["items"][0]["status"] == "ended"


@pytest.mark.parametrize("face", [1, 6])
async def test_a_cairn_check_uses_the_die_from_the_table(gm, face):
    order = {"climber": {"strength": 10, "dexterity": 10}, "obstacle": {"light": "daylight"}, "dice": {"check": face}}
    # The server's own d6 would not agree so many times.
    for _ in range(10):
        assert f"rolls {face}" in await gm.call("cairn_check", **order)


async def test_a_choice_is_one_request_and_gives_the_usual_choices_next(gm, table, monkeypatch):
    climb = table.climb("Doug", "Eve")
    assert "Throw a hazard" in await gm.call("show_choices", climb_id=climb.id)
    monkeypatch.delattr(Service, "get")
    told = await gm.take("Climb a round", dice=GOOD)
    assert told.startswith(climb.events()[0]["result"]["summary"])
    assert ("Doug rolls 14" in told, "version 1" in told, "Throw a hazard" in told) == (True, True, False)
    assert re.search(r"show_choices lists \d+ more", told)


async def test_a_choice_that_has_changed_plays_nothing(gm, table):
    climb = table.climb("Doug", "Eve")
    climb.act("turns", "Doug", dice=GOOD)
    await gm.call("show_choices", climb_id=climb.id)
    climb.act("turns", "Doug", dice=GOOD)
    for label in ("Undo", "Climb a round"):
        assert "Nothing was played. Call show_choices" in await gm.take(label, fails=True)
    await gm.call("show_choices", climb_id=climb.id)
    await gm.take("Undo")
    assert [each["rounds"] for each in climb.read()["climbers"]] == [1, 0]


async def test_a_start_is_no_error_even_if_its_menu_cannot_be_read(gm, table, monkeypatch):
    async def busy(*_arguments):
        raise Refusal("Too busy.", "busy")

    monkeypatch.setattr(Service, "get", busy)
    told = await gm.call("start_climb", obstacle=WALL, climbers=[DOUG])
    assert told.endswith(f"Call show_choices with climb_id {table.gm.get('/v1/climbs')['items'][0]['id']}.")


async def test_inputs_and_questions(gm, table):
    climb = table.climb("Doug", "Eve")
    await gm.call("show_choices", climb_id=climb.id)
    hazard = re.search(r"- (\S+): Doug: Throw a hazard \[inputs: text \(required\), ", gm.menu)[1]
    assert "Doug: Withdraw [first ask the user: Take Doug off the climb?]" in gm.menu
    for inputs in ({}, {"text": "An arrow", "character_id": "Eve"}, {"text": "An arrow", "cp_loss": "lots"}):
        assert "Put that right" in await gm.take("Throw a hazard", inputs=inputs, fails=True)
    assert climb.events() == []
    assert '"title": "CP lost"' in await gm.call("show_choices", climb_id=climb.id, explain=hazard)
    assert "An arrow" in await gm.take("Throw a hazard", inputs={"text": "An arrow"})


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("show_choices", {"climb_id": "nothing"}, "list_campaign has the ids."),
        ("show_choices", {"climb_id": "../characters"}, "should match pattern"),
        ("take_choice", {"climb_id": "a", "choice_id": "..", "version": 0}, "should match pattern"),
        ("start_climb", {"obstacle": WALL}, "character_ids"),
        ("start_climb", {"obstacle_id": "stone_wall", "climbers": [DOUG]}, "as {preset, height_ft}"),
        ("start_climb", {"obstacle": "stone_wall", "climbers": [DOUG]}, "obstacle: Input should be a valid dict"),
        ("start_climb", {"obstacle": WALL, "climbers": [DOUG], "options": {"weather": "rain"}}, "weather"),
        ("preview_climb", {"obstacle": WALL, "climbers": [{"st": -1}]}, "Must be from 0"),
        ("cairn_check", {"climber": {"strength": 9}}, "dexterity"),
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
            assert "Ask the GM" in await eve.call(tool, obstacle=WALL, climbers=[DOUG], fails=True)
        eve.menu = gm.menu
        for label in ("Climb a round", "Change the conditions"):
            assert "Ask the GM" in await eve.take(label, fails=True)
        await eve.call("show_choices", climb_id=climb.id)
        assert ("Eve: Climb a round" in eve.menu, "Doug: Climb a round" in eve.menu) == (True, False)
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
        assert "Ask the GM" in await player.take("Rally", fails=True)
        assert (await gm.take("Rally", inputs={"cry": "Up!"})).startswith("Doug is rallied.\nUp!\n")
