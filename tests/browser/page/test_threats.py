"""The countdown, the threat on the wall, and wounds."""

import pytest
from playwright.sync_api import expect

from tests.browser.page.visitor import PHONE
from tests.support.table import GOOD, SLIP

GUARDS = "The <b>guards</b>"
HIGH_WALL = {"preset": "stone_wall", "height_ft": 40, "scale": 1}


def edge_of(visitor):
    """How far down the picture the threat is drawn."""
    return visitor.wall.locator(".threat").evaluate("threat => new DOMMatrix(threat.style.transform).f")


@pytest.mark.parametrize("descending", [False, True])
def test_the_threat_is_counted_down_and_then_drawn_as_it_gains_on_the_party(sit, table, descending):
    wall = HIGH_WALL | {"descending": descending}
    climb = table.climb("Doug", "Wren", obstacle=wall, deadline=2, threat=GUARDS, pursuit=10)
    climb.put("Doug", 20)
    phone = sit(climb, table.bound(climb.ids["Wren"]), **PHONE)
    countdown, threat = phone.page.locator(".countdown"), phone.wall.locator(".threat")
    expect(countdown).to_contain_text(f"{GUARDS} will arrive in 2 rounds")
    for part in (countdown, phone.card("Wren")):
        expect(part).to_be_in_viewport(ratio=1)
    expect(threat).to_be_hidden()

    edges = []
    for played in range(1, 5):
        climb.act("turns", "Doug", dice=GOOD, roll_missing=True, max_steps=0)
        expect(phone.log).to_have_count(played + 1)
        expect(countdown).to_have_text(climb.menu()["countdown"])
        if played > 2:
            edges.append(edge_of(phone))
    expect(threat).to_have_text(GUARDS)
    assert edges[1] > edges[0] if descending else edges[1] < edges[0]
    expect(phone.card("Wren").locator(".status")).to_have_text("Overtaken")
    expect(phone.wall).to_have_accessible_name("The climb. Doug: climbing. Wren: climbing, overtaken.")
    expect(phone.page.locator(".harm")).to_have_text(["Wren: overtaken"])


def test_a_cairn_threat_comes_to_the_foot_of_the_wall(sit, table):
    average = {name: {"strength": 15, "dexterity": 10} for name in ("Ada", "Boris")}
    climb = table.climb(*average, system="tgs", obstacle={}, climbers=average, deadline=1, threat="The tide")
    gm = sit(climb)
    expect(gm.page.locator(".countdown")).to_contain_text("The tide")
    climb.act("checks", "Ada", dice={"check": 6})
    climb.act("checks", "Boris", dice={"check": 3})
    expect(gm.wall.locator(".threat")).to_have_text("The tide")
    expect(gm.wall).to_have_accessible_name("The climb. Ada: finished. Boris: climbing, overtaken.")


def test_rain_and_combat_are_shown_by_the_wall_and_a_climb_with_no_clock_has_no_countdown(sit, table):
    climb = table.climb()
    phone, conditions = sit(climb, table.player, **PHONE), ".frame li"
    expect(phone.card()).to_be_visible()
    expect(phone.page.locator(".countdown")).to_be_empty()
    climb.act("adjustments", text="Rain", harder_by=2)
    climb.act("adjustments", combat=True)
    assert len(climb.menu()["conditions"]) == 2
    expect(phone.page.locator(conditions)).to_have_text(climb.menu()["conditions"])
    expect(phone.page.locator(conditions).last).to_be_in_viewport(ratio=1)


def test_the_gm_sees_the_hp_left_and_corrects_it_from_the_card(sit, table):
    climb = table.climb()
    climb.put("Doug", 12)
    gm, player = sit(climb), sit(climb, table.player)
    climb.act("turns", dice=SLIP | {"fall_damage": 7})
    expect(gm.page.locator(".harm")).to_have_text("Doug: 7 damage")
    gm.press("7 HP left")
    gm.dialog.locator("[name=damage]").fill("4")
    gm.page.keyboard.press("Enter")
    expect(gm.button("10 HP left")).to_be_visible()
    expect(player.log).to_have_count(3)
    expect(player.button("10 HP left")).to_have_count(0)


def test_the_warden_sees_the_str_left_and_who_is_down(sit, table):
    climb = table.climb("Boris", system="tgs")
    gm = sit(climb)
    expect(gm.card("Boris")).to_contain_text("16 STR left")
    climb.act("adjustments", "Boris", damage=3)
    gm.press("13 STR left")
    gm.dialog.locator("[name=damage]").fill("16")
    gm.page.keyboard.press("Enter")
    expect(gm.button("0 STR left")).to_be_visible()
    expect(gm.card("Boris").locator(".status")).to_have_text("Down")
