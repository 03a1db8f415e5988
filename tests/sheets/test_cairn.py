import pytest

from handhold.rules.tgs.values import TgsClimber
from handhold.sheets.reading import read_sheet
from tests.sheets.samples import GONE, codes, raw, read, refusal

WREN, TANSY = "foundry-cairn.json", "kettlewright.json"
ROPES = ["Прочная шелковая веревка", "ВЕРЁВКА", "Міцна шовкова мотузка", "Seidenseil", "Cuerda", "Reb", "绳索(25尺)"]
GEAR = [
    *("Polia", "Botas com Pontas", "Espigão e Corda", "Espigao e corda", "Arpéu", "Spike and Cord"),
    *("Клин и кабель", "Шипованные ботинки", "Костиль і шнур", "Шиповані черевики"),  # noqa: RUF001
    *("Enterhaken", "Flaschenzug", "Polea", "Garfio", "Kolce wspinaczkowe", "Poulie", "Entrehage", "铁抓钩"),
    *("Krążek linowy", "Espinhos e cordas", "Шкив", "Шків"),
]
ALWAYS_GUESSED = {"skilled", "climbing_gear", "carries_rope"}


@pytest.mark.parametrize("layout", [b'"system"', b'"data"'])
def test_a_foundry_actor(layout):
    sheet = read_sheet(raw(WREN).replace(b'"system"', layout))
    assert sheet.tgs == TgsClimber(9, 15, "Wren Żak", empty_slots=4, heavy_armor=True, skilled=True, carries_rope=True)
    assert (sheet.format, sheet.cp, sheet.guessed) == ("foundry-cairn", None, ALWAYS_GUESSED)


def test_a_kettlewright_export_leaves_the_mules_load_behind():
    sheet = read(TANSY)
    assert sheet.tgs == TgsClimber(8, 14, "Tansy", empty_slots=5, climbing_gear=True)
    assert (sheet.format, sheet.cp, sheet.guessed) == ("kettlewright", None, ALWAYS_GUESSED)


@pytest.mark.parametrize(
    ("name", "changes", "heavy"),
    [
        (WREN, {"items.0.type": "item", "items.0.system.armor": "3"}, True),
        (WREN, {"items.0.system.equipped": False}, False),
        (WREN, {"items.0.system.armor": 2, "items.1.system.armor": 1, "system.armor": 3}, False),
        (TANSY, {"items.7.location": "0"}, True),
        (TANSY, {"items.7.location": 4}, False),
        (TANSY, {"items.7.location": 0, "items.7.armor_active": True}, True),
        (TANSY, {"items.7.location": 0, "items.7.armor_active": False}, False),
    ],
)
def test_heavy_armour_is_one_piece_that_is_worn(name, changes, heavy):
    assert read(name, changes).tgs.heavy_armor is heavy


@pytest.mark.parametrize(
    ("name", "changes", "empty", "remarks"),
    [
        (WREN, {"items.2.system.quantity": 30}, 0, set()),
        (WREN, {"items.0.system.weightless": True}, 4, set()),
        (WREN, {"items.2.system.quantity": 1.5}, 5, set()),
        (WREN, {"items.2.system.quantity": "0.5", "items.1.system.quantity": 0.5}, 7, set()),
        (WREN, {"items.2.system.slots": 2}, 1, set()),
        (WREN, {"items.2.system": {"slots": 0.1, "quantity": 30}}, 4, set()),
        (WREN, {"items.2.system": {"slots": "0.25", "quantity": 5}}, 5, set()),
        (WREN, {"items.2.system": {"slots": 2, "quantity": 0}}, 5, set()),
        (WREN, {"items.2.system": {"slots": None}}, 7, set()),
        (WREN, {"items.2.system": {"slots": 5, "bulky": False, "weightless": False}}, 6, set()),
        (WREN, {"flags": {"exportSource": {"systemVersion": "0.10.28"}}}, 5, set()),
        (WREN, {"flags": {"exportSource": {"systemVersion": "0.23"}}}, 4, set()),
        (WREN, {"system.slots": 14}, 4, {"capacity_assumed"}),
        (WREN, {"type": "npc", "system.slots": {"value": 14}}, 8, {"npc_items"}),
        (WREN, {"system.slots": 14, "system.slotsMax": 14, "system.slotsUsed": 8}, 6, set()),
        (WREN, {"system.slotsMax": 10, "system.slotsUsed": 12}, 0, set()),
        (TANSY, {"containers.0.slots": "12"}, 7, set()),
        (TANSY, {"items.0.tags": [" Bulky."], "items.2.tags": ["\uff50etty"]}, 5, set()),
        (TANSY, {"containers.0": GONE}, 5, {"capacity_assumed"}),
        (TANSY, {"items.2.tags": ["bulky", "petty"]}, 5, {"unclear_item"}),
        (TANSY, {"items.2.tags": GONE}, 4, {"unclear_item"}),
        (TANSY, {"items.2.tags": None}, 4, {"unclear_item"}),
        (TANSY, {"items.6.location": GONE}, 4, {"unclear_item"}),
        (TANSY, {"items.6.location": None}, 4, {"unclear_item"}),
        (TANSY, {"gold": 99}, 5, set()),
        (TANSY, {"gold": None}, 5, set()),
        (TANSY, {"gold": "100"}, 4, {"gold"}),
        (TANSY, {"gold": 950}, 4, {"gold"}),
    ],
)
def test_empty_slots(name, changes, empty, remarks):
    sheet = read(name, changes)
    assert (sheet.tgs.empty_slots, sheet.guessed) == (empty, ALWAYS_GUESSED)
    assert {code for field, code in codes(sheet) if field == "empty_slots"} == remarks


