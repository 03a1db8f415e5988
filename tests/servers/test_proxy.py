"""Handhold under a sub-path, beside Foundry, behind the nginx site that the manual shows."""

import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
import requests
from playwright.sync_api import expect, sync_playwright

from handhold import limits
from tests.browser.conftest import QUIET
from tests.browser.page.visitor import SHEETS, Visitor
from tests.support.client import Client
from tests.support.hosting import serving
from tests.support.needs import program
from tests.support.postgres import free_port
from tests.support.proxy import Foundry, manual_settings, nginx
from tests.support.server import Server
from tests.support.table import DOUG, GOOD, WALL, Table


@pytest.fixture(scope="module")
def site(new_url, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("proxy"), free_port()
    settings = manual_settings(port)
    server = Server(folder / "server.log", new_url("sqlite"), **settings)
    try:
        with (
            serving(Foundry) as foundry_url,
            nginx(folder, port, server.wait().url, foundry_url) as certificate,
            pytest.MonkeyPatch.context() as patch,
        ):
            patch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
            host = Client(settings["public_url"], settings["admin_token"])
            yield SimpleNamespace(root=f"https://localhost:{port}", url=host.target, host=host, server=server)
    finally:
        server.kill()


@pytest.fixture
def table(site):
    return Table(site.host)


def test_foundry_keeps_the_root_and_its_websocket(site):
    assert site.url == f"{site.root}/handhold"
    for path in ("/", "/game", "/modules/handhold/module.json"):
        assert Client(site.root).get(path).text == f"Foundry at {path}"
    Client(site.root).get("/socket.io/", 101, headers={"Connection": "Upgrade", "Upgrade": "websocket"})


def test_the_api_plays_and_names_its_public_address(site, table):
    site.host.using(None).post("/v1/campaigns", {"name": "A stranger's"}, 401)
    started = table.gm.post("/v1/climbs", {"obstacle": WALL, "climbers": [DOUG]})
    assert started.headers["Location"] == f"{site.url}/v1/climbs/{started['id']}"
    assert "Doug rolls 14" in table.climb().act("turns", dice=GOOD)["result"]["summary"]
    assert [each["url"] for each in site.host.get("/openapi.json")["servers"]] == [site.url]


def test_a_client_is_known_by_its_own_address_and_not_the_proxys(site):
    class Elsewhere(requests.adapters.HTTPAdapter):
        def init_poolmanager(self, *sizes, **options):
            super().init_poolmanager(*sizes, source_address=("127.0.0.2", 0), **options)

    with requests.Session() as session:
        session.mount("https://", Elsewhere())
        reply = session.get(f"{site.url}/healthz", headers={"X-Forwarded-For": "127.0.0.3"}, timeout=60)
    assert f"{reply.headers['X-Request-Id']} 127.0.0.2 GET /healthz 200" in site.server.output


def test_the_largest_sheet_gets_through(table):
    sheet = (SHEETS / "thief.gcs").read_bytes()
    assert table.gm.post("/v1/sheets", sheet.ljust(limits.SHEET_BYTES))["format"] == "gcs"


def test_a_waiting_request_is_held_until_the_climb_changes(table):
    climb = table.climb()
    path = f"{climb.path}/choices"
    unchanged = {"If-None-Match": table.player.get(path).headers["ETag"]}
    with ThreadPoolExecutor() as pool:
        held = pool.submit(table.player.get, f"{path}?wait=30", headers=unchanged)
        table.player.get(f"{path}?wait=1", 304, headers=unchanged)
        assert not held.done()
        climb.act("turns", dice=GOOD)
        assert held.result()["version"] == 1


def test_the_module_installs_from_its_manifest_and_calls_the_sub_path(site):
    address = f"{site.url}/foundry/module.json"
    manifest = requests.get(address, timeout=60).json()
    module = ZipFile(BytesIO(requests.get(manifest["download"], timeout=60).content))
    assert manifest["manifest"] == address
    assert {"module.json", *manifest["esmodules"]} <= set(module.namelist())
    assert any(f'"{site.url}"'.encode() in module.read(name) for name in module.namelist() if name.endswith(".js"))


@pytest.fixture
def visitor():
    path = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        only_here = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost"
        browser = playwright.chromium.launch(executable_path=path, args=[*QUIET, only_here])
        visitor = Visitor(browser.new_context(ignore_https_errors=True, reduced_motion="reduce"), (), False)
        yield visitor
    assert visitor.faults == []


def test_the_page_plays_follows_and_invites_without_leaving_the_sub_path(site, table, visitor):
    climb, asked = table.climb("Doug", "Eve"), []
    visitor.page.on("request", lambda request: asked.append(request.url))
    # People leave off the last slash.
    visitor.page.goto(f"{site.url}#token={table.gm.token}&climb={climb.id}")
    visitor.press("Climb a round", visitor.card())
    expect(visitor.headline).to_contain_text("Doug")
    climb.act("turns", "Eve", dice=GOOD)
    expect(visitor.headline).to_contain_text("Eve")
    visitor.press("Invite players")
    visitor.answer("Make the link", {"One link for the whole table": True})
    expect(visitor.field("Players' link")).to_have_value(re.compile(f"^{site.url}/#token=.+"))
    visitor.page.goto(f"{site.url}/docs")
    expect(visitor.page.get_by_text("/v1/cp/presets").first).to_be_visible()
    assert [url for url in asked if not url.startswith((site.url, "data:"))] == []
