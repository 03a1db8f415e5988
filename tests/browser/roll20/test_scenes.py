"""The service's choices, played from the panel."""

import pytest
from playwright.sync_api import expect

from tests.browser.dialogs import LUCKY, ROUND, TALL_TREE, actions, label, labels, menu, submit
from tests.support.client import Client
from tests.support.new_action import extended  # noqa: F401
from tests.support.table import CASTLE, GOOD, SLIP, Climb, Table


def start(gm, campaign, **fields):
    gm.answer("Start", **fields)
    return Climb(campaign, campaign.gm.get("/v1/climbs")["items"][0]["id"], {})


def test_a_new_gm_only_action_is_drawn_and_kept_from_players(new_player, extended):  # noqa: F811
    climb = Table(Client(extended.url)).climb()
    gm, ann = new_player(service=extended).open(climb), new_player(service=extended).follow(climb)
    expect(ann.button(ROUND)).to_be_visible()
    expect(labels(ann.panel).filter(has_text="Rally")).to_have_count(0)
    gm.button("Rally").click()
    gm.page.get_by_label("Battle cry").fill("Up!")
    gm.answer("OK")
    expect(gm.chat).to_contain_text("Doug is rallied.")
    assert actions(climb) == ["rallies"]


def test_set_up_shows_the_odds_and_a_player_picks_the_climb_from_the_list(campaign, new_player, live):
    doug, absent = campaign.character("Doug"), campaign.character("Absent")
    gm, ann = new_player().run(campaign), new_player()
    ann.paste(f"{live.url}/#token={campaign.player.token}")
    expect(ann.panel).to_contain_text("No climb is under way.")
    expect(ann.panel.get_by_role("button", name="Start a")).to_have_count(0)

    gm.button("Start a GURPS climb").click()
    odds = gm.page.get_by_label("The odds")
    for each in (absent, doug):
        gm.page.locator(f"[name='{each}']").uncheck()
    expect(odds).to_have_text("Tick at least one climber.")
    gm.page.locator(f"[name='{doug}']").check()
    expect(odds).to_contain_text("Doug")
    preview = gm.replies[-1]
    expect(odds).to_have_text(preview["summary"])

    climb = start(gm, campaign, name="The keep")
    started = climb.read()
    assert ([each["name"] for each in started["climbers"]], started["defaults"]["uses_luck"]) == (["Doug"], True)
    assert started["obstacle"] == preview["obstacle"]
    assert set(gm.sent[-1]) == {"system", "name", "obstacle", "character_ids", "render"}
    # The GM's advice is not for the table.
    assert gm.chat.text_content() == campaign.player.get(f"{climb.path}?render=roll20")["rendered"]["roll20"]
    ann.poll()
    ann.button("The keep").click()
    ann.press("Next:")
    assert ann.chat.all_text_contents() == [reply["result"]["rendered"]["roll20"] for reply in ann.replies]


def test_a_hidden_cairn_climb_is_whispered_also_after_a_reload(campaign, new_player):
    campaign.character("Boris")
    gm = new_player().run(campaign)
    gm.button("Start a Cairn climb").click()
    climb = start(gm, campaign, surface="easy", hidden=True)
    assert gm.chat.text_content().startswith("/w gm &{template:default}")
    assert climb.read()["defaults"]["rope_holds"] is True
    gm.reload()
    gm.press("Next:")
    assert gm.chat.text_content().startswith("/w gm &{template:default}")


def test_next_takes_a_party_down_a_descent(campaign, new_player):
    descent = {"preset": "stone_wall", "height_ft": 20, "descending": True}
    climb = campaign.climb("Doug", "Una", obstacle=descent, has_rope=True, seed=1)
    gm = new_player().open(climb)
    while suggested := menu(climb)["suggested"]:
        expect(gm.panel.get_by_role("group", name="Next")).to_contain_text(suggested["why"])
        gm.press("Next:")
    assert "lines" in actions(climb)
    assert climb.statuses() == ["finished"] * 2


