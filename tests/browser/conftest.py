import pytest
from playwright.sync_api import sync_playwright

from tests.support.needs import program

# The browser resolves this name to loopback, but trusts it no more than any other address on plain HTTP.
HOME_NETWORK = "table.test"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="package")
def browser():
    """Playwright holds the thread's event loop, which the bots' tests need, so it cannot last the whole session."""
    # The headless shell is the same engine with no window around it, and opens a page for a third of the work.
    path = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        # Every name but loopback's fails to resolve, so a page that needs the internet fails here too.
        rules = f"MAP {HOME_NETWORK} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, f"--host-resolver-rules={rules}"])
