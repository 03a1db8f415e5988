"""A whole evening, from an empty service up a wall and down again: the GM at a desk, and a player on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.page.test_setting_up import unfold
from tests.browser.page.visitor import PHONE, SHEETS

MARKUP = '<img src=x onerror="alert(1)"><b>Bob</b>'


def play_on(gm):
    """Presses Next for as long as there is one."""
    onward = gm.page.get_by_role("link", name="Start the party's next climb")
    for _ in range(30):
        expect(gm.next.or_(onward)).to_be_visible()
        if onward.is_visible():
            return onward
        entries = gm.log.count()
        gm.next.click()
        # A go that costs a comrade theirs asks first.
        expect(gm.dialog.or_(gm.log.nth(entries))).to_be_attached()
        if gm.dialog.is_visible():
            gm.dialog.locator("button.primary").click()
        expect(gm.log).not_to_have_count(entries)
    raise AssertionError("Next never ends the climb.")


def test_a_party_follows_next_up_a_route_and_down_again_with_a_player_whose_name_is_markup(visit, live):
    gm = visit("#play")
    gm.press("Make a campaign")
    gm.answer("Make", {"Campaign name": MARKUP})
    gm.press("Type a GURPS character")
    gm.conclude("Add", {"Name": "Wren", "ST": 14, "DX": 14, "Climbing skill": 18})
    gm.press("Type a GURPS character")
    gm.conclude("Add", {"Name": MARKUP, "ST": 10, "With gear (lb)": 150})
    gm.drop("thief.gcs", (SHEETS / "thief.gcs").read_text())
    expect(gm.page.get_by_text("Read Maud Quill.")).to_be_visible()

    gm.follow("Start a GURPS climb")
    gm.enter({"Name": MARKUP, "Surface": "Mountain", "Height (ft)": 40, "Maud Quill": False})
    unfold(gm)
    gm.enter({"Make it fair": True, "Chance to get there (%)": 95, "Seed": "an evening at the castle, 8f3a61c9"})
    gm.enter({"Threat": MARKUP})
    gm.press("Add a section")
    gm.enter({"Name": MARKUP, "Surface": "Stone wall"}, gm.page.get_by_role("group", name="Section 2"))
    gm.press("Start the climb")
    expect(gm.wall.locator(".ledge")).to_have_count(1)
    expect(gm.wall.locator(".coil")).to_have_count(1)
    gm.press("Invite players")
    gm.answer("Make the link", {MARKUP: True})
    link = gm.field(f"Link for {MARKUP}").input_value()
    assert re.fullmatch(rf"{live.url}/#token=[\w-]+&climb=[\w-]+", link)
    gm.conclude("Close")

    player = visit(link.removeprefix(f"{live.url}/"), **PHONE)
    expect(player.page.get_by_role("article").get_by_role("heading")).to_have_text([MARKUP, "Wren"])
    player.press("Climb a round")
    expect(gm.headline).to_contain_text("Bob")
    expect(player.page.get_by_role("button", name=re.compile("Undo|Next|Invite|Hide|Change"))).to_have_count(0)
    assert "token" not in player.page.url

    play_on(gm).click()
    expect(player.wall.locator(".fixed-line")).to_have_count(1)
    expect(player.card(MARKUP)).to_contain_text("is at the top")
    gm.press("Go back the other way")
    expect(gm.field("Surface").last).to_have_value("mountain")
    unfold(gm)
    gm.enter({"Seed": "and down the other side, 8f3a61c9"})
    gm.press("Start the climb")
    expect(gm.next).to_contain_text("Fix a line")
    expect(player.wall.locator(".fixed-line")).to_have_count(0)
    gm.next.click()
    expect(player.wall.locator(".fixed-line")).to_have_count(1)
    play_on(gm)

    for visitor in (gm, player):
        expect(visitor.card(MARKUP)).to_contain_text("is at the bottom")
        visitor.page.reload()
        expect(visitor.page.get_by_role("heading", level=1)).to_have_text(MARKUP)
        expect(visitor.log.filter(has_text=MARKUP).first).to_be_attached()
        expect(visitor.page.locator("main img, main b:text('Bob')")).to_have_count(0)
