from playwright.sync_api import expect

from tests.support.table import CATCH, SLIP


def test_the_gm_types_each_roll_as_it_is_needed_and_can_go_back(sit, table):
    climb = table.climb(reserve=4)
    gm = sit(climb, refusals=[422])
    gm.enter({"Type in the dice": True})
    gm.press("Climb a round")
    expect(gm.dialog.get_by_role("heading")).to_have_text("Dice for Doug")
    gm.answer("Use this roll", {"Climbing: 3 dice": "4 5 9"})
    expect(gm.alert("A d6 shows 1 to 6.")).to_contain_text("Climbing: ")
    gm.conclude("Use this roll", {"Climbing: 3 dice": "6 6 6"})
    expect(gm.field("CP lost: 2 dice")).to_be_visible()
    gm.conclude("Back")
    expect(gm.field("Climbing: 3 dice")).to_have_value("6 6 6")
    gm.conclude("Use this roll", {"Climbing: 3 dice": "4 5 5"})
    gm.answer("Use this roll", {"CP earned: 1 die": 8})
    expect(gm.alert("CP earned: ")).to_have_text("CP earned: A d6 shows 1 to 6.")
    gm.conclude("Use this roll", {"CP earned: 1 die": 6})
    gm.conclude("Use this roll", {"Obstacle's skill: 3 dice": 17})
    expect(gm.card()).to_contain_text("7 / 16 CP")
    expect(gm.page.get_by_role("img", name="Die showing 5")).to_have_count(2)

    gm.press("Climb a round")
    gm.answer("Let Handhold roll the rest", {"Climbing: 3 dice": 10})
    expect(gm.log).to_have_count(2)
    assert [roll["supplied"] for roll in climb.events()[-1]["result"]["rolls"][:2]] == [True, False]

    # A catch is rolled by the rescuer.
    climb.ids["Wren"] = table.character("Wren")
    climb.act("entries", "Wren")
    climb.put("Doug", 12)
    climb.put("Wren", 8)
    climb.act("turns", "Doug", dice=SLIP)
    expect(gm.wall.locator(".tumbling")).to_have_count(1)
    gm.card("Wren").get_by_role("button", name="Catch Doug by hand").click()
    expect(gm.dialog.get_by_role("heading")).to_have_text("Dice for Wren")
    for label, name in (("Catching", "catch"), ("Holding on", "hold"), ("Obstacle's pull", "obstacle_hold")):
        gm.conclude("Use this roll", {f"{label}: 3 dice": CATCH[name]})
    expect(gm.card()).to_contain_text("held by Wren")


def test_players_type_their_own_dice_once_the_gm_allows_it(manage, sit, table):
    climb = table.climb()
    player = sit(climb, table.player)
    expect(player.card()).to_be_visible()
    expect(player.field("Type in the dice")).to_be_hidden()
    manage().enter({"Players may type in their own dice": True})
    player.enter({"Type in the dice": True})
    player.press("Climb a round")
    expect(player.dialog.get_by_role("heading")).to_have_text("Dice for Doug")
    player.answer("Play", {"Climbing: 3 dice": "1+2+6", "CP earned: 1 die": 6})
    expect(player.log).to_have_count(1)
    assert [roll["faces"] or roll["sum"] for roll in climb.events()[0]["result"]["rolls"][:2]] == [[1, 2, 6], 6]


def test_next_plays_one_go_with_the_dice_that_are_typed_in(sit, table):
    climb = table.climb("Doug", "Wren", as_written=False)
    gm = sit(climb, refusals=[422])
    expect(gm.next).to_contain_text("Doug: Go on")
    gm.enter({"Type in the dice": True})
    expect(gm.next).to_contain_text("Doug: Climb a round")
    gm.next.click()
    gm.conclude("Let Handhold roll the rest", {"Climbing: 3 dice": "3 3 4"})
    expect(gm.log).to_have_count(1)
    [event] = climb.events()
    assert event["result"]["rolls"][0]["faces"] == [3, 3, 4]


def test_cancelling_the_dice_leaves_the_hazard_as_it_was_typed(sit, table):
    climb = table.climb()
    climb.put("Doug", 8)
    gm = sit(climb, refusals=[422])
    gm.enter({"Type in the dice": True})
    gm.choose("Throw a hazard")
    gm.answer("Throw a hazard", {"What happens": "A rockfall", "CP lost": 8})
    expect(gm.dialog.get_by_role("heading")).to_have_text("Dice for Doug")
    gm.conclude("Cancel")
    expect(gm.field("What happens")).to_have_value("A rockfall")
    gm.conclude("Throw a hazard", {"CP lost": 3})
    expect(gm.log.first).to_contain_text("A rockfall")
    expect(gm.log).to_have_count(2)
