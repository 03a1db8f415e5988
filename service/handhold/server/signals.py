"""SIGTERM and Ctrl+C, which Granian handles but has no hook for."""

import os
import signal
from collections.abc import Callable
from types import FrameType

_STOPS = (signal.SIGTERM, signal.SIGINT)


def after_stop(act: Callable[[], object]) -> None:
    """Add to the handlers that are already set."""

    def handle(number: int, frame: FrameType | None) -> None:
        if callable(handler := handlers[number]):
            handler(number, frame)
        act()

    handlers = {int(number): signal.getsignal(number) for number in _STOPS}
    for number in _STOPS:
        signal.signal(number, handle)


def exit_on_stop() -> None:
    for number in _STOPS:
        signal.signal(number, lambda *_signal: os._exit(0))
