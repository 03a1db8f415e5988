"""The Foundry module as served, on a stand-in for Foundry, against a real service."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.dialogs import ROUND, TALL_TREE, actions, label, labels, menu
from tests.browser.foundry.world import CHECK, UP, token
from tests.support.postgres import free_port
from tests.support.table import SLIP

HOSTILE = '<img src=x onerror="document.title=1"> [[1d6]] @UUID[Actor.0] [/hp -5]'

both_versions = pytest.mark.parametrize("generation", [13, 14])


@both_versions
def test_a_player_climbs_to_the_top_in_gurps(new_world, generation):
    world = new_world(token(elevation=2), generation=generation)
    ann, bob = world.join("ann"), world.join("bob")
    climb = world.start({"preset": "tree", "height_ft": 30})
    while climb.read()["status"] == "active":
        ann.press(ROUND)
        ann.expect_elevations(round(2 + climb.climber("Odo")["altitude_ft"] / 3, 2))

    events = climb.events()
    assert climb.statuses() == ["finished"]
    assert ann.page.evaluate("[tokens[0].elevation, tokens[0].action]") == [12, "climb"]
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
    known = ann.page.evaluate("received.join()")
    assert world.table.gm.token not in known
    assert world.gm.page.evaluate("game.settings.get('handhold', 'playersTokens').ann.token") not in known


@both_versions
def test_a_cairn_climb_on_a_saved_obstacle_goes_through_a_floor(new_world, generation):
    world = new_world(token("Wren", "cairn", floorAbove=10), generation=generation, units="m")
    cliff = world.table.gm.post("/v1/obstacles", {"name": "The cliff", "tgs": {"surface": "hard"}})["id"]
    climb = world.start_by_dialog(obstacleId=cliff, riseFt=50)
    climb.act("adjustments", defaults={"seed": 7})  # With which Wren passes her check.
    world.gm.refresh(climb)
    world.gm.press(CHECK)

    played = climb.read()
    assert (played["obstacle_id"], played["status"]) == (cliff, "ended")
    assert [roll["formula"] for roll in world.gm.messages()[-1]["rolls"]] == ["1d6"]
    world.gm.expect_elevations(15.24)
    world.gm.press("Undo")
    world.gm.expect_elevations(0)


def test_a_hopeless_cairn_climb_and_a_second_that_updates_the_character(new_world):
    world = new_world(token("Wren", "cairn"), units="hexes")
    climb = world.start_by_dialog(name="x" * 150, surface="hard", light="dark", hurried="yes")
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
    world.gm.refresh(climb)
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
    expect(bob.notifications).to_have_count(1)
    bob.expect_elevations(10, 10)
    assert bob.cards.count() == 1
    bob.button(label(climb, "landings", "Odo")).click()
    bob.answer("Yes")
    bob.expect_elevations(0, 10)
    expect(world.gm.button(label(climb, "entries", "Odo"))).to_be_visible()


def test_a_double_click_plays_once_with_two_of_the_gms_tabs_open(new_world):
    world = new_world()
    other_tab, ann = world.join("gm"), world.join("ann")
    climb = world.start()
    ann.button(ROUND).dblclick()
    ann.expect_cards(2)
    # The second half of a slow double click lands on the next card.
    ann.button(ROUND).dispatch_event("click", {"detail": 2})
    for tab in (world.gm, other_tab):
        expect(tab.cards).to_have_count(2)
    # Each tab plays in order, so its next card comes after anything left over from the clicks.
    world.gm.withdraw()
    other_tab.expect_cards(3)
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
    world.gm.page.route("**/choices/*", lose_replies)
    world.gm.button(ROUND).click()
    expect(world.gm.notifications).to_contain_text(["Cannot reach Handhold"])
    world.gm.press(ROUND)
    assert (len(keys), len(set(keys)), actions(climb)) == (5, 1, ["turns"])


def test_a_click_is_one_request(new_world):
    world, sent = new_world(), []
    climb = world.start()
    world.gm.page.on("request", lambda request: sent.append((request.method, request.url)))
    choice = next(each for each in menu(climb)["choices"] if each["title"] == ROUND)
    world.gm.press(ROUND)
    world.gm.page.wait_for_function("tokens[0].elevation > 0")
    assert sent == [("POST", f"{world.service}{climb.path}/choices/{choice['id']}")]


def test_a_result_is_posted_even_if_the_others_choices_cannot_be_read(new_world):
    world = new_world()
    ann = world.join("ann")
    climb = world.start()
    busy = {"status": 503, "json": {"detail": "Busy."}, "headers": {"Access-Control-Allow-Origin": "*"}}
    world.gm.page.route("**/choices", lambda route: route.fulfill(**busy), times=1)
    world.gm.press(ROUND)
    expect(world.gm.notifications).to_have_text(["Busy."])
    expect(ann.cards).to_have_count(2)
    expect(labels(ann.controls)).to_have_count(0)
    ann.refresh(climb)
    expect(ann.button(ROUND)).to_be_visible()


def test_the_gms_browser_does_only_what_the_player_may(new_world):
    world = new_world(token(), token("Bea", owner="bob"))
    ann = world.join("ann")
    climb = world.start()
    ask = """([type, details]) => new Promise((resolve) => {
        game.socket.on("module.handhold", ({ type, data }) => type === "answer" && resolve(data.refusal));
        game.socket.emit("module.handhold", { type, data: { id: "1", details } }, { recipients: ["gm"] });
    })"""
    ids = {(each["action"], each["character_id"]): each["id"] for each in reversed(menu(climb)["choices"])}
    odo, bea = climb.ids.values()
    for order in [
        {"choiceId": ids["hazards", odo], "inputs": {"text": "A gust", "cp_loss": 1}},
        {"choiceId": ids["turns", bea]},
        {"choiceId": ids["turns", odo], "inputs": {"skill_modifier": 5}},
    ]:
        refusal = ann.page.evaluate(ask, ["press", [climb.id, order, "public"]])
        assert refusal
        assert "module failed" not in refusal
    assert ann.page.evaluate(ask, ["call", ["GET", "characters"]]) == "Only a GM can do that."
    assert climb.events() == []


def test_an_assistant_with_no_token_starts_plays_and_undoes(new_world):
    world = new_world()
    aide, ann = world.join("aide"), world.join("ann")
    climb = world.start_by_dialog(aide, preset="tree", height_ft=300)
    aide.press(ROUND)
    ann.expect_cards(2)
    ann.press("Next:")
    aide.expect_cards(3)
    aide.press("Undo")
    first, *_, last = climb.events()
    assert [(each["role"], each["actor"]) for each in (first, last)] == [("gm", "aide")] * 2

    # It is the mode of the one who presses that counts.
    aide.choose_privacy("self")
    aide.press("Undo")
    world.table.player.get(climb.path, 404)
    assert aide.messages()[-1]["whisper"] == ["gm", "aide"]

    world.gm.leave()
    aide.button("Refresh").click()
    expect(aide.notifications.last).to_contain_text("Paste the GM's token")
    aide.set("handhold", "url", world.service)
    aide.set("handhold", "gmToken", world.table.gm.token)
    aide.press(ROUND)


def test_hints_reach_no_players_browser(new_world):
    world = new_world()
    seats = [world.join(user) for user in ("aide", "ann", "bob")]
    climb = world.start({"preset": "stone_wall", "height_ft": 100})
    hint = menu(climb)["hints"][0]
    for seat in (world.gm, seats[0]):
        expect(seat.controls).to_contain_text(hint)
    heard = [json.dumps(hint, ensure_ascii=False)[1:-1] in seat.page.evaluate("received.join()") for seat in seats]
    assert heard == [True, False, False]


def test_a_players_token_is_replaced_when_it_is_revoked_or_they_own_other_climbers(new_world):
    world = new_world(token(), token("Bea", owner=None))
    ann = world.join("ann")
    climb = world.start()

    def made():
        return [each for each in world.table.gm.get("/v1/campaigns/current/tokens")["items"] if each["character_ids"]]

    world.table.gm.delete(f"/v1/campaigns/current/tokens/{made()[0]['id']}")
    ann.press(ROUND)
    world.gm.page.evaluate("tokens[1].actor.owner = 'ann'")
    ann.button("Refresh").click()
    ann.press(ROUND, "Bea")
    assert [event["role"] for event in climb.events()] == ["player", "player"]
    assert [set(each["character_ids"]) for each in made()] == [set(climb.ids.values())]


@both_versions
def test_a_private_climb_stays_private(new_world, generation):
    world = new_world(token(), token("Spy", owner=None, hidden=True), generation=generation)
    ann = world.join("ann")
    world.gm.choose_privacy("self")
    climb = world.climb(world.gm.run_macro(obstacle=world.save("The oak", TALL_TREE), seed=UP, as_written=True))
    for mode, name in [("gm", "Odo"), ("blind", "Spy"), ("public", "Odo")]:
        world.gm.choose_privacy(mode)
        world.gm.press(ROUND, name)

    world.table.player.get(climb.path, 404)
    posted = [(each["whisper"], each["blind"], each["rolls"]) for each in world.gm.messages()]
    assert posted == [(["gm"], False, []), *((["gm", "aide"], is_blind, []) for is_blind in (False, True, True))]
    ann.page.wait_for_function("game.messages.contents.length === 4")
    expect(ann.cards).to_have_count(0)
    ann.use_tool("Climbs in play")
    expect(ann.dialog).to_contain_text("Nobody is climbing.")
    assert menu(climb)["climbers"][0]["standing"] not in ann.page.evaluate("received.join()")
    odo_ft, spy_ft = (climber["altitude_ft"] for climber in climb.read()["climbers"])
    assert min(odo_ft, spy_ft) > 0
    ann.expect_elevations(0, round(spy_ft / 3, 2))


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
    assert [each["whisper"] for each in world.gm.messages()] == [[], [], ["gm", "aide"]]
    expect(ann.controls).to_have_count(0)


def test_a_hostile_name_stays_text(new_world):
    world = new_world(token(HOSTILE))
    page = world.gm.page
    wall = world.table.gm.post("/v1/obstacles", {"name": HOSTILE, "cp": {"preset": "stone_wall", "height_ft": 20}})
    world.gm.use_tool()
    expect(page.locator("dialog p").first).to_have_text(f"Climbing: {HOSTILE}")
    expect(page.locator("[name=obstacleId] option").last).to_have_text(HOSTILE)
    page.locator("[name=obstacleId]").select_option(wall["id"])
    expect(page.locator("[name=descending]")).to_be_hidden()
    expect(page.locator("output")).to_contain_text("<img src=x onerror=")
    expect(page.locator("img")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(world.gm.dialog).to_have_count(0)
    assert world.table.gm.get("/v1/climbs")["items"] == []

    climb = world.climb(world.gm.run_macro(obstacle=HOSTILE, threat=HOSTILE, deadline=9))
    world.gm.press(ROUND)
    world.gm.run_macro(obstacle=HOSTILE)
    expect(world.gm.controls).to_contain_text(menu(climb)["countdown"])
    for place in (world.gm.notifications.last, world.gm.controls, page.locator(".handhold-card").last):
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
        world.gm.use_tool()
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
