"""The service's choices, played from chat cards."""

from playwright.sync_api import expect

from tests.browser.dialogs import ROUND, actions, label, labels, menu
from tests.browser.foundry.world import token
from tests.support.new_action import extended  # noqa: F401
from tests.support.table import CASTLE, SLIP


def test_a_new_gm_only_action_is_drawn_and_kept_from_players(new_world, extended):  # noqa: F811
    world = new_world(service=extended)
    ann = world.join("ann")
    climb = world.start()
    expect(ann.button(ROUND)).to_be_visible()
    expect(labels(ann.controls).filter(has_text="Rally")).to_have_count(0)
    world.gm.button("Rally").click()
    world.gm.dialog.get_by_label("Battle cry").fill("Up!")
    world.gm.answer("OK")
    expect(ann.cards.last).to_contain_text("Odo is rallied.")
    assert actions(climb) == ["rallies"]


def test_next_takes_a_party_down_a_descent(new_world):
    world = new_world(token(elevation=100), token("Bea", owner="bob", elevation=100), units="Ft.")
    climb = world.start({"preset": "stone_wall", "height_ft": 20, "descending": True}, has_rope=True)
    while suggested := menu(climb)["suggested"]:
        expect(world.gm.controls.get_by_role("group", name="Next")).to_contain_text(suggested["why"])
        world.gm.press("Next:")
    assert "lines" in actions(climb)
    assert climb.statuses() == ["finished"] * 2
    world.gm.expect_elevations(80, 80)
    expect(world.gm.controls.get_by_role("group", name="Next")).to_contain_text(menu(climb)["why_none"])


def test_a_player_picks_a_pace_and_spends_luck(new_world):
    world = new_world()
    ann = world.join("ann")
    climb = world.start({"preset": "stone_wall", "height_ft": 40, "scale": 3}, uses_luck=True, tactic="bank")
    climb.act("adjustments", "Odo", climber={"luck": 1, "climbing": 16}, state={"progress_ft": 20, "cp": 5})
    ann.refresh(climb)
    pace = next(each for each in menu(climb)["choices"] if each["pace"] and not each.get("current"))
    assert "%" in pace["label"]
    ann.press(pace["label"])
    expect(ann.controls.get_by_role("button", pressed=True)).to_have_text([pace["label"]])

    climb.act("turns", "Odo", dice=SLIP)
    ann.refresh(climb)
    ann.expect_elevations(0)
    ann.press(label(climb, "rerolls", "Odo"))
    assert (actions(climb), climb.climber("Odo")["luck_left"]) == (["plans", "turns", "rerolls"], 0)
    assert {"luck", "luck 2"} <= {roll["options"]["flavor"] for roll in ann.messages()[-1]["rolls"]}


def test_a_player_fast_forwards_only_their_own_and_the_gm_takes_it_back(new_world):
    world = new_world(token(), token("Bea", owner="bob"), token("Cy"))
    ann = world.join("ann")
    climb = world.start()
    offered = menu(climb, world.table.bound(climb.ids["Odo"], climb.ids["Cy"]))["choices"]
    assert sorted(labels(ann.controls).all_text_contents()) == sorted(each["label"] for each in offered)
    ann.press(label(climb, "rounds", until="round"), "The climb")
    assert [climber["rounds"] for climber in climb.read()["climbers"]] == [1, 0, 1]

    # The GM has three climbers to play, so they are folded. One who is opened stays so.
    expect(world.gm.cards).to_have_count(2)
    expect(world.gm.controls.get_by_role("button", name=ROUND, exact=True)).to_have_count(0)
    world.gm.controls.get_by_text(menu(climb)["climbers"][1]["standing"]).click()
    world.gm.press(label(climb, "rounds", until="round"), "The climb")
    expect(world.gm.controls.get_by_role("button", name=ROUND, exact=True)).to_have_count(1)
    assert [climber["rounds"] for climber in climb.read()["climbers"]] == [2, 1, 2]
    world.gm.expect_elevations(*(round(each["altitude_ft"] / 3, 2) for each in climb.read()["climbers"]))
    assert max(world.gm.elevations()) > 0

    expect(labels(ann.controls).filter(has_text="Undo")).to_have_count(0)
    for _ in range(2):
        world.gm.press("Undo")
    assert [each["state"] for each in climb.read()["climbers"]] == [each["state"] for each in climb.started["climbers"]]
    world.gm.expect_elevations(0, 0, 0)


