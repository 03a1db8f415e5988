"""The main flow in Debian's Firefox and WebKit. Playwright cannot drive those, so each has its own driver."""

import os
import socket
import subprocess
import time

import pytest
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.proxy import Proxy

from tests.browser.conftest import HOME_NETWORK
from tests.support.client import Client
from tests.support.needs import program

PATIENCE_SECONDS = 60
STEADYING = "return [...document.querySelectorAll('button')].some((each) => each.getAnimations().length)"


class Driver:
    """Finds things by their words, and tries again while the page is not ready."""

    def __init__(self, session, visit):
        self.session, self.visit = session, visit

    def on(self, xpath, work):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                return work(self.session.find_element("xpath", xpath))
            except (MarionetteException, WebDriverException):
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.1)

    def click(self, element):
        self.session.execute_script("document.activeElement.blur()")
        # A button that has just moved ignores the pointer, and WebKit's driver does not say when its click is lost.
        if self.session.execute_script(STEADYING):
            raise WebDriverException("A button has just moved.")
        element.click()

    def press(self, label, within=""):
        self.on(f'{within}//*[self::button or self::a][. = "{label}"][not(@disabled)]', self.click)

    def answer(self, label, values=None):
        for name, value in (values or {}).items():
            self.on(f'//dialog//input[@aria-label = "{name}"]', lambda box, value=value: box.send_keys(str(value)))
        self.press(label, "//dialog")
        self.on("//body[not(dialog)]", bool)

    def is_in_sight(self, selector):
        place = f"const {{ top, bottom }} = document.querySelector('{selector}').getBoundingClientRect();"
        return self.session.execute_script(f"{place} return top >= 0 && bottom <= innerHeight && scrollY === 0")

    def sees(self, words, within="//main"):
        self.on(f'{within}[contains(., "{words}")]', bool)


@pytest.fixture
def firefox(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    session = Marionette(
        bin=program("firefox-esr"),
        port=port,
        headless=True,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path),
        prefs={"network.dns.localDomains": HOME_NETWORK},
    )
    session.start_session()
    yield Driver(session, session.navigate)
    session.quit()
    session.cleanup()


@pytest.fixture
def webkit(tmp_path, live):
    driver, options = program("WebKitWebDriver"), WebKitGTKOptions()
    # WebKit cannot be told how to resolve a name, but it can send every request to the test's server.
    options.proxy = Proxy({"proxyType": "manual", "httpProxy": f"127.0.0.1:{live.port}"})
    with subprocess.Popen([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(tmp_path)}
            with WebKitGTK(options, WebKitGTKService(driver, env=environment)) as session:
                yield Driver(session, session.get)
        finally:
            screen.terminate()


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_a_gm_sets_up_a_fair_climb_and_a_player_on_the_home_network_plays_it_in_a_narrow_window(request, live, name):
    gm = request.getfixturevalue(name)
    gm.visit(f"{live.url}/#play")
    gm.press("Make a campaign")
    gm.answer("Make", {"Campaign name": "Tuesdays"})
    gm.press("Start a GURPS climb")
    gm.sees("A new GURPS climb")
    gm.press("Type a GURPS character")
    gm.answer("Add", {"Name": "Wren", "ST": 13, "DX": 14, "Climbing skill": 17})
    gm.on('//input[@aria-label = "Make it fair"]', gm.click)
    # The Start button rides over the foot of the window, and these drivers do not scroll out from under it.
    gm.session.execute_script("document.querySelector('[name=seed]').closest('details').open = true")
    gm.on('//input[@aria-label = "Seed"]', lambda box: box.send_keys("a Tuesday at the wall, 8f3a61c9"))
    gm.sees("Wren gets there")
    gm.press("Start the climb")
    gm.press("Climb a round")
    gm.sees("1 round", "//article")

    gm.press("Invite players")
    gm.press("Make the link")
    link = gm.on("//dialog//input[@readonly]", lambda box: box.get_property("value"))
    gm.answer("Close")
    token, climb_id = link.partition("#token=")[2].split("&climb=")
    Client(live.url, token).post(f"/v1/climbs/{climb_id}/plans", {"reserve": 2})
    gm.on('//ol[contains(@class, "entries")][count(li) = 2]', bool)

    gm.press("Undo")
    gm.answer("Take it back")
    gm.on('//li[contains(@class, "undone")]', bool)
    gm.press("GURPS odds")
    gm.sees("The climber finishes 13.6% of the time")

    # Neither browser goes quite as narrow as a phone, but both go under the width at which the page becomes one.
    player = gm
    player.session.set_window_rect(width=360, height=740)
    player.visit(link.replace("127.0.0.1", HOME_NETWORK))
    player.on('//button[starts-with(., "Steady")]', player.click)
    player.on('//button[starts-with(., "Steady")][@aria-pressed = "true"]', bool)
    assert player.session.execute_script("return innerWidth <= 500 && !window.isSecureContext")
    assert player.is_in_sight(".person")
    assert player.is_in_sight(".card")
    player.press("More", "//article")
    player.press("Withdraw", "//dialog")
    player.sees("Take Wren off the climb?", "//dialog")
    player.answer("Withdraw")
    player.sees("Wren has withdrawn")
