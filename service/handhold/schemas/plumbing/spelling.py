"""Names as people type them: in any case, and otherwise with a hint at the one that was meant."""

import difflib
import re
from collections.abc import Collection, Iterable
from typing import Any

from marshmallow import ValidationError

_LONGEST_NAME = 60
_WORD_BREAK = re.compile(r"[\s_-]+")
_NEAR = 0.75
_UNITS = {"ft": ("m", "meters", "metres", "yd", "yds", "yards"), "lb": ("kg", "kilos")}

# Other words for our fields. The first that the object has is offered.
_SYNONYMS = {
    "strength": ("st",),
    "str": ("st", "strength"),
    "st": ("strength",),
    "dexterity": ("dx",),
    "dex": ("dx", "dexterity"),
    "dx": ("dexterity",),
    "hitpoints": ("hp",),
    "skill": ("climbing", "skilled", "skill_modifier"),
    "level": ("climbing",),
    "enc": ("encumbrance",),
    "load": ("encumbrance",),
    "rope": ("carries_rope", "has_rope", "safety_line"),
    "rain": ("extra_modifier",),
    "weather": ("extra_modifier",),
    "gear": ("climbing_gear", "extra_modifier"),
    "shock": ("skill_modifier",),
    "surface": ("preset",),
    "length": ("height_ft",),
    "distance": ("height_ft",),
    "character": ("climber", "character_id"),
    "rolls": ("dice",),
}


def respelt(sent: dict[str, Any], known: Collection[str]) -> dict[str, Any]:
    """With `ST` as `st`, and `Height Ft` or `heightFt` as `height_ft`. An unknown name is left as it is."""
    spellings = {_letters(name): name for name in known}
    as_sent: dict[str, str] = {}
    for typed in sent:
        name = spellings.get(_letters(typed), typed)
        if name in as_sent:
            raise ValidationError({name: [f"Given twice, as '{as_sent[name]}' and '{typed}'. Keep one."]})
        as_sent[name] = typed
    return {name: sent[typed] for name, typed in as_sent.items()}


def explain_unknown(names: Iterable[str], known: Collection[str], kind: str) -> dict[str, list[str]]:
    """A fault for each name. The first that is near nothing gets the list of known names."""
    faults = {}
    listing = f" The {kind}s here are: {', '.join(known)}." if known else f" There are no {kind}s here."
    for name in names:
        if not (hint := suggestion(name, known)):
            hint, listing = listing, ""
        faults[name] = [f"Unknown {kind}.{hint}"]
    return faults


def suggestion(typed: str, known: Collection[str]) -> str:
    """A question that names what was probably meant, after a space. It is empty if nothing is near."""
    word = _letters(typed)[:_LONGEST_NAME]
    for name in known:
        stem, _, ending = name.rpartition("_")
        if ending in _UNITS and word.startswith(_letters(stem)):
            unit = word.removeprefix(_letters(stem))
            if not unit:
                return f" Did you mean '{name}'?"
            if unit in _UNITS[ending]:
                return f" Did you mean '{name}'? Put the unit in its value, as in \"6 {unit}\"."
    synonyms = [name for name in _SYNONYMS.get(word, ()) if name in known]
    meant = synonyms or difflib.get_close_matches(typed[:_LONGEST_NAME].lower(), known, n=1, cutoff=_NEAR)
    return f" Did you mean '{meant[0]}'?" if meant else ""


def _letters(name: str) -> str:
    return _WORD_BREAK.sub("", name).lower() if len(name) <= _LONGEST_NAME else name
