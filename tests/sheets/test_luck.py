import pytest

from tests.sheets.one_trait import foundry, foundry_1, gca5, gcs, modifier
from tests.sheets.samples import read

DEFENSIVE = {"name": "Defensive", "cost_adj": "-20%"}
INACTIVE = "<extended><extendedtag><tagname>inactive</tagname><tagvalue>yes</tagvalue></extendedtag></extended>"


def check(sheet, uses, said):
    texts = [note.text for note in sheet.notes if note.field == "luck"]
    assert (sheet.cp.luck, [said in text for text in texts]) == (uses, [True] if said else [])
    assert "luck" not in sheet.guessed


@pytest.mark.parametrize("sheet", [gcs, foundry, foundry_1, gca5])
@pytest.mark.parametrize(
    ("name", "uses", "said"),
    [
        ("Luck", 1, "once in each climb"),
        ("LUCK (Basic)", 1, "once"),
        ("Extraordinary Luck", 2, "twice"),
        ("Luck, Extraordinary", 2, "twice"),
        ("Luck 2", 2, "twice"),
        ("Luck (Ridiculous)", 6, "six times"),
        ("Ridiculous Luck [60]", 6, "six times"),
        ("Luck (Aspected: Cards)", 0, "limitation 'Aspected'"),
        ("Luck (Extraordinary; Only at sea, -30%)", 0, "limitation 'Only at sea, -30%'"),
        ("Defensive Luck", 0, "limitation 'Defensive Luck'"),
        ("Super Luck", 0, ""),
        ("Unluckiness", 0, ""),
        ("Luck of the draw is all that counts", 0, ""),
    ],
)
def test_luck_by_name(sheet, name, uses, said):
    check(sheet(name), uses, said)


@pytest.mark.parametrize(
    ("sheet", "more", "uses", "said"),
    [
        (gcs, {"levels": 3}, 6, "six times"),
        (gcs, {"levels": 1, "calc": {"current_level": 2}}, 2, "twice"),
        (gcs, {"modifiers": [{"name": "Extraordinary", "cost_adj": "+15"}]}, 2, "twice"),
        (gcs, {"modifiers": [{"name": "Ridiculous", "disabled": True}, DEFENSIVE | {"disabled": True}]}, 1, "once"),
        (gcs, {"modifiers": [{"name": "Wishing", "cost_adj": "100%"}], "calc": {"points": 30}}, 1, "once"),
        (gcs, {"modifiers": [{"name": "Limitations", "children": [DEFENSIVE]}]}, 0, "'Defensive, -20%'"),
        (gcs, {"modifiers": [{"name": "Magical", "cost": -10}]}, 0, "'Magical, -10%'"),
        (gcs, {"calc": {"points": 12}}, 0, "12 points instead of 15"),
        (gcs, {"disabled": True}, 0, ""),
        (gcs, {"children": [{"name": "Ridiculous Luck", "disabled": True}]}, 0, ""),
        (foundry, {"notes": "Once an hour, and never while defensive", "points": "15", "pageref": "B66"}, 1, "once"),
        (foundry, {"notes": "Once an hour; Aspected (Cards)"}, 0, "'Aspected'"),
        (foundry, {"notes": "Wishing, +100%<br>Active, -40%<br>"}, 0, "'Active, -40%'"),
        (foundry, {"notes": "[Ridiculous]"}, 6, "six times"),
        (foundry, {"notes": "Granted By Familiar", "points": 9}, 0, "9 points instead of 15"),
        (foundry, {"points": 0}, 1, "once"),
        (foundry, {"points": 0, "pageref": "B66"}, 0, "disabled in GCS"),
        (foundry_1, {"level": 2, "points": 30}, 2, "twice"),
        (foundry_1, {"level": None, "points": 0, "pageref": "B66"}, 1, "once"),
        (foundry_1, {"notes": "Defensive\nOnce an hour"}, 0, "'Defensive'"),
        (foundry_1, {"disabled": True}, 0, ""),
        (gca5, {"more": "<points>30</points><level>2</level>"}, 2, "twice"),
        (gca5, {"more": modifier("Pact", "-10%")}, 0, "'Pact, -10%'"),
        (gca5, {"more": modifier("Aspected", "-20%", INACTIVE)}, 1, "once"),
        (gca5, {"more": INACTIVE}, 0, ""),
    ],
)
def test_luck_by_level_modifier_and_cost(sheet, more, uses, said):
    check(sheet(**more), uses, said)


def test_the_best_luck_without_a_limitation_counts():
    traits = [{"name": "Luck"}, {"name": "Extraordinary Luck"}, {"name": "Ridiculous Luck", "modifiers": [DEFENSIVE]}]
    sheet = read("thief.gcs", {"traits": traits})
    assert (sheet.cp.luck, len(sheet.notes)) == (2, 2)
