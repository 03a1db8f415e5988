"""Where the script runs, how it is updated, and two services' scripts side by side."""

import re

from playwright.sync_api import expect

from tests.browser.roll20.manager import install, runs_at, served, update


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


def test_an_older_script_finds_its_update(live):
    older = re.sub(r"(@version +).+", r"\g<1>0.9.0", served(live))
    assert older != served(live) == update(older)
