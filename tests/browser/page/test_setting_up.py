import re

import pytest
from playwright.sync_api import expect

from tests.browser.page.visitor import SHEETS
from tests.support.table import BORIS, DOUG, SLIP, WALL

WIZARD = {"st": 10, "dx": 12}


def set_up(manage, table, **options):
    table.character("Doug", cp=DOUG)
    table.character("Mab", cp=WIZARD)
    gm = manage(**options)
    gm.follow("Start a GURPS climb")
    expect(gm.button("Start the climb")).to_be_visible()
    return gm


def unfold(gm):
    expect(gm.button("Start the climb")).to_be_visible()
    for summary in gm.page.locator("details.fold:not([open]) > summary").element_handles():
        summary.click()


def terms_of(climb):
    """All that a start settles, without its ids and times."""
    climbers = [(each["name"], each["climber"], each["defaults"]) for each in climb["climbers"]]
    return climb["name"], climb["obstacle"], climb["defaults"], climbers


def start(gm, table):
    """Also checks that the odds on show were those of the very request that starts the climb."""
    expect(gm.page.locator(".answers:not([aria-busy]) li").first).to_be_visible()
    shown = gm.page.locator(".party-bars li").all_inner_texts()
    gm.press("Start the climb")
    expect(gm.wall).to_be_visible()
    climb = table.gm.get("/v1/climbs")["items"][0]
    if shown:
        gm.press("The party's odds")
        expect(gm.dialog.locator(".party-bars li")).to_have_text(shown)
        gm.conclude("Close")
    return climb


@pytest.mark.parametrize(("system", "game"), [("cp", "GURPS"), ("tgs", "Cairn")])
def test_with_nothing_touched_the_page_sends_the_plain_request_that_it_previewed(manage, table, system, game):
    obstacle = {"preset": "stone_wall", "height_ft": 30} if system == "cp" else {}
    plain = {"system": system, "character_ids": [table.character()], "obstacle": obstacle}
    gm, bodies = manage(), []
    gm.page.on("request", lambda request: request.method == "POST" and bodies.append(request.post_data_json))
    gm.follow(f"Start a {game} climb")
    climb = start(gm, table)
    assert bodies == [plain, plain]
    assert terms_of(climb) == terms_of(table.gm.post("/v1/climbs", plain))
    assert table.gm.get("/v1/obstacles")["items"] == []


def test_the_fields_that_are_left_alone_show_what_the_service_picked(manage, table):
    gm = set_up(manage, table)
    assert gm.page.locator("form :is(input, select):not([type=file]):visible").count() <= 11
    gm.enter({"Height (ft)": 60})
    unfold(gm)
    expect(gm.field("Scale")).to_have_attribute("placeholder", "3")
    expect(gm.field("Obstacle's tactic").locator(":checked")).to_have_text("As usual (Bank)")
    for label in ("The party has a rope", "Climbers may use their Luck", "Handhold picks the reserve"):
        expect(gm.field(label)).to_be_checked()

    with gm.page.expect_response("**/previews") as previewed:
        gm.enter({"Make it fair": True})
    assert previewed.value.request.post_data_json["fair"] == {}
    expect(gm.field("Chance to get there (%)")).to_have_attribute("placeholder", "70")
    expect(gm.field("Within how many rounds")).to_have_attribute("placeholder", "12")
    deadline = previewed.value.json()["defaults"]["deadline"]
    expect(gm.field("Rounds until it comes")).to_have_attribute("placeholder", str(deadline))
    expect(gm.page.locator(".answers")).not_to_contain_text('"')


def test_one_tick_plays_the_article_as_written(manage, table):
    gm = set_up(manage, table)
    gm.enter({"Play the article as written": True})
    unfold(gm)
    expect(gm.field("Obstacle's tactic").locator(":checked")).to_have_text("As usual (Inflict)")
    expect(gm.field("The party has a rope")).not_to_be_checked()
    expect(gm.page.get_by_role("list", name="Warnings")).to_contain_text("Doug")
    climb = start(gm, table)
    assert (climb["obstacle"]["scale"], climb["defaults"]["tactic"], climb["house_rules"]) == (1, "inflict", None)


