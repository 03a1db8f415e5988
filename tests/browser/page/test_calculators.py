from playwright.sync_api import expect

from tests.browser.page.visitor import SHEETS


def test_ticking_factors_changes_the_verdicts_and_a_reload_keeps_the_roll(visit):
    warden = visit("#tgs")
    verdicts, target = warden.page.locator(".verdict strong"), warden.page.locator(".target")
    warden.enter({"STR": 16, "Empty slots": 1, "Heavy armour": True, "Surface": "Hard", "Light": "Dark"})
    expect(verdicts).to_have_text(["Yes", "No", "Maybe"])
    expect(target).to_have_text("Roll 4 or more50% to get up")
    warden.enter({"Skill or background": True})
    expect(target).to_have_text("No roll needed100% to get up")
    warden.enter({"Skill or background": False, "Hurried": True, "Your own d6": 3})
    expect(target).to_have_text("Roll 5 or more33.3% to get up")
    warden.press("Roll")
    expect(warden.headline).to_have_text("The climber fails the climb.")

    warden.page.reload()
    expect(verdicts).to_have_text(["Maybe", "No", "Maybe"])
    expect(warden.page.get_by_role("img", name="Die showing 3").locator("circle")).to_have_count(3)


def test_the_odds_are_drawn_by_round_and_by_reserve(visit):
    gm = visit("#odds")
    ends = gm.page.locator(".ends dd")
    expect(ends).to_have_text(["32.1%", "65.2%", "2.8%"])
    expect(gm.page.locator(".chart .line")).to_have_count(2)
    for title in ("Under inflict: best reserve 6", "Under bank: best reserve 9"):
        expect(gm.page.get_by_role("img", name=title).locator(".bar")).to_have_count(16)
    gm.enter({"Obstacle's tactic": "Bank", "Reserve": 1})
    expect(ends).to_contain_text(["65.4%", "34.6%"])


def test_a_fault_is_told_in_words_under_the_name_of_its_field(visit):
    gm = visit("#odds", refusals=[422])
    gm.enter({"Height (ft)": 0})
    expect(gm.alert("Height (ft): Must be")).to_be_visible()
    gm.enter({"Height (ft)": 8, "Direction": "Down"})
    expect(gm.alert("Height")).to_have_count(0)


def test_a_climber_can_come_from_a_sheet_or_a_campaign(visit, table):
    table.character("Ogre", cp={"st": 19})
    gm = visit(f"#token={table.gm.token}")
    expect(gm.page.get_by_text("Ogre")).to_be_visible()
    gm.page.get_by_role("link", name="CP odds").click()
    gm.press("Pick from my campaigns")
    gm.answer("Use")
    expect(gm.field("ST")).to_have_value("19")

    chooser, sheet = gm.page.get_by_label("Drop a sheet"), SHEETS / "thief.gcs"
    chooser.set_input_files(sheet)
    expect(gm.field("ST")).to_have_value(str(table.gm.post("/v1/sheets", sheet.read_bytes())["cp"]["st"]))
    chooser.set_input_files(SHEETS / "kettlewright.json")
    expect(gm.alert("for the other game")).to_be_visible()
