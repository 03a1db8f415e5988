"""Preparations in words."""

from collections.abc import Sequence

from handhold.rules.climb.party import AnyMember
from handhold.rules.climb.preparations import Preparation
from handhold.rules.tgs.values import TgsClimber
from handhold.text.standings import name_of
from handhold.text.words import count, listed, sentence

_DEEDS: dict[Preparation, str] = {
    "drop_pack": "drop the pack",
    "shed_armor": "shed the armour",
    "light_lantern": "light a lantern",
    "carry_rope": "take the rope",
    "stop_hurrying": "slow down",
}
_DONE: dict[Preparation, str] = {
    "drop_pack": "{name} leaves their pack behind for good, and {load}.",
    "shed_armor": "{name} leaves their heavy armour behind for good.",
    "light_lantern": "{name} lights a lantern, and nobody need climb in the dark.",
    "carry_rope": "{name} takes the rope from {comrade}, to carry it up.",
    "stop_hurrying": "{name} takes the time to study the wall, and will not be hurried in their next check.",
}


def deeds(steps: Sequence[Preparation]) -> str:
    return listed(_DEEDS[step] for step in steps)


def preparation_title(what: Preparation) -> str:
    return _DEEDS[what].capitalize()


def further_preparations(what: Preparation, steps: Sequence[Preparation]) -> str:
    """Those that the odds of `what` count as well."""
    return f"if they also {deeds(others)}" if (others := [step for step in steps if step != what]) else ""


def preparation_line(what: Preparation, member: AnyMember, comrade: AnyMember | None) -> str:
    climber = member.climber
    load = f"has {count(climber.empty_slots, 'empty slot')}" if isinstance(climber, TgsClimber) else "is unencumbered"
    return _DONE[what].format(name=name_of(member), load=load, comrade=name_of(comrade) if comrade else "")


def way_up(
    member: AnyMember, alone: Sequence[Preparation], roped: Sequence[Preparation] | None, can_haul: bool
) -> str | None:
    """`alone` would help them as they are, and `roped` is what they would still need once a rope is up."""
    with_a_rope = [] if roped is None or (roped and can_haul) else ["prepare and then climb" if roped else "climb"]
    with_a_rope += ["be hauled up"] if can_haul else []
    ways = [f"it would help {name_of(member)} to {deeds(alone)}"] if alone else []
    ways += [f"with a rope from the top, {name_of(member)} can {listed(with_a_rope, 'or')}"] if with_a_rope else []
    return " ".join(map(sentence, ways)) or None
