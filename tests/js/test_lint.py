import subprocess

from tests.support.server import ROOT


def test_the_browser_code_is_linted_and_formatted(node_tools):
    biome = node_tools / "node_modules" / ".bin" / "biome"
    command = [
        biome,
        "ci",
        "--error-on-warnings",
        "--colors=off",
        f"--config-path={node_tools}",
        "service/handhold/web",
        "tests/browser",
    ]
    checked = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout + checked.stderr
