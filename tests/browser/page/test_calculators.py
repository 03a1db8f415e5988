import re

import pytest
from playwright.sync_api import expect

from tests.browser.page.visitor import SHEETS
from tests.support.table import WALL


@pytest.mark.parametrize(
    ("fragment", "path", "climber", "obstacle"),
    [
        ("#odds", "cp/odds", {"st": 14, "dx": 10, "climbing": 16, "climbing_based_on": "st"}, WALL),
        ("#tgs", "tgs/odds", {"strength": 12, "dexterity": 11}, {}),
    ],
)
def test_a_calculator_sends_only_its_example_climber_and_obstacle(visit, live, fragment, path, climber, obstacle):
    page = visit().page
    with page.expect_request(f"**/{path}") as asked:
        page.goto(f"{live.url}/{fragment}")
    assert asked.value.post_data_json == {"climber": climber, "obstacle": obstacle}


def test_ticking_factors_changes_the_verdicts_and_a_reload_keeps_the_roll(visit):
    warden = visit("#tgs")
    verdicts, target = warden.page.locator(".verdict strong"), warden.page.locator(".target")
    warden.enter({"STR": 16, "Empty slots": 1, "Heavy armour": True, "Surface": "Hard", "Light": "Dark or moonlit"})
    expect(verdicts).to_have_text(["Yes", "No", "Maybe"])
    expect(target).to_have_text("Roll 4 or more50% to get up")
    # No single change helps this climber, so they are told which would together.
    helps = warden.page.get_by_role("region", name="What would help").get_by_role("listitem")
    expect(helps.first).to_contain_text(re.compile(r" and .*66\.7%"))
    warden.enter({"Your own d6": 6, "Skill or background": True})
    expect(target).to_have_text("No roll needed100% to get up")
    expect(warden.field("Your own d6")).to_be_empty()
    warden.enter({"Skill or background": False, "Hurried": True, "Your own d6": 3})
    expect(target).to_have_text("Roll 5 or more33.3% to get up")
    warden.press("Roll")
    expect(warden.headline).to_have_text("The climber fails the climb.")
    expect(warden.field("Your own d6")).to_be_empty()

    warden.page.reload()
    expect(verdicts).to_have_text(["Maybe", "No", "Maybe"])
    expect(warden.page.get_by_role("img", name="Die showing 3").locator("circle")).to_have_count(3)


def test_the_odds_have_the_services_headline_and_are_drawn_by_round_and_by_reserve(visit):
    gm = visit("#odds")
    ends, headline = gm.page.locator(".ends dd"), gm.page.locator(".answers .headline").first
    expect(ends).to_contain_text(["13.6%", "86.3%"])
    gm.enter({"Reserve": 6})
    expect(ends).to_have_text(["32.1%", "65.2%", "2.8%"])
    expect(headline).to_have_text("The climber finishes 32.1% of the time and falls 65.2%.")
    expect(gm.page.locator(".answers")).not_to_contain_text('"reserve"')
    expect(gm.page.locator(".chart .line")).to_have_count(2)
    for title in ("Under inflict: best reserve 6", "Under bank: best reserve 9"):
        expect(gm.page.get_by_role("img", name=title).locator(".bar")).to_have_count(16)
    gm.enter({"Obstacle's tactic": "Bank", "Reserve": 1})
    expect(ends).to_contain_text(["65.4%", "34.6%"])
    gm.enter({"Surface": "Tree"})
    expect(headline).to_contain_text("finishes over 99.9%")
    expect(ends.first).to_have_text("over 99.9%")

    # Old results are marked until the new ones come.
    held = []
    gm.page.route("**/cp/odds", lambda route: held.append(route))
    with gm.page.expect_request("**/cp/odds"):
        gm.enter({"Surface": "Stone wall"})
    waiting = gm.page.locator(".waiting")
    expect(waiting).to_be_visible()
    gm.page.unroute("**/cp/odds")
    expect(waiting).to_be_hidden()
    expect(ends.first).to_have_text("65.4%")


