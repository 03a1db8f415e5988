"""Actors of Foundry's GURPS Game Aid. Scores come from `import`: `value` and `level` are stale on disk."""

import re
from collections.abc import Iterator

from handhold import limits
from handhold.rules.cp.climber import CpClimber
from handhold.rules.refusals import Invalid
from handhold.sheets import gurps
from handhold.sheets.foundry import part_of_system, system_of
from handhold.sheets.names import read_name
from handhold.sheets.node import Node
from handhold.sheets.sheet import Note, Sheet
from handhold.sheets.texts import quoted, tidy

_BONUS = re.compile(r"^(?:[AS]:)?(st|dx|climbing) ?[-+] ?[0-9]", re.IGNORECASE | re.MULTILINE)


def recognises(document: Node) -> bool:
    attributes = part_of_system(document, "attributes")
    return attributes is not None and attributes.has("ST", "DX")


def read(actor: Node) -> Sheet:
    system = system_of(actor)
    attributes = system["attributes"]
    if attributes["ST"].has("importedValue") and not attributes["ST"].has("import"):
        detail = "This actor is from version 1 of Foundry's GURPS system, which cannot be read. Send its .gcs file."
        raise Invalid("sheet_too_new", detail)
    notes: list[Note] = []
    name = read_name(actor["name"], notes)
    rows = list(_skill_rows(system))
    skills = [_skill(skill_name, row, attributes) for skill_name, row in rows]
    best = gurps.best_climbing(skills)
    climbing, based_on = gurps.level_and_base(best, notes)
    encumbrance = _encumbrance(system, notes)
    if best is not None:
        notes += _doubts(best, rows[skills.index(best)][1], encumbrance)
    climber = CpClimber(
        name=name,
        st=gurps.read_attribute(attributes["ST"]["import"]),
        dx=gurps.read_attribute(attributes["DX"]["import"]),
        hp=gurps.read_attribute(system["HP"]["max"]),
        climbing=climbing,
        climbing_based_on=based_on,
        thrust=gurps.read_thrust(system["thrust"], notes),
        encumbrance=encumbrance,
        unarmed=gurps.best_unarmed(skills),
    )
    return Sheet("foundry-gurps", name, cp=climber, notes=(*notes, *_item_bonuses(actor)))


def _skill_rows(system: Node) -> Iterator[tuple[str, Node]]:
    for row in system["skills"].descend("contains", "collapsed"):
        # A specialisation follows the name, and so does a technique's base skill: Scaling (Climbing).
        name = tidy(row["name"].text("").partition("(")[0]).lower()
        if name not in gurps.WANTED or row["type"].optional().text("").upper() == "TECHNIQUE":
            continue
        # A container has neither kind of level, and nor has a skill at level 0 or less.
        if not row["import"].optional().absent or row["relativelevel"].optional().text("-") != "-":
            yield name, row


def _skill(name: str, row: Node, attributes: Node) -> gurps.Skill:
    """A level keeps whatever encumbrance it was imported with, so the relative level is preferred."""
    written = row["relativelevel"].optional()
    relative = gurps.relative_level(written.text(""))
    if relative is None or not attributes.has(relative[0].upper()):
        return gurps.Skill(name, row["import"].whole(limits.LEAST_SKILL, limits.SKILL), None)
    attribute, amount = relative
    base = gurps.read_attribute(attributes[attribute.upper()]["import"])
    return gurps.Skill.at(written, name, base + amount, attribute)


def _encumbrance(system: Node, notes: list[Note]) -> int:
    marked = {row["level"].whole(0, 4) for row in system["encumbrance"].keyed_rows() if row["current"].flag()}
    level = max(marked, default=0)
    if len(marked) != 1:
        text = f"The actor does not have one level of encumbrance marked as current, so {level} is used."
        notes.append(Note("encumbrance", "encumbrance_unmarked", text))
    return level


def _doubts(climbing: gurps.Skill, row: Node, encumbrance: int) -> Iterator[Note]:
    penalty = climbing.level - row["import"].optional().whole(default=climbing.level)
    if climbing.attribute is None and encumbrance:
        text = (
            f"Climbing has no relative level, so {climbing.level} is taken as its level before encumbrance. "
            f"If the penalty is already in it, it should be {climbing.level + encumbrance}."
        )
        yield Note("climbing", "level_as_written", text)
    elif encumbrance < penalty <= 4:
        # Some versions of the system's importer miss the weights in newer GCS files.
        text = (
            f"Encumbrance {encumbrance} is marked, and is used, but Climbing was imported with a penalty of {penalty}."
        )
        yield Note("encumbrance", "encumbrance_doubtful", text)


def _item_bonuses(actor: Node) -> Iterator[Note]:
    givers = {
        field.lower(): item
        for item in actor["items"].rows()
        for field in _BONUS.findall(system_of(item)["bonuses"].optional().text(""))
    }
    for field, item in givers.items():
        text = f"The item {quoted(item['name'].text(''))} has a bonus that Foundry adds in play. It is not counted."
        yield Note(field, "item_bonus", text)
