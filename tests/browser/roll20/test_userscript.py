"""The Roll20 userscript as served, on stand-ins for Roll20 and the userscript manager, against a real service."""

from playwright.sync_api import expect

from tests.browser.dialogs import ROUND, actions, menu
from tests.browser.roll20.manager import served
from tests.support.postgres import free_port
from tests.support.table import CLIFF, GOOD

TIMEOUT_MS = 8000


def logged(climb):
    """What was played, as the service writes it for Roll20."""
    events = climb.table.gm.get(f"{climb.path}/events?limit=200&render=roll20")["items"]
    return [event["result"]["rendered"]["roll20"] for event in events]


def test_a_whole_gurps_climb_is_posted_once_and_the_draft_is_kept(campaign, new_player):
    climb = campaign.climb(obstacle={"preset": "stone_wall", "height_ft": 8}, seed=1)
    ann, bob = new_player().follow(climb), new_player().follow(climb)
    ann.draft.fill("/w gm is the rope\nsafe?")
    ann.draft.evaluate("box => box.setSelectionRange(6, 8)")
    while climb.read()["status"] == "active":
        ann.press(ROUND)

    assert len(logged(climb)) > 1
    assert ann.chat.all_text_contents() == logged(climb)
    expect(ann.draft).to_have_value("/w gm is the rope\nsafe?")
    assert ann.draft.evaluate("box => [box.selectionStart, box.selectionEnd]") == [6, 8]
    bob.poll()
    expect(bob.panel).to_contain_text(menu(climb)["climbers"][0]["standing"])
    expect(bob.chat).to_have_count(0)


def test_a_cairn_climb_is_remembered_until_it_is_left(campaign, new_player):
    climb = campaign.climb("Boris", system="tgs", seed=1)
    ann = new_player().follow(climb)
    ann.reload()
    ann.press("Make the climb")
    assert ann.chat.all_text_contents() == logged(climb)
    ann.button("Leave").click()
    expect(ann.button("Follow")).to_be_visible()
    assert ann.page.evaluate("sessionStorage.link") == ""


def test_one_browser_can_post_what_is_played_elsewhere(campaign, new_player):
    climb = campaign.climb(obstacle={"preset": "stone_wall", "height_ft": 200}, seed=1)
    climb.act("turns", dice=GOOD)
    ann = new_player().follow(climb)
    ann.panel.get_by_label("Post to chat").select_option("every result")
    ann.press(ROUND)
    ann.draft.fill("half a thou")
    # More than a page of them, after a gap in the versions.
    campaign.gm.patch(climb.path, {"name": "The north wall"})
    for _ in range(26):
        climb.act("turns", dice=GOOD)
        climb.act("undo")

    ann.poll()
    expect(ann.chat).to_have_count(53)
    assert ann.chat.all_text_contents() == logged(climb)[1:]
    ann.page.keyboard.type("ght")
    expect(ann.draft).to_have_value("half a thought")

    # Nor does a result take the keyboard away from one of the panel's own fields.
    ann.panel.get_by_label("Post to chat").focus()
    climb.act("turns", dice=GOOD)
    ann.poll()
    expect(ann.chat).to_have_count(54)
    expect(ann.panel.get_by_label("Post to chat")).to_be_focused()


def test_a_result_waits_for_a_chat_box_that_is_replaced(campaign, new_player):
    climb = campaign.climb(seed=1)
    ann = new_player().follow(climb)
    ann.page.evaluate("makeChatBox()")
    ann.press(ROUND)
    ann.page.evaluate("removeChatBox()")
    ann.button(ROUND).click()
    expect(ann.panel.get_by_text("Waiting for Roll20's chat box")).to_be_visible()
    ann.page.evaluate("makeChatBox()")
    ann.poll()
    expect(ann.chat).to_have_count(2)
    assert ann.chat.all_text_contents() == logged(climb)


