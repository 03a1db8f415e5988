import re

import pytest
from playwright.sync_api import expect

from tests.browser.page.visitor import PHONE
from tests.support.table import GOOD, WALL


def requests_of(visitor):
    """The API requests that are open now, and all that have been made."""
    open_now, made = set(), []

    def begin(request):
        if "/v1/" in request.url:
            open_now.add(request)
            made.append(request)

    visitor.page.on("request", begin)
    visitor.page.on("requestfinished", open_now.discard)
    visitor.page.on("requestfailed", open_now.discard)
    return open_now, made


def is_waiting(request):
    return "wait=" in request.url


def test_one_request_waits_and_a_sleeping_phone_keeps_none_but_catches_up(sit, table):
    climb = table.climb()
    player = sit(climb, table.player, **PHONE)
    expect(player.card()).to_be_visible()
    open_now, made = requests_of(player)
    player.page.clock.install()
    with player.page.expect_request(is_waiting):
        player.page.reload()
    before = len(made)
    player.page.clock.run_for("00:20")
    assert (len(open_now), len(made)) == (1, before)

    with player.page.expect_event("requestfailed", is_waiting):
        player.set_hidden(True)
    for _ in range(3):
        climb.act("turns", dice=GOOD)
    player.page.clock.run_for("10:00")
    assert (len(open_now), len(made)) == (0, before)
    player.set_hidden(False)
    expect(player.log).to_have_count(3)
    expect(player.headline).to_have_text(climb.events()[-1]["result"]["summary"].split("\n")[0])


def test_being_offline_is_told_in_sight_and_only_while_it_lasts(sit, table):
    climb = table.climb("Doug", "Wren", "Pip")
    player = sit(climb, table.player, own="Doug", refusals=["ERR_INTERNET_DISCONNECTED"], **PHONE)
    player.page.get_by_role("contentinfo").scroll_into_view_if_needed()
    player.page.context.set_offline(True)
    expect(player.alert("catch up by itself")).to_be_in_viewport(ratio=1)
    player.press("Climb a round")
    expect(player.alert("Check your connection")).to_be_in_viewport(ratio=1)
    climb.act("turns", "Wren", dice=GOOD)
    player.page.context.set_offline(False)
    expect(player.log).to_have_count(1)
    expect(player.alert("cannot be reached")).to_have_count(0)


def test_a_hidden_climb_says_so_to_both_sides_and_opens_when_it_is_revealed(sit, table):
    climb = table.climb(hidden=True)
    gm, player = sit(climb), sit(climb, table.player, refusals=[404], **PHONE)
    expect(player.alert("Ask them to reveal it")).to_be_in_viewport()
    gm.press("Invite players")
    expect(gm.dialog).to_contain_text("This climb is hidden")
    gm.press("Reveal it now")
    expect(player.card()).to_be_visible()
    gm.conclude("Close")

    player.page.get_by_role("contentinfo").scroll_into_view_if_needed()
    gm.press("Hide")
    expect(player.alert("Ask them to reveal it")).to_be_in_viewport()
    gm.press("Reveal")
    expect(player.card()).to_be_visible()
    expect(player.alert("hidden")).to_have_count(0)


def test_an_action_whose_reply_is_lost_is_sent_again_and_plays_once(sit, table):
    climb, keys = table.climb(), []
    gm = sit(climb, refusals=["ERR_FAILED"])

    def lose_the_first_reply(route):
        keys.append(route.request.headers["idempotency-key"])
        reply = route.fetch()
        return route.abort() if len(keys) == 1 else route.fulfill(response=reply)

    expect(gm.card()).to_be_visible()
    gm.page.route("**/choices/*", lose_the_first_reply)
    with gm.page.expect_response("**/choices/*") as answered:
        gm.button("Climb a round").dblclick()
    assert answered.value.headers["idempotent-replayed"] == "true"
    expect(gm.log).to_have_count(1)
    assert keys == [keys[0]] * 2


def test_following_skips_gaps_in_the_versions_and_reaches_back_on_request(sit, table):
    climb = table.climb()
    climb.act("turns", dice=GOOD)
    for number in range(100):
        table.gm.patch(climb.path, {"name": f"Wall {number}"})
    climb.put("Doug", 8)
    player = sit(climb, table.player)
    expect(player.log).to_have_count(1)
    player.press("Show earlier")
    expect(player.log).to_have_count(2)
    expect(player.log.last).to_contain_text(re.compile("1Doug climbs 4 ft"))


def test_pressing_again_after_every_reply_was_lost_throws_no_second_hazard(sit, table):
    climb = table.climb()
    gm = sit(climb, refusals=["ERR_FAILED"])
    gm.choose("Throw a hazard")
    gm.page.route("**/choices/*", lambda route: (route.fetch(), route.abort()))
    gm.answer("Throw a hazard", {"What happens": "An arrow"})
    expect(gm.alert("cannot be reached")).to_be_visible()
    expect(gm.log).to_have_count(1)
    gm.page.unroute("**/choices/*")
    gm.conclude("Throw a hazard")
    assert len(climb.events()) == 1


def test_a_click_is_drawn_from_the_reply_to_one_request(sit, table):
    climb = table.climb(seed=1)
    gm = sit(climb)
    expect(gm.card()).to_be_visible()
    # Reads are left unanswered, so whatever is drawn came with the press.
    gm.page.route("**/v1/**", lambda route: route.request.method == "POST" and route.continue_())
    gm.press("Climb a round")
    expect(gm.card()).to_contain_text("1 round")
    expect(gm.headline).to_have_text(climb.events()[0]["result"]["summary"].split("\n")[0])


@pytest.mark.parametrize("is_asleep", [False, True])
def test_a_phone_follows_its_climber_to_the_next_climb_and_can_come_back_to_read_the_last(sit, table, is_asleep):
    climb = table.climb("Doug", "Wren")
    phone, title = sit(climb, table.bound(climb.ids["Doug"]), **PHONE), "h1"
    expect(phone.card()).to_be_visible()
    phone.set_hidden(is_asleep)
    climb.put("Doug", 20)
    table.start(name="The tower", obstacle=WALL, character_ids=[climb.ids["Doug"]])
    table.start(name="The cellar", obstacle=WALL, character_ids=[climb.ids["Wren"]])
    phone.set_hidden(False)
    expect(phone.page.locator(title)).to_have_text("The tower")

    phone.page.go_back()
    expect(phone.page.get_by_role("link", name="Go on to The tower")).to_be_visible()
    expect(phone.page.locator(title)).to_have_text("The wall")
