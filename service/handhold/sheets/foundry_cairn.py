"""Actors of Foundry's Cairn system. An export has no totals, so slots and armour come from the items."""

import math
import re

from handhold import limits
from handhold.rules.tgs.values import TgsClimber
from handhold.sheets import cairn
from handhold.sheets.foundry import part_of_system, system_id, system_of
from handhold.sheets.node import Node
from handhold.sheets.sheet import Note, Sheet, read_name

_MOST_OF_AN_ITEM = 1_000_000
# From October 2022 until 0.16, the system ignored a quantity, and gave a new item one of 0.
_WITHOUT_QUANTITIES = re.compile(r"0\.1[0-5]\b")


def recognises(document: Node) -> bool:
    abilities = part_of_system(document, "abilities")
    return abilities.has("WIL") and abilities.has("STR", "DEX")


def read(actor: Node) -> Sheet:
    cairn.check_system(system_id(actor))
    system = system_of(actor)
    notes: list[Note] = []
    name = read_name(actor["name"], notes)
    npc = actor["type"].text("") == "npc"
    version = actor["flags"].optional()["exportSource"].optional()["systemVersion"].optional()
    counted = not _WITHOUT_QUANTITIES.match(str(version.value))
    quantities = {item: _quantity(item, counted) for item in actor["items"].rows(required=True)}
    items = {item: quantity for item, quantity in quantities.items() if quantity}
    item_names = [item["name"].text() for item in items if item["type"].text() != "spellbook"]
    climber = TgsClimber(
        name=name,
        strength=system["abilities"]["STR"]["value"].whole(0, limits.ATTRIBUTE),
        dexterity=system["abilities"]["DEX"]["value"].whole(0, limits.ATTRIBUTE),
        empty_slots=max(0, _empty_slots(system, items, npc, notes)),
        heavy_armor=max(map(_armor_worn, items), default=0) >= cairn.HEAVY_ARMOR,
        **cairn.guesses(item_names, _backgrounds(system), notes),
    )
    if npc and items:
        text = "An NPC's attacks, spells and natural armour are items, and count towards slots and heavy armour."
        notes.append(Note("empty_slots", "npc_items", text))
    return Sheet("foundry-cairn", name, tgs=climber, notes=tuple(notes))


def _quantity(item: Node, counted: bool) -> float:
    system = system_of(item)
    if system.absent:
        raise system.refuse("an object")
    quantity = system["quantity"].optional().number(0, _MOST_OF_AN_ITEM, default=1)
    if _has_own_slots(system):
        return quantity or 1
    return quantity if counted else 1


def _has_own_slots(system: Node) -> bool:
    """Until October 2022, when `weightless` came in. On a later item, `slots` is a leftover that the system ignores."""
    return system.has("slots") and not system.has("weightless") and not system["bulky"].flag()


def _empty_slots(system: Node, items: dict[Node, float], npc: bool, notes: list[Note]) -> int:
    # The Foundry module sends the live totals, which follow the world's settings. An export has none.
    if system.has("slotsUsed") and system.has("slotsMax"):
        return system["slotsMax"].whole(0, limits.SLOTS) - math.ceil(system["slotsUsed"].number(least=0))
    # The system counts in thousandths, so that ten tenths fill just one slot.
    used = round(sum(_slots(system_of(item)) * quantity for item, quantity in items.items()), 3)
    return _capacity(system, npc, notes) - math.ceil(used)


def _slots(system: Node) -> float:
    if _has_own_slots(system):
        return system["slots"].optional().number(0, _MOST_OF_AN_ITEM, default=0)
    bulky, weightless = system["bulky"].flag(), system["weightless"].flag()
    return 2 if bulky else 0 if weightless else 1


def _armor_worn(item: Node) -> int:
    if item["type"].text() not in ("armor", "item") or not system_of(item)["equipped"].flag():
        return 0
    return system_of(item)["armor"].optional().whole(default=0)


def _capacity(system: Node, npc: bool, notes: list[Note]) -> int:
    slots = system["slots"]["value"] if isinstance(system["slots"].value, dict) else system["slots"]
    own = slots.optional().whole(0, limits.SLOTS, default=0)
    if npc and own:
        return own
    if own not in (0, cairn.SLOTS):
        text = f"The actor's own limit of {own} slots depends on a world setting, so the usual {cairn.SLOTS} is used."
        notes.append(Note("empty_slots", "capacity_assumed", text))
    return cairn.SLOTS


def _backgrounds(system: Node) -> list[str]:
    features = (row["name"] if isinstance(row.value, dict) else row for row in system["features"].optional().rows())
    return [node.optional().text("") for node in (system["background"], *features)]
