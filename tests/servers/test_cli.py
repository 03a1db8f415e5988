import json
import socket
import subprocess
import sys

import pytest

from handhold.settings import Settings
from tests.support.postgres import free_port
from tests.support.server import ROOT, handhold, one_line


def test_a_taken_port_gets_one_line(new_url):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port}: Address already in use" in one_line(
            handhold("serve", "--port", port, database_url=new_url("sqlite"))
        )


def test_an_unreachable_database_gets_one_line_without_its_password():
    line = one_line(handhold("serve", "--port", "0", database_url=f"postgres://gm:hunter2@127.0.0.1:{free_port()}/x"))
    assert "Cannot use the database, PostgreSQL at" in line
    assert "hunter2" not in line


def test_a_file_that_is_no_database_gets_one_line_and_is_left_alone(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("The goblins are asleep. " * 50)
    assert "not a database" in one_line(handhold("migrate", database_url=f"sqlite:///{notes}"))
    assert notes.read_text() == "The goblins are asleep. " * 50


@pytest.mark.parametrize(
    "setting",
    [{"database_url": "mysql://x"}, {"rate_limit": "lots"}, {"open_signup": "maybe"}, {"public_url": 'https://x/"'}],
)
def test_a_bad_setting_is_named(new_url, setting):
    [name] = setting
    assert f"HANDHOLD_{name.upper()} must" in one_line(
        handhold("migrate", **{"database_url": new_url("sqlite"), **setting})
    )


def test_blas_is_held_to_one_thread_before_numpy_loads(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    watch = """
import os, sys
def on_event(event, details):
    if event == "import" and details[0] == "numpy":
        print(os.environ.get("OPENBLAS_NUM_THREADS"))
sys.addaudithook(on_event)
import handhold.cli
"""
    assert subprocess.check_output([sys.executable, "-c", watch], text=True).split() == ["1"]


def test_settings_are_read_as_people_type_them():
    typed = {
        "ADMIN_TOKEN": " ",
        "OPEN_SIGNUP": "True",
        "CORS_ORIGINS": "https://a.example/, http://b:1",
        "RATE_LIMIT": "OFF",
    }
    read = Settings.from_environment({f"HANDHOLD_{name}": value for name, value in typed.items()})
    assert read == Settings(open_signup=True, cors_origins=("https://a.example", "http://b:1"), rate_limit=None)


def test_the_host_looks_after_campaigns(new_api, new_url, kind):
    url = new_url(kind)
    made = json.loads(handhold("campaigns", "create", "Zoë's keep", database_url=url).stdout)
    api = new_api(url=url)
    assert api.using(made["player_token"]).get("/v1/campaigns/current")["name"] == "Zoë's keep"
    assert handhold("campaigns", "list", database_url=url).stdout.split()[0] == made["id"]
    gm = api.using(json.loads(handhold("campaigns", "new-token", made["id"], database_url=url).stdout)["token"])
    assert gm.get("/v1/campaigns/current")["role"] == "gm"
    assert "no campaign" in one_line(handhold("campaigns", "delete", "nope", "--yes", database_url=url))
    handhold("campaigns", "delete", made["id"], "--yes", database_url=url).check_returncode()
    gm.get("/v1/campaigns/current", 401)


def test_the_openapi_command_prints_the_kept_spec():
    assert handhold("openapi").stdout == (ROOT / "openapi" / "openapi.json").read_text()


def test_the_discord_command_names_its_missing_extra():
    without = "import sys; sys.modules['discord'] = None; from handhold.cli import main; main()"
    finished = subprocess.run([sys.executable, "-c", without, "discord"], capture_output=True, text=True, timeout=60)
    assert "pip install '.[discord]'" in one_line(finished)
