"""The Foundry module and the Roll20 userscript, against the types of the spec, of Foundry and of Tampermonkey."""

import base64
import hashlib
import json
import re
import shutil
import subprocess
import tarfile

import pytest

from tests.support.needs import alone, program
from tests.support.server import ROOT

FOUNDRY_TYPES = "fvtt-types@13.346.0-beta.20251209192131"
SHA512 = "4HhASmSpoibRAo1eeEtkZCSqy68yGFuT6Mkh2nNjM35cot43yo5JBB64owGQ9PK30hY8Ko1OucdjSDf87zdYRg=="

# Each as (file, what it says, the mistake).
MISTAKES = {
    "foundry": [
        ("scripts/main.js", '"renderChatMessageHTML"', '"renderChatMessageHtml"'),
        ("scripts/settings.js", 'scope: "client"', 'scope: "browser"'),
        ("scripts/elevation.js", "ignoreWalls: true", "throughWalls: true"),
        ("scripts/damage.js", "?.damage ?? anchor", "?.status ?? anchor"),
        ("scripts/players.js", '"OWNER"', '"OWNS"'),
        ("scripts/privacy.js", 'gm: "gmroll"', 'gm: "gm"'),
    ],
    "roll20": [
        ("service.js", "onabort: fail", "oncancel: fail"),
        ("seat.js", 'GM_setValue("role", ', 'GM_setValue("role", "again", '),
    ],
}


def install_foundry_types(node_tools, folder):
    """Unpacked without their dependencies, some of which are in no registry. The check does not need them."""
    target = node_tools / "node_modules" / "fvtt-types"
    manifest = target / "package.json"
    if manifest.exists() and FOUNDRY_TYPES.endswith("@" + json.loads(manifest.read_text())["version"]):
        return
    folder.mkdir()
    subprocess.run([program("npm"), "pack", "--silent", FOUNDRY_TYPES], cwd=folder, check=True)
    (tarball,) = folder.glob("*.tgz")
    assert base64.b64encode(hashlib.sha512(tarball.read_bytes()).digest()).decode() == SHA512
    with tarfile.open(tarball) as archive:
        archive.extractall(folder, filter="data")
    shutil.rmtree(target, ignore_errors=True)
    shutil.move(folder / "package", target)


@pytest.mark.parametrize("client", MISTAKES)
def test_the_client_is_well_typed_and_a_copy_with_planted_mistakes_is_not(node_tools, spec_types, tmp_path, client):
    """One run checks both, since nearly all of its time goes on the platform's own types."""
    if client == "foundry":
        with alone():
            install_foundry_types(node_tools, tmp_path / "download")
    source = ROOT / "service" / "handhold" / "web"
    copy = shutil.copytree(source, tmp_path / "planted", ignore=shutil.ignore_patterns("types.js")) / client
    for name, right, wrong in MISTAKES[client]:
        text = (copy / name).read_text("utf-8")
        assert right in text
        (copy / name).write_text(text.replace(right, wrong, 1), "utf-8")
    usual = node_tools / f"tsconfig.{client}.json"
    included = [str((node_tools / path).resolve()) for path in json.loads(usual.read_text())["include"]]
    config = tmp_path / "tsconfig.json"
    settings = {"extends": str(usual), "compilerOptions": spec_types, "include": [*included, str(copy)]}
    config.write_text(json.dumps(settings))
    (tmp_path / "node_modules").symlink_to(node_tools / "node_modules")

    command = [node_tools / "node_modules" / ".bin" / "tsc", "--pretty", "false", "--listFiles"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert {path.resolve().as_posix() for path in (source / client).rglob("*.js")} <= set(checked.stdout.splitlines())
    blamed = set(re.findall(r"^(.*?)(?:\(\d+,\d+\): )?error TS", checked.stdout, re.MULTILINE))
    assert blamed == {f"planted/{client}/{name}" for name, _, _ in MISTAKES[client]}, checked.stdout + checked.stderr
