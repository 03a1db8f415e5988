import pytest

from tests.browser.conftest import HOME_NETWORK
from tests.browser.page.visitor import Visitor
from tests.support.client import Client
from tests.support.table import Table


@pytest.fixture
def visit(browser, live):
    """Opens the page in a browser of its own. Any console error, which a CSP violation is, fails the test.

    A phone comes from the home network, and taps.
    """
    visitors = []

    def open_page(fragment="", *, base=live.url, refusals=(), **options):
        is_phone = options.get("has_touch", False)
        visitors.append(visitor := Visitor(browser.new_context(reduced_motion="reduce", **options), refusals, is_phone))
        # What has just appeared ignores the pointer for a moment, which tests need not sit through.
        visitor.set_animation_rate(1000)
        visitor.page.goto(f"{base.replace('127.0.0.1', HOME_NETWORK) if is_phone else base}/{fragment}")
        return visitor

    yield open_page
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def table(live):
    return Table(Client(live.url))


@pytest.fixture
def sit(visit):
    """Opens a climb by its link, as the GM unless `by` is given. A player who is asked says that they play `own`."""

    def open_climb(climb, by=None, own=None, **options):
        visitor = visit(f"#token={(by or climb.table.gm).token}&climb={climb.id}", **options)
        if own:
            visitor.answer("Done", {own: True})
        return visitor

    return open_climb


@pytest.fixture
def manage(visit, table):
    """Opens the campaign as its GM."""
    return lambda **options: visit(f"#token={table.gm.token}", **options)
