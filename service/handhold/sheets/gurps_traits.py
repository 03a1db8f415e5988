"""The GURPS advantages and disadvantages that change a climb."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from handhold.sheets.gurps_names import bare_name
from handhold.sheets.sheet import Note
from handhold.sheets.texts import quoted

# The Basic Set's bonuses to Climbing, for sheets that hold only a trait's name.
_BONUSES = {"flexibility": 3, "double-jointed": 5, "perfect balance": 1, "brachiator": 2}
_COSTS = {"flexibility": 5, "double-jointed": 15, "perfect balance": 15, "brachiator": 5, "catfall": 10}
# A limitation of up to 10% is usually the source of a power, such as Chi, which does not stop it from working.
_LIMITATION = re.compile(r"\b(parachute|only|accessibility)\b|[-\u2013\u2212](1[1-9]|[2-9][0-9])%", re.IGNORECASE)
_LEAST_SHARE_OF_COST = 0.9
_PHRASE = re.compile(r"\w[^;,:()\[\]]*(?:, [-\u2013\u2212][0-9]+%)?")
_CLIMBING = re.compile(r"\bclimb", re.IGNORECASE)
_MOST_NOTED = 5

# Handhold plays none of these, so each says what the GM should do.
_ADVICE = {
    "clinging|spider.climb": "lets the character walk on walls without a roll. Leave them out of the climb.",
    r"(\w+ )?flight|walk on air": "may make the climb needless. Play it only if the character cannot take off.",
    "levitation|insubstantiality": "may make the climb needless. Play it only if the character cannot float up.",
    "warp|super jump": "may skip some or all of the climb. Adjust the character's progress, or leave them out.",
    "super climbing": "makes the character climb faster. Give them a climb of their own, with a longer step.",
    "brachiator": "lets the character swing through trees and along ropes. Waive the climb where they can do that.",
    "super luck": "lets the player choose a roll. They say so before the turn, which is played with it typed in.",
    "daredevil": "gives +1 when the risk is needless. Give that as the skill modifier.",
    "bad grip": "gives -2 a level to Climbing. Give that as the skill modifier, unless their Climbing includes it.",
    "one (arm|hand)": "leaves one hand to climb with. Play the character's turns with the one-hand grip.",
    "no (fine )?manipulators": "leaves no hands to climb with. Decide whether the character can climb at all.",
    "lame|no legs|(para|quadri)plegic": "takes away the use of legs. Decide whether the character can climb at all.",
    "acrophobia": "calls for a self-control roll, and gives a penalty at a height. Give that as the skill modifier.",
}


@dataclass(frozen=True, slots=True)
class Trait:
    name: str
    climbing_bonus: float
    level: float = 0
    modifiers: Sequence[str] = ()  # as the books write them, such as `Defensive, -20%`, or without the cost
    points: float = 0
    description: str = ""
    is_heading: bool = False  # it only holds other traits
    seems_disabled: bool = False

    def why_not(self, limitation: re.Pattern[str], least_points: float, full_cost: int) -> str | None:
        """Why it cannot be counted on in a climb."""
        if self.seems_disabled:
            return "costs no points, like a trait that was disabled in GCS"
        if limiting := next(filter(limitation.search, (*self.modifiers, *phrases(self.name))), None):
            return f"has the limitation {quoted(limiting)}"
        if 0 < self.points < least_points:
            return f"costs {self.points:g} points instead of {full_cost}, which shows a limitation"
        return None


def phrases(text: str) -> list[str]:
    """The parts of a name or a note, any of which may be a modifier."""
    return [phrase.strip() for phrase in _PHRASE.findall(text)]


def books_bonus(name: str) -> int:
    return _BONUSES.get(_kind(name), 0)


def applying(traits: Iterable[Trait], field: str, notes: list[Note]) -> list[Trait]:
    """Those that are neither switched off nor limited to other occasions."""
    judged = []
    for trait in traits:
        cost = _COSTS.get(_kind(trait.name), 0)
        judged.append((trait, trait.why_not(_LIMITATION, cost * _LEAST_SHARE_OF_COST, cost)))
    for trait, why in [(trait, why) for trait, why in judged if why][:_MOST_NOTED]:
        notes.append(Note(field, "trait", f"{quoted(trait.name)} {why}, so it is not counted."))
    return [trait for trait, why in judged if not why]


def has_catfall(traits: Sequence[Trait], notes: list[Note]) -> bool:
    catfalls = (trait for trait in traits if _kind(trait.name) == "catfall" and not trait.is_heading)
    return bool(applying(catfalls, "catfall", notes))


def advice(traits: Sequence[Trait]) -> Iterator[Note]:
    active = {_kind(trait.name): trait for trait in traits if not trait.seems_disabled}
    for kinds, what_to_do in _ADVICE.items():
        if found := [active.pop(kind) for kind in list(active) if re.fullmatch(kinds, kind)]:
            yield Note("climbing", "trait", f"{quoted(found[0].name)} {what_to_do}")
    unknown = (one for one in active.values() if not one.climbing_bonus and not one.is_heading)
    for trait in [one for one in unknown if _CLIMBING.search(f"{one.name} {one.description}")][:_MOST_NOTED]:
        text = f"{quoted(trait.name)} mentions climbing, and is not counted. If it applies, send a skill modifier."
        yield Note("climbing", "trait", text)


def _kind(name: str) -> str:
    # The programs write these two as a kind of another trait.
    if name.lower().startswith("flexibility (double"):
        return "double-jointed"
    return "acrophobia" if re.match(r"phobia.*(height|acrophobia)", name, re.IGNORECASE) else bare_name(name)
