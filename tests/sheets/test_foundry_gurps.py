import pytest

from handhold.rules.cp.climber import CpClimber
from handhold.sheets import Sheet, read_sheet
from tests.sheets.samples import GONE, codes, raw, read, refusal

ODO = "foundry-gurps.json"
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
    assert refusal(ODO, {"system.attributes.ST": {"importedValue": 13}}).code == "sheet_too_new"
