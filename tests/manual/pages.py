"""The manual's code blocks."""

import re
import subprocess

from tests.support.needs import program
from tests.support.server import ROOT

_BREAK = "--- the next block ---"


def blocks(page, language):
    """Each as its code, and the text block that follows it with its output, if there is one."""
    pattern = rf"^```{language}\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?"
    return re.findall(pattern, (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)


def run_in_one_shell(scripts, url, *, cwd=None, preamble=""):
    """The output of each."""
    for needed in ("curl", "jq"):
        program(needed)
    whole = f"echo '{_BREAK}'\n".join(scripts).replace("http://127.0.0.1:8000", url)
    command = [program("bash"), "-euo", "pipefail", "-c", preamble + whole]
    finished = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished.stdout.split(f"{_BREAK}\n")
