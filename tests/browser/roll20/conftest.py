from pathlib import Path

import pytest

from tests.browser.roll20.manager import served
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
    context.set_default_timeout(30_000)
    context.clock.install()
    context.on("weberror", lambda error: errors.append(error.error))

    def make(script=None, service=live):
        return Player(context.new_page(), roll20_site, script or served(service), service.url)

    yield make
    context.close()
    assert not errors
