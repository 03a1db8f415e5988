from pathlib import Path

import pytest
import requests

from tests.browser.roll20.player import Player
from tests.support.client import Client
from tests.support.hosting import hosted
from tests.support.table import Table


@pytest.fixture(scope="module")
def roll20_site():
    with hosted(Path(__file__).parent / "stand_in") as url:
        yield url


@pytest.fixture
def campaign(live):
    return Table(Client(live.url))


@pytest.fixture
def new_player(browser, live, roll20_site):
    context, errors = browser.new_context(), []
    context.set_default_timeout(10_000)
    context.on("weberror", lambda error: errors.append(error.error))

    def make(script=None):
        script = script or requests.get(f"{live.url}/roll20/handhold.user.js", timeout=30).text
        return Player(context.new_page(), roll20_site, script, live.url)

    yield make
    context.close()
    assert not errors
