import re

from playwright.sync_api import expect

from tests.browser.page.visitor import SHEETS
from tests.support.table import DOUG, SLIP

WIZARD = {"st": 10, "dx": 12}


def set_up(manage, table, **options):
    table.character("Doug", cp=DOUG)
    table.character("Mab", cp=WIZARD)
    gm = manage(**options)
    gm.follow("Start a GURPS climb")
    expect(gm.button("Start the climb")).to_be_visible()
    return gm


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


def test_a_first_climb_is_fair_and_tense_uses_luck_and_is_the_one_that_was_previewed(manage, table):
    gm, previews = set_up(manage, table), []
    gm.page.on("request", lambda request: request.url.endswith("/previews") and previews.append(request))
    gm.enter({"Height (ft)": 60, "Handhold picks the reserve": False})
    expect(gm.page.locator(".answers")).to_contain_text("Mab will need a haul")
    expect(gm.page.locator(".answers")).not_to_contain_text('"')
    with gm.page.expect_request(lambda request: request.url.endswith("/climbs")) as sent:
        climb = start(gm, table)
    assert sent.value.post_data_json == previews[-1].post_data_json
    assert sent.value.post_data_json["fair"]["style"] == "tense"
    assert climb["defaults"]["uses_luck"]
    assert table.gm.get("/v1/obstacles")["items"] == []


def test_a_reload_keeps_the_whole_set_up_but_the_next_climb_gets_no_seed_and_no_hiding(manage, table):
    gm = set_up(manage, table)
    gm.drop("thief.gcs", (SHEETS / "thief.gcs").read_text())
    gm.enter({"Maud Quill": True, "Mab": False, "Height (ft)": 60, "Seed": 1, "Hidden from players": True})
    expect(gm.page.get_by_role("list", name="Warnings")).to_contain_text("guess a seed")
    gm.enter({"Fair for": "Doug"})
    expect(gm.page.locator(".waiting")).to_be_hidden()
    gm.field("Design").select_option(index=1)
    scale = re.search(r"Scale (\d+)", gm.field("Design").locator(":checked").inner_text())[1]

    gm.page.reload()
    expect(gm.page.get_by_text("Read Maud Quill.")).to_be_visible()
    expect(gm.field("Fair for").locator(":checked")).to_have_text("Doug")
    climb = start(gm, table)
    assert [climber["name"] for climber in climb["climbers"]] == ["Doug", "Maud Quill"]
    assert (climb["obstacle"]["scale"], climb["hidden"], climb["defaults"]["seed"]) == (int(scale), True, "1")

    gm.page.go_back()
    expect(gm.field("Height (ft)")).to_have_value("60")
    expect(gm.field("Seed")).to_be_empty()
    expect(gm.field("Hidden from players")).not_to_be_checked()


def test_a_design_says_what_it_overrules_and_the_climb_can_be_played_as_written(manage, table):
    gm = set_up(manage, table)
    gm.enter({"Height (ft)": 60, "Scale": 19, "Help or hindrance": -2})
    expect(gm.page.get_by_text(re.compile(r"Your scale of 19 becomes \d"))).to_be_visible()
    gm.enter({"Make it fair": False, "Obstacle's tactic": "Inflict", "Scale": 2})
    expect(gm.page.get_by_role("list", name="Warnings")).to_contain_text("Doug")
    climb = start(gm, table)
    assert climb["obstacle"].items() >= {"scale": 2, "extra_modifier": -2}.items()
    assert climb["defaults"]["tactic"] == "inflict"


def test_an_obstacle_is_saved_with_its_design_and_a_namesake_is_replaced_only_if_asked(manage, table):
    table.gm.post("/v1/obstacles", {"name": "The keep", "cp": {"preset": "tree", "height_ft": 10}})
    gm = set_up(manage, table)
    gm.enter({"Name": "The keep", "Height (ft)": 60})
    gm.press("Save for later")
    gm.conclude("Cancel")
    assert table.gm.get("/v1/obstacles")["items"][0]["cp"]["preset"] == "tree"
    gm.press("Save for later")
    gm.conclude("Replace")
    expect(gm.page.get_by_text("Saved, with its design.")).to_be_visible()
    designed = gm.page.locator(".party-bars li").all_inner_texts()

    gm.enter({"Name": "The cliff", "Surface": "Mountain", "Chance to get there (%)": 30})
    gm.enter({"Saved obstacles": "The keep"})
    expect(gm.field("Make it fair")).not_to_be_checked()
    expect(gm.page.locator(".answers:not([aria-busy]) .party-bars li")).to_have_text(designed)
    assert start(gm, table)["name"] == "The keep"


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
