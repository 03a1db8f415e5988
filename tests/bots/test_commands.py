import pytest

from tests.bots.room import ANN, BO, WALL, reply, sheet, told
from tests.support import table as usual

pytestmark = pytest.mark.anyio


def save_obstacle(room, name="The keep", **systems):
    return room.table.gm.post("/v1/obstacles", {"name": name, **(systems or {"cp": usual.WALL})})["id"]


async def test_set_up_shows_the_odds_and_then_starts_the_plain_climb_with_one_message(room):
    options = {"obstacle": "stone WALL", "height_ft": 30, "st": 11, "climbing": 14, "encumbrance": "light", "luck": 1}
    order = {"obstacle": {"preset": "stone_wall", "height_ft": 30}}
    order["climbers"] = [{"name": "ann", "st": 11, "climbing": 14, "encumbrance": 1, "luck": 1}]
    preview = reply(await room.slash(room.ann, "climb", **options))
    expected = room.table.gm.post("/v1/climbs/previews", order | {"render": ["discord"]})["rendered"]["discord"]
    assert (preview.content, room.table.gm.get("/v1/climbs")["items"]) == (expected, [])
    await room.ann.click(preview, label="Start the climb")
    climb, [message] = room.climb, room.messages
    plain = room.table.gm.post("/v1/climbs", order).json
    assert (climb["obstacle"], climb["defaults"]) == (plain["obstacle"], plain["defaults"])
    assert climb["climbers"][0]["defaults"] == plain["climbers"][0]["defaults"]
    assert (climb["channel"], message.content) == (f"discord:{room.channel.id}", plain["house_rules"])
    assert room.standings.startswith("**The 30 ft stone wall: 1 climbing.**\nann is at the start")
    assert list(room.notes) == ["Next"]


async def test_a_fair_climb_is_there_for_the_asking(room):
    await room.set_up(room.ann, **WALL, **ANN, fair=True)
    assert room.menu["climbers"][0]["odds"]["finished"] == pytest.approx(0.7, abs=0.06)


async def test_a_threat_counts_down_on_the_message(room):
    await room.set_up(room.ann, **WALL | {"height_ft": 300}, **ANN, threat="The *guards*", deadline=5, pursuit=3)
    assert (room.climb["defaults"]["pursuit"], "5 rounds" in room.notes["Time"]) == (3, True)
    await room.press(room.ann, "Climb a round")
    assert room.notes["Time"] == room.menu["countdown"].replace("*", r"\*")
    assert "4 rounds" in room.notes["Time"]


async def test_a_saved_obstacle_keeps_its_terms_at_another_height(room):
    save_obstacle(room, cp=usual.WALL, terms={"threat": "The tide", "deadline": 9, "combat": True, "hurried": True})
    for changes in ({}, {"height_ft": 45}):
        await room.set_up(room.gina, obstacle="The keep", **ANN, **changes, deadline=7)
        assert [room.climb["defaults"][name] for name in ("threat", "deadline", "combat")] == ["The tide", 7, True]


async def test_saved_records_are_found_by_id_or_by_name(room):
    obstacle_id, doug = save_obstacle(room), room.table.character("Doug")
    eve = room.table.character("Eve")
    await room.set_up(room.gina, obstacle=obstacle_id, character="doug", rope=False, combat=True)
    await room.slash(room.bo, "join", character=eve)
    climb = room.climb
    assert (climb["obstacle_id"], [each["character_id"] for each in climb["climbers"]]) == (obstacle_id, [doug, eve])
    assert [climb["defaults"][name] for name in ("has_rope", "combat", "uses_luck")] == [False, True, True]


async def test_what_is_typed_overrides_what_is_saved(room):
    save_obstacle(room)
    room.table.character("Doug")
    await room.set_up(room.gina, obstacle="The keep", height_ft=45, character="Doug", st=9, weight_lb=150)
    climb = room.climb
    doug = climb["climbers"][0]["climber"]
    assert (climb["name"], climb["obstacle"]["height_ft"], doug["st"], doug["climbing"]) == ("The keep", 45, 9, 16)
    await room.slash(room.bo, "join", **BO, weight_lb=120)
    assert [each["climber"]["weight_lb"] for each in room.climb["climbers"]] == [150, 120]


@pytest.mark.parametrize("name", ["thief.gcs", "scout.gca5", "foundry-gurps.json"])
async def test_an_attached_sheet_joins_and_is_not_saved(room, name):
    await room.start()
    room.elsewhere("turns", character_id="Ann")
    result = await room.slash(room.cy, "join", sheet=sheet(name))
    read = room.table.gm.post("/v1/sheets", sheet(name)[1])
    assert room.climb["climbers"][2]["climber"] == read["cp"]
    assert len(told(result).splitlines()) == 1 + len(read["notes"])
    assert room.table.gm.get("/v1/characters")["items"] == []


