"""Settings, from environment variables. A blank one counts as not set. A wrong one stops the program with one line."""

import os
import re
import sys

SERVICE = {"HANDHOLD_URL": "the service's address", "HANDHOLD_TOKEN": "a token for the campaign"}


def read(name: str) -> str:
    return os.environ.get(name, "").strip()


def require(meanings: dict[str, str]) -> list[str]:
    """The values of these settings, in their order."""
    if missing := [f"{name} to {meaning}" for name, meaning in meanings.items() if not read(name)]:
        sys.exit(f"Error: Set {', and '.join(missing)}.")
    for name in meanings:
        if not re.fullmatch(r"[!-~]+", read(name)):
            sys.exit(f"Error: {name} has a space or an unusual character in it. Copy it again.")
    if not re.fullmatch(r"https?://[^/@?#]+(/[^?#]*)?", read("HANDHOLD_URL")):
        sys.exit("Error: HANDHOLD_URL must be an address such as http://127.0.0.1:8000.")
    return [read(name) for name in meanings]
