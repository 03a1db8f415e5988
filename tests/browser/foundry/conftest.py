import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
import requests

from tests.browser.foundry.world import World, token
from tests.support.hosting import hosted


@pytest.fixture(scope="module")
def foundry_site(live, tmp_path_factory):
    """The stand-in, with the module installed as Foundry does it: from the zip that the manifest names."""
    folder = tmp_path_factory.mktemp("foundry")
    manifest = requests.get(f"{live.url}/foundry/module.json", timeout=30).json()
    shutil.copytree(Path(__file__).parent / "stand_in", folder, dirs_exist_ok=True)
    with ZipFile(BytesIO(requests.get(manifest["download"], timeout=30).content)) as archive:
        archive.extractall(folder / "modules" / manifest["id"])
    with hosted(folder) as url:
        yield url


@pytest.fixture
def new_world(browser, live, foundry_site):
    context, errors = browser.new_context(), []
    context.set_default_timeout(30_000)
    context.on("weberror", lambda error: errors.append(error.error))

    def make(*tokens, service=live, **given):
        tokens = tokens or [token()]
        usual = {"system": tokens[0]["system"], "generation": 13, "units": "yd", "hasDiceSoNice": True}
        return World(context, foundry_site, service.url, {"tokens": tokens, **usual, **given})

    yield make
    context.close()
    assert not errors
