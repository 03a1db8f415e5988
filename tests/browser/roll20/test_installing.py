"""Where the script runs, two services' scripts side by side, and the scripts of earlier releases."""

from pathlib import Path
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.browser.dialogs import RELEASES, ROUND, actions
from tests.browser.roll20.manager import install, runs_at, served, update


def released(release, server):
    """The script as that release served it."""
    with ZipFile(Path(__file__).parent / f"userscript-{release}.zip") as archive:
        script = archive.read("handhold.user.js").decode()
    for name, value in {"URL": server.url, "HOST": "127.0.0.1", "VERSION": release}.items():
        script = script.replace(f"__HANDHOLD_{name}__", value)
    return script


def test_the_script_runs_in_a_game_and_not_in_its_pop_outs(live):
    """These addresses are only compared, never called."""
    games, pop_outs = ["", "/", "/#chat", "?viewas=1", "/?viewas=1"], ["/popout", "/character/1/2/true?popout=true"]
    script = served(live)
    assert [rest for rest in games + pop_outs if runs_at(script, f"https://app.roll20.net/editor{rest}")] == games


def test_a_second_services_script_has_a_panel_of_its_own(new_player, live, launch, new_url):
    other = launch(new_url("sqlite")).wait()
    scripts = install(install([served(live)], served(other)), served(other))
    assert len(scripts) == 2

    ann = new_player(scripts[0])
    ann.inject(scripts[1])
    expect(ann.page.locator("summary")).to_have_text([f"Handhold at 127.0.0.1:{each.port}" for each in (live, other)])
    upper, lower = (panel.bounding_box() for panel in ann.page.locator("details").all())
    assert upper["y"] + upper["height"] <= lower["y"]


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_script_finds_its_update(live, release):
    assert update(released(release, live)) == served(live)


@pytest.mark.parametrize("release", RELEASES)
def test_a_released_script_plays_and_its_update_keeps_the_link(campaign, new_player, live, release):
    climb = campaign.climb(seed=1)
    ann = new_player(released(release, live)).follow(climb)
    ann.press(ROUND)

    ann.script = served(live)
    ann.reload()
    ann.press(ROUND)
    assert actions(climb) == ["turns", "turns"]
