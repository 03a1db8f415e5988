"""GURPS Character Sheet's .gcs files, read from the values that GCS computed when it saved them."""

from collections.abc import Iterator

from handhold.rules.cp.climber import CpClimber
from handhold.rules.refusals import Invalid
from handhold.sheets import gurps
from handhold.sheets.document import RESAVE_OLD_GCS
from handhold.sheets.gcs_load import read_encumbrance, read_load, read_rested_lift
from handhold.sheets.gcs_rows import name_of
from handhold.sheets.gcs_traits import read_other_bonuses, read_traits
from handhold.sheets.gurps_names import CLIMBING, on_climbing_page
from handhold.sheets.node import Node
from handhold.sheets.sheet import Note, Sheet, read_name
from handhold.sheets.weights import with_gear

NEWEST_VERSION = 5


def recognises(document: Node) -> bool:
    # Library lists and templates have a version too, but no more than one of the others.
    return sum(map(document.has, ("version", "profile", "attributes", "ST", "calc"))) >= 3


def read(sheet: Node) -> Sheet:
    _check_version(sheet)
    notes: list[Note] = []
    name = read_name(sheet["profile"]["name"], notes)
    rows = {row["attr_id"].text().lower(): row for row in sheet["attributes"].rows(required=True)}
    attributes = {attr_id: row["calc"] for attr_id, row in rows.items()}
    for needed in ("st", "dx"):
        if needed not in attributes:
            raise sheet["attributes"].refuse(f"a list with a row whose attr_id is '{needed}'")
    if "hp" not in attributes:
        notes.append(Note("hp", "hp_from_st", "The sheet has no HP attribute, so HP equal ST."))
    tired = "fp" in rows and gurps.is_tired(_lost(rows["fp"]), attributes["fp"]["value"].number(default=0))
    scores = CpClimber(
        name=name,
        st=gurps.read_attribute(attributes["st"]["value"]),
        dx=gurps.read_attribute(attributes["dx"]["value"]),
        hp=gurps.read_attribute(attributes["hp"]["value"]) if "hp" in attributes else None,
        thrust=gurps.read_thrust(sheet["calc"]["thrust"], notes),
        encumbrance=read_encumbrance(sheet, notes),
        injury=gurps.injury(_lost(rows["hp"])) if "hp" in rows else 0,
        tired=tired,
        basic_lift=read_rested_lift(sheet, attributes.get("lifting_st", attributes["st"])["value"], tired),
    )
    pounds = with_gear(sheet["profile"]["weight"], read_load(sheet))
    skills, traits = list(_skills(sheet, attributes)), read_traits(sheet)
    return gurps.make_sheet("gcs", scores, skills, traits, pounds, notes, list(read_other_bonuses(sheet)))


def _lost(pool: Node) -> float:
    current = pool["calc"]["current"]
    return pool["damage"].number(default=0) if current.absent else pool["calc"]["value"].number() - current.number()


def _check_version(sheet: Node) -> None:
    version = sheet["version"].whole()
    if version > NEWEST_VERSION:
        detail = (
            f"This GCS sheet is of version {version}, and versions 2 to {NEWEST_VERSION} can be read. "
            "Update Handhold, or type the figures in."
        )
        raise Invalid("sheet_too_new", detail)
    if version < 2 or sheet["calc"].absent:
        detail = (
            f"This GCS sheet (version {version}) was saved without computed values such as thrust and Basic Lift. "
            + (RESAVE_OLD_GCS if version < 2 else "Open it in GURPS Character Sheet, save it, and send the new file.")
        )
        raise Invalid("sheet_not_computed", detail)


def _skills(sheet: Node, attributes: dict[str, Node]) -> Iterator[gurps.Skill]:
    halved = sheet["settings"]["use_half_stat_defaults"].flag()
    # A table may rename its attributes, and `rsl` uses the name.
    ids = {row["name"].text("").lower(): row["id"].text().lower() for row in sheet["settings"]["attributes"].rows()}
    for row in sheet["skills"].descend("children"):
        written = name_of(row)
        name = gurps.skill_named(written) or (CLIMBING if _is_climbing_in_all_but_name(row) else None)
        if name is None or not _is_skill(row):
            continue
        rsl = row["calc"]["rsl"]
        # A row at level 0 or less is saved with no level.
        if row["calc"]["level"].number(default=0) <= 0 and rsl.text("-") in ("", "-"):
            continue
        relative = gurps.relative_level(rsl.text())
        if relative is None:
            raise rsl.refuse("a relative level such as 'DX+2'")
        attribute, amount = relative
        attribute = ids.get(attribute, attribute)
        if attribute not in attributes:
            raise rsl.refuse("relative to one of the sheet's attributes")
        base = gurps.read_attribute(attributes[attribute]["value"])
        yield gurps.Skill.at(rsl, name, (base // 2 + 5 if halved else base) + amount, attribute, written)


def _is_climbing_in_all_but_name(row: Node) -> bool:
    """No other skill on its page is of average difficulty and hindered by encumbrance."""
    return (
        on_climbing_page(row["reference"].text(""))
        and row["difficulty"].text("").lower().endswith("/a")
        and row["encumbrance_penalty_multiplier"].number(default=0) > 0
    )


def _is_skill(row: Node) -> bool:
    """As against a technique or a container. Version 5 has no `type`, and tells by the id's first letter."""
    if row.has("type"):
        return row["type"].text() not in ("technique", "skill_container")
    return not row["id"].text("").startswith(("q", "S"))
