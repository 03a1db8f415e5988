"""How a request wants its dice rolled."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field

from handhold.rules.rolls import Roller, Supplied, seeded


def new_entropy() -> str:
    return secrets.token_hex(16)


@dataclass(kw_only=True)
class Rolling:
    dice: Mapping[str, Supplied] = field(default_factory=dict)
    seed: str | None = None
    roll_missing: bool = True
    # In place of fresh randomness, for a turn that must come out the same if it is worked out again.
    entropy: str = field(default="", repr=False)

    def roller(self, place: int = 0, version: int = 0, path: str = "dice") -> Roller:
        source = seeded((self.entropy or new_entropy()) if self.seed is None else self.seed, place, version)
        return Roller(self.dice, source if self.roll_missing else None, path)
