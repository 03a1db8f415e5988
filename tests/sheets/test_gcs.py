import pytest

from handhold.rules.cp.climber import CpClimber
from handhold.sheets.sheet import Sheet
from tests.sheets.samples import GONE, codes, read, refusal

THIEF = "thief.gcs"
CLIMBING = "skills.0.children.0"


def test_encumbrance_is_subtracted_once():
    sheet = read(THIEF)
    maud = CpClimber(11, "Maud Quill", dx=13, hp=12, climbing=15, thrust="1d+1", encumbrance=1, unarmed=14)
    assert sheet == Sheet("gcs", "Maud Quill", cp=maud)
    assert sheet.cp.skill(combat=False, skill_modifier=0) == 14


@pytest.mark.parametrize(
    ("weights", "lift", "level"),
    [
        ([], "0 lb", 0),
        (["0.1 lb", "0.2 lb"], "0.3 lb", 0),
        (["24.001 lb"], "24 lb", 1),
        (["24 kg"], "24 lb", 1),
        (["48 lb", "1 oz"], "12 kg", 2),
        (["144 lb"], "24 lb", 3),
        (["2,880 lb"], "24 lb", 4),
        (["900 lb"], "2,880 lb", 0),
    ],
)
def test_load_against_basic_lift(weights, lift, level):
    rows = [{"calc": {"extended_weight": weight}} for weight in weights]
    assert read(THIEF, {"equipment": rows, "calc.basic_lift": lift}).cp.encumbrance == level


def weighing(pounds, *inside, for_skills=None, own=None, **more):
    weights = {"extended_weight": pounds, "extended_weight_for_skills": for_skills, "weight": own}
    calc = {key: f"{weight} lb" for key, weight in weights.items() if weight is not None}
    return {"calc": calc, "children": inside, **more}


SUIT = weighing(60, for_skills=0)
IGNORED = {"ignore_weight_for_skills": True, "equipped": True}


@pytest.mark.parametrize(
    ("row", "level", "lighter"),
    [
        (SUIT, 0, True),
        (weighing(90, SUIT, weighing(25)), 1, True),
        (weighing(84, weighing(70, SUIT)), 0, True),
        (weighing(140, SUIT, own=10, quantity=2), 0, True),
        (weighing(60, SUIT, weighing(40), own=10), 1, True),
        (weighing(30, SUIT, own=30), 1, False),
        (weighing(60, **IGNORED), 0, True),
        (weighing(90, weighing(30), **IGNORED), 1, True),
        (weighing(60, ignore_weight_for_skills=True), 2, False),
    ],
)
def test_the_load_that_counts_is_the_one_for_skills_and_all_of_it_is_hauled(row, level, lighter):
    sheet = read(THIEF, {"equipment": [row], "profile.weight": "100 lb"})
    assert (sheet.cp.encumbrance, ("encumbrance", "lighter_for_skills") in codes(sheet)) == (level, lighter)
    assert f"{sheet.cp.weight_lb - 100} lb" == row["calc"]["extended_weight"]


@pytest.mark.parametrize(
    ("pool", "injury"),
    [
        ({"calc": {"value": 12, "current": 3}}, 9),
        ({"calc": {"value": 12, "current": -5}}, 17),
        ({"damage": 12, "calc": {"value": 12}}, 12),
        ({"damage": -2, "calc": {"value": 12, "current": 14}}, 0),
    ],
)
def test_wounds(pool, injury):
    sheet = read(THIEF, {"attributes.4": {"attr_id": "hp", **pool}})
    assert (sheet.cp.hp, sheet.cp.injury) == (12, injury)
    assert [note.text for note in sheet.notes] == (
        [f"The character is wounded, with {12 - injury} of 12 HP left."] if injury else []
    )


@pytest.mark.parametrize(
    ("fp", "left", "bonus", "saved", "tired", "rested"),
    [
        (9, 3, 0, 24, False, None),
        (9, 2, 0, 7.2, True, None),
        (10, 3, 0, 7.2, True, None),
        (10, 3, 0, 24, True, None),
        (10, 10, 4, 45, False, 45),
        (10, -1, 4, 13, True, 45),
        (0, 0, 0, 7.2, False, None),
        (10, 10, 0, 25, False, 25),
        (10, 1, 0, 8, True, 26.9),
    ],
)
def test_tiredness_and_the_rested_basic_lift(fp, left, bonus, saved, tired, rested):
    pool = {"attr_id": "fp", "calc": {"value": fp, "current": left}}
    sheet = read(THIEF, {"attributes.3": pool, "calc.basic_lift": f"{saved} lb", "calc.lifting_st_bonus": bonus})
    assert (sheet.cp.st, sheet.cp.tired, sheet.cp.basic_lift) == (11, tired, rested)
    assert codes(sheet) == ({("tired", "tired")} if tired else set())


def test_lifting_st_as_an_attribute_is_rested_too():
    pools = {"attributes.3": {"attr_id": "fp", "calc": {"value": 10, "current": 1}}, "calc.basic_lift": "13 lb"}
    assert read(THIEF, pools | {"attributes.2": {"attr_id": "lifting_st", "calc": {"value": 15}}}).cp.basic_lift == 45


