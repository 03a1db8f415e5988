"""Which of a row's features are bonuses to Climbing, by the tests that GCS applies."""

from collections.abc import Callable, Sequence
from itertools import product

from handhold.sheets.gcs_rows import filled_in
from handhold.sheets.gurps_names import CLIMBING, SKILLS
from handhold.sheets.node import Node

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


def climbing_bonus(source: Node, owner: Node, level: float) -> float:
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
