"""Starting a climb, by the dialog and from a macro."""

import re

from playwright.sync_api import expect

from tests.browser.dialogs import ROUND, TALL_TREE, label, menu, submit
from tests.browser.foundry.world import token
from tests.support.server import ROOT

MACROS = re.findall(r"```js\n(.*?)```", (ROOT / "docs" / "foundry.md").read_text("utf-8"), re.DOTALL)


def climbs(world):
    return world.table.gm.get("/v1/climbs")["items"]


def test_a_plain_start_shows_its_odds_and_sends_no_defaults(new_world):
    world = new_world()
    page = world.gm.page
    with page.expect_response("**/previews") as preview:
        world.gm.use_tool()
    expect(world.gm.dialog.get_by_label("The odds")).to_have_text(preview.value.json()["summary"])
    with page.expect_request("**/v1/climbs") as started:
        climb = world.start_by_dialog()
    order = started.value.post_data_json
    assert (set(order), set(order["obstacle"])) == ({"system", "obstacle", "character_ids"}, {"preset", "height_ft"})
    expect(world.gm.cards).to_contain_text(climb.started["house_rules"])
    assert climb.started["obstacle"] == preview.value.json()["obstacle"]


def test_a_threat_counts_down_on_everyones_card(new_world):
    world = new_world()
    ann, bob = world.join("ann"), world.join("bob")
    climb = world.start_by_dialog(preset="tree", height_ft=300, threat="The guards", deadline=8, pursuit=3)
    assert [climb.started["defaults"][key] for key in ("threat", "deadline", "pursuit")] == ["The guards", 8, 3]
    first = menu(climb)["countdown"]
    for _ in range(3):
        for seat in (world.gm, ann, bob):
            expect(seat.controls).to_contain_text(menu(climb)["countdown"])
        world.gm.press(ROUND)
    assert menu(climb)["countdown"] != first


def test_a_saved_obstacle_brings_its_terms(new_world):
    world = new_world()
    terms = {"tactic": "inflict", "combat": True, "threat": "The tide", "deadline": 9}
    climb = world.start_by_dialog(obstacleId=world.save("The stack", TALL_TREE, terms=terms))
    assert terms.items() <= climb.started["defaults"].items()


def test_a_form_stays_open_until_its_fields_are_right(new_world):
    world = new_world()
    gm, oak = world.gm, world.save("The oak", TALL_TREE)
    gm.use_tool()
    submit(gm.page, "Start", height_ft=0)
    expect(gm.dialog.locator("[name=height_ft]")).to_be_focused()
    gm.page.keyboard.press("Enter")
    expect(gm.dialog).to_be_visible()
    assert climbs(world) == []

    # A field that is out of sight is not sent, and so does not count.
    climb = world.start_by_dialog(obstacleId=oak)
    gm.button(label(climb, "hazards", "Odo")).click()
    submit(gm.page, "OK", cp_loss=2)
    expect(gm.dialog.locator("[name=text]")).to_be_focused()
    gm.answer("OK", text="A gust")
    expect(gm.cards.last).to_contain_text("A gust")


def test_tokens_that_cannot_be_read_are_left_out(new_world):
    cart, ghost = token("Cart"), token("Ghost")
    cart["sheet"]["system"] = {}
    ghost["sheet"]["system"]["attributes"]["DX"]["import"] = "lots"
    world = new_world(cart, token(), token("Torch") | {"sheet": None}, ghost)
    assert list(world.start_by_dialog().ids) == ["Odo"]
    expect(world.gm.notifications).to_contain_text([f"{name} is left out" for name in ("Cart", "Torch", "Ghost")])


def test_the_manuals_macros_start_a_saved_climb_once(new_world):
    world = new_world(token(), token("Bea"), token("Cy"))
    aide, ann = world.join("aide"), world.join("ann")
    wall = world.save("the North Wall", TALL_TREE, terms={"tactic": "inflict"})
    hotbar, region = MACROS
    world.gm.select(0, 1)
    world.gm.page.evaluate(
        f"async () => {{ const run = async () => {{ {hotbar} }}; await Promise.all([run(), run()]) }}"
    )
    expect(world.gm.notifications.last).to_have_text("They are already climbing the North Wall.")
    # A region's script runs in every browser.
    for seat in (aide, ann, world.gm):
        seat.page.evaluate(f"async () => {{ const event = {{ data: {{ token: tokens[2] }} }}; {region} }}")

    started = climbs(world)
    assert [[each["name"] for each in climb["climbers"]] for climb in started] == [["Cy"], ["Odo", "Bea"]]
    assert {(climb["obstacle_id"], climb["defaults"]["tactic"]) for climb in started} == {(wall, "inflict")}
    assert started[1]["defaults"]["threat"] == "The guards"
    expect(ann.controls).to_have_count(2)
    expect(ann.notifications).to_have_count(0)


def test_a_macro_that_cannot_start_says_why(new_world):
    world = new_world()
    ann = world.join("ann")
    for name in ("Oak", "Elm", "elm "):
        world.save(name, TALL_TREE)
    for seat, options, reason in [
        (ann, {"obstacle": "Oak"}, "Only a GM"),
        (world.gm, {"obstacle": "Ash"}, 'No saved obstacle is named "Ash"'),
        (world.gm, {"obstacle": "Elm"}, "Several saved obstacles"),
        (world.gm, {"obstacle": "Oak", "tokens": []}, "Select the tokens"),
        (world.gm, {"obstacle": "Oak", "dedline": 3}, "dedline"),
    ]:
        assert seat.run_macro(**options) is None
        expect(seat.notifications.last).to_contain_text(reason)
    world.gm.page.evaluate("() => { game.user.can = () => false }")
    assert world.gm.run_macro(obstacle="Oak") is None
    expect(world.gm.notifications.last).to_contain_text("may modify the world's settings")
    assert climbs(world) == []