def test_a_double_click_plays_once(campaign, new_player):
    climb = campaign.climb(seed=1)
    ann = new_player().follow(climb)
    ann.button(ROUND).dblclick()
    expect(ann.chat).to_have_count(1)
    # The second half of a slow double click lands on the next round's button.
    ann.button(ROUND).dispatch_event("click", {"detail": 2})
    ann.button("Withdraw").click()
    ann.answer("Yes")
    assert actions(climb) == ["turns", "withdrawals"]


def test_a_request_that_fails_is_aborted_or_never_ends_is_sent_again_and_played_once(campaign, new_player):
    climb = campaign.climb(obstacle={"preset": "stone_wall", "height_ft": 200}, seed=1)
    ann = new_player().follow(climb)
    for count, mishap in enumerate(["onerror", "onabort", "no event at all"], 1):
        ann.mishaps = [mishap]
        # No poll may come before the failure has been seen.
        ann.page.clock.pause_at(ann.page.evaluate("Date.now()") / 1000 + 5)
        ann.button(ROUND).dispatch_event("click")
        if mishap == "no event at all":
            ann.page.clock.fast_forward(TIMEOUT_MS)
        else:
            expect(ann.status).to_contain_text("Cannot reach Handhold")
        ann.poll()
        ann.page.clock.resume()
        expect(ann.chat).to_have_count(count)
        expect(ann.status).to_be_empty()
    assert (actions(climb), ann.keys[::2], len(set(ann.keys))) == (["turns"] * 3, ann.keys[1::2], 3)


def test_the_list_has_every_page_and_a_climb_that_is_hidden_gives_way_to_it(campaign, new_player):
    boris = campaign.character("Boris")
    order = {"system": "tgs", "obstacle": CLIFF, "character_ids": [boris]}
    climbs = [campaign.start(name=f"Cliff {number}", **order) for number in range(52)]
    ann = new_player().follow(climbs[-1])
    campaign.gm.patch(climbs[-1].path, {"hidden": True})
    assert campaign.player.get("/v1/climbs?status=active")["next"]
    ann.poll()
    expect(ann.panel.get_by_role("button", name="Cliff")).to_have_count(51)


def test_a_hostile_name_stays_text(campaign, new_player):
    name = "<img src=x> }} [[1d6]] @{Doug|hp} ?{Why}"
    climb = campaign.climb(name, seed=1)
    ann = new_player().follow(climb)
    ann.press(ROUND)
    expect(ann.panel).to_contain_text(name)
    expect(ann.page.locator("img")).to_have_count(0)
    assert not [mark for mark in ("<img", "[[", "@{", "?{") if mark in ann.chat.text_content()]


def test_links_that_will_not_do_are_explained(campaign, new_player, live):
    climb, hidden, ann = campaign.climb(), campaign.climb(hidden=True), new_player()
    token = campaign.player.token
    for link, message in [
        ("the wall", "not a player link"),
        (f"{live.url}/other/#token={token}&climb={climb.id}", f"install {live.url}/other/roll20/handhold.user.js"),
        (f"{live.url}/#token={campaign.gm.token}&climb={hidden.id}", "holds a GM's token"),
        (f"{live.url}/#token={token}&climb={hidden.id}", campaign.player.get(hidden.path, 404)["detail"]),
    ]:
        ann.paste(link)
        expect(ann.status).to_contain_text(message)
        assert not ann.page.evaluate("sessionStorage.link")
    ann.sign_in_as_gm(token)
    expect(ann.status).to_contain_text("That is a players' token")
    assert not ann.page.evaluate("sessionStorage.link")


def test_a_service_that_is_not_running_is_named(new_player, live):
    closed = f"http://127.0.0.1:{free_port()}"
    ann = new_player(served(live).replace(live.url, closed))
    ann.paste(f"{closed}/#token=any&climb=any")
    expect(ann.status).to_contain_text(f"Cannot reach Handhold at {closed}. Check that it is running")
