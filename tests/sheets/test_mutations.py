"""A damaged file is refused, or read within the limits; a value of the wrong type never changes it unannounced."""

import json
from random import Random

import pytest

from tests.sheets.samples import GONE, JSON_NAMES, NAMES, changed, checked, raw, read

JUNK = [
    GONE,
    None,
    True,
    -1,
    0,
    1.5,
    10**30,
    float("nan"),
    float("inf"),
    "",
    "7",
    "Rope\x00\ud800",
    "x" * 500,
    [],
    [1],
    {},
]


def places(value, path=()):
    members = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, member in members:
        yield (*path, key), member
        yield from places(member, (*path, key))


def may_be_decimal(path):
    return (
        "attributes" in path or "HP" in path or path[-1] in ("weight", "count", "quantity", "import", "importedLevel")
    )


@pytest.mark.parametrize("name", JSON_NAMES)
def test_junk_in_every_place(name):
    found = [checked(changed(name, {path: junk})) for path, _ in places(json.loads(raw(name))) for junk in JUNK]
    assert None in found
    assert read(name) in found


@pytest.mark.parametrize("name", JSON_NAMES)
def test_a_wrong_type_is_refused_or_does_not_matter(name):
    sound, outcomes = read(name), set()
    for path, value in places(json.loads(raw(name))):
        decimal = [] if may_be_decimal(path) else [1.5]
        for junk in (*decimal, float("nan"), [[1]], *([{"a": 1}] if not isinstance(value, dict) else [])):
            outcomes.add(checked(changed(name, {path: junk})))
            assert outcomes <= {None, sound}, (path, junk)
    assert outcomes == {None, sound}


@pytest.mark.parametrize("name", NAMES)
def test_seeded_damage_to_the_bytes(name):
    generator, found = Random(name), []
    for _ in range(1_000):
        body = bytearray(raw(name))
        for _ in range(generator.randint(1, 3)):
            at = generator.randrange(len(body))
            body[at : at + generator.randint(0, 2)] = generator.choices(b'0189-+.e"{}[],:<>& \x00\xff', k=1)
        found.append(checked(bytes(body)))
    assert None in found
    assert any(found)
