"""The options that say how to answer, and not what. They go to `flask.g`, for whatever writes the reply."""

from functools import partial

from flask import g
from marshmallow import missing

from handhold import limits
from handhold.schemas.plumbing.base import Request
from handhold.schemas.plumbing.inputs import Choice, Several, Whole
from handhold.text.chat import Platform


def _set_aside(name: str, value: object) -> object:
    setattr(g, name, value)
    return missing


def wait_field(description: str) -> Whole:
    return Whole(0, limits.WAIT_SECONDS, description, post_load=partial(_set_aside, "wait"))


class Rendering(Request):
    render = Several(
        Choice(Platform, "A chat platform."),
        0,
        3,
        "Adds the result as chat text, under `rendered`.",
        post_load=partial(_set_aside, "render"),
    )


class Waiting(Rendering):
    wait = wait_field("With `If-None-Match`: the most seconds to wait for a change, instead of a 304.")
