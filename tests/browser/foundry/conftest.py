import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
import requests

from tests.browser.foundry.world import World, token
from tests.support.client import Client
from tests.support.hosting import hosted
from tests.support.table import Table


@pytest.fixture(scope="module")
def foundry_site(live, tmp_path_factory):
    """The stand-in, with the module installed as Foundry does it: from the zip that the manifest names."""
    folder = shutil.copytree(Path(__file__).parent / "stand_in", tmp_path_factory.mktemp("foundry") / "site")
    manifest = requests.get(f"{live.url}/foundry/module.json", timeout=30).json()
    with ZipFile(BytesIO(requests.get(manifest["download"], timeout=30).content)) as archive:
        archive.extractall(folder / "modules" / manifest["id"])
    with hosted(folder) as url:
        yield url


@pytest.fixture
def new_world(browser, live, foundry_site):
    context, errors = browser.new_context(), []
    context.set_default_timeout(10_000)
    context.on("weberror", lambda error: errors.append(error.error))

    def make(*tokens, generation=13, units="yd"):
        return World(context, foundry_site, Table(Client(live.url)), tokens or [token()], generation, units)

    yield make
    context.close()
    assert not errors
