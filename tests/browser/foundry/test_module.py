"""The Foundry module as served, on a stand-in for Foundry, against a real service."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.dialogs import ROUND, actions, label, labels, menu
from tests.browser.foundry.world import CHECK, UP, Seat, token
from tests.support.postgres import free_port
from tests.support.table import SLIP

HOSTILE = '<img src=x onerror="document.title=1"> [[1d6]] @UUID[Actor.0] [/hp -5]'
SMALL_TREE = {"chance": "", "preset": "tree", "height_ft": 20}

both_versions = pytest.mark.parametrize("generation", [13, 14])


@both_versions
def test_a_player_climbs_to_the_top_in_gurps(new_world, generation):
    world = new_world(token(elevation=2), generation=generation)
    ann, bob = world.join("ann"), world.join("bob")
    climb = world.start({"preset": "tree", "height_ft": 30})
    while climb.read()["status"] == "active":
        ann.press(ROUND)
        assert ann.elevations() == [round(2 + climb.climber("Odo")["altitude_ft"] / 3, 2)]

    events = climb.events()
    assert (climb.statuses(), ann.elevations()) == (["finished"], [12])
    assert len(events) > 1
    assert {(event["role"], event["actor"]) for event in events} == {("player", "Foundry: ann")}
    expect(bob.cards).to_have_count(1 + len(events))
    expect(bob.controls).to_contain_text(menu(climb)["climbers"][0]["standing"])
    expect(labels(bob.controls)).to_have_count(0)
    for message, event in zip(bob.messages()[1:], events, strict=True):
        shown = [([die["result"] for die in roll["terms"][0]["results"]], roll["total"]) for roll in message["rolls"]]
        assert shown == [(roll["faces"], roll["total"]) for roll in event["result"]["rolls"]]
        assert message["whisper"] == []
        # Dice So Nice shows only the game system's own class of die.
        assert {roll["terms"][0]["class"] for roll in message["rolls"]} == {"GurpsDie"}
    expect(bob.cards.last).to_be_visible()
    bob.page.wait_for_function("game.messages.contents.filter(m => m.flags.handhold.card.menus.length).length === 1")
    known = ann.page.evaluate("JSON.stringify([[...game.settings.values], game.messages.contents])")
    assert world.table.gm.token not in known
    assert world.gm.page.evaluate("game.settings.get('handhold', 'playersTokens').ann.token") not in known


@both_versions
def test_a_cairn_climb_on_a_saved_obstacle_goes_through_a_floor(new_world, generation):
    world = new_world(token("Wren", "cairn", floorAbove=10), generation=generation, units="m")
    cliff = world.table.gm.post("/v1/obstacles", {"name": "The cliff", "tgs": {"surface": "hard"}})["id"]
    climb = world.start_by_dialog(obstacleId=cliff, riseFt=50, rope_holds=True)
    climb.act("adjustments", defaults={"seed": UP})
    world.gm.refresh()
    world.gm.press(CHECK)

    played = climb.read()
    assert (played["obstacle_id"], played["status"], played["defaults"]["rope_holds"]) == (cliff, "ended", True)
    assert [roll["formula"] for roll in world.gm.messages()[-1]["rolls"]] == ["1d6"]
    assert world.gm.elevations() == [15.24]
    world.gm.press("Undo")
    assert world.gm.elevations() == [0]


def test_a_hopeless_cairn_climb_and_a_second_that_updates_the_character(new_world):
    world = new_world(token("Wren", "cairn"), units="hexes")
    climb = world.start_by_dialog(name="x" * 150, surface="hard", light="dark", hurried=True)
    world.gm.press(label(climb, "checks", "Wren"))
    played = climb.read()
    assert (played["name"], played["obstacle"]["light"], played["defaults"]["hurried"]) == ("x" * 100, "dark", True)
    assert climb.events()[0]["result"]["resolution"] == "impossible"
    assert world.gm.messages()[-1]["rolls"] == []
    expect(world.gm.notifications).to_contain_text(["not in feet, yards or metres"])

    world.gm.page.evaluate("tokens[0].name = 'Wren the Bold'")
    climb = world.start_by_dialog(surface="easy", light="daylight")
    assert [each["name"] for each in world.table.gm.get("/v1/characters")["items"]] == ["Wren the Bold"]
    expect(world.gm.controls).to_have_count(2)
    climb.act("checks", dice={"check": 6})
    world.gm.controls = world.gm.controls.last
    world.gm.refresh()
    assert (climb.statuses(), world.gm.elevations()) == (["finished"], [0])


def test_a_stale_card_catches_up_and_a_fall_ends_on_the_ground(new_world):
    world = new_world(token(), token("Bea", owner="bob"))
    bob = world.join("bob")
    climb = world.start({"preset": "stone_wall", "height_ft": 40}, roped=True)
    for name in climb.ids:
        climb.put(name, 30, cp=5)
    climb.act("turns", "Odo", dice=SLIP)

    bob.button(ROUND).click()
    expect(bob.button(label(climb, "catches", "Bea"))).to_be_visible()
    assert (bob.cards.count(), bob.elevations()) == (1, [10, 10])
    bob.button(label(climb, "landings", "Odo")).click()
    bob.answer("Yes")
    assert bob.elevations() == [0, 10]
    expect(world.gm.button(label(climb, "entries", "Odo"))).to_be_visible()


def test_a_detached_chat_log_has_buttons_only_on_the_newest_card(new_world):
    world = new_world(generation=14)
    world.start()
    with world.gm.page.expect_popup() as opened:
        world.gm.page.evaluate("foundry.applications.detached.detachChat()")
    # The older card's buttons must go at once, and not only when the server has answered its update.
    world.gm.page.evaluate("() => { ChatMessage.prototype.setFlag = async () => {} }")
    window = Seat(opened.value, 14)
    window.press(ROUND)
    expect(window.controls).to_have_count(1)
    expect(window.cards.last.locator(".handhold-controls")).to_have_count(1)


def test_a_double_click_plays_once_with_two_of_the_gms_tabs_open(new_world):
    world = new_world()
    other_tab, ann = world.join("gm"), world.join("ann")
    climb = world.start()
    ann.button(ROUND).dblclick()
    expect(ann.cards).to_have_count(2)
    # The second half of a slow double click lands on the next card.
    ann.button(ROUND).dispatch_event("click", {"detail": 2})
    for tab in (world.gm, other_tab):
        expect(tab.cards).to_have_count(2)
    # Each tab plays in order, so its next card comes after anything left over from the clicks.
    world.gm.withdraw()
    expect(other_tab.cards).to_have_count(3)
    other_tab.press("Undo")
    assert actions(climb) == ["turns", "withdrawals", "undo"]
    expect(ann.cards).to_have_count(4)
    expect(ann.notifications).to_have_count(0)


def test_a_lost_reply_is_fetched_again_and_not_played_again(new_world):
    world, keys = new_world(), []
    climb = world.start()

    def lose_replies(route):
        keys.append(route.request.headers["idempotency-key"])
        reply = route.fetch()
        return route.abort() if len(keys) <= 4 else route.fulfill(response=reply)

    # A press is tried three times. So the first gives up, and the second is answered when it tries again.
    world.gm.page.route("**/turns", lose_replies)
    world.gm.button(ROUND).click()
    expect(world.gm.notifications).to_contain_text(["Cannot reach Handhold"])
    world.gm.press(ROUND)
    assert (len(keys), len(set(keys)), actions(climb)) == (5, 1, ["turns"])


def test_a_result_is_posted_even_if_its_choices_cannot_be_read(new_world):
    world = new_world()
    world.start()
    busy = {"status": 503, "json": {"detail": "Busy."}, "headers": {"Access-Control-Allow-Origin": "*"}}
    world.gm.page.route("**/choices", lambda route: route.fulfill(**busy), times=2)
    world.gm.press(ROUND)
    expect(world.gm.controls).to_contain_text("Press Refresh")
    world.gm.refresh()
    expect(world.gm.button(ROUND)).to_be_visible()


def test_the_gms_browser_does_only_what_the_player_may(new_world):
    world = new_world(token(), token("Bea", owner="bob"))
    ann = world.join("ann")
    climb = world.start()
    ask = """async ([climbId, order]) => {
        // A card of the player's own, by which they would own every climber and have the GM's choices.
        const card = structuredClone(game.messages.contents[0].flags.handhold.card);
        for (const anchor of card.anchors) anchor.tokenUuid = tokens[0].uuid;
        card.menus[0].userId = "ann";
        await ChatMessage.create({ content: "", flags: { handhold: { card } } });
        return new Promise((resolve) => {
            game.socket.on("module.handhold", (answer) => resolve(answer.refusal));
            game.socket.emit("module.handhold", { type: "press", id: "1", to: "gm", climbId, order });
        });
    }"""
    for action, body, refusal in [
        ("hazards", {"character_id": "Odo", "text": "A gust", "cp_loss": 1}, "not yours to press"),
        ("turns", {"character_id": "Bea"}, "cannot act for Bea"),
        ("turns", {"character_id": "Odo", "skill_modifier": 5}, "Only the GM"),
    ]:
        assert refusal in ann.page.evaluate(ask, [climb.id, {"action": action, "body": body}])
    assert climb.events() == []


def test_a_players_token_is_replaced_when_it_is_revoked_or_they_own_other_climbers(new_world):
    world = new_world(token(), token("Bea", owner=None))
    ann = world.join("ann")
    climb = world.start()

    def made():
        return [each for each in world.table.gm.get("/v1/campaigns/current/tokens")["items"] if each["character_ids"]]

    world.table.gm.delete(f"/v1/campaigns/current/tokens/{made()[0]['id']}")
    ann.press(ROUND)
    world.gm.page.evaluate("() => { tokens[1].actor.testUserPermission = tokens[0].actor.testUserPermission }")
    ann.refresh()
    ann.press(ROUND, "Bea")
    assert [event["role"] for event in climb.events()] == ["player", "player"]
    assert [set(each["character_ids"]) for each in made()] == [set(climb.ids.values())]


@both_versions
def test_a_private_climb_stays_private(new_world, generation):
    world = new_world(token(), token("Spy", owner=None, hidden=True), generation=generation)
    ann = world.join("ann")
    world.gm.choose_privacy("self")
    climb = world.start_by_dialog(**SMALL_TREE | {"height_ft": 300})
    climb.act("adjustments", defaults={"seed": UP})
    world.gm.refresh()
    for mode, name in [("gm", "Odo"), ("blind", "Spy"), ("public", "Odo")]:
        world.gm.choose_privacy(mode)
        world.gm.press(ROUND, name)

    world.table.player.get(climb.path, 404)
    posted = [(each["whisper"], each["blind"], each["rolls"]) for each in world.gm.messages()]
    assert posted == [(["gm"], is_blind, []) for is_blind in (False, False, True, True)]
    ann.page.wait_for_function("game.messages.contents.length === 4")
    expect(ann.cards).to_have_count(0)
    odo_ft, spy_ft = (climber["altitude_ft"] for climber in climb.read()["climbers"])
    assert min(odo_ft, spy_ft) > 0
    assert ann.elevations() == [0, round(spy_ft / 3, 2)]


@pytest.mark.parametrize(("generation", "action"), [(13, "undo"), (14, "rounds")])
def test_going_private_in_mid_climb(new_world, generation, action):
    world = new_world(generation=generation)
    ann = world.join("ann")
    climb = world.start()
    ann.choose_privacy("gm")
    ann.button(ROUND).click()
    expect(ann.notifications).to_contain_text(["Only the GM can climb in private"])
    assert climb.events() == []

    world.gm.press(ROUND)
    world.gm.choose_privacy("gm")
    world.gm.press(label(climb, action))
    world.table.player.get(climb.path, 404)
    assert [each["whisper"] for each in world.gm.messages()] == [[], [], ["gm"]]
    expect(ann.controls).to_have_count(0)


def test_a_hostile_name_stays_text(new_world):
    world = new_world(token(HOSTILE))
    page = world.gm.page
    wall = world.table.gm.post("/v1/obstacles", {"name": HOSTILE, "cp": {"preset": "stone_wall", "height_ft": 20}})
    world.gm.open_dialog()
    expect(page.locator("dialog p").first).to_have_text(f"Climbing: {HOSTILE}")
    expect(page.locator("[name=obstacleId] option").last).to_have_text(HOSTILE)
    page.locator("[name=obstacleId]").select_option(wall["id"])
    expect(page.locator("[name=descending]")).to_be_hidden()
    expect(page.locator("output")).to_contain_text("<img src=x onerror=")
    expect(page.locator("img")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(world.gm.dialog).to_have_count(0)
    assert world.table.gm.get("/v1/climbs")["items"] == []

    climb = world.start(obstacle=None, obstacle_id=wall["id"])
    world.gm.press(ROUND)
    climb.act("withdrawals")
    world.gm.button(ROUND).click()
    for place in (world.gm.notifications, world.gm.controls, page.locator(".handhold-card")):
        expect(place).to_contain_text("<img src=x onerror=")
    expect(page.locator("img, .gurpslink")).to_have_count(0)
    content = world.gm.messages()[-1]["content"]
    assert "\uff3b/hp -5\uff3d" in content
    assert "[" not in content


def test_what_is_wrong_is_named(new_world, live, launch, new_url):
    strict = launch(new_url("sqlite"), cors_origins="https://foundry.example.com")
    world = new_world()
    # The pauses between tries add nothing here.
    world.gm.page.evaluate("() => { window.setTimeout = (call) => call() }")
    closed, good = f"http://127.0.0.1:{free_port()}", world.table.gm.token
    cases = [
        (closed, good, f"Cannot reach Handhold at {closed}. Check that 'handhold serve' is running"),
        (strict.wait().url, good, f"Add {world.site} to HANDHOLD_CORS_ORIGINS"),
        (world.site, good, "is not Handhold"),
        ("localhost:8000", good, "must start with http"),
        (live.url, "", "Paste the GM's token"),
        (live.url, "wrong", "Check the GM's token"),
    ]
    for place, (url, gm_token, message) in enumerate(cases):
        world.gm.set("handhold", "url", url)
        world.gm.set("handhold", "gmToken", gm_token)
        world.gm.open_dialog()
        expect(world.gm.notifications.nth(place)).to_contain_text(message)

    # These addresses are only compared, never called.
    for service, foundry, cause in [
        ("http://climb.example.com", "https://foundry.example.com", "Serve Handhold over HTTPS"),
        ("http://localhost:8000", "https://foundry.example.com", "allow local network access"),
        ("http://100.64.0.7:8000", "https://foundry.example.com", "allow local network access"),
        ("http://192.168.1.7:8000", "http://203.0.113.7:30000", "public http page"),
        ("http://localhost:8000", "http://192.168.1.7:30000", "same computer as the GM's browser"),
        ("https://climb.example.com", "https://foundry.example.com", "address in the module's settings"),
    ]:
        call = f"likelyCause(new URL({json.dumps(service)}), new URL({json.dumps(foundry)}), false)"
        found = world.gm.page.evaluate(f"import('./modules/handhold/scripts/unreachable.js').then(m => m.{call})")
        assert cause in found