@pytest.mark.parametrize(
    ("item", "rope", "gear"),
    [
        ("Strong Silk Rope", True, False),
        ("Lina (8 m)", True, False),
        ("Corda", True, False),
        ("Spiked Boots", False, True),
        ("Kit: Climbing Spikes", False, True),
        *((rope, True, False) for rope in ROPES),
        *((gear, False, True) for gear in GEAR),
        ("Rope and grappling hook", True, True),
        ("Grimório (Animar Corda)", False, False),
        ("Księga za zaklęciem Lina", False, False),
        ("Кольцо-кошки", False, False),
        ("Linha de pesca", False, False),
        ("Spider Climb", False, False),
        ("Spellbook: Animate Rope", False, False),
        ("Property deed", False, False),
    ],
)
def test_rope_and_gear_are_guessed_from_whole_words(item, rope, gear):
    sheet = read(TANSY, {"items.5.name": item})
    assert (sheet.tgs.carries_rope, sheet.tgs.climbing_gear) == (rope, gear)
    assert any(item in note.text for note in sheet.notes) is (rope or gear)


@pytest.mark.parametrize(("carrier", "carried"), [(0, True), ("4", True), (7, False), ("", False)])
def test_a_container_goes_up_only_if_its_carrier_does(carrier, carried):
    assert read(TANSY, {"containers.2.carried_by": carrier}).tgs.carries_rope is carried


def test_a_custom_background_or_a_feature_may_show_skill():
    assert read(TANSY, {"background": "Custom", "custom_background": "Mountaineer"}).tgs.skilled
    assert read(TANSY, {"background": "Acróbata"}).tgs.skilled
    assert read(WREN, {"system.background": "", "system.features": [{"name": "Born climber"}]}).tgs.skilled


def test_a_null_score_is_its_maximum_or_is_refused():
    sheet = read(TANSY, {"strength": None})
    assert (sheet.tgs.strength, sheet.guessed) == (11, ALWAYS_GUESSED | {"strength"})
    assert "strength should be" in refusal(TANSY, {"strength": None, "strength_max": None}).detail


@pytest.mark.parametrize(
    ("name", "stamp"),
    [
        (WREN, lambda system: {"_stats": {"systemId": system, "exportSource": None}}),
        (WREN, lambda system: {"_stats": {"systemId": None, "exportSource": {"systemId": system}}}),
        (WREN, lambda system: {"flags": {"exportSource": {"system": system}}}),
        (TANSY, lambda system: {"game_system": system}),
    ],
)
def test_a_character_of_another_system_is_refused_by_its_name(name, stamp):
    refused = refusal(name, stamp("cairn2e"))
    assert (refused.code, "'cairn2e'" in refused.detail) == ("unknown_sheet", True)
    assert read(name, stamp("cairn")) == read(name, stamp(None)) == read(name)