@pytest.mark.parametrize(
    ("changes", "level", "base"),
    [
        ({f"{CLIMBING}.calc.rsl": "ST-1"}, 10, "st"),
        ({f"{CLIMBING}.calc.rsl": "HT+1"}, 11, "dx"),
        ({f"{CLIMBING}.calc.rsl": "FUE+1", "settings.attributes": [{"id": "st", "name": "FUE"}]}, 12, "st"),
        ({"settings.use_half_stat_defaults": True}, 13, "dx"),
        ({"skills.2.name": "Climbing", "skills.2.calc.rsl": "DX+4"}, 17, "dx"),
        ({"skills.2.name": "Climbing"}, 15, "dx"),
        (
            {"version": 4, "skills.0.type": "skill_container", f"{CLIMBING}.type": "skill", f"{CLIMBING}.id": "q"},
            15,
            "dx",
        ),
    ],
)
def test_climbing_level(changes, level, base):
    climber = read(THIEF, changes).cp
    assert (climber.climbing, climber.climbing_based_on) == (level, base)


@pytest.mark.parametrize(
    "changes",
    [
        {"skills": GONE},
        {f"{CLIMBING}.name": "Climbing Line"},
        {f"{CLIMBING}.id": "q2"},
        {f"{CLIMBING}.type": "technique"},
        {f"{CLIMBING}.calc": GONE},
    ],
)
def test_default_climbing_is_a_guess(changes):
    sheet = read(THIEF, changes)
    assert (sheet.cp.climbing, sheet.guessed) == (None, {"climbing", "climbing_based_on"})


@pytest.mark.parametrize(
    ("name", "changes", "level"),
    [
        ("Climbing (Trees)", {}, 15),
        ("Climbing/TL3", {}, 15),
        ("Climbing*", {}, 15),
        ("Trepar", {}, 15),
        ("ЛАЗАНИЕ", {}, 15),
        ("Kiipeily", {"reference": "B183", "encumbrance_penalty_multiplier": 1}, 15),
        ("Kiipeily", {"reference": "DFA74, B183", "encumbrance_penalty_multiplier": 1}, 15),
        ("Hiipiminen", {"reference": "B222", "encumbrance_penalty_multiplier": 1}, None),
        ("Juhliminen", {"reference": "B183"}, None),
    ],
)
def test_climbing_by_another_name_is_remarked_on(name, changes, level):
    sheet = read(THIEF, {f"{CLIMBING}.{key}": value for key, value in (changes | {"name": name}).items()})
    assert sheet.cp.climbing == level
    assert (f"'{name}' is taken for Climbing." in [note.text for note in sheet.notes]) is (level is not None)


def test_plain_climbing_comes_before_a_better_specialty():
    assert read(THIEF, {"skills.2.name": "Climbing (Trees)", "skills.2.calc.rsl": "DX+4"}).cp.climbing == 15


def test_a_decimal_attribute_rounds_down():
    scores = {"attributes.0.calc.value": 11.5, "attributes.1.calc.value": 13.75, "attributes.4.calc.value": "12.9"}
    assert read(THIEF, scores | {f"{CLIMBING}.calc.level": 14.75}) == read(THIEF)


def test_catfall_acrobatics_and_weight_with_gear():
    changes = {"traits": [{"name": "Catfall"}], "skills.2.name": "Acrobatics", "profile.weight": "60 kg"}
    climber = read(THIEF, changes).cp
    assert (climber.catfall, climber.acrobatics, climber.weight_lb, climber.unarmed) == (True, 14, 144, 13)
    assert read(THIEF).untold == {"weight_lb"}


@pytest.mark.parametrize(("written", "thrust"), [("2D6 - 1", "2d-1"), ("2d3+1", None), ("6dx2", None), ("999d", None)])
def test_thrust_is_canonical_or_comes_from_st(written, thrust):
    sheet = read(THIEF, {"calc.thrust": written})
    assert (sheet.cp.thrust, "thrust" in sheet.guessed) == (thrust, thrust is None)


def test_st_may_be_0_and_hp_absent():
    sheet = read(THIEF, {"attributes.0.calc.value": 0, "attributes.4": GONE})
    assert (sheet.cp.st, sheet.cp.hp, sheet.guessed) == (0, None, {"hp"})


@pytest.mark.parametrize(
    ("changes", "code", "said"),
    [
        ({"version": 1, "attributes": GONE, "calc": GONE, "ST": 11}, "sheet_not_computed", "GCS 4"),
        ({"version": 2, "calc": GONE}, "sheet_not_computed", "save it"),
        ({"version": 6}, "sheet_too_new", "version 6"),
        ({"attributes.1": GONE}, "bad_sheet", "'dx'"),
        ({"attributes.0.calc.value": GONE}, "bad_sheet", "attributes[0].calc.value"),
        ({"attributes.0.calc.value": 1001}, "bad_sheet", "0 to 1,000"),
        ({f"{CLIMBING}.calc.rsl": GONE}, "bad_sheet", "skills[0].children[0].calc.rsl"),
        ({f"{CLIMBING}.calc.rsl": "good"}, "bad_sheet", "calc.rsl"),
        ({f"{CLIMBING}.calc.rsl": "DX+9999"}, "bad_sheet", "calc.rsl"),
        ({"equipment.1.calc": GONE}, "bad_sheet", "equipment[1].calc.extended_weight"),
        ({"equipment.1.calc.extended_weight": "2 stone"}, "bad_sheet", "'2 stone'"),
        ({"calc.thrust": "hard"}, "bad_sheet", "calc.thrust"),
    ],
)
def test_refusals(changes, code, said):
    refused = refusal(THIEF, changes)
    assert refused.code == code
    assert said in refused.detail
