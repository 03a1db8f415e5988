"""Asking for a reply to be held until there is something new."""

from dataclasses import dataclass

from handhold import limits
from handhold.schemas.games.rolls import Rendering
from handhold.schemas.plumbing.inputs import Whole
from handhold.text.chat import Platform


@dataclass(frozen=True, kw_only=True)
class Waits:
    wait: int = 0
    render: tuple[Platform, ...] = ()


class Waiting(Rendering):
    wait = Whole(
        0, limits.WAIT_SECONDS, "With `If-None-Match`: the most seconds to wait for a change, instead of a 304."
    )
