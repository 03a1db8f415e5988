"""Wounds, from the climb to the actor."""

from playwright.sync_api import expect

from tests.browser.dialogs import label
from tests.browser.foundry.world import token
from tests.support.table import SLIP

WALL = {"preset": "stone_wall", "height_ft": 40}


def unhurt(**more):
    odo = token(**more)
    odo["sheet"]["system"]["HP"] |= {"value": 30, "max": 30}
    return odo


def damage_buttons(seat):
    return seat.controls.last.locator(".handhold-damage button")


def hit_points(seat):
    return seat.page.evaluate("tokens[0].actor.system.HP.value")


def shoot(world, climb, damage):
    world.gm.button(label(climb, "hazards", "Odo")).click()
    world.gm.answer("OK", text="An arrow", damage=damage)


def test_a_hazard_wounds_once_through_the_gurps_systems_dialog(new_world):
    world = new_world(unhurt(dr=2))
    gm, aide, ann = world.gm, world.join("aide"), world.join("ann")
    climb = world.start(WALL)
    shoot(world, climb, 7)
    expect(damage_buttons(aide)).to_have_text(["Apply 7 damage to Odo"])
    ann.expect_version(climb)
    expect(damage_buttons(ann)).to_have_count(0)

    # Closing the system's dialog applies nothing, and keeps the button.
    dialog = gm.page.locator("#apply-damage-dialog")
    gm.button("Apply 7").click()
    dialog.get_by_role("button", name="Close").click()
    gm.use_tool("Climbs in play")
    gm.button("Apply 7").click()
    gm.dialog.get_by_role("button", name="Apply 7").click()
    expect(gm.notifications.last).to_contain_text("Finish with the damage")
    expect(dialog.locator("p")).to_have_text(["7 cr"])
    dialog.get_by_role("button", name="Apply Injury").click()
    for seat in (gm, aide):
        expect(seat.page.get_by_role("button", name="Apply 7")).to_have_count(0)
    assert hit_points(gm) == 25

    # The next climb counts what is on the actor, and nothing else.
    odo = world.start(WALL).climber("Odo")
    assert (odo["damage"], odo["health_left"]) == (0, 25)


def test_a_fall_that_luck_or_undo_takes_back_loses_its_button(new_world):
    world = new_world(unhurt())
    gm = world.gm
    climb = world.start(WALL, uses_luck=True)
    climb.act("adjustments", "Odo", climber={"luck": 1}, state={"progress_ft": 20, "cp": 14})
    gm.refresh(climb)
    shoot(world, climb, 1)
    climb.act("turns", "Odo", dice=SLIP | {"fall_damage": 12})
    gm.refresh(climb)
    fall = climb.climber("Odo")["damage"] - 1
    expect(damage_buttons(gm)).to_have_text(["Apply 1 damage to Odo", f"Apply {fall} damage to Odo"])
    climb.act("rerolls", "Odo", roll="climb", dice={"luck": 5, "luck_2": 5}, roll_missing=True)
    gm.refresh(climb)
    expect(damage_buttons(gm)).to_have_text(["Apply 1 damage to Odo"])

    gm.button("Apply 1").click()
    gm.page.get_by_role("button", name="Apply Injury").click()
    expect(damage_buttons(gm)).to_have_count(0)
    for _ in ("the reroll", "the round", "the arrow"):
        gm.press("Undo")
    expect(gm.notifications.last).to_contain_text("Odo now has 1 less damage than was applied")
    assert hit_points(gm) == 29


def test_a_falls_card_has_its_damage_which_the_gm_can_correct_first(new_world):
    world = new_world(unhurt())
    climb = world.start(WALL)
    climb.put("Odo", 30, cp=1)
    world.gm.refresh(climb)
    world.gm.button(label(climb, "hazards", "Odo")).click()
    world.gm.answer("OK", text="A gust", skill_modifier=-20, hold=True)
    fall = climb.climber("Odo")["last_fall"]["damage"]
    expect(damage_buttons(world.gm)).to_have_text([f"Apply {fall} damage to Odo"])
    world.gm.button("Correct the damage").click()
    world.gm.answer("OK", damage=fall - 3)
    expect(damage_buttons(world.gm)).to_have_text([f"Apply {fall - 3} damage to Odo"])
    expect(world.gm.notifications).to_have_count(0)


def test_a_cairn_fall_comes_off_str_once(new_world):
    wren = token("Wren", "cairn")
    wren["sheet"]["system"]["hp"] = {"value": 5, "max": 5}
    world = new_world(wren)
    gm, read = world.gm, "[tokens[0].actor.system.abilities.STR.value, tokens[0].actor.system.hp.value]"
    strength, hp = gm.page.evaluate(read)
    climb = world.start({})
    climb.act("checks", dice={"check": 1, "fall_damage": 4})
    gm.refresh(climb)
    gm.button("Apply 4 damage to Wren").evaluate(
        "button => { button.click(); button.disabled = false; button.click() }"
    )
    expect(damage_buttons(gm)).to_have_count(0)
    assert gm.page.evaluate(read) == [strength - 4, hp]
    again = world.start({}).climber("Wren")
    assert (again["damage"], again["health_left"]) == (0, strength - 4)
