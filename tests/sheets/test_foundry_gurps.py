from dataclasses import replace

import pytest

from handhold.rules.cp.climber import CpClimber
from handhold.sheets.reading import read_sheet
from handhold.sheets.sheet import Sheet
from tests.sheets.samples import GONE, codes, raw, read, refusal

ODO, INES = "foundry-gurps.json", "foundry-gurps-1.json"
CLIMBING = "system.skills.00000.collapsed.00000"
UNLOADED = {"system.encumbrance.00000.current": True, "system.encumbrance.00002.current": False}


@pytest.mark.parametrize("layout", [b'"system"', b'"data"'])
def test_scores_come_from_import_and_climbing_from_its_relative_level(layout):
    odo = CpClimber(13, "Brother Odo", dx=12, hp=14, climbing=13, thrust="1d", encumbrance=2, unarmed=15)
    assert read_sheet(raw(ODO).replace(b'"system"', layout)) == Sheet("foundry-gurps", "Brother Odo", cp=odo)


def test_a_stat_blocks_level_is_a_guess_only_under_a_load():
    stat_block = {f"{CLIMBING}.relativelevel": ""}
    loaded, unloaded = read(ODO, stat_block), read(ODO, stat_block | UNLOADED)
    assert (loaded.cp.climbing, codes(loaded)) == (11, {("climbing", "level_as_written")})
    assert (unloaded.cp.climbing, unloaded.notes) == (11, ())


@pytest.mark.parametrize(
    ("row", "written", "field", "level", "raised"),
    [
        (CLIMBING, "16", "climbing", 16, True),
        (CLIMBING, "14*", "climbing", 14, True),
        (CLIMBING, 13, "climbing", 13, False),
        (CLIMBING, "", "climbing", 13, False),
        ("system.skills.00002", 17, "unarmed", 17, True),
        ("system.skills.00002", "see notes", "unarmed", 15, False),
    ],
)
def test_a_level_raised_by_hand_wins(row, written, field, level, raised):
    sheet = read(ODO, {f"{row}.import": written})
    assert (getattr(sheet.cp, field), codes(sheet)) == (level, {(field, "level_raised")} if raised else set())


@pytest.mark.parametrize(
    ("limit", "marked", "weights", "level", "code"),
    [
        ("20 lb", 0, [70], 3, "encumbrance_from_gear"),
        ("20 lb", 1, [999], 4, "encumbrance_from_gear"),
        ("20 lb", 0, [21], 1, "encumbrance_from_gear"),
        ("20 lb", 0, [20.5], 0, "encumbrance_doubtful"),
        ("20 lb", 0, [0.1, 19.7, 0.2], 0, None),
        ("20 lb", 3, [5], 3, None),
        ("20 lb", None, [50], 2, "encumbrance_unmarked"),
        ("20 lb", 0, ["-90", 100], 0, None),
        ("10 kg", 0, [15], 0, "encumbrance_doubtful"),
        ("10 kg", 0, [25], 1, "encumbrance_from_gear"),
        ("10 kg", None, [15], 1, "encumbrance_unmarked"),
        ("1,280 lb", 0, [900], 0, None),
        (0, 0, [34], 0, None),
        (0, 0, [35], 1, "encumbrance_from_gear"),
    ],
)
def test_a_mark_gives_way_to_heavier_gear(limit, marked, weights, level, code):
    rows = [{"level": level, "current": level == marked, "weight": 0 if level else limit} for level in range(5)]
    gear = {"carried": [{"weight": weight, "equipped": True} for weight in weights], "other": [{"weight": 500}]}
    sheet = read(ODO, {"system.encumbrance": rows, "system.equipment": gear, f"{CLIMBING}.import": 13})
    assert (sheet.cp.encumbrance, codes(sheet)) == (level, {("encumbrance", code)} if code else set())


@pytest.mark.parametrize(("equipped", "level"), [(True, 2), (False, 1)])
def test_version_1s_saved_level_gives_way_too(equipped, level):
    sheet = read(INES, {"items.7.system.count": 5, "items.6.system.equipped": equipped})
    assert (sheet.cp.encumbrance, sheet.cp.weight_lb) == (level, 183)


def gear(weight, *inside, **more):
    return {"weight": weight, "count": 1, "equipped": True, "contains": inside, **more}


