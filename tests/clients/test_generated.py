"""Clients generated from openapi/ play one seeded climb from its choices, and so must agree on how it goes."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.api.menus import offered
from tests.support.client import Client
from tests.support.needs import program
from tests.support.server import ROOT
from tests.support.table import WALL, Table

SPEC, HERE = ROOT / "openapi" / "openapi.json", Path(__file__).parent


@pytest.fixture(scope="module")
def ending(live):
    """The same scene with no generated code: each climber's status and damage, and the log's actions."""
    table = Table(Client(live.url))
    party = [table.character(name, cp={"st": 14, "dx": 14, "climbing": 16}) for name in ("Doug", "Ann")]
    climb = table.start(obstacle=WALL, character_ids=party, deadline=12, threat="The guards", seed="generated")
    climb.take(offered(climb, "hazards")[0]["id"], text="An arrow", damage=2)
    while climb.take(by=table.player, expect=(201, 409)).status == 201:
        pass
    climbers = [f"{each['status']}:{each['damage']}" for each in climb.read()["climbers"]]
    assert climb.read()["status"] == "ended"
    return " ".join([*climbers, *(each["action"] for each in climb.events()), "stale_version"])


def run(*command, cwd):
    finished = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout.strip()


def test_a_python_client(live, ending, tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"post_hooks": []}))
    options = ["--path", SPEC, "--meta", "none", "--config", "config.json", "--fail-on-warning"]
    run(sys.executable, "-m", "openapi_python_client", "generate", *options, cwd=tmp_path)
    assert run(sys.executable, shutil.copy(HERE / "play.py", tmp_path), live.url, cwd=tmp_path) == ending


def test_a_typescript_client(live, ending, node_tools, tmp_path):
    (tmp_path / "node_modules").symlink_to(node_tools / "node_modules")
    (tmp_path / "package.json").write_text(json.dumps({"type": "module"}))
    tools = node_tools / "node_modules" / ".bin"
    run(tools / "openapi-typescript", SPEC, "--default-non-nullable=false", "-o", "handhold.d.ts", cwd=tmp_path)
    shutil.copy(HERE / "play.ts", tmp_path)
    run(
        tools / "tsc",
        "--strict",
        "--skipLibCheck",
        "--target",
        "es2022",
        "--module",
        "nodenext",
        "play.ts",
        cwd=tmp_path,
    )
    assert run(program("node"), "play.js", live.url, cwd=tmp_path) == ending
