"""The host's settings, from HANDHOLD_* environment variables. A blank one counts as not set."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import click
import limits
from platformdirs import user_data_path

_WEB_ADDRESS = r"https?://[\w.:\[\]-]+"


class BadSetting(Exception):
    pass


def _default_database() -> str:
    return f"sqlite:///{user_data_path('handhold', appauthor=False) / 'handhold.sqlite3'}"


@dataclass(frozen=True)
class Settings:
    database_url: str = field(default_factory=_default_database, repr=False)
    admin_token: str | None = field(default=None, repr=False)
    open_signup: bool = False
    cors_origins: tuple[str, ...] = ("*",)
    public_url: str | None = None
    rate_limit: str | None = "1200/minute"
    trusted_proxies: int = 0
    max_campaigns: int = 1_000

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> Self:
        given = {}
        for name, (read, expected) in _READERS.items():
            variable = f"HANDHOLD_{name.upper()}"
            if text := environment.get(variable, "").strip():
                try:
                    given[name] = read(text)
                except (ValueError, click.BadParameter):
                    raise BadSetting(f"{variable} must be {expected}.") from None
        return cls(**given)


def _matching(pattern: str, text: str) -> str:
    if not re.fullmatch(pattern, text, re.ASCII):
        raise ValueError(text)
    return text


def _origins(text: str) -> tuple[str, ...]:
    return tuple(_matching(rf"\*|{_WEB_ADDRESS}", origin.rstrip("/")) for origin in text.replace(",", " ").split())


def _rate(text: str) -> str | None:
    if text.lower() == "off":
        return None
    limits.parse_many(text)
    return text


_READERS: dict[str, tuple[Callable[[str], Any], str]] = {
    "database_url": (str, "a database address"),
    "admin_token": (lambda text: _matching(r"[ -~]+", text), "printable ASCII, so that it fits in a header"),
    "open_signup": (click.BOOL, "true or false"),
    "cors_origins": (_origins, "*, or origins such as https://foundry.example.com with commas between them"),
    "public_url": (lambda text: _matching(rf"{_WEB_ADDRESS}(/[\w.~-]+)*", text.rstrip("/")), "an http(s):// address"),
    "rate_limit": (_rate, "a rate such as 1200/minute, or off"),
    "trusted_proxies": (click.IntRange(0), "the number of proxies in front of Handhold"),
    "max_campaigns": (click.IntRange(0), "a whole number"),
}
