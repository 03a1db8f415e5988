import re
from threading import Thread

import pytest
from playwright.sync_api import expect
from werkzeug.exceptions import NotFound
from werkzeug.middleware.http_proxy import ProxyMiddleware
from werkzeug.serving import make_server

ADMIN_TOKEN = "a-long-enough-admin-token-for-tests"


def test_a_demonstration_is_one_click_away_and_one_that_has_been_played_is_kept(visit):
    guest = visit()
    expect(guest.page.get_by_role("link", name="Read the API docs")).to_have_attribute("href", "docs")
    expect(guest.page.get_by_role("contentinfo")).to_contain_text(re.compile("Dice Goblin.*Rice.*unofficial", re.S))
    guest.press("Try a demonstration climb")
    expect(guest.wall.locator(".person")).to_have_count(3)
    expect(guest.page.get_by_text(re.compile(r"The goblin patrol .* \d+ rounds")).first).to_be_visible()
    guest.press("Climb a round", guest.card())
    expect(guest.log).to_have_count(5)
    for _ in range(2):
        guest.follow("Play")
        expect(guest.page.get_by_role("link", name="Demonstration")).to_have_count(1)
        guest.press("Try a demonstration climb")
        expect(guest.log).to_have_count(4)

    guest.follow("Demonstration")
    climbs = guest.page.get_by_role("link", name="The Goblin Fortress")
    expect(climbs).to_have_count(2)
    expect(guest.page.get_by_text("Nobody yet.")).to_be_visible()
    expect(guest.page.get_by_text("None saved.")).to_be_visible()
    climbs.last.click()
    expect(guest.log).to_have_count(5)


def test_a_visitor_from_elsewhere_is_told_why_not_and_gets_a_practice_climb(visit):
    guest = visit("#play", refusals=[403], extra_http_headers={"Via": "1.1 proxy"})
    guest.press("Make a campaign")
    guest.answer("Make", {"Campaign name": "Mine"})
    expect(guest.alert("only from the host's own machine")).to_be_visible()
    guest.press("Cancel")
    guest.press("Try a demonstration climb")
    guest.press("Climb a round")
    headline = guest.headline.inner_text()
    assert headline.startswith("Doug")
    guest.page.reload()
    expect(guest.headline).to_have_text(headline)


def test_a_hosted_service_asks_for_its_admin_token_and_links_to_its_public_address(launch, visit, new_url):
    # `launch` comes before `visit`, so that the server outlasts the page that waits on it.
    server = launch(new_url("sqlite"), admin_token=ADMIN_TOKEN, public_url="https://games.example/climb").wait()
    gm = visit("#play", base=server.url, refusals=[401])
    gm.press("Make a campaign")
    gm.answer("Make", {"Campaign name": "Mine"})
    gm.answer("Make", {"The host's admin token": ADMIN_TOKEN})
    gm.press("Invite players")
    gm.enter({"One link for the whole table": True})
    expect(gm.field("Players' link")).to_have_value(re.compile(r"^https://games\.example/climb/#token=[\w-]+$"))
    expect(gm.dialog).not_to_contain_text("only on this computer")
    assert ADMIN_TOKEN not in gm.page.evaluate("JSON.stringify(localStorage)")


@pytest.fixture
def prefixed(live):
    """The service under /games/, with the requests that missed it. Playwright's own routing never sees an icon's."""
    strays = []

    def elsewhere(environ, start_response):
        strays.append(environ["PATH_INFO"])
        return NotFound()(environ, start_response)

    proxy = ProxyMiddleware(elsewhere, {"/games/": {"target": f"{live.url}/", "remove_prefix": True}}, timeout=60)
    server = make_server("127.0.0.1", 0, proxy, threaded=True)
    Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.port}/games", strays
    server.shutdown()


def test_the_page_works_under_a_path_prefix(prefixed, sit, table):
    (base, strays), climb = prefixed, table.climb()
    gm = sit(climb, base=base)
    gm.press("Invite players")
    gm.press("Make the link")
    expect(gm.field("Link for Doug")).to_have_value(re.compile(f"^{base}/#token=.+&climb={climb.id}$"))
    assert strays == []


def test_what_the_1_0_0_page_saved_in_a_browser_still_counts(visit, table):
    saved = {
        "seats": [{"campaign": table.id, "name": "The Goblin Fortress", "role": "gm", "token": table.gm.token}],
        "odds.climber": {"st": 12, "dx": 13, "climbing": 15, "encumbrance": "1"},
        "odds.obstacle": {"preset": "tree", "height_ft": 45, "modifier": -5, "step_ft": None, "descending": None},
        "odds.plan": {"tactic": "bank", "reserve": 3},
    }
    gm = visit()
    for key, value in saved.items():
        gm.page.evaluate(
            "([key, value]) => { localStorage[`handhold:/:${key}`] = JSON.stringify(value) }", [key, value]
        )
    gm.follow("GURPS odds")
    for label, value in {"ST": "12", "Height (ft)": "45", "Reserve": "3", "Surface's modifier": "-5"}.items():
        expect(gm.field(label)).to_have_value(value)
    expect(gm.field("Surface's modifier")).to_be_visible()
    gm.follow("Play")
    gm.follow("The Goblin Fortress")
    expect(gm.page.get_by_text("You are the GM here.")).to_be_visible()


def test_a_wrong_token_is_told_in_words_and_the_theme_follows_the_system_until_it_is_switched(visit):
    guest = visit("#token=nonsense&climb=none", refusals=[401], color_scheme="dark")
    expect(guest.alert("Ask the GM for a new invitation")).to_be_visible()
    body = guest.page.locator("body")
    expect(body).to_have_css("background-color", "rgb(20, 24, 31)")
    guest.press("Switch between light and dark")
    guest.page.reload()
    expect(body).to_have_css("background-color", "rgb(244, 238, 226)")