@pytest.mark.parametrize(
    ("source", "limit", "row", "level", "pounds"),
    [
        ("GCA-11", "20 lb", gear(18, gear(10), gear(5)), 0, 18),
        ("GCA5-14", "20 lb", gear(18, gear(15, gear(4, count=3))), 0, 18),
        ("GCA-11", "20 lb", gear(45, gear(40)), 2, 45),
        ("GCA-11", "20 lb", gear(3, gear(30)), 1, 30),
        ("GCA-11", "20 lb", gear(45, gear(40, equipped=False)), 0, 45),
        ("GCS-5", "20 lb", gear(18, gear(10), gear(5)), 1, 33),
        ("GCS-5", "20 lb", gear(45, equipped=False), 0, 45),
        ("GCS-5", "20 lb", {"weight": 45}, 0, 45),
        ("GCS-5", "20 lb", gear(50, gear(25), equipped=False), 1, 75),
        ("GCS-5", "10 kg", gear(8), 0, 16),
        ("GCS-5", "10 kg", gear(18), 0, 18),
    ],
)
def test_only_gear_that_is_heavier_every_way_overrules_the_mark_and_it_is_hauled_once(
    source, limit, row, level, pounds
):
    changes = {
        "system.additionalresources": {"importversion": source},
        "system.encumbrance": [{"level": 0, "current": True, "weight": limit}],
        "system.equipment": {"carried": [row]},
        "system.traits": {"weight": "100 lb"},
    }
    climber = read(ODO, changes).cp
    assert (climber.encumbrance, climber.weight_lb) == (level, 100 + pounds)


@pytest.mark.parametrize(
    ("name", "changes", "injury", "tired"),
    [
        (ODO, {"system.HP.value": "5"}, 9, False),
        (ODO, {"system.HP.value": ""}, 0, False),
        (ODO, {"system.HP": {"value": -3, "max": 0}}, 0, False),
        (ODO, {"system.FP": {"value": 3, "max": 10}}, 0, True),
        (ODO, {"system.FP": {"value": 3, "max": 9}}, 0, False),
        (ODO, {"system.FP": {"value": 0, "max": 0}}, 0, False),
        (ODO, {"effects": [{"statuses": ["exhausted"]}]}, 0, True),
        (ODO, {"effects": [{"statuses": ["exhausted"], "disabled": True}]}, 0, False),
        (INES, {"system.HP.damage": 4, "system.FP": {"damage": 8, "max": 10}}, 4, True),
    ],
)
def test_wounds_and_tiredness(name, changes, injury, tired):
    sheet = read(name, changes)
    assert (sheet.cp.st, sheet.cp.injury, sheet.cp.tired) == (read(name).cp.st, injury, tired)
    assert (("injury", "injured") in codes(sheet), ("tired", "tired") in codes(sheet)) == (injury > 0, tired)


@pytest.mark.parametrize(
    ("name", "live", "exhausted", "rested", "present"),
    [(ODO, 6, True, 13, 7), (ODO, 8, True, 15, 8), (ODO, 17, False, 17, 17), (INES, 10, True, 10, 5)],
)
def test_live_st_counts_and_is_halved_only_once(name, live, exhausted, rested, present):
    effects = [{"statuses": ["exhausted"]}] if exhausted else []
    climber = read(name, {"system.attributes.ST.live": live, "effects": effects}).cp
    assert (climber.st, climber.present_st, climber.basic_lift) == (rested, present, None)


def test_skills_move_with_live_dx_and_its_item_needs_no_note():
    ring = {"name": "Ring", "system": {"bonuses": "DX +2"}}
    sheet = read(ODO, {"system.attributes.DX.live": 14, "items": [ring]})
    assert (sheet.cp.dx, sheet.cp.climbing, sheet.cp.unarmed, sheet.notes) == (14, 15, 17, ())


@pytest.mark.parametrize(
    ("name", "changes", "lift"),
    [
        (ODO, {"system.liftingmoving": {"basiclift": "34 lb"}}, None),
        (ODO, {"system.liftingmoving": {"basiclift": "22.5 kg"}}, 45),
        (ODO, {"system.liftingmoving": {"basiclift": "9.8 lb"}}, None),
        (ODO, {"system.encumbrance.00000.weight": "45 lb"}, 45),
        (ODO, {"system.liftingmoving": {"basiclift": "13 lb"}, "system.ads": [{"name": "Lifting ST 2"}]}, 45),
        (ODO, {"system.ads": [{"name": "Lifting ST 2", "points": 0, "pageref": "B65"}]}, None),
        (INES, {"items.3.name": "Lifting ST", "items.3.system.level": 5}, 45),
    ],
)
def test_basic_lift_is_given_where_it_is_above_that_of_st(name, changes, lift):
    assert read(name, changes).cp.basic_lift == lift


@pytest.mark.parametrize(("source", "level"), [("GCS-5", None), ("GCA-11", 10)])
def test_a_trait_that_gcs_switched_off_gives_no_bonus_and_no_advice(source, level):
    ads = [{"name": name, "points": 0, "pageref": "B56"} for name in ("Flexibility", "Flight")]
    sheet = read(ODO, {CLIMBING: GONE, "system.ads": ads, "system.additionalresources": {"importversion": source}})
    assert (sheet.cp.climbing, any("Flight" in note.text for note in sheet.notes)) == (level, level is not None)


@pytest.mark.parametrize("name", [ODO, INES])
@pytest.mark.parametrize("maximum", [0, "0", "", None])
def test_hp_that_were_never_filled_in_come_from_st(name, maximum):
    sheet = read(name, {"system.HP.max": maximum})
    assert (sheet.cp.hp, codes(sheet)) == (None, {("hp", "hp_from_st")})


