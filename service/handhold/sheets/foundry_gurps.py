"""Actors of Foundry's GURPS Game Aid. Scores are the imported ones, because `value` and `level` are stale on disk."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from handhold import limits
from handhold.rules.cp.climber import CpClimber
from handhold.sheets import foundry_gurps_rows, gurps
from handhold.sheets.foundry import part_of_system, system_of
from handhold.sheets.foundry_gurps_load import read_encumbrance, read_load
from handhold.sheets.foundry_gurps_rows import Row
from handhold.sheets.gurps_luck import Luck, is_luck, phrases
from handhold.sheets.gurps_names import CLIMBING, on_climbing_page
from handhold.sheets.gurps_traits import Trait
from handhold.sheets.names import read_name
from handhold.sheets.node import Node
from handhold.sheets.sheet import Note, Sheet
from handhold.sheets.texts import quoted, tidy
from handhold.sheets.weights import read_pounds, with_gear

_BONUS = re.compile(r"^(?:[AS]:)?(st|dx|climbing) ?[-+] ?[0-9]", re.IGNORECASE | re.MULTILINE)
_LEADING_NUMBER = re.compile(r"\s*([-+]?[0-9]+)")
_LINE_BREAK = re.compile(r"\n|</?(?:br|p) ?/?>")
_LONGEST_NOTES = 10_000


def recognises(document: Node) -> bool:
    attributes = part_of_system(document, "attributes")
    return attributes is not None and attributes.has("ST", "DX")


def read(actor: Node) -> Sheet:
    system = system_of(actor)
    attributes = system["attributes"]
    version_1 = attributes["ST"].has("importedValue") and not attributes["ST"].has("import")
    rows = foundry_gurps_rows.of_version_1(actor) if version_1 else foundry_gurps_rows.of_version_0(actor)
    notes: list[Note] = []
    st, load = gurps.read_attribute(_imported(attributes["ST"])), read_load(system, rows)
    scores = CpClimber(
        name=read_name(actor["name"], notes),
        st=st,
        dx=gurps.read_attribute(_imported(attributes["DX"])),
        hp=_hit_points(system, notes),
        thrust=gurps.read_thrust(system["thrust"], notes),
        encumbrance=read_encumbrance(system, version_1, st, load, notes),
    )
    raised: dict[str, str] = {}
    skills = {_skill(name, row, attributes, raised): row for row in rows.skills if (name := _wanted(row))}
    notes += (Note(field, "level_raised", text) for field, text in raised.items())
    if climbing := gurps.best_climbing(list(skills)):
        notes += _doubts(climbing, skills[climbing], scores.encumbrance)
    notes += _item_bonuses(actor)
    traits = [Trait.named(row.name) for row in rows.traits]
    pounds = with_gear(system["profile" if version_1 else "traits"]["weight"], [load])
    lucks = (_luck(row) for row in rows.traits if is_luck(row.name))
    return gurps.make_sheet("foundry-gurps", scores, list(skills), traits, pounds, notes, lucks)


def _luck(row: Row) -> Luck:
    """The importers write a trait's modifiers into its notes."""
    lines = _LINE_BREAK.split(row.values["notes"].optional().text("")[:_LONGEST_NOTES])
    modifiers = [phrase for line in lines for phrase in phrases(tidy(line))]
    level, points = read_pounds(row.values["level"]), read_pounds(row.values["points"])
    # Version 0.x imports a disabled trait too, at no cost. A trait that was typed in may have no cost, but has no page.
    disabled = points == 0 and not row.values.has("disabled") and not row.values["pageref"].optional().absent
    return Luck(row.name, level or 0, modifiers, points or 0, seems_disabled=disabled)


def _imported(values: Node) -> Node:
    """An attribute's score or a skill's level, under the name that this version of the system gives it."""
    return values[next(filter(values.has, ("import", "importedValue", "importedLevel")), "import")]


def _wanted(row: Row) -> str | None:
    """Which of the skills that matter this row is, if it has a level."""
    name = gurps.skill_named(row.name)
    # Climbing is the only skill on its page that is based on DX.
    if name is None and on_climbing_page(row.values["pageref"].optional().text("")):
        name = CLIMBING if row.values["relativelevel"].optional().text("").upper().startswith("DX") else None
    if name is None or row.values["type"].optional().text("").upper() == "TECHNIQUE":
        return None
    # A container has neither kind of level, and nor has a skill at level 0 or less.
    if _imported(row.values).optional().absent and row.values["relativelevel"].optional().text("-") == "-":
        return None
    return name


def _skill(name: str, row: Row, attributes: Node, raised: dict[str, str]) -> gurps.Skill:
    """A level keeps whatever encumbrance it was imported with, so the relative level is used unless it is lower."""
    written = row.values["relativelevel"].optional()
    relative = gurps.relative_level(written.text(""))
    if relative is None or not attributes.has(relative[0].upper()):
        return gurps.Skill(name, _imported(row.values).whole(limits.LEAST_SKILL, limits.SKILL), None, row.name)
    attribute, amount = relative
    base = gurps.read_attribute(_imported(attributes[attribute.upper()]))
    skill = gurps.Skill.at(written, name, base + amount, attribute, row.name)
    if (level := _level(row, default=skill.level)) > skill.level:
        text = f"{quoted(row.name)} seems to have been raised by hand from {skill.level}, so its level is {level}."
        raised["unarmed" if name in gurps.UNARMED else name] = text
    return replace(skill, level=max(level, skill.level))


def _level(row: Row, default: int) -> int:
    """It is a text field, of which Foundry reads the number at the start."""
    level = _imported(row.values).optional()
    if isinstance(level.value, str):
        match = _LEADING_NUMBER.match(level.value)
        level = replace(level, value=match[1] if match else default)
    return math.floor(level.number(limits.LEAST_SKILL, limits.SKILL, default))


def _hit_points(system: Node, notes: list[Note]) -> int | None:
    """A new actor's maximum is 0 until someone fills it in."""
    if system["HP"]["max"].value not in (None, "") and (hp := gurps.read_attribute(system["HP"]["max"])):
        return hp
    notes.append(Note("hp", "hp_from_st", "The actor's maximum HP was never filled in, so HP equal ST."))
    return None


def _doubts(climbing: gurps.Skill, row: Row, encumbrance: int) -> Iterator[Note]:
    penalty = climbing.level - _level(row, default=climbing.level)
    if climbing.attribute is None and encumbrance:
        text = (
            f"Climbing has no relative level, so {climbing.level} is taken as its level before encumbrance. "
            f"If the penalty is already in it, it should be {climbing.level + encumbrance}."
        )
        yield Note("climbing", "level_as_written", text)
    elif encumbrance < penalty <= 4:
        # Some versions of the system's importer miss the weights in newer GCS files.
        text = f"Encumbrance {encumbrance} is used, but Climbing was imported with a penalty of {penalty}."
        yield Note("encumbrance", "encumbrance_doubtful", text)


def _item_bonuses(actor: Node) -> Iterator[Note]:
    givers = {
        field.lower(): item
        for item in actor["items"].rows()
        for field in _BONUS.findall(system_of(item)["bonuses"].optional().text("")[:_LONGEST_NOTES])
    }
    for field, item in givers.items():
        text = f"The item {quoted(item['name'].text(''))} has a bonus that Foundry adds in play. It is not counted."
        yield Note(field, "item_bonus", text)
