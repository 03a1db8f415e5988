"""A saved obstacle's terms belong to the campaign, and not to the browser that prepared it."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.page.test_setting_up import set_up, start, terms_of, unfold
from tests.support.table import WALL

ODDS = ".answers:not([aria-busy]) .party-bars li"


def saved(table):
    return {each["name"]: each for each in table.gm.get("/v1/obstacles")["items"]}


def given(terms):
    return {name: value for name, value in terms.items() if value is not None}


@pytest.mark.parametrize(
    "terms",
    [
        {"Make it fair": True, "Chance to get there (%)": 58, "Within how many rounds": 9, "Design": "Most falls"},
        {"Threat": "The guards", "Rounds until it comes": 8, "Obstacle's tactic": "Inflict"},
        {"Make it fair": True, "Fair for": "Mab"},
        {"Play the article as written": True},
    ],
)
def test_a_prepared_climb_is_the_same_in_another_browser_and_from_the_api(manage, table, terms):
    gm = set_up(manage, table)
    unfold(gm)
    gm.enter({"Name": "The keep", "Height (ft)": 60, **terms})
    gm.press("Save for later")
    expect(gm.page.get_by_text("Saved, with its terms.")).to_be_visible()
    expect(gm.page.locator(ODDS)).to_have_count(2)
    prepared = gm.page.locator(ODDS).all_inner_texts()

    elsewhere = manage()
    elsewhere.follow("Start a GURPS climb")
    elsewhere.enter({"Saved obstacles": "The keep"})
    expect(elsewhere.page.locator(ODDS)).to_have_text(prepared)
    order = {"obstacle_id": saved(table)["The keep"]["id"], "character_ids": ["Doug", "Mab"]}
    assert terms_of(start(elsewhere, table)) == terms_of(table.gm.post("/v1/climbs", order))


def test_restored_copies_keep_the_terms_and_are_told_apart(manage, table, tmp_path):
    table.gm.post("/v1/obstacles", {"name": "The keep", "cp": WALL, "terms": {"threat": "The tide", "deadline": 9}})
    gm, backup = manage(), tmp_path / "backup.json"
    with gm.page.expect_download() as saving:
        gm.press("Save a backup")
    saving.value.save_as(backup)
    for _ in range(2):
        gm.follow("Play")
        gm.press("Restore a backup")
        gm.field("Backup file").set_input_files(backup)
        gm.answer("Restore")
        expect(gm.page.get_by_text("The tide in 9 rounds")).to_be_visible()
    gm.follow("Play")
    campaigns = gm.page.get_by_role("region", name="Your campaigns").get_by_role("link")
    expect(campaigns).to_have_count(3)
    assert len(set(campaigns.all_inner_texts())) == 3


def test_nothing_carries_over_from_one_saved_obstacle_to_the_next(manage, table):
    terms = {"combat": True, "tactic": "inflict", "deadline": 5, "threat": "The tide", "fair": {"chance": 0.5}}
    table.gm.post("/v1/obstacles", {"name": "The pit", "cp": WALL | {"descending": True, "scale": 2}, "terms": terms})
    oak = table.gm.post("/v1/obstacles", {"name": "The oak", "cp": {"preset": "tree", "height_ft": 40}})
    gm = set_up(manage, table)
    gm.enter({"Saved obstacles": "The pit"})
    expect(gm.field("Combat time")).to_be_visible()
    expect(gm.field("Combat time")).to_be_checked()
    gm.enter({"Saved obstacles": "The oak"})
    order = {"obstacle_id": oak["id"], "character_ids": ["Doug", "Mab"]}
    assert terms_of(start(gm, table)) == terms_of(table.gm.post("/v1/climbs", order))


def test_a_namesake_is_replaced_only_if_asked_and_then_with_all_its_terms(manage, table):
    old = {"name": "The keep", "cp": {"preset": "tree", "height_ft": 10}, "tgs": {"light": "dark"}}
    table.gm.post("/v1/obstacles", old | {"terms": {"combat": True, "fair": {"chance": 0.5}, "variant": "simplified"}})
    gm, before = set_up(manage, table), saved(table)
    gm.press("Save for later")
    expect(gm.alert("Give the obstacle a name")).to_be_visible()
    gm.enter({"Name": "The keep", "Rounds until it comes": 7})
    gm.press("Save for later")
    gm.conclude("Keep that one")
    assert saved(table) == before
    gm.press("Save for later")
    gm.conclude("Replace")
    keep = saved(table)["The keep"]
    assert (keep["cp"]["preset"], keep["tgs"]["light"]) == ("stone_wall", "dark")
    assert given(keep["terms"]) == {"deadline": 7, "variant": "simplified"}


def test_the_campaigns_page_shows_and_edits_an_obstacles_terms(manage, table):
    gm = manage()
    gm.press("Add a Cairn obstacle")
    gm.conclude("Save", {"Name": "The well", "Threat": "The flood", "Rounds until it comes": 3})
    expect(gm.page.get_by_text("The flood in 3 rounds")).to_be_visible()
    gm.press("Edit The well")
    gm.dialog.get_by_text("Finer rules").click()
    gm.conclude("Save", {"Hurried": "No", "Threat": ""})
    assert given(saved(table)["The well"]["terms"]) == {"deadline": 3, "hurried": False}


@pytest.mark.parametrize(
    ("held", "moved"),
    [
        ({"tactic": "inflict", "deadline": 12, "combat": True}, {"tactic": "inflict", "deadline": 12, "combat": True}),
        ({"tactic": "bank", "deadline": 60, "combat": False}, {"tactic": "bank"}),
    ],
)
def test_terms_that_a_browser_holds_are_moved_to_the_campaign_once(visit, table, live, held, moved):
    obstacle = table.gm.post("/v1/obstacles", {"name": "The keep", "cp": WALL | {"scale": 2}})
    key, path = f"handhold:/:terms.{obstacle['id']}", f"/v1/obstacles/{obstacle['id']}"
    held = held | {"roped": False, "seed": None, "has_rope": True, "uses_luck": True}
    gm = visit(refusals=["ERR_FAILED"])
    gm.page.evaluate("([key, value]) => { localStorage[key] = value }", [key, json.dumps(held)])

    gm.page.route(f"**{path}", lambda route: route.abort())
    gm.page.goto(f"{live.url}/#token={table.gm.token}")
    expect(gm.alert("The terms of The keep are still only in this browser")).to_be_visible()
    gm.page.unroute(f"**{path}")
    gm.page.reload()
    expect(gm.page.get_by_text(f"tactic {held['tactic']}")).to_be_visible()
    assert given(table.gm.get(path)["terms"]) == moved

    table.gm.patch(path, {"terms": None})
    gm.page.reload()
    expect(gm.button("Edit The keep")).to_be_visible()
    assert table.gm.get(path)["terms"] is None
