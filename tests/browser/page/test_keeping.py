"""What a GM has prepared is not overwritten or doubled without a question, and like things can be told apart."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.page.visitor import PHONE, SHEETS
from tests.support.table import BORIS, DOUG, WALL

THIEF = SHEETS / "thief.gcs"


def stored(table, kind):
    return table.gm.get(f"/v1/{kind}")["items"]


def lose_replies(gm, path):
    """Requests that store something reach the service, whose replies never come back."""

    def lose(route):
        if route.request.method != "POST":
            return route.continue_()
        route.fetch()
        return route.abort()

    gm.page.route(f"**/v1/{path}", lose)


def test_a_sheet_shows_what_it_will_change_and_changes_nothing_until_the_gm_agrees(manage, table):
    table.character("Doug", cp={"st": 17, "climbing": 19})
    gm, [typed] = manage(), stored(table, "characters")
    for answer in ("Cancel", "Update"):
        assert stored(table, "characters") == [typed]
        gm.press("New sheet Doug")
        gm.field("Their newer sheet").set_input_files(THIEF)
        gm.answer("See what changes")
        expect(gm.dialog.get_by_role("listitem").filter(has_text=re.compile(r"\bST\b.*17"))).to_be_visible()
        expect(gm.dialog).to_contain_text("Maud Quill")
        gm.conclude(answer)
        expect(gm.page.get_by_role("dialog")).to_have_count(0)
    [updated] = stored(table, "characters")
    assert updated["cp"]["st"] == table.gm.post("/v1/sheets", THIEF.read_bytes())["cp"]["st"] != 17


def test_the_sheet_of_a_renamed_character_makes_no_twin_and_updates_neither_of_two_namesakes(manage, table):
    gm = manage(refusals=[409])
    gm.drop("thief.gcs", THIEF.read_text())
    gm.press("Edit Maud Quill")
    gm.conclude("Save", {"Name": "The Magpie"})
    gm.drop("thief.gcs", THIEF.read_text())
    expect(gm.dialog.get_by_role("heading")).to_contain_text("The Magpie")
    gm.conclude("Update")
    assert [each["name"] for each in stored(table, "characters")] == ["The Magpie"]

    for st in (5, 6):
        table.character("Maud Quill", cp={"st": st})
    before = stored(table, "characters")
    gm.drop("thief.gcs", THIEF.read_text())
    expect(gm.dialog).to_contain_text("Several characters have its name")
    gm.conclude("Add as someone else")
    assert stored(table, "characters")[1:] == before


@pytest.mark.parametrize(
    ("kind", "opener", "verb", "values"),
    [
        ("characters", "Type a GURPS character", "Add", {"Name": "Ann", "ST": 12}),
        ("obstacles", "Add a GURPS obstacle", "Save", {"Name": "Ann"}),
    ],
)
def test_adding_something_again_after_a_lost_reply_makes_no_twin(manage, table, kind, opener, verb, values):
    gm = manage(refusals=["ERR_FAILED"])
    gm.press(opener)
    lose_replies(gm, kind)
    gm.answer(verb, values)
    expect(gm.alert("cannot be reached")).to_be_visible()
    gm.page.unroute(f"**/v1/{kind}")
    gm.page.reload()
    gm.press(opener)
    gm.answer(verb, values)
    expect(gm.dialog.get_by_role("heading")).to_have_text("Ann is already here")
    gm.conclude("Keep that one")
    expect(gm.page.get_by_role("dialog")).to_have_count(0)
    assert len(stored(table, kind)) == 1

    gm.press(opener)
    gm.answer(verb, values)
    gm.answer("Keep both")
    expect(gm.button("Edit Ann (2)")).to_be_visible()


def test_starting_again_after_a_lost_reply_makes_one_climb(manage, table):
    table.character()
    gm = manage(refusals=["ERR_FAILED"])
    gm.follow("Start a GURPS climb")
    lose_replies(gm, "climbs")
    gm.press("Start the climb")
    expect(gm.alert("cannot be reached")).to_be_visible()
    gm.page.unroute("**/v1/climbs")
    gm.press("Start the climb")
    expect(gm.wall).to_be_visible()
    assert len(stored(table, "climbs")) == 1


@pytest.mark.parametrize(
    ("kind", "gurps", "cairn", "label", "field"),
    [("characters", DOUG, BORIS, "ST", "st"), ("obstacles", WALL, {"light": "dark"}, "Height (ft)", "height_ft")],
)
def test_an_older_window_keeps_what_was_saved_since_and_asks_where_they_clash(
    manage, table, kind, gurps, cairn, label, field
):
    path = f"/v1/{kind}/{table.gm.post(f'/v1/{kind}', {'name': 'Old', 'cp': gurps})['id']}"
    gm = manage(refusals=[409])
    gm.press("Edit Old")
    expect(gm.field(label)).to_be_visible()
    table.gm.patch(path, {"name": "New", "tgs": cairn})
    gm.conclude("Save", {label: 15})
    saved = table.gm.get(path)
    assert (saved["name"], saved["cp"][field], bool(saved["tgs"])) == ("New", 15, True)

    gm.press("Edit New")
    expect(gm.field(label)).to_be_visible()
    table.gm.patch(path, {"cp": {field: 16}})
    gm.answer("Save", {label: 17})
    expect(gm.dialog).to_contain_text("changed somewhere else")
    assert table.gm.get(path)["cp"][field] == 16
    gm.answer("Save mine")
    expect(gm.page.get_by_role("dialog")).to_have_count(0)
    assert table.gm.get(path)["cp"][field] == 17


@pytest.mark.parametrize(
    ("opener", "verb", "values"),
    [
        ("Rename the campaign", "Rename", {"Name": "Tuesdays"}),
        ("Type a GURPS character", "Add", {"Name": "Ann", "ST": 12}),
    ],
)
def test_a_demonstration_leaves_alone_a_campaign_that_the_gm_has_made_their_own(visit, opener, verb, values):
    gm = visit()
    gm.press("Try a demonstration climb")
    gm.follow("Demonstration")
    own = gm.page.url
    gm.press("Delete The Goblin Fortress")
    gm.conclude("Delete")
    gm.press(opener)
    gm.conclude(verb, values)
    gm.follow("Play")
    gm.press("Try a demonstration climb")
    expect(gm.wall).to_be_visible()
    gm.page.goto(own)
    expect(gm.page.get_by_text("No climbs yet.")).to_be_visible()


def test_the_gm_is_warned_before_deleting_a_players_character_and_the_player_is_told_why(manage, visit, table):
    link = table.bound(table.character("Ann"), name="Sam's phone")
    gm = manage()
    gm.press("Delete Ann")
    expect(gm.dialog).to_contain_text("Sam's phone")
    gm.conclude("Delete")
    expect(gm.page.get_by_role("listitem").filter(has_text="Sam's phone")).to_contain_text("not among the characters")
    player = visit(f"#token={link.token}", **PHONE)
    expect(player.page.get_by_text(link.get("/v1/campaigns/current")["notice"])).to_be_visible()


def test_climbs_links_and_parties_of_one_name_are_told_apart(manage, table):
    for name in ("Ann", "Bob"):
        table.bound(*table.climb(name).ids.values(), name="Sam")
    gm = manage()
    rows = gm.page.get_by_role("listitem")
    expect(rows.filter(has=gm.button("Rename The wall"))).to_contain_text("Ann")
    expect(rows.filter(has=gm.button("Rename The wall (2)"))).to_contain_text("Bob")
    expect(rows.filter(has=gm.button("Revoke Sam"))).to_contain_text("Plays Ann")
    expect(rows.filter(has=gm.button("Revoke Sam (2)"))).to_contain_text("Plays Bob")
    gm.follow("Start a GURPS climb")
    expect(gm.field("Who climbs").locator("option")).to_have_text(
        ["A fresh party", "Those from The wall (2): Bob", "Those from The wall: Ann"]
    )
    expect(gm.field("Saved obstacles").locator("option")).to_contain_text(["Choose", "The wall (2)", "The wall"])
