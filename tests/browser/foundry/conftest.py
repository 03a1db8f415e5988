import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
import requests

from tests.browser.dialogs import RELEASES
from tests.browser.foundry.world import World, token
from tests.support.hosting import hosted

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def foundry_site(live, tmp_path_factory):
    """The stand-in, with the module installed as Foundry does it: from the zip that the manifest names.

    Further copies, such as /1.0.0, have the modules of earlier releases.
    """
    folder = tmp_path_factory.mktemp("foundry")
    manifest = requests.get(f"{live.url}/foundry/module.json", timeout=30).json()
    served = BytesIO(requests.get(manifest["download"], timeout=30).content)
    released = {folder / release: HERE / f"module-{release}.zip" for release in RELEASES}
    for site, packed in {folder: served, **released}.items():
        shutil.copytree(HERE / "stand_in", site, dirs_exist_ok=True)
        with ZipFile(packed) as archive:
            archive.extractall(site / "modules" / manifest["id"])
    with hosted(folder) as url:
        yield url


@pytest.fixture
def new_world(browser, live, foundry_site):
    context, errors = browser.new_context(), []
    context.set_default_timeout(30_000)
    context.on("weberror", lambda error: errors.append(error.error))

    def make(*tokens, release=None, service=live, **given):
        site = f"{foundry_site}/{release}/" if release else foundry_site
        given = {"tokens": tokens or [token()], "generation": 13, "units": "yd", "hasDiceSoNice": True, **given}
        return World(context, site, service.url, given)

    yield make
    context.close()
    assert not errors
