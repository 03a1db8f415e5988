"""Actors of Foundry's GURPS Game Aid. Scores are the imported ones, because `value` and `level` are stale on disk.

The Foundry module adds each attribute's `live` score, which has the actor's effects and items in it.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from handhold import limits
from handhold.rules.cp.climber import CpClimber
from handhold.sheets import foundry_gurps_rows, gurps
from handhold.sheets.foundry import part_of_system, system_of
from handhold.sheets.foundry_gurps_load import read_basic_lift, read_load
from handhold.sheets.foundry_gurps_rows import Row, is_from_gca
from handhold.sheets.gurps_names import CLIMBING, on_climbing_page
from handhold.sheets.gurps_traits import Trait, applying, books_bonus, phrases
from handhold.sheets.node import Node
from handhold.sheets.sheet import Note, Sheet, read_name
from handhold.sheets.texts import quoted, tidy
from handhold.sheets.weights import read_number, with_gear

_BONUS = re.compile(r"^(?:[AS]:)?(st|dx|climbing) ?[-+] ?[0-9]", re.IGNORECASE | re.MULTILINE)
_LEADING_NUMBER = re.compile(r"\s*([-+]?[0-9]+)")
_LINE_BREAK = re.compile(r"\n|</?(?:br|p) ?/?>")
_LIFTING_ST = re.compile(r"lifting st\b\W*([0-9]{1,3})?", re.IGNORECASE)
_LONGEST_NOTES = 10_000
_MOST_LINES = 20


def recognises(document: Node) -> bool:
    return part_of_system(document, "attributes").has("ST", "DX")


def read(actor: Node) -> Sheet:
    system = system_of(actor)
    attributes = system["attributes"]
    version_1 = attributes["ST"].has("importedValue") and not attributes["ST"].has("import")
    rows = foundry_gurps_rows.of_version_1(actor) if version_1 else foundry_gurps_rows.of_version_0(actor)
    notes: list[Note] = []
    exhausted = _is_exhausted(actor)
    stored_st, stored_dx = (gurps.read_attribute(_imported(attributes[key])) for key in ("ST", "DX"))
    st = _live(attributes["ST"], stored_st, halved=exhausted and not version_1)
    traits = [_trait(row, may_be_disabled=not version_1 and not is_from_gca(system)) for row in rows.traits]
    lifting = _lifting_st(traits, notes)
    name, hp = read_name(actor["name"], notes), _hit_points(system, notes)
    encumbrance, load = read_load(system, version_1, st + lifting, rows.carried, notes)
    climber = CpClimber(
        name=name,
        st=st,
        dx=_live(attributes["DX"], stored_dx),
        hp=hp,
        thrust=gurps.read_thrust(system["thrust"], notes),
        encumbrance=encumbrance,
        injury=gurps.injury(_lost(system["HP"])) if hp else 0,
        tired=exhausted or gurps.is_tired(_lost(system["FP"]), read_number(system["FP"]["max"], 0)),
        basic_lift=read_basic_lift(system, version_1, stored_st + lifting, st + lifting),
    )
    raised: dict[str, str] = {}
    stored = {_skill(name, row, attributes, raised): row for row in rows.skills if (name := _wanted(row))}
    notes += (Note(field, "level_raised", text) for field, text in raised.items())
    if climbing := gurps.best_climbing(list(stored)):
        notes += _doubts(climbing, stored[climbing], encumbrance)
    notes += _item_bonuses(actor)
    # A skill moves with its attribute.
    boosts = {"st": st - stored_st, "dx": climber.dx - stored_dx}
    levels = {one: one.level + boosts.get(one.attribute or "dx", 0) for one in stored}
    skills = [gurps.Skill.at(attributes, one.name, level, one.attribute, one.written) for one, level in levels.items()]
    pounds = with_gear(system["profile" if version_1 else "traits"]["weight"], load)
    return gurps.make_sheet("foundry-gurps", climber, skills, traits, pounds, notes)


def _live(attribute: Node, stored: int, *, halved: bool = False) -> int:
    """When rested. Version 0.x halves the live ST of one who is exhausted, and the rules will halve it themselves."""
    if attribute["live"].optional().absent:
        return stored
    rested = math.floor(attribute["live"].number()) + (stored - stored // 2 if halved else 0)
    return min(max(rested, 0), limits.ATTRIBUTE)


def _is_exhausted(actor: Node) -> bool:
    effects = (effect for effect in actor["effects"].rows() if not effect["disabled"].flag())
    return any(status.value == "exhausted" for effect in effects for status in effect["statuses"].rows())


def _lost(pool: Node) -> float:
    """Version 0.x keeps what is left, and 1.0 what was lost."""
    most = read_number(pool["max"], 0)
    return read_number(pool["damage"], most - read_number(pool["value"], most))


def _trait(row: Row, may_be_disabled: bool) -> Trait:
    """The importers write a trait's modifiers into its notes."""
    description = row.values["notes"].optional().text("")[:_LONGEST_NOTES]
    points = read_number(row.values["points"], -1)
    return Trait(
        row.name,
        books_bonus(row.name),
        level=read_number(row.values["level"], 0),
        modifiers=[phrase for line in _LINE_BREAK.split(description, _MOST_LINES) for phrase in phrases(tidy(line))],
        points=points,
        description=description,
        # One that is disabled in GCS is imported at no cost. One that was typed in may have no cost, but has no page.
        seems_disabled=may_be_disabled and points == 0 and not row.values["pageref"].optional().absent,
    )


def _lifting_st(traits: list[Trait], notes: list[Note]) -> int:
    levels = {trait.name: int(match[1] or trait.level) for trait in traits if (match := _LIFTING_ST.match(trait.name))}
    return sum(levels[one.name] for one in applying((one for one in traits if one.name in levels), "basic_lift", notes))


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
        if system_of(actor)["attributes"][field.upper()].has("live"):
            continue
        text = f"The item {quoted(item['name'].text(''))} has a bonus that Foundry adds in play. It is not counted."
        yield Note(field, "item_bonus", text)
