import pytest

from tests.sheets.one_trait import foundry, foundry_1, gca5, gcs, modifier
from tests.sheets.samples import GONE, codes, read

THIEF = "thief.gcs"  # ST 11, DX 13


def bonus(amount, compare="is", qualifier="Climbing", **more):
    return {"type": "skill_bonus", "amount": amount, "name": {"compare": compare, "qualifier": qualifier}, **more}


def trait(*features, **more):
    return {"name": "Gift", "features": list(features), **more}


@pytest.mark.parametrize("key", ["traits", "advantages"])
@pytest.mark.parametrize(
    ("traits", "level"),
    [
        ([trait(bonus(3)), trait(bonus(1), bonus(1, qualifier="acrobatics"))], 12),
        ([{"name": "Elf", "children": [trait(bonus(3))]}], 11),
        ([trait(bonus(-2, per_level=True), levels="2")], 4),
        ([trait(bonus(1, leveled=True), levels=3)], 9),
        ([trait(bonus(1, per_level=True), levels=1, calc={"current_level": 3})], 11),
        ([trait(bonus(1, per_level=True))], None),
        ([trait(bonus(1, per_level=True), levels=-2)], None),
        ([trait(bonus(0.5)), trait(bonus(0.5, per_level=True), levels=3)], 10),
        ([trait(bonus(-0.5))], 7),
        ([trait(levels=4, modifiers=[trait(bonus(1, per_level=True), levels=2)])], 10),
        ([trait(levels=4, modifiers=[trait(bonus(1, per_level=True))])], None),
        ([trait(levels=4, modifiers=[trait(bonus(1, per_level=True), use_level_from_trait=True)])], 12),
        ([trait(can_level=True, modifiers=[trait(bonus(1, per_level=True), use_level_from_trait=True)])], 9),
        ([trait(bonus(4, switchable=True), bonus(1))], 9),
        ([trait(bonus(4, switchable=True), switched_on=True)], 12),
        ([trait(modifiers=[trait(bonus(4, switchable=True), switched_on=True)])], None),
        ([trait(modifiers=[trait(bonus(4, switchable=True))], switched_on=True)], 12),
        ([trait(bonus(4), id="T1", modifiers=[trait(bonus(1)), trait(bonus(2), id="M1")])], 9),
        ([trait(bonus(2, qualifier="@Skill@"), replacements={"Skill": "Climbing"})], 10),
        ([trait(bonus(2, qualifier="@Skill@"), replacements={"Skill": "Stealth"})], None),
        ([trait(modifiers=[trait(bonus(2, qualifier="@Skill@"))], replacements={"Skill": "Climbing"})], 10),
        ([trait(modifiers=[trait(bonus(2, qualifier="@Skill@"), replacements={"Skill": "Climbing"})])], 10),
        ([trait(bonus(2, "starts_with", "Esc"))], None),
        ([trait(bonus(2, "does_not_contain", "a"))], 10),
        ([trait(bonus(3, optional_specialization={"compare": "is", "qualifier": "Trees"}))], None),
        ([trait(bonus(1, "any", tags={"compare": "is", "qualifier": "Combat, Outdoor"}))], 9),
        ([trait(bonus(1, "any", tags={"compare": "is_not", "qualifier": "Combat, Outdoor"}))], None),
        ([trait(modifiers=[trait(bonus(2)), trait(bonus(5), disabled=True)])], 10),
        ([trait(bonus(2, "starts_with", "climb"))], 10),
        ([trait(bonus(3, qualifier="trepar"))], 11),
        ([trait(bonus(1, "any", tags={"compare": "is", "qualifier": "Athletic"}))], 9),
        ([trait(bonus(1, "any", tags={"compare": "is", "qualifier": "Combat"}))], None),
        ([trait(bonus(1, "is_not"))], None),
        ([trait(bonus(3, specialization={"compare": "is", "qualifier": "Trees"}))], None),
        ([trait(bonus(3, selection_type="weapons_with_name"))], None),
        ([trait(bonus(3), modifiers=[{"name": "Chi", "cost_adj": "-10%"}])], 11),
        ([trait(bonus(3), disabled=True)], None),
        ([{"name": "Cat Form", "disabled": True, "children": [trait(bonus(3))]}], None),
    ],
)
def test_bonuses_add_to_the_default(key, traits, level):
    sheet = read(THIEF, {"skills": GONE, key: traits})
    assert (sheet.cp.climbing, codes(sheet)) == (level, {("climbing", "trait_bonus" if level else "default_skill")})


def gear(*features, **more):
    weighed = {"quantity": 1, "equipped": True, "calc": {"extended_weight": "0 lb"}}
    return {"description": "Gift", "features": list(features), **weighed, **more}


