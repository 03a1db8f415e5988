"""What differs between two states of a climb, in a GM's words, for adjustments and undos."""

from collections.abc import Iterator
from dataclasses import fields

from handhold.rules.climb.clock import rounds_left
from handhold.rules.climb.party import AnyClimb, Climber, Defaults, Obstacle, OwnDefaults
from handhold.rules.cp.obstacle import CpObstacle, Section
from handhold.rules.cp.state import State
from handhold.rules.tgs.values import Row
from handhold.text.words import called, count, listed, plain

_Value = Climber | Obstacle | Defaults | OwnDefaults | State

_NOUNS = {"tree": "tree", "mountain": "slope", "stone_wall": "wall", "modern_building": "wall"}
# What is said when each is turned on, and off. `{it}` is the climber or the obstacle.
_SWITCHES = {
    "combat": ("it is combat time", "it is no longer combat time"),
    "roped": ("the party is roped together", "the party is no longer roped together"),
    "has_rope": ("the party has a rope to let down", "the party has no rope to let down"),
    "uses_luck": ("climbers may spend their Luck", "climbers may not spend their Luck"),
    "hurried": ("the party must hurry", "the party need not hurry"),
    "rope_holds": ("a rope will stop the worst falls", "a rope will not stop a fall"),
    "descending": ("the climb goes down", "the climb goes up"),
    "tethered": ("{it} is tethered", "{it} is no longer tethered"),
    "advised": ("{it} follows advice", "{it} no longer follows advice"),
    "on_rope": ("{it} will take the rope", "{it} will leave the rope"),
    "safety_line": ("{it} is on a safety line", "{it} has no safety line of their own"),
    "tired": ("{it} is very tired", "{it} is rested"),
    "catfall": ("{it} has Catfall", "{it} has no Catfall"),
    "heavy_armor": ("{it} wears heavy armour", "{it} wears no heavy armour"),
    "climbing_gear": ("{it} has climbing gear", "{it} has no climbing gear"),
    "skilled": ("{it} has a skill that helps", "{it} has no skill that helps"),
    "carries_rope": ("{it} carries a rope", "{it} carries no rope"),
}
_TACTICS = {
    "inflict": "inflict its points at once",
    "bank": "bank its points",
    "build": "only save its points",
    "strike": "only strike",
}
# What each figure is called, with its unit.
_FIGURES = {
    "preset": "the surface",
    "step_ft": "a step| ft",
    "combat_step_ft": "a step in combat time| ft",
    "combat_seconds": "a round in combat time| s",
    "height_ft": "the height| ft",
    "drop_ft": "the drop below| ft",
    "sections": "the route",
    "consequences": "the table of consequences",
    "variant": "the rule",
    "pursuit": "the pursuit| rounds",
    "name": "the climber's name",
    "climbing": "{it}'s Climbing",
    "climbing_based_on": "the attribute behind {it}'s Climbing",
    "unarmed": "{it}'s unarmed skill",
    "acrobatics": "{it}'s Acrobatics",
    "weight_lb": "{it}'s weight| lb",
    "injury": "{it}'s injury from before the climb| HP",
    "basic_lift": "{it}'s Basic Lift| lb",
    "luck": "{it}'s number of uses of Luck",
    "empty_slots": "{it}'s number of empty slots",
    "reserve": "{it}'s reserve| CP",
    "skill_modifier": "the modifier to {it}'s skill",
    "obstacle_cp": "the obstacle's pool against {it}",
    "progress_ft": "{it}'s distance from the start| ft",
    **{name: f"the {name}" for name in ("ground", "scale", "surface", "light", "severity")},
    **{name: f"{{it}}'s {name}" for name in ("thrust", "encumbrance", "grip")},
    **{name: f"{{it}}'s {name.upper()}" for name in ("st", "dx", "hp")},
    **{name: f"{{it}}'s {name[:3].upper()}" for name in ("strength", "dexterity")},
}
# Players read the log, and a seed would tell them the dice to come. The others have words of their own.
_UNTOLD = ("seed", "modifier", "extra_modifier", "deadline")


def changes_between(old: AnyClimb, new: AnyClimb, *, with_state: bool) -> Iterator[str]:
    """What is now so of the obstacle, of the whole climb, and of each climber."""
    noun = f"the {_NOUNS.get(getattr(new.obstacle, 'preset', ''), 'climb')}"
    found = [_difficulty(old.obstacle, new.obstacle, noun) + _differences(old.obstacle, new.obstacle)]
    found.append(_differences(old.defaults, new.defaults) + _clock(old, new))
    for was, now in zip(old.members, new.members, strict=False):
        name = called(now.climber.name, "the climber")
        own = _differences(was.climber, now.climber, name) + _differences(was.defaults, now.defaults, name)
        if with_state and was.damage != now.damage:
            own.append(f"{name} has taken {now.damage:,} damage instead of {was.damage:,}")
        found.append(own + (_differences(was.state, now.state, name) if with_state else []))
    return map(listed, filter(None, found))


def _clock(old: AnyClimb, new: AnyClimb) -> list[str]:
    if (old.defaults.deadline, old.clock_set_in) == (new.defaults.deadline, new.clock_set_in):
        return []
    left = rounds_left(new)
    return ["there is no clock" if left is None else f"the clock stands at {count(left, 'round')}"]


def _difficulty(old: Obstacle, new: Obstacle, noun: str) -> list[str]:
    if not (isinstance(old, CpObstacle) and isinstance(new, CpObstacle)):
        return []
    is_one_surface = not (old.sections or new.sections)
    easier = new.total_modifier - old.total_modifier if is_one_surface else new.extra_modifier - old.extra_modifier
    return [f"{noun} is {abs(easier)} {'easier' if easier > 0 else 'harder'}"] if easier else []


def _differences(old: _Value, new: _Value, it: str = "") -> list[str]:
    pairs = ((each.name, getattr(old, each.name), getattr(new, each.name)) for each in fields(old))
    return [_difference(name, was, now, it) for name, was, now in pairs if was != now and name not in _UNTOLD]


def _difference(name: str, old: object, new: object, it: str) -> str:
    if name in _SWITCHES:
        return _SWITCHES[name][not new].format(it=it)
    if name == "cp":
        return f"{it} has {new} CP instead of {old}"
    if name == "tactic":
        return f"the obstacle will {_TACTICS[str(new)]}"
    if name == "threat":
        return f"the threat is {called(new if isinstance(new, str) else None, 'nameless')}"
    label, _, unit = _FIGURES[name].partition("|")
    now, was = (_value(value) + (unit if value is not None else "") for value in (new, old))
    return f"{label.format(it=it)} is {now} instead of {was}"


def _value(value: object) -> str:
    if isinstance(value, tuple):
        return f"({'; '.join(map(_value, value))})"
    if isinstance(value, Section):
        surface = _value(value.name or value.preset or f"modifier {value.modifier}")
        extra = f" at {value.extra_modifier:+}" if value.extra_modifier else ""
        return f"{value.height_ft:,} ft of {surface}{extra}{' to a ledge' * value.ledge}"
    if isinstance(value, Row):
        return _value(value.code) + (f", {value.dice}" if value.dice else "")
    if value in ("st", "dx"):
        return str(value).upper()
    return "the usual" if value is None else plain(str(value)).replace("_", " ")
