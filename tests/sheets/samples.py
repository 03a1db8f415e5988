"""The fixtures, and changed copies of them."""

import json
from dataclasses import fields
from functools import cache
from pathlib import Path

import pytest

from handhold import limits
from handhold.rules.dice import read_dice
from handhold.rules.refusals import Invalid, Unreadable
from handhold.sheets.reading import read_sheet
from handhold.sheets.sheet import NOTE_CODES

FIXTURES = Path(__file__).parent / "fixtures"
NAMES = sorted(path.name for path in FIXTURES.iterdir())
JSON_NAMES = [name for name in NAMES if not name.endswith(".gca5")]
GONE = object()
RANGES = {
    **dict.fromkeys(["st", "dx", "hp", "strength", "dexterity"], (0, limits.ATTRIBUTE)),
    **dict.fromkeys(["climbing", "unarmed", "acrobatics"], (limits.LEAST_SKILL, limits.SKILL)),
    "encumbrance": (0, 4),
    "luck": (0, 6),
    "injury": (0, limits.DAMAGE),
    "weight_lb": (1, limits.WEIGHT_LB),
    "empty_slots": (0, limits.SLOTS),
}


@cache
def raw(name):
    return (FIXTURES / name).read_bytes()


def changed(name, changes):
    """`changes` maps a dotted path, or a tuple of keys, to its new value or to GONE."""
    document = json.loads(raw(name))
    for path, value in changes.items():
        *steps, last = path.split(".") if isinstance(path, str) else path
        place = document
        for step in steps:
            place = place[_key(place, step)]
        if value is GONE:
            del place[_key(place, last)]
        else:
            place[_key(place, last)] = value
    return json.dumps(document).encode()


def _key(place, step):
    return int(step) if isinstance(place, list) else step


def read(name, changes=None):
    return read_sheet(changed(name, changes) if changes else raw(name))


def refusal(name, changes):
    with pytest.raises(Invalid) as caught:
        read(name, changes)
    return caught.value


def codes(sheet):
    return {(note.field, note.code) for note in sheet.notes}


def storable(text):
    return "\x00" not in text and text.encode(errors="replace").decode() == text


def checked(body):
    """The sheet, or None if it is refused."""
    try:
        sheet = read_sheet(body)
    except (Invalid, Unreadable) as refused:
        sheet, texts = None, [refused.detail]
    else:
        climber = {field.name: getattr(sheet.cp or sheet.tgs, field.name) for field in fields(sheet.cp or sheet.tgs)}
        texts = [sheet.name or "", *(note.text for note in sheet.notes)]
        for field, (least, most) in RANGES.items():
            assert climber.get(field) is None or (type(climber[field]) is int and least <= climber[field] <= most)
        assert 0 <= (climber.get("basic_lift") or 0) <= limits.WEIGHT_LB
        assert sheet.name is None or 0 < len(sheet.name.strip()) <= limits.NAME
        assert climber.get("thrust") is None or str(read_dice(climber["thrust"])) == climber["thrust"]
        assert all(note.field in climber and note.code in NOTE_CODES for note in sheet.notes)
    assert all(storable(text) and len(text) < 500 for text in texts)
    return sheet