def test_a_form_can_be_dismissed_and_one_that_is_overtaken_says_so(new_world):
    world = new_world()
    ann = world.join("ann")
    climb = world.start()
    question = next(each["confirm"] for each in menu(climb)["choices"] if each["action"] == "withdrawals")
    ann.button("Withdraw").click()
    expect(ann.dialog).to_contain_text(question)
    ann.page.keyboard.press("Escape")
    ann.button("Withdraw").click()
    world.gm.button(label(climb, "hazards", "Odo")).click()
    world.gm.answer("OK", text="An arrow", skill_modifier=-2)
    expect(ann.cards.last).to_contain_text("An arrow")
    ann.page.bring_to_front()
    ann.dialog.get_by_role("button", name="Yes").click()
    expect(ann.notifications).to_have_count(1)
    assert (actions(climb), climb.climber("Odo")["hazards"][0]["skill_modifier"]) == (["hazards"], -2)


def test_a_route_with_a_line_a_rope_and_a_haul(new_world):
    world = new_world(token(), token("Bea"), units="ft")
    ann = world.join("ann")
    climb = world.start(CASTLE, has_rope=True)
    climb.put("Odo", 40)
    ann.refresh(climb)
    ann.press(label(climb, "lines", "Odo"))
    ann.press(label(climb, "plans", "Bea", on_rope=True), "Bea")
    ann.press(label(climb, "turns", "Bea"), "Bea")
    assert climb.events()[-1]["result"]["obstacle"] != climb.read()["sections"][0]["figures"]
    ann.press(label(climb, "hauls", "Bea"))
    ann.expect_elevations(40, 40)


def test_a_fast_forward_is_one_card_with_its_digest_and_one_undo_takes_it_back(new_world):
    world = new_world()
    ann = world.join("ann")
    climb = world.start({"preset": "tree", "height_ft": 100})
    ann.press(label(climb, "rounds", "Odo"))
    events = climb.events()
    assert len(events) > 2
    world.gm.expect_cards(2)
    expect(world.gm.cards.last).to_contain_text(events[-1]["digest"]["summary"].split("\n")[0])
    world.gm.press("Undo")
    assert climb.climber("Odo")["rounds"] == 0


def test_the_primary_choices_are_in_sight_and_the_rest_can_be_opened(new_world):
    world = new_world()
    climb = world.start()
    choices = menu(climb)["choices"]
    primary = sorted(each["label"] for each in choices if each["primary"])
    assert sorted(labels(world.gm.controls).filter(visible=True).all_text_contents()) == primary
    assert labels(world.gm.controls).count() == len(choices) > len(primary)


def test_add_a_climber_takes_the_selected_token(new_world):
    world = new_world(token(), token("Bea", owner="bob", elevation=5), units="ft")
    aide, bob = world.join("aide"), world.join("bob")
    world.gm.select(0)
    climb = world.start()
    aide.select(0, 1)
    aide.press("Add a climber")
    climb = world.climb(climb.id)
    bob.expect_cards(2)
    bob.press(ROUND, "Bea")
    assert climb.climber("Bea")["altitude_ft"] > 0
    bob.expect_elevations(0, 5 + climb.climber("Bea")["altitude_ft"])

    # With no newcomer selected, it asks for a saved character.
    world.table.character("Doug")
    world.gm.expect_cards(3)
    world.gm.button("Add a climber").click()
    world.gm.answer("OK", character_id="Doug")
    assert [each["name"] for each in climb.read()["climbers"]] == ["Odo", "Bea", "Doug"]
