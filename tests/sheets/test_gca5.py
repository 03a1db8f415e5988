import re

import pytest

from handhold.rules.cp.climber import CpClimber
from handhold.rules.refusals import Invalid, Unreadable
from handhold.sheets.reading import read_sheet
from tests.sheets.samples import checked, codes, raw

SCOUT = raw("scout.gca5").decode()
UNTRAINED = ("<name>Climbing</name><type>DX/A</type>", "<name>Carousing</name><type>HT/E</type>")
INACTIVE = "<extended><extendedtag><tagname>inactive</tagname><tagvalue>yes</tagvalue></extendedtag></extended>"


def read(*replacements):
    text = SCOUT
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new, 1)
    return read_sheet(text.encode())


def test_a_character_and_what_is_assumed_of_their_climbing():
    sheet = read()
    landing = {"catfall": True, "acrobatics": 12, "weight_lb": 170}
    assert sheet.cp == CpClimber(11, "Zoë Hart", 13, 12, 15, thrust="2d", encumbrance=1, unarmed=14, **landing)
    assert (sheet.format, codes(sheet), sheet.guessed) == ("gca5", {("climbing", "encumbrance_assumed")}, set())
    assert read(("<score>1<", "<score>0<")).notes == ()


@pytest.mark.parametrize(
    ("replacements", "level", "base"),
    [
        ([UNTRAINED], 9, "dx"),
        ([UNTRAINED, ("piloting", "climbing")], 13, "dx"),
        ([UNTRAINED, ("Perfect Balance</name>", f"Perfect Balance</name>{INACTIVE}")], None, "dx"),
        ([UNTRAINED, ("<affects>level", "<affects>points")], None, "dx"),
        ([("<name>Climbing<", "<name>Kiipeily<")], 15, "dx"),
        ([("DX/A", "ST/A")], 15, "st"),
    ],
)
def test_climbing(replacements, level, base):
    climber = read(*replacements).cp
    assert (climber.climbing, climber.climbing_based_on) == (level, base)


@pytest.mark.parametrize(("score", "thrust"), [("11.5", "1d-1"), ("120", "13d"), ("0", "1d-6")])
def test_thrust_is_from_the_sheets_table_or_else_the_books(score, thrust):
    assert read(("Striking ST</name><score>13", f"Striking ST</name><score>{score}")).cp.thrust == thrust


def test_a_skill_is_not_the_advantage_of_the_same_name():
    assert "trait" not in [note.code for note in read(("Wrestling", "Flight")).notes]
    assert "trait" in [note.code for note in read(("Catfall", "Flight")).notes]


@pytest.mark.parametrize(
    ("old", "new", "refusal", "said"),
    [
        ("<gca5 ", '<!DOCTYPE gca5 [<!ENTITY a "b">]><gca5 ', Unreadable, "entities are disabled"),
        ("<gca5 ", '<!DOCTYPE gca5 [<!ATTLIST name a CDATA "b">]><gca5 ', Unreadable, "declares attributes"),
        ("<perks", "<a>" * 40 + "<perks", Unreadable, "mismatched tag"),
        ("Zoë Hart", "Zoë & Hart", Unreadable, "not well-formed.*line 4"),
        ("<name>DX<", "<name>IQ<", Invalid, "'DX'"),
        ("<score>11<", "<score>strong<", Invalid, r"trait\[0\].score should be a number"),
        ("</character>", "</character><character />", Invalid, "one character"),
    ],
)
def test_refusals(old, new, refusal, said):
    with pytest.raises(refusal, match=said):
        read((old, new))


def test_a_dtd_that_is_named_is_not_read(tmp_path):
    (dtd := tmp_path / "broken.dtd").write_text("<!not a DTD")
    assert read(("<gca5 ", f'<!DOCTYPE gca5 SYSTEM "{dtd.as_uri()}"><gca5 ')) == read()


def test_elements_that_are_not_read_may_be_nested_to_any_depth():
    assert read(("<perks", "<a>" * 50_000 + "</a>" * 50_000 + "<perks")) == read()


def test_any_element_may_be_emptied_or_given_junk():
    found = set()
    for element in re.finditer(r"<(\w+)[^<>/]*>", SCOUT):
        end = SCOUT.index(f"</{element[1]}>", element.end())
        for junk in ("", "junk", "-1", "1e999", "<a/><a/>"):
            found.add(checked((SCOUT[: element.end()] + junk + SCOUT[end:]).encode()))
    assert found > {None, read()}


def attribute(name, score, more=""):
    return ("</attributes>", f"<trait><name>{name}</name><score>{score}</score>{more}</trait></attributes>")


def ticked(boxes):
    return f"<attackmodes><attackmode><name /><uses_used>{boxes}</uses_used></attackmode></attackmodes>"


def test_ticked_boxes_are_lost_hp_and_fp():
    wounded = ("<score>12</score>", f"<score>12</score>{ticked(9)}")
    climber = read(wounded, attribute("Fatigue Points", 10, ticked(7))).cp
    assert (climber.hp, climber.injury, climber.tired) == (12, 9, True)
    assert read(attribute("Fatigue Points", 10, ticked(""))) == read()


@pytest.mark.parametrize(("score", "lift"), [(24, None), (45, 45)])
def test_basic_lift_is_given_where_it_is_not_that_of_st(score, lift):
    assert read(attribute("Basic Lift", score)).cp.basic_lift == lift


def test_a_metric_sheet_weighs_in_kilograms():
    climber = read(attribute("Metric", 1), attribute("Basic Lift", 20), attribute("Lifting ST", 15)).cp
    assert (climber.weight_lb, climber.basic_lift) == (341, 45)
