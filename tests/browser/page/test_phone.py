import re

from playwright.sync_api import expect

from tests.browser.page.visitor import PHONE
from tests.support.table import CASTLE, CATCH, DOUG, GOOD, SLIP

# A copy of each select is left to find its own width.
CUT_OFF = """all => all.filter(select => select.checkVisibility()).filter(select => {
    const copy = select.parentNode.appendChild(select.cloneNode(true));
    Object.assign(copy.style, { position: "absolute", width: "auto" });
    const wanted = copy.offsetWidth;
    copy.remove();
    return wanted > select.offsetWidth + 1;
}).map(select => select.ariaLabel)"""
CLIPPED = """all => all.filter(one => one.scrollHeight > one.clientHeight + 1 || one.scrollWidth > one.clientWidth + 1)
    .map(one => one.textContent)"""
BERTRAM = "Sir Bertram Oakenshield of the Nine Vales"


def test_a_player_sees_their_climber_and_their_choices_without_scrolling_through_a_fall_and_a_catch(sit, table):
    climbers = {"Pip": DOUG | {"luck": 1}}
    climb = table.climb(BERTRAM, "Pip", obstacle=CASTLE, climbers=climbers, roped=True, uses_luck=True, tactic="bank")
    phone = sit(climb, table.bound(climb.ids["Pip"]), **PHONE)
    card, dice = phone.card("Pip"), phone.page.get_by_role("region", name="The dice")

    def check(standing):
        expect(card.locator(".standing")).to_contain_text(standing)
        for part in (phone.wall.locator(".person").last.locator("g"), card):
            expect(part).to_be_in_viewport(ratio=1)
        assert card.locator(".moves button, .paces button, .standing").evaluate_all(CLIPPED) == []
        assert phone.page.evaluate("scrollY") == 0

    check("at the start")
    assert not phone.page.evaluate("isSecureContext")
    expect(dice).to_be_hidden()
    climb.put("Pip", 64)
    check("64 ft up")
    expect(phone.page.locator(".caption")).to_be_in_viewport(ratio=1)
    climb.put(BERTRAM, 68)
    climb.act("turns", BERTRAM, dice=SLIP)
    expect(card.get_by_role("button", name=f"Catch {BERTRAM}").first).to_be_visible()
    check("64 ft up")
    climb.act("catches", "Pip", dice=CATCH)
    check(f"is holding {BERTRAM}")
    climb.act("turns", BERTRAM, dice=GOOD, tactic="inflict")
    expect(card).not_to_contain_text("is holding")
    sizes = dice.locator(".roll span").evaluate_all("all => all.map(one => parseFloat(getComputedStyle(one).fontSize))")
    assert min(sizes) >= 12


def test_a_button_that_has_just_moved_or_changed_its_meaning_ignores_a_tap(sit, table):
    climb = table.climb("Doug", "Wren")
    climb.put("Doug", 12)
    climb.put("Wren", 8)
    phone = sit(climb, table.player, own="Wren", **PHONE)
    moves, unmoved = phone.card("Wren").locator(".moves button"), phone.button("Change my climber")
    expect(moves.first).to_have_text("Climb a round")
    expect(unmoved).to_have_css("pointer-events", "auto")
    # Chromium's clock may never restart from a rate of 0.
    phone.set_animation_rate(0.001)
    climb.act("turns", "Doug", dice=SLIP)
    expect(moves.first).to_have_text(re.compile("^Catch Doug"))
    expect(moves.first).to_have_css("pointer-events", "none")
    expect(unmoved).to_have_css("pointer-events", "auto")
    phone.set_animation_rate(1000)
    moves.first.tap()
    expect(phone.log).to_have_count(4)


def test_the_walls_tags_show_whole_names_and_a_long_dialog_opens_with_its_buttons_in_sight(sit, table):
    phone = sit(table.climb("Sir Bertram Oak", "Sir Al", "Maud Quill"), **PHONE)
    expect(phone.wall.locator(".name")).to_have_text(["Sir Bertram", "Oak", "Sir Al", "Maud Quill"])
    phone.press("Odds", phone.card("Sir Al"))
    for part in (phone.dialog.get_by_role("heading"), phone.button("Close")):
        expect(part).to_be_in_viewport(ratio=1)
    assert phone.dialog.evaluate("dialog => dialog.scrollHeight > dialog.clientHeight")


def test_every_view_fits_a_small_screen_and_labels_its_controls(visit, table):
    climbs = [table.climb("W" * 100, "Doug", system=system, name="M" * 100) for system in ("cp", "tgs")]
    climbs[0].act("turns", "W" * 100, seed=1)
    seat = f"#token={table.gm.token}"
    setup = f"#campaign={table.id}&as=gm&new="
    views = {"#home": ".wall", "#tgs": ".verdict", "#odds": ".bar", seat: ".drop", "#play": ".narrow .records"}
    views |= {f"{seat}&climb={climbs[0].id}": ".gauge", f"{seat}&climb={climbs[1].id}": ".standing"}
    views |= {f"{setup}cp": ".party-bars", f"{setup}tgs": ".chances"}
    gm = visit(**PHONE)
    labelled = []
    for fragment, landmark in views.items():
        gm.page.evaluate("hash => { document.querySelector('main').replaceChildren(); location.hash = hash }", fragment)
        expect(gm.page.locator(landmark).first).to_be_visible()
        labelled += gm.page.locator("input, select").evaluate_all("all => all.map(one => one.labels.length > 0)")
        for width in (768, 360):
            gm.page.set_viewport_size({"width": width, "height": 740})
            assert gm.page.evaluate("document.documentElement.scrollWidth") <= width, fragment
            # Only a select that holds one of the hundred-letter names may be cut off.
            assert set(gm.page.locator("select").evaluate_all(CUT_OFF)) <= {"Who climbs", "Fair for"}, fragment
    assert set(labelled) == {True}
