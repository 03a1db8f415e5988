"""There is always a way back to a climb in play."""

from playwright.sync_api import expect

from tests.browser.dialogs import ROUND, actions, button
from tests.browser.foundry.world import Seat


def test_deleting_the_newest_card_gives_its_buttons_to_the_one_before(new_world):
    world = new_world()
    ann = world.join("ann")
    climb = world.start()
    ann.press(ROUND)
    world.gm.expect_cards(2)
    world.gm.page.evaluate("game.messages.contents.at(-1).delete()")
    ann.expect_cards(1)
    ann.press(ROUND)
    assert actions(climb) == ["turns", "turns"]


def test_a_climb_is_played_from_its_window_with_the_chat_cleared_or_hidden(new_world):
    world = new_world(units="ft")
    ann = world.join("ann")
    climb = world.start()
    world.gm.page.evaluate("game.messages.contents[0].delete()")
    expect(ann.cards).to_have_count(0)
    ann.page.evaluate("document.getElementById('chat').hidden = true")
    for _ in range(2):
        ann.use_tool("Climbs in play")
    button(ann.dialog, ROUND).click()

    notice = ann.page.locator("#chat-notifications .handhold-controls[data-version]")
    expect(notice).to_be_visible()
    expect(notice).to_have_count(0)
    button(ann.dialog, ROUND).click()
    expect(ann.cards).to_have_count(2)
    ann.expect_elevations(climb.climber("Odo")["altitude_ft"])
    assert actions(climb) == ["turns", "turns"]

    expect(ann.dialog.get_by_role("button", name="Put away")).to_have_count(0)
    world.gm.use_tool("Climbs in play")
    world.gm.dialog.get_by_role("button", name="Put away").click()
    world.gm.dialog.get_by_role("button", name="Yes").click()
    expect(ann.dialog).to_contain_text("Nobody is climbing.")


def test_a_card_that_has_left_the_drawn_log_is_not_posted_again(new_world):
    world = new_world()
    ann = world.join("ann")
    climb = world.start()
    ann.cards.first.evaluate("card => card.remove()")
    climb.act("turns")
    world.gm.refresh(climb)
    world.gm.press(ROUND)
    ann.expect_version(climb)
    drawn = ann.cards.evaluate_all("cards => cards.map(card => card.dataset.messageId)")
    assert drawn == [world.gm.messages()[-1]["id"]]


def test_the_buttons_come_back_at_the_next_session_whoever_joins_first(new_world):
    world = new_world()
    climb = world.start()
    world.gm.leave()
    ann = world.join("ann")
    ann.button("Refresh").click()
    expect(ann.notifications).to_have_text(["The GM who is running this climb is not connected."])
    world.join("gm")
    ann.press(ROUND)
    world.join("bob").expect_version(climb)


def test_a_detached_chat_log_has_buttons_only_on_the_newest_card(new_world):
    world = new_world(generation=14)
    world.start()
    with world.gm.page.expect_popup() as opened:
        world.gm.page.evaluate("foundry.applications.detached.detachChat()")
    window = Seat(opened.value, 14)
    window.press(ROUND)
    expect(window.controls).to_have_count(1)