def test_a_penalty_that_the_marked_load_does_not_explain_is_remarked_on():
    sheet = read(ODO, UNLOADED)
    assert (sheet.cp.climbing, sheet.cp.encumbrance) == (13, 0)
    assert codes(sheet) == {("encumbrance", "encumbrance_doubtful")}


@pytest.mark.parametrize(
    ("changes", "level"),
    [
        ({f"{CLIMBING}.name": "Climbing (Ice)"}, 13),
        ({f"{CLIMBING}.name": "Running Climb"}, None),
        ({f"{CLIMBING}.type": "TECHNIQUE"}, None),
        ({"system.skills.00000.name": "Climbing", CLIMBING: GONE}, None),
    ],
)
def test_only_the_skill_itself_is_climbing(changes, level):
    assert read(ODO, changes).cp.climbing == level


def test_no_marked_load_and_a_dash_for_thrust_are_guesses():
    sheet = read(ODO, {"system.encumbrance.00002.current": False, "system.thrust": "\u2013"})
    assert (sheet.cp.encumbrance, sheet.cp.thrust, sheet.guessed) == (0, None, {"encumbrance", "thrust"})


def test_an_items_bonus_is_remarked_on():
    sheet = read(ODO, {"items": [{"name": "Gecko Gloves", "system": {"bonuses": "DR +1 *hand\nS:Climbing +2"}}]})
    assert (sheet.cp.climbing, codes(sheet)) == (13, {("climbing", "item_bonus")})


def test_a_stale_value_never_stands_in_for_import():
    assert "system.attributes.ST.import" in refusal(ODO, {"system.attributes.ST.import": GONE}).detail


@pytest.mark.parametrize(
    ("changes", "taken"),
    [
        ({f"{CLIMBING}.name": "Escalada"}, "Escalada"),
        ({f"{CLIMBING}.name": "Kiipeily", f"{CLIMBING}.pageref": "B183"}, "Kiipeily"),
        ({f"{CLIMBING}.name": "Climbing (Ice)"}, "Climbing (Ice)"),
    ],
)
def test_climbing_by_another_name_is_remarked_on(changes, taken):
    sheet = read(ODO, changes)
    assert (sheet.cp.climbing, [note.text for note in sheet.notes]) == (13, [f"'{taken}' is taken for Climbing."])


def test_another_skill_on_climbings_page_is_not_climbing():
    carpentry = {"name": "Carpentry", "pageref": "B183", "import": 12, "relativelevel": "IQ+2"}
    assert read(ODO, {CLIMBING: carpentry}).cp.climbing is None


@pytest.mark.parametrize(
    ("names", "level"),
    [
        (["Flexibility", "Perfect Balance"], 11),
        (["Flexibility (Double-Jointed)"], 12),
        (["Double-Jointed"], 12),
        (["Brachiator"], 9),
        (["Inflexibility"], None),
    ],
)
def test_traits_add_to_the_default_by_name(names, level):
    inside = {f"{place:05}": {"name": name} for place, name in enumerate(names)}
    ads = {"00000": {"name": "Elf", "contains": inside}}
    assert read(ODO, {CLIMBING: GONE, "system.ads": ads}).cp.climbing == level


@pytest.mark.parametrize(
    ("written", "pounds"),
    [
        ("170 lb", 180),
        ("170", 180),
        (170, 180),
        ("about 170 lbs.", 180),
        ("77,5 kg", 165),
        ("1,200 lb", 1210),
        ("0,750 tn", 1510),
        ("", None),
        (None, None),
        ("rather a lot", None),
        ("12 stone", None),
        ("150-170 lb", None),
    ],
)
def test_weight_is_the_bodys_as_typed_with_the_carried_gear(written, pounds):
    pack = {"name": "Pack", "weight": "3", "count": "1", "contains": {"0": {"weight": 3.5, "count": 2}}}
    gear = {"carried": {"0": pack}, "other": {"0": {"weight": "90"}}}
    sheet = read(ODO, {"system.traits": {"weight": written}, "system.equipment": gear})
    assert (sheet.cp.weight_lb, sheet.untold) == ((pounds, set()) if pounds else (200, {"weight_lb"}))


def test_an_actor_of_version_1_keeps_its_skills_traits_and_gear_as_items():
    ines = CpClimber(10, "Ines Marlow", 14, 11, 15, thrust="1d-2", encumbrance=1, catfall=True, acrobatics=13)
    assert read(INES) == Sheet("foundry-gurps", "Ines Marlow", cp=replace(ines, weight_lb=153))
    assert "'Flight'" in read(INES, {"items.4.system.disabled": False}).notes[0].text


@pytest.mark.parametrize(("current", "level"), [(3, 3), (None, 4)])
def test_live_encumbrance_comes_before_the_saved_level(current, level):
    rows = [{"level": level, "current": level == current} for level in range(5)]
    assert read(INES, {"system.encumbrance": rows}).cp.encumbrance == level


def test_an_item_inside_itself_is_still_read():
    assert read(INES, {"items.6.system.containedBy": "g"}).cp.weight_lb == 153
