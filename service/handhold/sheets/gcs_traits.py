"""A .gcs file's traits, and whatever else in it gives a bonus to Climbing, by the tests that GCS applies."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from handhold.sheets.gcs_rows import filled_in, is_container, is_enabled, level_of, modifiers_of, name_of
from handhold.sheets.gurps_names import CLIMBING, SKILLS
from handhold.sheets.gurps_traits import Trait
from handhold.sheets.node import Node
from handhold.sheets.texts import tidy

_CLIMBING_TAGS = ("athletic", "criminal", "exploration", "outdoor", "street")
_MOST_TAGS = 20
_COMPARISONS: dict[str, Callable[[str, str], bool]] = {
    "is": str.__eq__,
    "contains": str.__contains__,
    "starts_with": str.startswith,
    "ends_with": str.endswith,
}
_OPPOSITES = {
    "is_not": "is",
    "does_not_contain": "contains",
    "does_not_start_with": "starts_with",
    "does_not_end_with": "ends_with",
}


def read_traits(sheet: Node) -> list[Trait]:
    rows = sheet["traits" if sheet.has("traits") else "advantages"]
    return [_trait(row) for row in rows.descend("children", only=is_enabled)]


def read_other_bonuses(sheet: Node) -> Iterator[Trait]:
    """From skills, spells and gear in use, which GCS counts as it does a trait's."""
    for row in (*sheet["skills"].descend("children"), *sheet["spells"].descend("children")):
        if row.has("features") and not is_container(row):
            yield Trait(name_of(row), _climbing_bonus(row, row, row["calc"]["level"].number(default=0)))
    for row in sheet["equipment"].descend("children", only=_is_equipped):
        level = row["level"].number(default=0)
        yield Trait(name_of(row), sum(_climbing_bonus(source, row, level) for source in (row, *modifiers_of(row))))


def _trait(row: Node) -> Trait:
    texts = (row["notes"], row["local_notes"], *(feature["situation"] for feature in row["features"].rows()))
    return Trait(
        name_of(row),
        _trait_bonus(row),
        level=level_of(row),
        modifiers=list(map(_caption, modifiers_of(row))),
        points=row["calc"]["points"].number(default=0),
        description=" ".join(text.optional().text("") for text in texts),
        is_heading=is_container(row),
    )


def _trait_bonus(trait: Node) -> float:
    """A container's own features count for nothing, but its modifiers' do."""
    own = 0 if is_container(trait) else _climbing_bonus(trait, trait, level_of(trait))
    return own + sum(_climbing_bonus(one, trait, _modifier_level(one, trait)) for one in modifiers_of(trait))


def _modifier_level(modifier: Node, trait: Node) -> float:
    if modifier["use_level_from_trait"].flag():
        level = level_of(trait)
        has_level = not is_container(trait) and (level > 0 or trait["can_level"].flag())
    else:
        level = modifier["levels"].number(default=0)
        has_level = level > 0
    return max(level, 1) if has_level else 0


def _is_equipped(item: Node) -> bool:
    # GCS has left out a quantity of 0, and older containers have none.
    quantity = item["quantity"].number(default=1 if item.has("type") and is_container(item) else 0)
    return item["equipped"].flag() and quantity > 0


def _caption(modifier: Node) -> str:
    """Older files keep a modifier's cost as a number, which is a percentage unless they say otherwise."""
    percent = modifier["cost"].number(default=0) if modifier["cost_type"].text("percentage") == "percentage" else 0
    return f"{name_of(modifier)}, {tidy(modifier['cost_adj'].text(f'{percent:g}%'))}"


def _climbing_bonus(source: Node, owner: Node, level: float) -> float:
    """The `source` is its `owner`, or one of its modifiers. Only the owner has a switch."""
    return sum(
        feature["amount"].number(default=0) * (max(level, 0) if feature["per_level"].flag() else 1)
        for feature in source["features"].rows()
        if _is_for_climbing(feature, owner, source)
        and (owner["switched_on"].flag() or not feature["switchable"].flag())
    )


def _is_for_climbing(feature: Node, owner: Node, source: Node) -> bool:
    def qualifier(key: str) -> str:
        return filled_in(feature[key]["qualifier"].text(""), owner, source).lower()

    if feature["type"].text("") != "skill_bonus":
        return False
    name, tags = qualifier("name"), "tags" if feature.has("tags") else "category"
    return (
        feature["selection_type"].text("skills_with_name") == "skills_with_name"
        # A translated sheet aims its bonuses at the translated name.
        and _meets(feature["name"], [CLIMBING if name in SKILLS[CLIMBING] else name], [CLIMBING])
        and all(_meets(feature[key], [qualifier(key)], [""]) for key in ("specialization", "optional_specialization"))
        and _meets(
            feature[tags],
            [tag.strip() for tag in qualifier(tags).split(",", _MOST_TAGS) if tag.strip()],
            _CLIMBING_TAGS,
        )
    )


def _meets(criterion: Node, qualifiers: Sequence[str], values: Sequence[str]) -> bool:
    compare = criterion["compare"].text("")
    comparison = _COMPARISONS.get(_OPPOSITES.get(compare, compare))
    # GCS leaves out a criterion that anything meets, or calls it `any`.
    if comparison is None:
        return True
    return any(comparison(*pair) for pair in product(values, qualifiers or [""])) != (compare in _OPPOSITES)
