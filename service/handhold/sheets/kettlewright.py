"""Kettlewright's exports, from a character's sheet or from its random generator."""

import unicodedata
from collections import defaultdict

from handhold import limits
from handhold.rules.tgs.values import TgsClimber
from handhold.sheets import cairn
from handhold.sheets.node import Node
from handhold.sheets.sheet import Note, Sheet, read_name
from handhold.sheets.texts import brief, quoted

MAIN_CONTAINER = 0
# From this much, however much more, coins fill one slot.
_HEAVY_GOLD = 100
_MOST_TAGS = 30


def recognises(document: Node) -> bool:
    # One missing key should be refused by its name, not make the whole file unknown.
    return sum(map(document.has, ("strength", "dexterity", "willpower", "items", "containers"))) >= 4


def read(character: Node) -> Sheet:
    cairn.check_system(character["game_system"].optional().text(""))
    notes: list[Note] = []
    name = read_name(_chosen(character, "name"), notes)
    items, containers = character["items"].rows(required=True), character["containers"].rows(required=True)
    main = [item for item in items if _place(item) == MAIN_CONTAINER]
    carried = _carried(containers)
    # A carried container's cost is in the main one already, as rows named "Carrying ...".
    names = [item["name"].text() for item in items if _place(item) in carried and not item.has("carrying")]
    climber = TgsClimber(
        name=name,
        strength=_score(character, "strength", notes),
        dexterity=_score(character, "dexterity", notes),
        empty_slots=max(0, _capacity(containers, notes) - _used_slots(main, notes) - _gold_slots(character, notes)),
        heavy_armor=any(f"{cairn.HEAVY_ARMOR} armor" in _tags(item) and _is_worn(item) for item in main),
        **cairn.guesses(names, [_chosen(character, "background").optional().text("")], notes),
    )
    return Sheet("kettlewright", name, tgs=climber, notes=tuple(notes))


def _place(item: Node) -> int:
    """Kettlewright puts an item with no place in the main container, when it reads a file back."""
    return item["location"].optional().whole(default=MAIN_CONTAINER)


def _is_worn(item: Node) -> bool:
    return item["armor_active"].absent or item["armor_active"].flag()


def _gold_slots(character: Node, notes: list[Note]) -> int:
    if character["gold"].optional().number(default=0) < _HEAVY_GOLD:
        return 0
    notes.append(Note("empty_slots", "gold", f"The character has {_HEAVY_GOLD} gold or more, which fills one slot."))
    return 1


def _chosen(character: Node, key: str) -> Node:
    return character[f"custom_{key}" if character[key].value == "Custom" else key]


def _score(character: Node, key: str, notes: list[Note]) -> int:
    score, maximum = character[key], character[f"{key}_max"].optional()
    if score.value is None and not maximum.absent:
        notes.append(Note(key, "score_from_maximum", f"The sheet has no current {key}, so its maximum is used."))
        score = maximum
    return score.whole(0, limits.ATTRIBUTE)


def _carried(containers: list[Node]) -> set[int]:
    """The containers that go up with the climber: not the horse, nor what the horse carries."""
    loads = defaultdict(list)
    for container in containers:
        if not container["carried_by"].optional().absent:
            loads[container["carried_by"].whole()].append(container["id"].whole())
    carried = [MAIN_CONTAINER]
    for carrier in carried:
        carried += loads.pop(carrier, [])
    return set(carried)


def _capacity(containers: list[Node], notes: list[Note]) -> int:
    for container in containers:
        if container["id"].whole() == MAIN_CONTAINER:
            return container["slots"].whole(0, limits.SLOTS)
    text = f"The sheet has no main container, so the usual {cairn.SLOTS} slots are used."
    notes.append(Note("empty_slots", "capacity_assumed", text))
    return cairn.SLOTS


def _used_slots(items: list[Node], notes: list[Note]) -> int:
    doubts = {why: item for item in items if (why := _doubt(item))}
    for why, item in doubts.items():
        notes.append(Note("empty_slots", "unclear_item", f"{quoted(item['name'].text())} {why}."))
    return sum(0 if "petty" in tags else 2 if "bulky" in tags else 1 for tags in map(_tags, items))


def _doubt(item: Node) -> str | None:
    if item["location"].optional().absent:
        return "is in no container, and is taken to be carried"
    if item["tags"].optional().absent:
        return "has no tags, and fills one slot"
    return "is petty and bulky, and fills no slot" if {"petty", "bulky"} <= _tags(item) else None


def _tags(item: Node) -> set[str]:
    return {_as_meant(tag.text()) for tag in item["tags"].optional().rows(most=_MOST_TAGS)}


def _as_meant(tag: str) -> str:
    """Players type tags themselves."""
    return unicodedata.normalize("NFKC", brief(tag.lstrip())).lower().rstrip(".")
