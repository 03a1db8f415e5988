"""The Foundry module and the Roll20 userscript, as served."""

import json
import posixpath
import re
import time
from io import BytesIO
from zipfile import ZipFile

import pytest

from handhold import __version__

MANIFEST, MODULE, USERSCRIPT = PATHS = "/foundry/module.json", "/foundry/handhold.zip", "/roll20/handhold.user.js"
PUBLIC = "https://games.example.com/handhold"


def unzipped(client):
    with ZipFile(BytesIO(client.get(MODULE).content)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def header(script):
    return re.findall(r"^// @(\w+) +(.+)$", script.partition("==/UserScript==")[0], re.MULTILINE)


def test_the_manifest_says_where_to_download_and_update(new_api):
    reply = new_api(public_url=PUBLIC).get(MANIFEST)
    assert reply.headers["Content-Type"] == "application/json"
    assert (reply["id"], reply["version"]) == ("handhold", __version__)
    assert (reply["manifest"], reply["download"]) == (PUBLIC + MANIFEST, PUBLIC + MODULE)


def test_the_zip_holds_the_manifest_and_every_file_that_is_named(stateless):
    files, manifest = unzipped(stateless), stateless.get(MANIFEST).json
    assert json.loads(files["module.json"]) == manifest
    imported = {
        posixpath.normpath(f"{path}/../{name}")
        for path, text in files.items()
        for name in re.findall(r'from "(\..+?)"', text)
    }
    assert set(files) == {"module.json", *manifest["esmodules"], *manifest["styles"], *imported}


def test_the_zip_is_the_same_a_day_later(stateless, monkeypatch):
    first, tomorrow = stateless.get(MODULE).content, time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert stateless.get(MODULE).content == first


def test_the_userscript_may_connect_only_to_its_service(new_api):
    reply = new_api(public_url=PUBLIC).get(USERSCRIPT)
    assert reply.headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert reply.text.startswith("// ==UserScript==\n")
    assert [value for name, value in header(reply.text) if name == "connect"] == ["games.example.com"]
    assert {("version", __version__), ("updateURL", PUBLIC + USERSCRIPT)} <= set(header(reply.text))


def test_the_userscripts_modules_do_not_share_a_name(stateless):
    names = re.findall(r"^(?:async )?(?:function|class|const|let) (\w+)", stateless.get(USERSCRIPT).text, re.MULTILINE)
    assert "postToChat" in names
    assert sorted(names) == sorted(set(names))


def test_the_clients_hold_the_address_and_no_token(new_api):
    admin = new_api(public_url=PUBLIC, admin_token="the-admin-token").using("the-admin-token")
    opened = admin.post("/v1/campaigns", {"name": "The Goblin Fortress"})
    gm = admin.using(opened["gm_token"])
    files = unzipped(gm) | {"userscript": gm.get(USERSCRIPT).text}
    assert f'"{PUBLIC}"' in files["scripts/settings.js"]
    assert f'"{PUBLIC}"' in files["userscript"]
    for absent in ("__HANDHOLD", "the-admin-token", opened["gm_token"], opened["player_token"]):
        assert absent not in "".join(files.values())


def test_a_loopback_host_is_believed(stateless):
    reply = stateless.get(MANIFEST, headers={"Host": "127.0.0.1:8123"})
    assert reply["download"] == "http://127.0.0.1:8123" + MODULE


@pytest.mark.parametrize("path", PATHS)
def test_any_other_host_needs_the_public_url(stateless, path):
    assert "HANDHOLD_PUBLIC_URL" in stateless.get(path, 403, headers={"Host": "games.example.com"})["detail"]
