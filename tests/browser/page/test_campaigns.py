import re

from playwright.sync_api import expect

from tests.browser.page.visitor import SHEETS
from tests.support.client import Client

MARKUP = '<img src=x onerror="alert(1)"><b>Bob</b>'


def test_two_browsers_play_one_climb_with_a_name_full_of_markup(visit, live):
    gm = visit("#play")
    gm.press("Make a campaign")
    gm.answer("Make", {"Campaign name": MARKUP})
    gm.press("Type a GURPS character")
    gm.answer("Add", {"Name": MARKUP, "ST": 14, "Climbing": 16, "Based on": "ST"})
    expect(gm.button(f"Edit {MARKUP}")).to_be_visible()
    gm.drop("thief.gcs", (SHEETS / "thief.gcs").read_text())
    expect(gm.page.get_by_text("Read Maud Quill.")).to_be_visible()
    gm.press("Start a CP climb")
    gm.answer("Start", {"Name": MARKUP, "Surface": "Mountain", "Height (ft)": 500})
    expect(gm.card("Maud Quill")).to_be_visible()
    gm.press("Invite players")
    link = gm.field("Players' link").input_value()
    assert re.fullmatch(rf"{live.url}/#token=[\w-]+&climb=[\w-]+", link)
    gm.press("Done")

    player = visit(link.removeprefix(f"{live.url}/"))
    player.press("Climb a round", player.card(MARKUP))
    expect(gm.headline).to_contain_text("Bob")
    gm.press("Climb a round", gm.card("Maud Quill"))
    expect(player.headline).to_contain_text("Maud Quill")
    expect(player.page.get_by_role("button", name=re.compile("Undo|Adjust|Invite|Add"))).to_have_count(0)
    assert "token" not in player.page.url
    for visitor in (gm, player):
        visitor.page.reload()
        expect(visitor.log).to_have_count(2)
        expect(visitor.page.get_by_role("heading", level=1)).to_have_text(MARKUP)
        expect(visitor.card(MARKUP).get_by_role("heading")).to_have_text(MARKUP)
        expect(visitor.page.locator("main img, main b:text('Bob')")).to_have_count(0)


def test_a_players_link_does_not_unseat_the_gm(sit, table, live):
    climb = table.climb()
    gm = sit(climb)
    expect(gm.button("Adjust the climb")).to_be_visible()
    gms_address = gm.page.url
    gm.page.goto(f"{live.url}/#token={table.player.token}&climb={climb.id}")
    expect(gm.button("Adjust the climb")).to_have_count(0)
    gm.page.goto(gms_address)
    gm.page.reload()
    gm.page.get_by_role("link", name="The Goblin Fortress").click()
    gm.press("Show my GM token")
    expect(gm.field("GM token")).to_have_value(table.gm.token)


def test_the_gm_opens_a_campaign_by_token_and_mints_tokens_for_players(visit, table, live):
    gm = visit("#play")
    gm.press("Open with a token")
    gm.answer("Open", {"Token or link": table.gm.token})
    gm.press("Invite players")
    first = gm.field("Players' link").input_value()
    gm.press("Make a new token")
    expect(gm.field("Players' link")).not_to_have_value(first)
    token = gm.field("Players' link").input_value().partition("token=")[2]
    assert Client(live.url, token).get("/v1/campaigns/current")["role"] == "player"


def test_a_half_typed_character_outlasts_a_reload_and_can_be_edited_and_deleted(visit, table):
    gm = visit(f"#token={table.gm.token}", refusals=[400, 422])
    gm.press("Type a Cairn character")
    gm.enter({"Name": "Boris", "STR": 16})
    gm.page.reload()
    gm.press("Type a Cairn character")
    gm.answer("Add", {"DEX": -1})
    expect(gm.alert("DEX: Must be")).to_be_visible()
    gm.answer("Add", {"DEX": 12})
    gm.press("Edit Boris")
    gm.answer("Save", {"DEX": 13})
    expect(gm.page.get_by_text("Cairn · STR 16 · DEX 13")).to_be_visible()
    gm.drop("notes.txt", "Not a sheet")
    expect(gm.alert("notes.txt: ")).to_be_visible()
    gm.press("Delete Boris")
    gm.answer("Delete")
    expect(gm.page.get_by_text("Nobody yet.")).to_be_visible()


def test_a_player_is_told_when_the_gm_hides_the_climb(visit, sit, table):
    player = sit(table.climb(), table.player, refusals=[404])
    expect(player.card()).to_be_visible()
    gm = visit(f"#token={table.gm.token}")
    gm.press("Hide The wall")
    expect(player.alert("hidden or deleted")).to_be_visible()
    gm.press("Reveal The wall")
    expect(player.alert("hidden or deleted")).to_have_count(0)
