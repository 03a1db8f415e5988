import re

from playwright.sync_api import expect

from tests.browser.page.visitor import PHONE
from tests.support.client import Client
from tests.support.new_action import extended  # noqa: F401 - a fixture
from tests.support.table import CASTLE, CATCH, DOUG, GOOD, PARTY, SLIP, Table

CATCH_DOUG = re.compile(r"^Catch Doug by hand")


def falling(table, *others, **options):
    """Doug is falling from 12 ft, and the others are below him."""
    climb = table.climb("Doug", "Wren", *others, **options)
    climb.put("Doug", 12)
    for name in ("Wren", *others):
        climb.put(name, 8)
    climb.act("turns", "Doug", dice=SLIP)
    return climb


def test_an_action_that_the_page_has_never_met_is_drawn_for_the_gm_and_kept_from_players(extended, sit):  # noqa: F811
    table = Table(Client(extended.url))
    climb = table.climb()
    gm, player = sit(climb, base=extended.url), sit(climb, table.player, base=extended.url)
    gm.choose("Rally")
    gm.conclude("Rally", {"Battle cry": "To the top!"})
    expect(player.headline).to_have_text("Doug is rallied.")
    expect(player.log).to_contain_text("To the top!")
    player.press("More", player.card())
    expect(player.button("Withdraw")).to_be_visible()
    expect(player.button("Rally")).to_have_count(0)


def test_a_player_says_once_which_climber_is_theirs_and_picks_a_pace_by_its_odds(sit, table):
    climb = table.climb("Doug", "Wren", "Pip", tactic="bank", deadline=12)
    player = sit(climb, table.player, own="Wren")
    names = player.page.get_by_role("article").get_by_role("heading")
    expect(names).to_have_text(["Wren", "Doug", "Pip"])
    expect(player.button("Climb a round")).to_have_count(1)
    menu = climb.menu(table.player)
    expect(player.card("Wren").locator(".standing")).to_contain_text(menu["climbers"][1]["standing"])
    paces = [each for each in menu["choices"] if each["pace"] and each["character_id"] == climb.ids["Wren"]]
    expect(player.page.locator(".paces button")).to_have_text([each["label"] for each in paces])
    player.press(paces[0]["label"])
    expect(player.page.get_by_role("button", pressed=True)).to_have_text(paces[0]["label"])
    assert [(each["action"], each["character_id"]) for each in climb.events()] == [("plans", climb.ids["Wren"])]

    expect(player.page.get_by_role("region", name="This climb")).to_contain_text(
        re.compile("GURPS.*Tactic: bank.*saves its points in a pool")
    )
    player.press("Pool", player.card())
    expect(player.dialog).to_contain_text("saved up against this climber")
    player.page.reload()
    expect(names).to_have_text(["Wren", "Doug", "Pip"])
    expect(player.dialog).to_have_count(0)
    player.press("Change my climber")
    player.answer("Done", {"Wren": False, "Pip": True})
    expect(names).to_have_text(["Pip", "Doug", "Wren"])


def test_a_bound_player_is_asked_before_a_comrade_lands_and_told_who_could_still_catch(sit, table):
    climb = falling(table, "Pip")
    player = sit(climb, table.bound(climb.ids["Wren"]), **PHONE)
    expect(player.page.get_by_role("button", name=CATCH_DOUG)).to_have_count(1)
    player.press("Let Doug land")
    expect(player.dialog).to_contain_text("Wren or Pip could still catch Doug")
    player.conclude("Cancel")
    assert climb.statuses()[0] == "falling"
    player.press("Let Doug land")
    player.answer("Let Doug land")
    expect(player.wall).to_have_accessible_name("The climb. Doug: fallen. Wren: climbing. Pip: climbing.")


def test_a_player_spends_luck_on_a_fall_and_the_log_keeps_both_results(sit, table):
    climb = table.climb(climbers={"Doug": DOUG | {"luck": 1}}, uses_luck=True)
    climb.put("Doug", 12)
    player = sit(climb, table.bound(climb.ids["Doug"]), **PHONE)
    expect(player.card()).to_contain_text("1 use of Luck")
    climb.act("turns", dice=SLIP | {"fall_damage": 7})
    expect(player.log.first.locator("summary")).to_contain_text(re.compile("falls 12 ft.* 7 (crushing )?damage"))
    luck = player.card().locator(".primary")
    expect(luck).to_contain_text("Spend Luck")
    luck.tap()
    expect(player.headline).to_contain_text("Luck: Doug")
    expect(player.log).to_have_count(3)
    assert climb.climber()["luck_left"] == 0


def test_letting_go_and_withdrawing_ask_first_and_starting_again_keeps_the_time(sit, table):
    climb = falling(table)
    climb.act("catches", "Wren", dice=CATCH)
    gm = sit(climb)
    gm.choose("Let go of Doug", "Wren")
    expect(gm.dialog).to_contain_text("They will fall")
    assert climb.statuses() == ["held", "climbing"]
    gm.conclude("Let go of Doug")
    expect(gm.card()).to_contain_text("Fallen")
    gm.choose("Withdraw", "Wren")
    assert climb.statuses() == ["fallen", "climbing"]
    gm.answer("Withdraw")
    expect(gm.card("Wren")).to_contain_text("Withdrawn")
    expect(gm.why).to_have_text(climb.menu()["why_none"])
    gm.card().get_by_role("button", name="Start again").click()
    expect(gm.wall).to_have_accessible_name("The climb. Doug: climbing. Wren: withdrawn.")
    expect(gm.card()).to_contain_text("1 round · 1 min")


