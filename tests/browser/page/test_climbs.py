import re

from playwright.sync_api import expect

from tests.browser.page.visitor import SHEETS
from tests.support.table import CATCH, GOOD, SLIP


def test_the_gm_types_each_roll_as_it_is_needed(sit, table):
    climb = table.climb()
    gm = sit(climb, refusals=[422])
    gm.enter({"Type in the dice": True, "Reserve": 4})
    gm.press("Climb a round")
    gm.answer("Use this roll", {"Climb roll": "4 5 9"})
    expect(gm.alert("3 faces from 1 to 6")).to_be_visible()
    gm.answer("Use this roll", {"Climb roll": "4 5 5"})
    expect(gm.dialog.get_by_role("heading")).to_have_text("Roll 1d+2")
    gm.answer("Use this roll", {"CP roll": 6})
    gm.answer("Use this roll", {"Obstacle roll": 17})
    expect(gm.card()).to_contain_text("7 / 16 CP")
    expect(gm.page.get_by_role("img", name="Die showing 5")).to_have_count(2)
    gm.press("Move 4 ft more (4 CP)")
    expect(gm.card()).to_contain_text("4 ft up")

    gm.press("Climb a round")
    gm.answer("Let Handhold roll the rest", {"Climb roll": 10})
    expect(gm.log).to_have_count(3)
    assert [roll["supplied"] for roll in climb.events()[-1]["result"]["rolls"][:2]] == [True, False]


def test_players_type_their_own_dice_once_the_gm_allows_it(visit, sit, table):
    climb = table.climb()
    player = sit(climb, table.player)
    expect(player.card()).to_be_visible()
    expect(player.field("Type in the dice")).to_be_hidden()
    gm = visit(f"#token={table.gm.token}")
    with gm.page.expect_response(lambda reply: reply.request.method == "PATCH"):
        gm.enter({"Players may type in their own dice": True})
    player.enter({"Type in the dice": True})
    player.press("Climb a round")
    player.answer("Play", {"Climb roll (3d)": "1+2+6", "CP roll (1d+2)": 6})
    expect(player.log).to_have_count(1)
    assert [roll["faces"] or roll["sum"] for roll in climb.events()[0]["result"]["rolls"][:2]] == [[1, 2, 6], 6]


def test_the_gm_adjusts_and_undoes(sit, table):
    climb = table.climb()
    table.character("Wren")
    gm = sit(climb)
    gm.press("Adjust", gm.card())
    gm.answer("Adjust", {"CP": 9, "Progress (ft)": 12, "Encumbrance": "Medium", "Reason": "A ledge"})
    expect(gm.card()).to_contain_text("12 ft up · skill 14")
    expect(gm.log).to_contain_text("Reason: A ledge")
    gm.press("Undo")
    expect(gm.card()).to_contain_text("0 ft up · skill 16")
    expect(gm.log.last).to_have_class(re.compile("undone"))

    gm.press("Adjust the climb")
    gm.answer("Adjust", {"Height (ft)": 40, "Obstacle's tactic": "Bank"})
    expect(gm.wall).to_contain_text("40 ft")
    assert climb.read()["defaults"]["tactic"] == "bank"
    gm.press("Add a climber")
    gm.answer("Add")
    gm.press("Odds", gm.card("Wren"))
    expect(gm.dialog).to_contain_text("Under bank with a reserve of 1 CP")


def test_a_comrade_is_caught_let_go_and_lands(sit, table):
    climb = table.climb("Doug", "Wren", roped=True)
    climb.put("Doug", 12)
    climb.put("Wren", 8)
    climb.act("turns", "Doug", dice=SLIP)
    gm = sit(climb, refusals=[422])
    expect(gm.wall.locator(".tumbling")).to_have_count(1)
    expect(gm.button("Climb a round")).to_have_count(0)
    expect(gm.button("Land", gm.card())).to_be_visible()
    gm.enter({"Type in the dice": True})
    gm.press("Catch Doug by hand (4 CP)")
    for label, name in (("Catch roll", "catch"), ("Hold roll", "hold"), ("Obstacle hold roll", "obstacle_hold")):
        gm.answer("Use this roll", {label: CATCH[name]})
    expect(gm.card()).to_contain_text("held by Wren")
    expect(gm.dialog).to_have_count(0)
    gm.enter({"Type in the dice": False})
    gm.press("Let go of Doug")
    expect(gm.wall).to_have_accessible_name("The climb. Doug: fallen. Wren: climbing.")
    gm.press("Start again")
    expect(gm.wall.locator(".lying")).to_have_count(0)


def test_a_tgs_party_climbs_after_the_one_with_the_rope(visit, table):
    table.character("Ada", tgs={"strength": 15, "dexterity": 15, "carries_rope": True})
    gm = visit(f"#token={table.gm.token}", refusals=[422])
    gm.page.get_by_label("Drop a sheet").set_input_files(SHEETS / "kettlewright.json")
    expect(gm.button("Edit Tansy")).to_be_visible()
    gm.press("Start a TGS climb")
    gm.answer("Start", {"Name": "The well"})
    expect(gm.card("Ada")).to_contain_text("No roll needed")
    gm.press("Make the climb", gm.card("Ada"))
    expect(gm.card("Tansy")).to_contain_text("+ Tethered")
    gm.enter({"Type in the dice": True})
    gm.press("Make the climb", gm.card("Tansy"))
    gm.answer("Use this roll", {"Check roll": 6})
    expect(gm.wall).to_have_accessible_name("The climb. Ada: finished. Tansy: finished.")


def test_a_climb_can_be_run_from_the_keyboard(sit, table):
    gm = sit(table.climb(seed=1))
    keys = gm.page.keyboard
    gm.tab_to(gm.button("Climb a round"))
    for played in (1, 2):
        keys.press("Enter")
        expect(gm.log).to_have_count(played)
        expect(gm.button("Climb a round")).to_be_focused()
    gm.tab_to(gm.button("Adjust"))
    keys.press("Enter")
    expect(gm.field("CP")).to_be_focused()
    keys.press("Control+A")
    keys.type("13\n")
    expect(gm.card()).to_contain_text("13 / 16 CP")
    expect(gm.dialog).to_have_count(0)
    expect(gm.button("Adjust")).to_be_focused()


def test_an_action_whose_reply_is_lost_is_sent_again_and_plays_once(sit, table):
    climb, keys = table.climb(), []
    gm = sit(climb, refusals=["ERR_FAILED"])

    def lose_the_first_reply(route):
        keys.append(route.request.headers["idempotency-key"])
        reply = route.fetch()
        return route.abort() if len(keys) == 1 else route.fulfill(response=reply)

    expect(gm.card()).to_be_visible()
    gm.page.route("**/turns", lose_the_first_reply)
    with gm.page.expect_response("**/turns") as answered:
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
    with player.page.expect_response(lambda reply: reply.status == 304):
        player.press("Show earlier")
    expect(player.log).to_have_count(2)
    expect(player.log.last).to_contain_text("Doug climbs 4 ft")
