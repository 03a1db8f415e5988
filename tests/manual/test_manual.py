import json
import re
import subprocess
import sys
from dataclasses import fields

import pytest

from handhold import limits
from handhold.server.worker import CONNECTIONS
from handhold.settings import Settings
from handhold.sheets.document import MOST_JSON_MARKS, MOST_XML_MARKS
from tests.manual.pages import blocks, run_in_one_shell
from tests.support.client import Client
from tests.support.needs import program
from tests.support.server import ROOT
from tests.support.table import Table


@pytest.mark.parametrize(
    "page", ["README.md", "docs/worked-climb.md", "docs/worked-scene.md", "docs/recipes.md", "docs/odds.md"]
)
def test_the_shell_examples_print_what_the_page_shows(live, page):
    examples = [(script, shown) for script, shown in blocks(page, "sh") if not script.startswith("make ")]
    assert any(shown for _, shown in examples)
    for (script, shown), printed in zip(
        examples, run_in_one_shell([each for each, _ in examples], live.url), strict=True
    ):
        assert printed == shown if shown else '"status"' not in printed, script


def test_the_sheet_examples_run(live):
    table = Table(Client(live.url))
    preamble = f"GM_TOKEN={table.gm.token} CHARACTER_ID={table.character()}\n"
    scripts = [script for script, _ in blocks("docs/sheets.md", "sh")]
    printed = run_in_one_shell(scripts, live.url, cwd=ROOT / "tests" / "sheets" / "fixtures", preamble=preamble)
    *sheets, corrected, updated = map(json.loads, "".join(printed).splitlines())
    assert [sheet["format"] for sheet in sheets] == ["gcs"] * 3
    assert (updated["id"], updated["version"]) == (sheets[-1]["id"], 1)
    assert corrected["tgs"]["skilled"]


def test_the_bot_plays_a_redelivered_click_and_a_double_click_once(live):
    table = Table(Client(live.url))
    climb, [(bot, _)] = table.climb(seed="bot"), blocks("docs/recipes.md", "python")
    command = [sys.executable, "-c", bot, live.url, table.player.token, climb.id]
    again = 1 + sum(each["primary"] for each in table.player.get(f"{climb.path}/choices")["choices"])
    printed = subprocess.check_output(command, input=f"a 1\na 1\nb 1\nc {again}\n", text=True, timeout=60)
    assert (printed.count("**Doug"), printed.count("nothing was played")) == (2, 1)
    assert [event["action"] for event in climb.events()] == ["turns", "turns"]


def test_the_whole_client_plays_a_number_a_form_and_the_suggestion(live):
    table = Table(Client(live.url))
    climb, [(client, _)] = table.climb(tactic="bank", reserve=6), blocks("docs/recipes.md", "bash")
    labels = [each["label"] for each in table.gm.get(f"{climb.path}/choices")["choices"]]
    hazard = 1 + labels.index("Throw a hazard")
    command = [program("bash"), "-c", client, "client.sh", live.url, table.gm.token, climb.id]
    printed = subprocess.check_output(command, input=f"99\n{hazard}\nA gust\n\n\n-1\n\n\n1\n\n", text=True, timeout=60)
    assert len(client.splitlines()) <= 20
    assert "\n1. Climb a round\n" in printed
    assert "Doug meets a hazard: A gust." in printed
    assert [event["action"] for event in climb.events()][:3] == ["hazards", "turns", "turns"]


def test_every_link_within_the_manual_leads_somewhere():
    for page in (ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").glob("*.md")):
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], anchor


def test_every_setting_is_documented_and_passed_on_by_compose():
    names = {f"HANDHOLD_{field.name.upper()}" for field in fields(Settings)}
    for file in ("docs/hosting.md", "docker-compose.yml"):
        assert set(re.findall(r"HANDHOLD_\w+", (ROOT / file).read_text("utf-8"))) == names | {"HANDHOLD_BIND"}


def test_the_limits_page_has_todays_figures():
    stated = [
        f"A body | {limits.BODY_BYTES // limits.KB} KB",
        f"sheet | {limits.SHEET_BYTES // limits.MB} MB",
        f"import | {limits.IMPORT_BYTES // limits.MB} MB",
        f"logs of a campaign | {limits.LOG_BYTES // limits.MB} MB",
        f"{limits.NESTING} levels",
        f"{limits.NAME}; {limits.TEXT}; {limits.REASON} characters",
        f"{limits.DICE} dice",
        f"{limits.PARTY} climbers",
        f"Tokens in a campaign | {limits.TOKENS}",
        f"{limits.RECORDS} of each",
        f"Events in a climb | {limits.EVENTS:,}",
        f"`scale` | {limits.SCALE}",
        f"{limits.SECTIONS} sections",
        f"one climber | {limits.HAZARDS} at once",
        f"{limits.TURNS_AT_ONCE} turns or {limits.FAST_FORWARD_SECONDS} seconds",
        f"`wait` | {limits.WAIT_SECONDS} seconds",
        f"`wait` | {limits.WAITERS:,} at once",
        f"{limits.UPLOADS_AT_ONCE} at once",
        f"Connections | {CONNECTIONS:,}",
        f"{MOST_JSON_MARKS:,} in JSON, and {MOST_XML_MARKS:,} in XML",
    ]
    page = (ROOT / "docs" / "limits.md").read_text("utf-8")
    assert [figure for figure in stated if figure not in page] == []
