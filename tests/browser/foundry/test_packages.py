"""The module beside Foundry's manifest, the game systems and Dice So Nice."""

import pytest
import requests
from playwright.sync_api import expect

from tests.browser.dialogs import ROUND, label
from tests.browser.foundry.world import token


def imported(world, system):
    world.gm.use_tool()
    expect(world.gm.dialog).to_be_visible()
    return {each["name"]: each[system] for each in world.table.gm.get("/v1/characters")["items"]}


def test_the_manifest_names_its_systems_and_claims_no_more_than_was_run(live):
    manifest = requests.get(f"{live.url}/foundry/module.json", timeout=30).json()
    assert manifest["compatibility"] == {"minimum": "13"}
    assert [each["id"] for each in manifest["relationships"]["systems"]] == ["gurps", "cairn"]


def test_gurps_actors_are_read_with_their_live_encumbrance_and_bonuses(new_world):
    rows = {"00002": {"level": 2, "current": False}, "00003": {"level": 3, "current": True}}
    odo = token(derived={"encumbrance": rows}, bonuses={"ST": 2})
    rows_of_1_0 = [{"level": level, "current": level == 3} for level in range(5)]
    world = new_world(odo, token("Ines", "gurps-1", derived={"encumbrance": rows_of_1_0}), generation=14)

    party = imported(world, "cp")
    assert (party["Odo"]["st"], party["Odo"]["encumbrance"]) == (15, 3)
    assert [party["Ines"][field] for field in ("st", "dx", "climbing", "encumbrance")] == [10, 14, 15, 3]


@pytest.mark.parametrize(("system", "rested", "now"), [("gurps", 13, 6), ("gurps-1", 10, 10)])
def test_an_exhausted_climbers_st_is_halved_once(new_world, system, rested, now):
    odo = token(system=system)
    odo["sheet"]["effects"] = [{"name": "Exhausted", "statuses": ["exhausted"], "disabled": False}]
    world = new_world(odo)
    assert world.gm.page.evaluate("tokens[0].actor.system.attributes.ST.value") == now
    figures = imported(world, "cp")["Odo"]
    assert (figures["st"], figures["tired"]) == (rested, True)


def test_the_cairn_slots_are_the_live_ones(new_world):
    world = new_world(token("Wren", "cairn", derived={"slotsUsed": 11, "slotsMax": 12}))
    assert imported(world, "tgs")["Wren"]["empty_slots"] == 1


def test_nothing_gives_a_roll_away_before_its_dice_land(new_world):
    world = new_world(units="ft")
    climb = world.start()
    gm = world.gm
    gm.use_tool("Climbs in play")
    shown = gm.dialog.locator(".handhold-controls")
    gm.page.evaluate("game.dice3d.hold = true")
    gm.button(ROUND).click()
    # The menu is the last thing that a press sends.
    gm.page.wait_for_function("""received.filter(each => each.startsWith('{"type":"menu"')).length === 2""")
    expect(gm.cards.last).to_be_hidden()
    assert (gm.elevations(), shown.get_attribute("data-version")) == ([0], str(climb.started["version"]))

    gm.page.evaluate("game.dice3d.land()")
    assert climb.climber("Odo")["altitude_ft"] > 0
    gm.expect_elevations(climb.climber("Odo")["altitude_ft"])
    expect(shown).to_have_attribute("data-version", str(climb.read()["version"]))


def test_dice_that_never_land_do_not_stop_the_climb(new_world):
    world = new_world(units="ft")
    climb = world.start()
    world.gm.page.clock.install()
    world.gm.page.evaluate("game.dice3d.hold = true")
    world.gm.button(ROUND).click()
    expect(world.gm.cards).to_have_count(2)
    world.gm.page.clock.run_for(10_000)
    world.gm.expect_version(climb)
    assert climb.climber("Odo")["altitude_ft"] > 0
    world.gm.expect_elevations(climb.climber("Odo")["altitude_ft"])


def test_a_move_that_foundry_refuses_is_reported_and_made_later(new_world):
    world = new_world(units="ft", hasDiceSoNice=False)
    climb = world.start()
    world.gm.page.evaluate("() => { Hooks.once('preMoveToken', () => false) }")
    world.gm.press(ROUND)
    feet = climb.climber("Odo")["altitude_ft"]
    expect(world.gm.notifications.last).to_contain_text(f"Foundry did not move Odo to elevation {feet}.")
    assert world.gm.elevations() == [0]
    world.gm.refresh(climb)
    world.gm.expect_elevations(feet)

    # One that was made is not made again, so a token that has walked on stays where it is.
    world.gm.page.evaluate("tokens[0].elevation = 3")
    world.gm.button(label(climb, "hazards", "Odo")).click()
    world.gm.answer("OK", text="A gust", skill_modifier=-1)
    assert world.gm.elevations() == [3]