@pytest.mark.parametrize(
    ("key", "row", "level"),
    [
        ("equipment", gear(bonus(2), quantity=5), 10),
        ("equipment", gear(bonus(2), equipped=False), None),
        ("equipment", gear(bonus(2), quantity=0), None),
        ("equipment", gear(children=[gear(bonus(2))]), 10),
        ("equipment", gear(children=[gear(bonus(2))], equipped=False), None),
        ("equipment", gear(bonus(2), children=[]), 10),
        ("equipment", gear(bonus(2, switchable=True)), None),
        ("equipment", gear(level=3, modifiers=[trait(bonus(1, per_level=True)), trait(bonus(5), disabled=True)]), 11),
        ("other_equipment", gear(bonus(2)), None),
        ("skills", trait(bonus(1)), 9),
        ("skills", trait(bonus(1), children=[]), None),
        ("spells", trait(bonus(0.25, per_level=True, switchable=True), switched_on=True, calc={"level": 12}), 11),
        ("spells", trait(bonus(3, switchable=True)), None),
    ],
)
def test_gear_skills_and_spells_add_to_the_default_too(key, row, level):
    sheet = read(THIEF, {"skills": [], key: [row]})
    assert (sheet.cp.climbing, "for 'Gift'" in sheet.notes[0].text) == (level, level is not None)


def test_a_spell_or_an_item_is_not_the_trait_of_the_same_name():
    sheet = read(THIEF, {"spells": [trait(name="Flight")], "equipment": [gear(description="Catfall")]})
    assert (sheet.cp.catfall, sheet.notes) == (False, ())


def test_a_name_is_read_with_its_blanks_filled_in():
    skill = {"skills.0.children.0.name": "@Hobby@", "skills.0.children.0.replacements": {"Hobby": "Climbing"}}
    assert read(THIEF, skill) == read(THIEF)


@pytest.mark.parametrize(("st", "dx"), [(11, 13), (18, 13), (10, 25), (30, 12), (22, 24), (24, 22)])
def test_a_bonus_raises_the_level_in_play_by_just_that_much(st, dx):
    untrained = {"skills": GONE, "attributes.0.calc.value": st, "attributes.1.calc.value": dx}
    assert read(THIEF, untrained | {"traits": [trait(bonus(3))]}).cp.level == read(THIEF, untrained).cp.level + 3


def test_a_trained_level_has_its_bonus_already():
    assert read(THIEF, {"traits": [trait(bonus(3))]}) == read(THIEF)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Clinging", "without a roll"),
        ("Flight (Winged)", "needless"),
        ("Super Climbing 2", "longer step"),
        ("Super Luck", "choose a roll"),
        ("One Arm", "one-hand grip"),
        ("Phobia (Heights)", "self-control"),
        ("Lame (Legless)", "use of legs"),
        ("Insubstantiality", "needless"),
        ("Cannot Climb", "mentions climbing"),
    ],
)
def test_a_trait_that_changes_a_climb_says_what_to_do(name, said):
    [note] = read(THIEF, {"traits": [{"name": name}, {"name": name}, {"name": "Unluckiness"}]}).notes
    assert (note.code, note.text.startswith(f"'{name}' "), said in note.text) == ("trait", True, True)
    assert read(THIEF, {"traits": [{"name": name, "disabled": True}]}).notes == ()


@pytest.mark.parametrize(
    ("sheet", "name", "more", "why_not"),
    [
        *((sheet, "Catfall", {}, None) for sheet in (gcs, foundry, foundry_1, gca5)),
        *((sheet, "Catfall (Parachute)", {}, "'Parachute'") for sheet in (gcs, foundry, foundry_1, gca5)),
        (gcs, "Catfall", {"modifiers": [{"name": "Parachute", "cost": -30}]}, "'Parachute, -30%'"),
        (gcs, "Catfall", {"modifiers": [{"name": "Parachute", "cost": -30, "disabled": True}]}, None),
        (gcs, "Catfall", {"modifiers": [{"name": "Chi", "cost_adj": "-10%"}], "calc": {"points": 9}}, None),
        (gcs, "Catfall", {"modifiers": [{"name": "Feather Fall", "cost_adj": "+20%"}]}, None),
        (foundry, "Catfall", {"notes": "Parachute", "points": 7}, "'Parachute'"),
        (foundry, "Catfall", {"notes": "Fallschirm", "points": 7}, "7 points instead of 10"),
        (foundry, "Catfall", {"points": 0, "pageref": "B41"}, "disabled in GCS"),
        (foundry_1, "Catfall", {"notes": "Only in cat form"}, "'Only in cat form'"),
        (gca5, "Catfall", {"more": modifier("Parachute", "-30%")}, "'Parachute, -30%'"),
    ],
)
def test_catfall_counts_only_if_it_can_be_counted_on(sheet, name, more, why_not):
    read = sheet(name, **more)
    said = [why_not in note.text for note in read.notes if note.field == "catfall"]
    assert (read.cp.catfall, said) == ((False, [True]) if why_not else (True, []))


def test_a_bonus_that_is_limited_to_other_occasions_does_not_count():
    limited = trait(bonus(3), modifiers=[{"name": "Underwater", "cost_adj": "-30%"}])
    sheet = read(THIEF, {"skills": GONE, "traits": [limited]})
    assert sheet.cp.climbing is None
    assert sheet.notes[0].text == "'Gift' has the limitation 'Underwater, -30%', so it is not counted."


@pytest.mark.parametrize(
    ("sheet", "more"),
    [
        (gcs, {"features": [{"type": "conditional_modifier", "situation": "to Climbing on ice", "amount": 2}]}),
        (gcs, {"notes": None, "local_notes": "+2 to climb trees"}),
        (foundry, {"notes": "+2 to climb trees"}),
    ],
)
def test_any_other_trait_that_speaks_of_climbing_gets_a_note(sheet, more):
    [note] = sheet("Claws", **more).notes
    assert note.text.startswith("'Claws' mentions climbing, and is not counted.")
