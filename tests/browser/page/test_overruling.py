import re

from playwright.sync_api import expect

from tests.support.table import GOOD, SLIP


def test_an_adjustment_says_what_it_changed_and_undo_says_what_it_takes_back(sit, table):
    climb = table.climb("Doug", "Wren")
    gm = sit(climb)
    gm.choose("Change this climber")
    gm.enter({"CP": 9, "Feet from the start": 12, "A note that only the GM sees": "A ledge"})
    climb.act("turns", dice=GOOD, character_id=climb.ids["Wren"])
    expect(gm.log).to_have_count(1)
    gm.conclude("Change this climber")
    expect(gm.card()).to_contain_text("12 ft up")
    expect(gm.log.first).to_contain_text(re.compile("9 CP.*Reason: A ledge"))
    gm.choose("Edit Doug's figures")
    gm.answer("Save")
    expect(gm.alert("Nothing has been changed")).to_be_visible()
    gm.conclude("Save", {"Encumbrance": "Medium"})
    assert climb.climber()["figures"]["skill"] == 14

    gm.press("Undo")
    expect(gm.dialog).to_contain_text(re.compile(r"3\. .*encumbrance", re.I))
    gm.conclude("Take it back")
    expect(gm.page.locator(".undone .number")).to_have_text(["3"])
    gm.log.last.locator("summary").click()
    gm.press("Undo from here", gm.log.last)
    expect(gm.dialog.get_by_role("heading")).to_have_text("Take back 2 actions?")
    gm.answer("Take back")
    expect(gm.page.locator(".undone .number")).to_have_text(["3", "2", "1"])


def test_a_height_that_would_end_a_climb_asks_first_and_can_be_undone(sit, table):
    climb = table.climb("Doug", "Wren", obstacle={"preset": "stone_wall", "height_ft": 40})
    climb.put("Doug", 28)
    gm = sit(climb)
    gm.choose("Edit the obstacle", None)
    gm.answer("Save", {"Height (ft)": 4})
    expect(gm.dialog).to_contain_text("from 40 ft to 4 ft, and ends it for Doug.")
    gm.conclude("Cancel")
    assert climb.climber()["state"]["progress_ft"] == 28
    gm.answer("Save")
    gm.press("Change it anyway")
    expect(gm.card()).to_contain_text("Finished")
    gm.press("Undo")
    gm.conclude("Take it back")
    expect(gm.card()).to_contain_text("28 ft up")


def test_a_round_and_a_catch_are_played_on_special_terms_that_do_not_last(sit, table):
    climb = table.climb("Doug", "Wren")
    gm, special = sit(climb), "Climb a round, on special terms"
    gm.choose(special)
    with gm.page.expect_request("**/choices/*") as sent:
        gm.conclude(special, {"Most steps to take": 0, "The obstacle's tactic": "build"})
    given = sent.value.post_data_json
    assert given.keys() - {"version", "with_climb"} == {"max_steps", "tactic"}
    assert (given["max_steps"], given["tactic"], climb.read()["defaults"]["tactic"]) == (0, "build", "inflict")

    climb.put("Doug", 12)
    climb.put("Wren", 8)
    climb.act("turns", "Doug", dice=SLIP)
    expect(gm.card()).to_contain_text("Falling")
    special = "Catch Doug by hand (4 CP), on special terms"
    gm.choose(special, "Wren")
    gm.conclude(special, {"Modifier to skill": -3})
    assert climb.events()[-1]["result"]["rolls"][0]["target"] == 7


def test_a_climber_joins_from_the_campaign_or_is_typed_in(sit, table):
    climb = table.climb()
    table.character("Wren")
    gm = sit(climb)
    gm.choose("Add a climber", None)
    gm.conclude("Type in someone new")
    gm.conclude("Add", {"Name": "Pip", "ST": 9})
    expect(gm.card("Pip")).to_be_visible()
    gm.choose("Add a climber", None)
    gm.conclude("Add", {"Character": "Wren"})
    gm.press("Odds", gm.card("Wren"))
    expect(gm.dialog).to_contain_text("Wren finishes 13.6% of the time")


def test_each_hazard_shows_on_the_card_with_its_own_rounds(sit, table):
    climb = table.climb()
    climb.put("Doug", 8)
    climb.act("hazards", skill_modifier=-1, rounds=5)
    gm = sit(climb)
    gm.choose("Throw a hazard")
    gm.answer("Throw a hazard", {"What happens": "An arrow", "CP lost": -3, "Modifier to skill": -4})
    expect(gm.dialog.locator("input:invalid")).to_have_accessible_name("CP lost")
    gm.answer("Throw a hazard", {"CP lost": 3})
    expect(gm.card()).to_contain_text(re.compile("5 / 16 CP.*-1 for 5 rounds.*-4 for 1 round"))
    expect(gm.log.first.locator("summary")).to_contain_text("An arrow")


def test_a_refusal_names_the_field_by_its_label_and_a_choice_that_has_gone_is_explained(sit, table):
    climb = table.climb("Doug", "Wren")
    gm = sit(climb, refusals=[409, 422])
    gm.choose("Change this climber")
    gm.answer("Change this climber", {"Feet from the start": 500})
    expect(gm.dialog.get_by_role("alert")).to_have_text(re.compile(r"^Feet from the start: [^_]+$"))
    gm.conclude("Cancel")
    gm.choose("Withdraw")
    climb.act("withdrawals", "Doug")
    gm.answer("Withdraw")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Someone else has just changed this.")
