"""The guard itself, on changes made to today's spec."""

import json

import pytest

from handhold.api.spec.docs import openapi_text
from tests.release.breaks import breaks
from tests.support.client import spec


def after(path, value):
    """The breaks from setting one part of the spec, or from removing it with `...`."""
    node = changed = json.loads(openapi_text())
    *parents, last = path.replace("#", "components schemas ").split()
    for key in parents:
        node = node[key]
    if value is ...:
        del node[last]
    else:
        node[last] = value
    return list(breaks(spec(), changed))


@pytest.mark.parametrize(
    ("path", "value", "found"),
    [
        ("paths /v1/cp/turns", ..., "post /v1/cp/turns: removed"),
        ("paths /v1/cp/turns post operationId", "turn", "operationId changed"),
        ("paths /v1/cp/turns post security", [{"campaignToken": []}], "needs another token"),
        ("paths /v1/climbs get parameters", [], "parameters.status: removed"),
        ("#CpClimber properties dx", ..., "body.climber.dx: removed"),
        ("#CpClimber required", ["st", "dx"], "body.climber.dx: now required"),
        ("#CpClimber properties st maximum", 99, "st: maximum narrowed"),
        ("#CpClimber properties dx default", 9, "dx: default changed"),
        ("#CpClimber properties hp type", "integer", "hp: type changed"),
        ("#TgsObstacle properties light enum", ["dark"], "light: enum changed"),
        ("#SuppliedRolls propertyNames enum", ["climb"], "dice[]: enum changed"),
        ("#Roll properties faces", ..., "rolls[].faces: removed"),
        ("#TurnResult required", [], "outcome: no longer always there"),
        ("#Fall properties damage type", "string", "fall: a shape changed"),
    ],
)
def test_a_removal_or_a_narrowing_is_found(path, value, found):
    assert any(each.endswith(found) for each in after(path, value))


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("#CpClimber properties iq", {"type": "integer"}),
        ("#CpClimber properties st maximum", 9999),
        ("#CpClimber required", []),
        ("#Fall properties noise", {"type": "string"}),
    ],
)
def test_an_addition_or_a_widening_is_not(path, value):
    assert after(path, value) == []
