"""Keeping odds out of code that holds a lock.

Inside `deferring`, a call for odds is not worked out. It raises `Deferred`, so that the caller can let go of its lock,
work the odds out, and start again. The second time, the same call finds its answer waiting.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar, cast

from handhold.rules.refusals import Refusal

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Answer:
    call: partial[Any]
    result: object  # or the refusal that the call raised

    def is_for(self, call: partial[Any]) -> bool:
        return (self.call.func, self.call.args, self.call.keywords) == (call.func, call.args, call.keywords)


_answers: ContextVar[list[Answer] | None] = ContextVar("answers", default=None)


class Deferred(Exception):
    def __init__(self, call: partial[Any]) -> None:
        self.call = call

    def work_out(self) -> Answer:
        try:
            return Answer(self.call, self.call())
        except Refusal as refusal:
            return Answer(self.call, refusal)


@contextmanager
def deferring(answers: list[Answer]) -> Iterator[None]:
    token = _answers.set(answers)
    try:
        yield
    finally:
        _answers.reset(token)


def deferrable(work: Callable[P, T]) -> Callable[P, T]:
    @wraps(work)
    def answer(*args: P.args, **options: P.kwargs) -> T:
        answers, call = _answers.get(), partial(work, *args, **options)
        if answers is None:
            return call()
        found = next((each for each in answers if each.is_for(call)), None)
        if found is None:
            raise Deferred(call)
        if isinstance(found.result, Refusal):
            raise found.result
        return cast(T, found.result)

    return answer


def forbid_under_lock() -> None:
    """For the work that all CP odds begin with, so that a way to it which is not `deferrable` fails its first test."""
    if _answers.get() is not None:
        raise RuntimeError("Odds were about to be worked out while a lock was held.")