def test_a_preset_keeps_nothing_of_a_custom_surface_and_faults_are_told_by_their_labels(visit):
    gm = visit("#odds", refusals=[422])
    gm.enter({"Surface": "Tree", "Height (ft)": 100})
    finishes = gm.page.locator(".ends dd").first
    expect(finishes).not_to_have_text("13.6%")
    expect(gm.page.locator(".waiting")).to_be_hidden()
    on_a_tree = finishes.inner_text()
    gm.enter({"Surface": "Custom", "Surface's modifier": -5, "Step (ft)": 2})
    expect(finishes).not_to_have_text(on_a_tree)
    gm.enter({"Surface": "Tree"})
    expect(finishes).to_have_text(on_a_tree)
    expect(gm.field("Step (ft)")).to_be_hidden()
    gm.page.get_by_text("Gear, rain, scale and ground").click()
    expect(gm.field("Help or hindrance")).to_have_accessible_description(re.compile("Plus makes it easier"))

    gm.enter({"Height (ft)": 0})
    expect(gm.alert("Height (ft): Must be")).to_be_visible()
    gm.enter({"Height (ft)": 8, "Surface": "Custom", "Step (ft)": ""})
    expect(gm.alert("Step (ft)")).not_to_contain_text("_")
    gm.enter({"Surface": "Tree", "Height (ft)": 1_000_000, "Rounds": 10_000})
    expect(gm.alert("too much")).not_to_contain_text("_")
    gm.enter({"Height (ft)": 8, "Rounds": 10})
    gm.press("Add a section")
    gm.enter({"Height (ft)": -1}, gm.page.get_by_role("group", name="Section 2"))
    expect(gm.alert("Section 2, Height (ft): Must be")).to_be_visible()


def test_making_it_fair_keeps_what_was_typed_and_says_when_it_misses(visit):
    gm = visit("#odds")
    gm.enter({"Height (ft)": 60})
    gm.press("Make it fair")
    gm.conclude("Make it fair")
    expect(gm.field("Rounds")).to_have_value("12")
    expect(gm.page.locator(".ends dd").first).to_have_text(re.compile(r"^(6[5-9]|7[0-4])(\.\d)?%"))
    gm.press("Put my figures back")
    expect(gm.field("Scale")).to_be_empty()

    gm.enter({"ST": 8, "Climbing skill": "", "Grip": "One hand", "Skill modifier": -1})
    gm.press("Make it fair")
    gm.conclude("Make it fair", {"Chance to get there (%)": 90})
    expect(gm.page.locator("form .warning")).to_contain_text(re.compile("No design.*leaves out the grip"))
    for label, value in {"Height (ft)": "60", "Grip": "one_hand", "Skill modifier": "-1"}.items():
        expect(gm.field(label)).to_have_value(value)


def test_a_borrowed_climber_outlasts_a_reload_but_not_the_tab(manage, table):
    table.character("Ogre", cp={"st": 19, "thrust": "3d", "hp": 25})
    gm = manage()
    expect(gm.page.get_by_text("Ogre")).to_be_visible()
    gm.follow("GURPS odds")
    gm.press("Pick from my campaigns")
    gm.answer("Use")
    expect(gm.field("Thrust")).to_have_value("3d")
    gm.enter({"ST": 9})
    expect(gm.field("Thrust")).to_be_empty()
    expect(gm.field("HP")).to_be_empty()
    gm.press("Back to my own figures")
    expect(gm.field("ST")).to_have_value("14")

    chooser, sheet = gm.page.get_by_label("Drop a sheet"), SHEETS / "thief.gcs"
    chooser.set_input_files(sheet)
    st = str(table.gm.post("/v1/sheets", sheet.read_bytes())["cp"]["st"])
    expect(gm.field("ST")).to_have_value(st)
    chooser.set_input_files(SHEETS / "kettlewright.json")
    expect(gm.alert("is a Cairn character, and this is for GURPS. Nothing has been changed.")).to_be_visible()
    gm.page.reload()
    expect(gm.page.get_by_text("Read Maud Quill.")).to_be_visible()
    expect(gm.field("ST")).to_have_value(st)
    tab = gm.page.context.new_page()
    tab.goto(gm.page.url)
    expect(gm.field("ST", tab)).to_have_value("14")