@pytest.mark.parametrize("game", ["GURPS", "Cairn"])
def test_a_climb_starts_with_a_threat_whose_name_is_text(manage, table, game):
    table.character()
    gm = manage()
    gm.follow(f"Start a {game} climb")
    gm.enter({"Threat": "<b>The guards</b>", "Rounds until it comes": 9, "Rounds it takes to climb": 4})
    defaults = start(gm, table)["defaults"]
    assert [defaults[name] for name in ("threat", "deadline", "pursuit")] == ["<b>The guards</b>", 9, 4]
    assert defaults.get("hurried") is (True if game == "Cairn" else None)


def test_a_reload_keeps_the_whole_set_up_and_the_next_one_keeps_none_of_it(manage, table):
    gm = set_up(manage, table)
    gm.drop("thief.gcs", (SHEETS / "thief.gcs").read_text())
    unfold(gm)
    gm.enter({"Maud Quill": True, "Mab": False, "Height (ft)": 60, "Seed": 1, "Hidden from players": True})
    expect(gm.page.get_by_role("list", name="Warnings")).to_contain_text("guess a seed")
    gm.enter({"Direction": "Down", "Roped together": True, "Make it fair": True, "Fair for": "Doug"})

    gm.page.reload()
    expect(gm.page.get_by_text("Read Maud Quill.")).to_be_visible()
    expect(gm.field("Fair for").locator(":checked")).to_have_text("Doug")
    expect(gm.field("Seed")).to_be_visible()
    climb = start(gm, table)
    assert [climber["name"] for climber in climb["climbers"]] == ["Doug", "Maud Quill"]
    assert (climb["descending"], climb["hidden"], climb["defaults"]["seed"]) == (True, True, "1")

    with gm.page.expect_request("**/previews") as previewed:
        gm.page.go_back()
    order = previewed.value.post_data_json
    assert (len(order.pop("character_ids")), order) == (3, {"system": "cp", "obstacle": WALL | {"height_ft": 30}})


def test_the_form_can_be_cleared(manage, table):
    gm = set_up(manage, table)
    gm.enter({"Height (ft)": 60, "Mab": False})
    gm.press("Clear the form")
    gm.answer("Clear it")
    expect(gm.field("Height (ft)")).to_have_value("30")
    expect(gm.field("Mab")).to_be_checked()


def test_a_design_is_asked_for_by_its_name_and_says_what_it_overrules(manage, table):
    gm = set_up(manage, table)
    unfold(gm)
    gm.enter({"Scale": 19, "Make it fair": True, "Design": "Fewest falls"})
    expect(gm.page.get_by_text(re.compile(r"Your scale of 19 becomes \d"))).to_be_visible()
    with gm.page.expect_response("**/previews") as previewed:
        gm.enter({"Height (ft)": 60})
    [safest] = [design for design in previewed.value.json()["designs"] if "fewest_falls" in design["picks"]]
    assert start(gm, table)["obstacle"] == safest["obstacle"]


def test_with_advice_off_the_design_is_told_at_the_chance_that_the_odds_give(manage, table):
    gm = set_up(manage, table)
    unfold(gm)
    gm.enter({"Mab": False, "Height (ft)": 60, "Make it fair": True})
    expect(gm.field("Handhold picks the reserve")).to_be_checked()
    with gm.page.expect_response(lambda response: "advised" in (response.request.post_data or "")) as previewed:
        gm.enter({"Handhold picks the reserve": False})
    chance = previewed.value.json()["results"][0]["finished"] * 100
    assert chance < 62
    told = gm.page.locator(".answers:not([aria-busy])")
    expect(told).to_contain_text(f"{round(chance, 1):g}% of the time")
    expect(told).not_to_contain_text("about 70%")


def test_the_next_climb_has_the_obstacle_of_the_one_it_follows_and_none_of_its_terms(manage, table):
    tree = {"preset": "tree", "height_ft": 45, "scale": 2}
    climb = table.climb(obstacle=tree, combat=True, tactic="inflict", deadline=5, has_rope=False)
    climb.put("Doug", 45)
    gm = manage()
    gm.follow("Start a GURPS climb")
    gm.enter({"Surface": "Mountain", "Direction": "Down", "Threat": "The tide", "Make it fair": True})
    gm.page.go_back()
    gm.follow("The wall")
    gm.follow("Start the party's next climb")
    plain = {"after": climb.id, "name": "The wall", "obstacle": {"preset": "tree", "height_ft": 45}}
    expect(gm.field("Surface")).to_have_value("tree")
    assert terms_of(start(gm, table)) == terms_of(table.gm.post("/v1/climbs", plain))