def test_next_fixes_a_line_and_hauls_with_its_reasons_and_the_lines_are_drawn(sit, table):
    climb = table.start(climbers=PARTY[::-1], obstacle=CASTLE, fair={"chance": 0.85, "rounds": 15}, has_rope=True)
    gm, ropes = sit(climb), 'g > .rope:not(.twist, .coil):not([d=""])'
    expect(gm.next).to_contain_text("Thief")
    expect(gm.why).to_have_text(climb.menu()["suggested"]["why"])
    expect(gm.wall.locator(".ledge")).to_have_count(2)
    expect(gm.wall.locator(ropes)).to_have_count(0)
    expect(gm.wall.locator(".person:has(.coil) title")).to_have_text(["Thief"])
    climb.put("Thief", 120)
    gm.press("Next: Thief: Fix a line")
    # The line itself, and each of the three who are tied to it.
    expect(gm.wall.locator(ropes)).to_have_count(4)
    gm.page.get_by_role("article").get_by_role("button", name="Haul Wizard up").click()
    expect(gm.headline).to_contain_text("Thief hauls Wizard")
    gm.press("More", gm.card("Scout"))
    gm.dialog.get_by_role("button", name="Leave the rope").click()
    expect(gm.card("Scout")).to_contain_text("has a safety line")
    gm.choose("Edit the obstacle", None)
    expect(gm.field("Name", gm.page.get_by_role("group", name="Section 1"))).to_be_focused()


def test_a_safety_line_is_drawn_and_a_moves_price_does_not_outlast_the_start_of_combat(sit, table):
    climb = table.climb(safety_line=True, reserve=16)
    climb.put("Doug", 4)
    climb.act("turns", dice=GOOD)
    gm = sit(climb)
    expect(gm.card().get_by_role("button", name="Move")).to_contain_text("4 ft more (4 CP)")
    expect(gm.wall.locator('.rope.twist:not([d=""])')).to_have_count(1)
    gm.choose("Change the conditions", None)
    gm.conclude("Change the conditions", {"Combat time": True})
    expect(gm.log).to_have_count(3)
    expect(gm.card()).not_to_contain_text("(4 CP)")


def test_a_cairn_party_climbs_after_the_one_with_the_rope(sit, table):
    climbers = {
        "Ada": {"strength": 15, "dexterity": 15, "carries_rope": True},
        "Boris": {"strength": 10, "dexterity": 10},
    }
    climb = table.climb("Boris", "Ada", system="tgs", obstacle={"severity": 1}, climbers=climbers)
    gm = sit(climb)
    expect(gm.next).to_contain_text("Ada")
    expect(gm.wall.locator(".person").last.locator(".coil")).to_have_count(1)
    gm.next.click()
    expect(gm.card("Boris")).to_contain_text("on the rope")
    gm.press("Odds", gm.card("Boris"))
    expect(gm.dialog).to_contain_text("+ Tethered")
    gm.conclude("Close")

    climb.act("checks", "Boris", dice={"check": 1, "fall_damage": 5})
    expect(gm.log.first.locator("summary")).to_contain_text(re.compile("5 damage.*fall from part-way", re.I))
    expect(gm.card("Boris")).to_contain_text("5 damage")
    expect(gm.card("Boris")).not_to_contain_text("on the rope")


def test_a_fast_forward_is_told_whole_to_everyone_and_is_taken_back_whole(sit, table):
    climb = table.climb("Doug", "Wren", "Pip", reserve=12, tactic="build")
    climb.act("turns", "Pip", dice=GOOD)
    gm, player = sit(climb), sit(climb, table.bound(climb.ids["Pip"]))
    expect(player.log).to_have_count(1)
    with gm.page.expect_response("**/choices/*") as answered:
        gm.press("Play a round")
    for visitor in (gm, player):
        expect(visitor.page.locator(".told p")).to_have_text(answered.value.json()["result"]["summary"].split("\n"))
        expect(visitor.log).to_have_count(2)
    expect(player.log.first.locator(".working p")).to_contain_text(["Doug", "Wren", "Pip"])
    other_gm = sit(climb)
    other_gm.press("Undo")
    expect(other_gm.dialog).to_contain_text(gm.headline.text_content())
    other_gm.conclude("Take it back")
    expect(player.page.locator(".undone")).to_have_count(1)
    assert [climber["rounds"] for climber in climb.read()["climbers"]] == [0, 0, 1]


def test_a_climb_can_be_run_from_the_keyboard(sit, table):
    gm = sit(table.climb(seed=1))
    keys, more = gm.page.keyboard, gm.button("More", gm.card())
    gm.tab_to(gm.button("Climb a round"))
    for played in (1, 2):
        keys.press("Enter")
        expect(gm.log).to_have_count(played)
        expect(gm.button("Climb a round")).to_be_focused()
        expect(gm.button("Climb a round")).not_to_have_attribute("aria-busy", "true")
    gm.tab_to(more, "Shift+Tab")
    keys.press("Enter")
    gm.tab_to(gm.button("Change this climber"))
    keys.press("Enter")
    expect(gm.dialog.get_by_role("textbox").first).to_be_focused()
    gm.tab_to(gm.field("CP"))
    keys.press("Control+A")
    keys.type("13\n")
    expect(gm.card()).to_contain_text("13 / 16 CP")
    expect(gm.dialog).to_have_count(0)
    expect(more).to_be_focused()


def test_next_names_its_climber_though_the_name_is_part_of_a_word_in_the_label(sit, table):
    climb = falling(table)
    climb.act("adjustments", "Wren", climber={"name": "Cat", "dx": 16, "climbing": 22}, state={"cp": 10})
    expect(sit(climb).next).to_have_text(re.compile(r"^Next: Cat: Catch Doug"))
