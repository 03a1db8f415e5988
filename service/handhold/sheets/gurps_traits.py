"""The GURPS advantages and disadvantages that change a climb."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from handhold.sheets.gurps_names import bare_name
from handhold.sheets.sheet import Note
from handhold.sheets.texts import quoted

# The Basic Set's bonuses to Climbing, for sheets that hold only a trait's name.
_BONUSES = {"flexibility": 3, "double-jointed": 5, "perfect balance": 1, "brachiator": 2}

# Handhold plays none of these, so each says what the GM should do.
_ADVICE = {
    "clinging": "lets the character walk on walls without a roll. Leave them out of the climb.",
    r"(\w+ )?flight|walk on air": "may make the climb needless. Play it only if the character cannot take off.",
    "warp|super jump": "may skip some or all of the climb. Adjust the character's progress, or leave them out.",
    "super climbing": "makes the character climb faster. Give them a climb of their own, with a longer step.",
    "brachiator": "lets the character swing through trees and along ropes. Waive the climb where they can do that.",
    "super luck": "lets the player choose a roll. They say so before the turn, which is played with it typed in.",
    "daredevil": "gives +1 when the risk is needless. Send that as the skill modifier.",
    "bad grip": "gives -2 a level to Climbing. Send that as the skill modifier, unless their Climbing includes it.",
    "one (arm|hand)": "leaves one hand to climb with. Play the character's turns with the one-hand grip.",
    "no (fine )?manipulators": "leaves no hands to climb with. Decide whether the character can climb at all.",
}


@dataclass(frozen=True, slots=True)
class Trait:
    name: str
    climbing_bonus: float

    @classmethod
    def named(cls, name: str) -> "Trait":
        # GURPS Character Assistant writes Double-Jointed as a level of Flexibility.
        known = "double-jointed" if name.lower().startswith("flexibility (double") else bare_name(name)
        return cls(name, _BONUSES.get(known, 0))


def has_catfall(traits: Sequence[Trait]) -> bool:
    return any(bare_name(trait.name) == "catfall" for trait in traits)


def advice(traits: Sequence[Trait]) -> Iterator[Note]:
    written = {bare_name(trait.name): trait.name for trait in traits}
    for names, what_to_do in _ADVICE.items():
        if found := next(filter(re.compile(names).fullmatch, written), None):
            yield Note("climbing", "trait", f"{quoted(written[found])} {what_to_do}")