async def test_with_no_climber_the_last_party_climbs_again_and_keeps_its_players(room):
    await room.start()
    await room.set_up(room.gina, obstacle="mountain", height_ft=100)
    await room.press(room.bo, "Bo: Climb a round")
    assert [(each["name"], each["rounds"]) for each in room.climb["climbers"]] == [("Ann", 0), ("Bo", 1)]


MISTAKES = [
    ("join", BO, "There is no climb in this channel. Start one with /climb."),
    ("odds", {}, "There is no climb in this channel."),
    ("show", {}, "There is no climb in this channel."),
    ("climb", WALL, "Say who is climbing"),
    ("climb", {"obstacle": "tree", **ANN}, "Tree is only a surface."),
    ("climb", {"obstacle": "../moon", **ANN}, "There is no GURPS obstacle called '../moon'."),
    ("climb", {**WALL, "character": "Twin"}, "There is more than one GURPS character called 'Twin'."),
    ("climb", {**WALL, "character": "Twin", "sheet": sheet("thief.gcs")}, "Give a saved character or a sheet"),
    ("climb", {**WALL, "st": -1}, "st: Must be from 0"),
    ("climb", {**WALL, "sheet": sheet("kettlewright.json")}, "That is not a GURPS character's sheet."),
    ("climb", {**WALL, "sheet": ("notes.txt", b"hello")}, "The file is not JSON"),
    ("climb", {**WALL, "sheet": ("big.gcs", bytes(11_000_000))}, "A sheet can be at most 10 MB."),
    ("check", {"strength": 10}, "dexterity: Needed"),
]


async def test_a_mistake_is_explained_to_that_user_alone(room):
    room.table.character("Twin")
    room.table.character("Twin")
    for command, options, answer in MISTAKES:
        assert told(await room.slash(room.ann, command, **options)).startswith(answer)
    assert room.messages == []


async def test_odds_are_those_of_this_channels_climb(room):
    await room.start()
    expected = room.table.gm.get(f"/v1/climbs/{room.climb['id']}/party-odds?render=discord")["rendered"]["discord"]
    room.table.climb(channel="discord:1")
    assert told(await room.slash(room.cy, "odds")) == expected


async def test_a_cairn_check_is_told_to_the_channel(room):
    await room.slash(room.ann, "check", strength=9, dexterity=9, surface="hard", light="dark", hurried=True)
    [message] = room.messages
    assert message.content.startswith(f"{room.ann.mention} used /check.\n**ann ")
    assert all(words in message.content for words in ("hard surface", "darkness", "hurrying"))


async def test_a_cairn_check_takes_saved_records_or_a_sheet(room):
    room.table.character("Boris", tgs=usual.BORIS)
    save_obstacle(room, "Ice", tgs=usual.CLIFF)
    await room.slash(room.gina, "check", character="Boris", obstacle="Ice", light="daylight")
    result = await room.slash(room.bo, "check", sheet=sheet("kettlewright.json"))
    boris, tansy = (message.content for message in room.messages)
    assert ("Boris" in boris, "hard surface" in boris, "darkness" in boris) == (True, True, False)
    assert "Tansy" in tansy
    assert "Grappling hook" in told(result)


@pytest.mark.parametrize(
    ("command", "option", "typed", "names"),
    [
        ("climb", "obstacle", "WALL", ["Sea wall", "Stone wall"]),
        ("climb", "character", "o", ["Doug"]),
        ("join", "character", "", ["Doug"]),
        ("check", "character", "o", ["Boris"]),
        ("check", "obstacle", "wall", ["Ice wall"]),
    ],
)
async def test_names_and_presets_autocomplete_for_the_commands_game(room, command, option, typed, names):
    room.table.character("Doug", cp=usual.DOUG)
    room.table.character("Boris", tgs=usual.BORIS)
    save_obstacle(room, "Sea wall")
    save_obstacle(room, "Ice wall", tgs=usual.CLIFF)
    assert [choice["name"] for choice in await room.gina.autocomplete(room.channel, command, option, typed)] == names


async def test_suggestions_are_at_most_25_and_reach_past_the_first_page(room, monkeypatch):
    oldest = room.table.character("Zed")
    monkeypatch.setattr("handhold.bots.service.PAGE", 20)
    for number in range(26):
        room.table.character(f"{number:03}" + "\U0001f9d7" * 97)
    assert len(await room.bo.autocomplete(room.channel, "join", "character", "")) == 25
    [found] = await room.bo.autocomplete(room.channel, "join", "character", "ze")
    assert found["value"] == oldest


async def test_saved_obstacles_are_the_gms_secret_where_there_is_a_gm_role(room):
    save_obstacle(room, "The lich's tower")
    assert await room.ann.autocomplete(room.channel, "climb", "obstacle", "lich") == []
    assert "There is no" in told(await room.slash(room.ann, "climb", obstacle="The lich's tower", **ANN))
    room.env.bot.gm_role = "a role that this server lacks"
    assert len(await room.ann.autocomplete(room.channel, "climb", "obstacle", "lich")) == 1
