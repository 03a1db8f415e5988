"""The module beside the game systems, and the modules of earlier releases."""

import json

import pytest
import requests
from playwright.sync_api import expect

from tests.browser.dialogs import RELEASES, ROUND, actions, label
from tests.browser.foundry.world import token


def imported(world, system):
    world.gm.open_dialog()
    expect(world.gm.dialog).to_be_visible()
    return {each["name"]: each[system] for each in world.table.gm.get("/v1/characters")["items"]}


def test_gurps_actors_are_read_with_their_live_encumbrance_and_without_their_items_bonuses(new_world):
    rows = {"00002": {"level": 2, "current": False}, "00003": {"level": 3, "current": True}}
    odo = token(derived={"encumbrance": rows})
    odo["sheet"]["items"] = [{"name": "Girdle", "system": {"bonuses": "ST+2"}}]
    rows_of_1_0 = [{"level": level, "current": level == 3} for level in range(5)]
    world = new_world(odo, token("Ines", "gurps-1", derived={"encumbrance": rows_of_1_0}), generation=14)

    party = imported(world, "cp")
    assert (party["Odo"]["st"], party["Odo"]["encumbrance"]) == (13, 3)
    assert [party["Ines"][field] for field in ("st", "dx", "climbing", "encumbrance")] == [10, 14, 15, 3]
    expect(world.gm.dialog.locator("li")).to_contain_text(["'Girdle' has a bonus that Foundry adds in play"])


def test_the_cairn_slots_are_the_live_ones(new_world):
    world = new_world(token("Wren", "cairn", derived={"slotsUsed": 11, "slotsMax": 12}))
    assert imported(world, "tgs")["Wren"]["empty_slots"] == 1


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_module_plays_a_whole_climb_and_its_cards_outlast_the_update(new_world, foundry_site, release):
    world = new_world(release=release, hasDiceSoNice=False)
    ann = world.join("ann")
    climb = world.start_by_dialog(preset="tree", height_ft=12, **({} if release == "1.0.0" else {"chance": ""}))
    climb.act("adjustments", defaults={"seed": 1})
    expect(ann.cards).to_have_count(1)
    while climb.read()["status"] == "active":
        ann.press(ROUND)
    assert ann.elevations() == [4]
    world.gm.press("Undo")
    messages, played = world.gm.messages(), actions(climb)
    world.gm.page.close()
    ann.page.close()

    world.site = foundry_site
    gm, ann = world.join("gm"), world.join("ann")
    gm.page.evaluate("async all => { for (const each of all) await ChatMessage.create(each) }", messages[-1:])
    ann.refresh()
    ann.press(label(climb, "rounds", "Odo"))
    assert (climb.statuses(), ann.elevations()) == (["finished"], [4])
    assert len(actions(climb)) > len(played)


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_module_finds_its_update(live, foundry_site, release):
    """Foundry reads the address in the installed manifest, and offers a higher version of the same id."""
    released = requests.get(f"{foundry_site}/{release}/modules/handhold/module.json", timeout=30).text
    installed = json.loads(released.replace("__HANDHOLD_URL__", live.url))
    offered = requests.get(installed["manifest"], timeout=30).json()
    assert (offered["id"], offered["download"]) == (installed["id"], installed["download"])
    assert [int(part) for part in offered["version"].split(".")] > [int(part) for part in release.split(".")]
