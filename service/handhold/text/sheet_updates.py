"""What a newer sheet does to a stored character."""

from collections.abc import Sequence

from handhold.text.words import GAMES, listed

_MOST_IDS_SHOWN = 10
# Where a field's own name will not do.
_LABELS = {
    **{name: name.upper() for name in ("st", "dx", "hp")},
    **{name: name.capitalize() for name in ("climbing", "catfall", "acrobatics", "luck")},
    "name": "the name",
    "strength": "STR",
    "dexterity": "DEX",
    "climbing_based_on": "Climbing's attribute",
    "unarmed": "unarmed skill",
    "weight_lb": "weight in pounds",
    "basic_lift": "Basic Lift",
    "tired": "being tired",
    "empty_slots": "the number of empty slots",
    "heavy_armor": "heavy armour",
    "skilled": "skill at climbing",
    "carries_rope": "carrying a rope",
}


def change(field: str, old: object, new: object) -> str:
    label = _label(field)
    return f"{label[0].upper()}{label[1:]} changes from {_shown(old)} to {_shown(new)}."


def added(system: str) -> str:
    return f"Figures for {GAMES[system]} are added."


def kept(field: str, own: object, new: object) -> str:
    return f"The stored value of {_label(field)} ({_shown(own)}) is kept, although the sheet differs ({_shown(new)})."


def replaced(field: str, own: object, new: object) -> str:
    return f"Your edit to {_label(field)} ({_shown(own)}) is replaced by the sheet's new value ({_shown(new)})."


def question(name: str, sheet_name: str | None, is_theirs: bool, typed_in: Sequence[str]) -> str | None:
    doubts = []
    if not is_theirs:
        whose = f"is for {sheet_name}" if sheet_name else "has no name"
        doubts.append(f"This sheet {whose}, so it may not be {name}'s.")
    if typed_in:
        figures = listed([_label(field) for field in typed_in])
        doubts.append(f"{'It' if doubts else 'This sheet'} would replace what was typed in for {figures}.")
    return " ".join([*doubts, f"Update {name} from it?"]) if doubts else None


def several_matches(name: str, ids: Sequence[str]) -> str:
    return (
        f"{len(ids)} characters are or were called {name} (ids {', '.join(ids[:_MOST_IDS_SHOWN])}). "
        "Say which of them to update."
    )


def _label(field: str) -> str:
    return _LABELS.get(field, field.replace("_", " "))


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:g}"
    return "none" if value is None else str(value).upper() if value in ("dx", "st") else str(value)