def test_the_damage_and_fatigue_that_come_along_are_shown(manage, table):
    climb = table.climb(system="tgs", obstacle={}, climbers={"Doug": {"strength": 10, "dexterity": 10}})
    climb.act("checks", "Doug", dice={"check": 3})
    climb.act("adjustments", "Doug", damage=4)
    table.character("Ann", cp=DOUG | {"injury": 5, "tired": True}, tgs=BORIS)
    gm = manage()
    brought = gm.page.get_by_role("list", name="What comes along")
    gm.follow("Start a Cairn climb")
    gm.enter({"Who climbs": "Those from The wall: Doug"})
    expect(brought).to_have_text("Doug: 4 damage, with 6 STR left · 1 Fatigue, with 4 empty slots left")
    gm.page.go_back()
    gm.follow("Start a GURPS climb")
    expect(brought).to_have_text("Ann: 5 damage, with 9 HP left · tired")


def test_the_next_climb_takes_those_who_are_ticked_and_may_go_down(sit, table):
    climb = table.climb("Doug", "Wren", "Pip")
    for name in ("Doug", "Wren"):
        climb.put(name, 20)
    climb.put("Pip", 12)
    climb.act("turns", "Pip", dice=SLIP)
    gm = sit(climb)
    gm.follow("Start the party's next climb")
    expect(gm.field("Pip (fallen)")).not_to_be_checked()
    gm.enter({"Wren": False, "Direction": "Down"})
    gm.page.reload()
    down = start(gm, table)
    assert (down["descending"], [climber["name"] for climber in down["climbers"]]) == (True, ["Doug"])


def test_a_cairn_party_is_typed_in_refuses_a_gurps_sheet_and_goes_on_to_the_next_climb(manage, table):
    gm = manage()
    gm.follow("Start a Cairn climb")
    expect(gm.alert("Add a character")).to_be_visible()
    gm.drop("thief.gcs", (SHEETS / "thief.gcs").read_text())
    expect(gm.dialog).to_contain_text("Maud Quill is a GURPS character, and this is for Cairn. They cannot join")
    gm.conclude("Cancel")
    assert table.gm.get("/v1/characters")["items"] == []
    gm.press("Type a Cairn character")
    gm.conclude("Add", {"Name": "Una", "STR": 10, "DEX": 10})
    expect(gm.page.locator(".chances li")).to_have_text(["Una50%"])
    gm.enter({"Name": "The wall"})
    table.gm.post(f"/v1/climbs/{start(gm, table)['id']}/checks", {"dice": {"check": 3}})

    gm.page.go_back()
    gm.enter({"Who climbs": "Those from The wall: Una", "Name": "The well"})
    assert start(gm, table)["climbers"][0]["climber"]["empty_slots"] == 4


def test_with_every_veteran_unticked_only_the_newcomer_climbs(sit, table):
    climb = table.climb("Doug")
    climb.put("Doug", 20)
    table.character("Mab", cp=WIZARD)
    gm = sit(climb)
    gm.follow("Start the party's next climb")
    expect(gm.field("Mab")).not_to_be_checked()
    gm.enter({"Doug": False, "Mab": True})
    assert [climber["name"] for climber in start(gm, table)["climbers"]] == ["Mab"]


def test_one_who_fell_and_then_got_up_comes_along(manage, table):
    climb = table.climb("Doug", "Pip")
    climb.put("Pip", 12)
    climb.act("turns", "Pip", dice=SLIP)
    gm = manage()
    gm.follow("Start a GURPS climb")
    gm.field("Who climbs").select_option(index=1)
    expect(gm.field("Pip (fallen)")).not_to_be_checked()
    gm.enter({"Doug": False})
    climb.put("Pip", 20)
    gm.page.reload()
    expect(gm.field("Doug")).not_to_be_checked()
    expect(gm.field("Pip")).to_be_checked()


def test_start_works_once_the_network_is_back(manage, table):
    gm = set_up(manage, table, refusals=["ERR_FAILED"])
    gm.page.route("**/previews", lambda route: route.abort())
    gm.enter({"Height (ft)": 40})
    expect(gm.alert("cannot be reached")).to_be_visible()
    gm.press("Start the climb")
    expect(gm.page.locator("#notice")).to_contain_text("cannot be reached")
    gm.page.unroute("**/previews")
    gm.press("Start the climb")
    expect(gm.wall).to_be_visible()
    assert table.gm.get("/v1/climbs")["items"][0]["obstacle"]["height_ft"] == 40
