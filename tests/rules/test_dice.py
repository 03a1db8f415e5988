import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from handhold.rules.cp.thrust import thrust
from handhold.rules.dice import Dice, read_dice
from handhold.rules.refusals import Invalid
from handhold.rules.rolls import Roller, RollNeeded, Total, seeded


@pytest.mark.parametrize(
    ("typed", "written"),
    [("1d+2", "1d+2"), ("1d6+2", "1d+2"), (" 1D6 + 2 ", "1d+2"), ("2d\u20131", "2d-1"), ("d6", "1d"), ("3d+0", "3d")],
)
def test_dice_are_read_as_typed(typed, written):
    assert str(read_dice(typed)) == written


@pytest.mark.parametrize("letter", "WwKkTtNn\u043a\u041a\u0434\u0414\uff24")
def test_dice_are_read_with_another_languages_letter(letter):
    assert [str(read_dice(text)) for text in (f"1{letter}6", f"2{letter}-1")] == ["1d", "2d-1"]


def test_cairn_writes_the_sides():
    assert [str(read_dice(text, cairn=True)) for text in ("2d", "d8+1")] == ["2d6", "1d8+1"]


@pytest.mark.parametrize("typed", ["", "6", "1d+", "1d6x2", "1d6 2", "-1d"])
def test_other_text_is_not_dice(typed):
    with pytest.raises(ValueError, match="not dice"):
        read_dice(typed)


def test_thrust_follows_the_table_and_then_adds_a_die_for_every_ten():
    table = json.loads((Path(__file__).parents[1] / "cases" / "thrust.json").read_text())
    assert {st: str(thrust(int(st))) for st in table} == table
    assert [str(thrust(st)) for st in (0, 210, 1000)] == ["1d-6", "22d", "101d"]


@pytest.mark.parametrize(("given", "faces"), [((4, 2), (4, 2)), (6, None), (Total(5), None)])
def test_a_roll_is_supplied_as_faces_a_sum_or_a_total(given, faces):
    roll = Roller({"cp": given}, None).roll("cp", Dice(2, -1))
    assert (roll.faces, roll.sum, roll.total, roll.supplied) == (faces, 6, 5, True)


@pytest.mark.parametrize("adds", [-3, -6, -9])
def test_a_total_of_nothing_is_taken_wherever_the_dice_can_show_it(adds):
    assert Roller({"cp": Total(0)}, None).roll("cp", Dice(1, adds)).total == 0


@pytest.mark.parametrize("given", [(4,), (4, 7), 1, 13, Total(0), Total(12)])
def test_a_roll_that_the_dice_cannot_show_is_refused(given):
    with pytest.raises(Invalid, match=r"2d-1|2d6 show 2 to 12|A d6 shows 1 to 6") as refused:
        Roller({"cp": given}, None).expect("cp", Dice(2, -1))
    assert list(refused.value.facts["errors"]) == ["dice.cp"]


def test_with_no_source_a_missing_roll_is_asked_for():
    with pytest.raises(RollNeeded) as asked:
        Roller({}, None).roll("cp", Dice(1, 2))
    assert asked.value.facts["roll"] == {"name": "cp", "dice": "1d+2"}


def test_seeded_faces_follow_the_published_formula():
    expected = [int(hashlib.sha256(f"moss|climb|2|7|{die}".encode()).hexdigest(), 16) % 6 + 1 for die in range(3)]
    assert list(seeded("moss", place=2, version=7)("climb", Dice(3))) == expected


def test_seeded_faces_are_fair():
    faces = seeded("fair")("strike", Dice(6000))
    assert all(900 < faces.count(face) < 1100 for face in range(1, 7))


def test_the_rules_load_neither_flask_nor_sqlalchemy():
    code = "import sys, handhold.rules.climb.adjustments; print({'flask', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
