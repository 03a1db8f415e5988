"""GURPS Character Assistant 5's .gca5 files, in which attributes, advantages, skills and gear are all traits."""

import math
from collections.abc import Iterator

from handhold import limits
from handhold.rules.cp.climber import CpClimber
from handhold.rules.cp.hauling import basic_lift
from handhold.rules.cp.thrust import thrust
from handhold.sheets import gurps
from handhold.sheets.gurps_names import CLIMBING, on_climbing_page
from handhold.sheets.gurps_traits import Trait
from handhold.sheets.node import Node
from handhold.sheets.sheet import Note, Sheet, read_name
from handhold.sheets.texts import tidy
from handhold.sheets.weights import read_number, read_pounds, with_gear

_TRAIT_LISTS = ("advantages", "perks", "disadvantages", "quirks", "features", "templates")


def recognises(document: Node) -> bool:
    return document.has("gca5")


def read(document: Node) -> Sheet:
    characters = _each(document["gca5"], "character")
    if len(characters) != 1:
        raise document["gca5"].optional()["character"].refuse("one character")
    [character] = characters
    rows = {_name(trait).lower(): trait for trait in _traits(character, "attributes")}
    attributes = {name: row["score"] for name, row in rows.items()}
    for needed in ("ST", "DX", "Hit Points", "Encumbrance Penalty"):
        if needed.lower() not in attributes:
            raise character["traits"]["attributes"].refuse(f"a list with a trait named '{needed}'")
    notes: list[Note] = []
    unit = "kg" if "metric" in attributes and attributes["metric"].number() else "lb"
    fp = rows.get("fatigue points")
    scores = CpClimber(
        name=read_name(character["name"], notes),
        st=gurps.read_attribute(attributes["st"]),
        dx=gurps.read_attribute(attributes["dx"]),
        hp=gurps.read_attribute(attributes["hit points"]),
        thrust=_thrust(character, gurps.read_attribute(attributes.get("striking st", attributes["st"])), notes),
        encumbrance=min(attributes["encumbrance penalty"].whole(least=0), 4),
        injury=gurps.injury(_boxes_ticked(rows["hit points"])),
        tired=fp is not None and gurps.is_tired(_boxes_ticked(fp), fp["score"].number()),
        basic_lift=_basic_lift(attributes, unit),
    )
    skills = list(_skills(character))
    if scores.encumbrance and (climbing := gurps.best_climbing(skills)):
        text = (
            f"The sheet's Climbing, {climbing.level}, is assumed to be its level before encumbrance. "
            f"If the penalty is already in it, it should be {climbing.level + scores.encumbrance}."
        )
        notes.append(Note("climbing", "encumbrance_assumed", text))
    pounds = with_gear(character["vitals"].optional()["weight"], sum(_gear_pounds(character, unit)), unit)
    return gurps.make_sheet("gca5", scores, skills, list(_advantages(character)), pounds, notes)


def _each(parent: Node, tag: str) -> list[Node]:
    """XML does not tell a list of one from a single value, nor an empty list from no text."""
    children = parent.optional()[tag]
    return children.rows() if children.absent or isinstance(children.value, list) else [children]


def _traits(character: Node, kind: str) -> list[Node]:
    return _each(character["traits"][kind], "trait")


def _name(trait: Node) -> str:
    name, extension = tidy(trait["name"].text("")), tidy(trait["nameext"].text(""))
    return f"{name} ({extension})" if extension else name


def _boxes_ticked(pool: Node) -> float:
    """GCA keeps lost HP and FP as it does a weapon's spent shots."""
    return sum(read_number(mode.optional()["uses_used"], 0) for mode in _each(pool["attackmodes"], "attackmode"))


def _basic_lift(attributes: dict[str, Node], unit: str) -> float:
    # GCA's metric Basic Lift is not at GURPS's 2 lb to the kilogram.
    if unit == "lb" and "basic lift" in attributes:
        return attributes["basic lift"].number(least=0)
    return basic_lift(gurps.read_attribute(attributes.get("lifting st", attributes["st"])))


def _thrust(character: Node, striking_st: int, notes: list[Note]) -> str | None:
    """From the sheet's own table, which skips some scores above 40."""
    for row in _each(character["basicdamages"], "basicdamage"):
        # The row for ST 0 holds the formula for scores past the table's end.
        if striking_st and row["st"].whole() == striking_st:
            dice = f"{row['thbase'].whole(least=0)}d{row['thadd'].optional().whole(-9999, 9999, default=0):+}"
            return gurps.read_thrust(Node(dice, row, "thbase"), notes)
    return str(thrust(striking_st))


def _skills(character: Node) -> Iterator[gurps.Skill]:
    for trait in _traits(character, "skills"):
        written, difficulty = _name(trait), trait["type"].text("").lower()
        name = gurps.skill_named(written)
        if name is None and difficulty == "dx/a" and on_climbing_page(trait["ref"].optional()["page"].text("")):
            name = CLIMBING
        if name is None or difficulty.startswith("tech"):
            continue
        level = trait["level"].optional().whole(limits.LEAST_SKILL, limits.SKILL, default=0)
        # A skill that was bought up from another skill steps off that one, but its type still names the attribute.
        attribute = difficulty.partition("/")[0] or tidy(trait["stepoff"].text("")).lower()
        if level > 0:
            yield gurps.Skill(name, level, attribute or None, written)


def _advantages(character: Node) -> Iterator[Trait]:
    groups = [group for group in _each(character["groups"], "group") if _holds_climbing(group)]
    # A bonus is aimed at one skill (SK), or at a group of them (GR).
    targets = {("sk", CLIMBING), *(("gr", _name(group).lower()) for group in groups)}
    for trait in filter(_is_active, (trait for kind in _TRAIT_LISTS for trait in _traits(character, kind))):
        bonuses = [bonus for bonus in _each(trait["bonuses"], "bonus") if _target(bonus) in targets]
        modifiers = filter(_is_active, _each(trait["modifiers"], "modifier"))
        yield Trait(
            _name(trait),
            math.trunc(sum(bonus["value"].number() for bonus in bonuses)),
            level=read_number(trait["level"], 0),
            modifiers=[f"{_name(one)}, {tidy(one['value'].text(''))}".removesuffix(", ") for one in modifiers],
            points=read_number(trait["points"], 0),
        )


def _holds_climbing(group: Node) -> bool:
    return any(item["name"].text("").lower() == CLIMBING for item in _each(group, "groupitem"))


def _target(bonus: Node) -> tuple[str, str] | None:
    if bonus["affects"].text("level").lower() != "level":
        return None
    return bonus["targetprefix"].text("").lower(), bonus["targetname"].text("").lower()


def _is_active(trait: Node) -> bool:
    tags = _each(trait["extended"], "extendedtag")
    return not any(tag["tagname"].text().lower() == "inactive" and tag["tagvalue"].text("") for tag in tags)


def _gear_pounds(character: Node, unit: str) -> Iterator[float]:
    # A container's weight already covers its contents.
    for trait in _traits(character, "equipment"):
        if trait["parentkey"].optional().absent and _is_active(trait):
            yield read_pounds(trait["weight"], unit) or 0