def test_a_player_picks_a_pace_and_spends_luck_for_their_own_climber_only(campaign, new_player, live):
    climb = campaign.climb("Doug", "Una", climbers={"Una": LUCKY}, uses_luck=True, tactic="bank", seed=1)
    climb.put("Una", 10, cp=5)
    una, ann = campaign.bound(climb.ids["Una"]), new_player()
    ann.paste(f"{live.url}/#token={una.token}&climb={climb.id}")
    offered = menu(climb, una)["choices"]
    expect(labels(ann.panel)).to_have_count(len(offered))
    assert sorted(labels(ann.panel).all_text_contents()) == sorted(each["label"] for each in offered)

    pace = next(each["label"] for each in offered if each["pace"] and not each.get("current"))
    assert "%" in pace
    ann.panel.get_by_text("More", exact=True).click()
    climb.put("Doug", 4)
    ann.poll()
    expect(ann.panel).to_contain_text(menu(climb)["climbers"][0]["standing"])
    expect(ann.panel.get_by_role("button", name="Withdraw")).to_be_visible()
    ann.press(pace)
    expect(ann.panel.get_by_role("button", pressed=True)).to_have_text([pace])
    climb.act("turns", "Una", dice=SLIP)
    ann.poll()
    expect(ann.panel).to_contain_text(menu(climb)["climbers"][1]["standing"])
    ann.press(label(climb, "rerolls", "Una"))
    assert (actions(climb), climb.climber("Una")["luck_left"]) == (["plans", "turns", "rerolls"], 0)


@pytest.mark.parametrize("undo", ["Undo", "Undo back to"])
def test_a_fast_forward_is_one_message_and_one_undo_whoever_played_it(campaign, new_player, undo):
    climb = campaign.climb("Doug", "Una", obstacle=TALL_TREE, seed=1)
    climb.act("turns", "Doug", dice=GOOD)
    before = [climber["state"] for climber in climb.read()["climbers"]]
    gm = new_player().open(climb)
    gm.panel.get_by_label("Post to chat").select_option("every result")
    digest = climb.act("rounds", until="end", render=["roll20"])["result"]
    assert digest["turns"] > 3
    gm.poll()
    expect(gm.chat).to_have_text([digest["rendered"]["roll20"]])

    gm.button(undo).click()
    if undo != "Undo":
        submit(gm.page, "Undo")
    expect(gm.chat).to_have_count(2)
    assert [climber["state"] for climber in climb.read()["climbers"]] == before


@pytest.mark.parametrize("game", ["GURPS", "Cairn"])
def test_a_climb_is_started_against_a_threat_and_counted_down(campaign, new_player, game):
    campaign.character("Doug")
    gm = new_player().run(campaign)
    gm.button(f"Start a {game} climb").click()
    climb = start(gm, campaign, threat=" The guards ", deadline=6, pursuit=4)
    assert {"threat": "The guards", "deadline": 6, "pursuit": 4}.items() <= climb.read()["defaults"].items()
    expect(gm.panel.get_by_role("group", name="Next")).to_contain_text("The guards will arrive in 6 rounds")


def test_only_the_primary_choices_are_in_sight(campaign, new_player):
    climb = campaign.climb("Doug", "Una")
    gm = new_player().open(climb)
    primary = [each["label"] for each in menu(climb)["choices"] if each["primary"]]
    assert sorted(labels(gm.panel).filter(visible=True).all_text_contents()) == sorted(primary)
    assert len(primary) < labels(gm.panel).count()


def test_a_form_sends_only_what_was_changed(campaign, new_player):
    climb = campaign.climb(obstacle=TALL_TREE, seed=1)
    climb.put("Doug", 30, cp=8)
    gm = new_player().open(climb)
    gm.button(label(climb, "hazards", "Doug")).click()
    submit(gm.page, "Cancel", text="A gust")
    gm.button(label(climb, "hazards", "Doug")).click()
    gm.answer("OK", text="An arrow", cp_loss=3)
    expect(gm.chat).to_contain_text("An arrow")
    assert (actions(climb), climb.climber()["state"]["cp"]) == (["hazards"], 5)
    assert set(gm.sent[-1]) == {"version", "with_climb", "render", "text", "cp_loss"}

    gm.button(label(climb, "adjustments", "Doug")).click()
    gm.answer("OK", cp=0, grip="one_hand", safety_line=True)
    assert set(gm.sent[-1]) - set(gm.sent[-2]) == {"cp", "grip", "safety_line"}
    assert (climb.climber()["state"]["cp"], climb.climber()["safety_line"]) == (0, True)


def test_a_route_with_a_line_a_rope_and_a_haul(campaign, new_player):
    climb = campaign.climb("Doug", "Una", obstacle=CASTLE, has_rope=True, seed=1)
    climb.put("Doug", 40)
    ann = new_player().follow(climb)
    ann.press(label(climb, "lines", "Doug"))
    ann.press(label(climb, "plans", "Una", on_rope=True), "Una")
    ann.press(label(climb, "turns", "Una"), "Una")
    ann.press(label(climb, "hauls", "Una"))
    assert actions(climb) == ["lines", "plans", "turns", "hauls"]
