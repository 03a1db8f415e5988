import mimetypes

import pytest

from tests.support.server import ROOT

FOLDER = ROOT / "service" / "handhold" / "web"


@pytest.mark.parametrize("path", ["/", "/page/main.js", "/page/styles/base.css", "/page/icon.svg"])
def test_the_page_and_its_files_are_served_under_a_strict_policy(stateless, path):
    headers = stateless.get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self'; style-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["Referrer-Policy"] == "no-referrer"


def test_modules_are_javascript_whatever_the_system_calls_them(stateless, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_args, **_options: ("text/plain", None))
    modules = [*FOLDER.glob("page/**/*.js"), *FOLDER.glob("common/*.js")]
    assert modules
    for module in modules:
        reply = stateless.get(f"/{module.relative_to(FOLDER).as_posix()}")
        assert reply.headers["Content-Type"] == "text/javascript; charset=utf-8"


@pytest.mark.parametrize(
    "name", ["index.html", "absent.js", "../page/../../api/site/page.py", "../../web/page/main.js"]
)
def test_nothing_else_is_served(stateless, name):
    assert stateless.get(f"/page/{name}", expect=404)["code"] == "not_found"
