"""The adjustments that the GM is offered: two forms, and in Cairn the changes that would get a climber up."""

from collections.abc import Iterator
from functools import reduce

from handhold.odds.improvements import best_help, changed
from handhold.play.documents import Document, as_fields
from handhold.play.order import Button, Input
from handhold.rules.climb.checks import check_for, is_impossible
from handhold.rules.climb.party import DEFAULTS_OF, AnyClimb, AnyMember, is_cp, is_tgs
from handhold.rules.tgs.values import Check
from handhold.text.odds import rough_percent

# A form is flat, so an adjustment takes each of these at the top of its body, as well as in its own part.
FLAT_FIELDS = {
    "obstacle": {
        "extra_modifier": "The whole extra modifier",
        "scale": "Scale",
        "surface": "Surface",
        "light": "Light",
        "severity": "Severity of a failure",
    },
    "defaults": {
        "combat": "Combat time",
        "tactic": "The obstacle's tactic",
        "deadline": "Rounds allowed",
        "has_rope": "The party has a rope to let down",
        "roped": "The party is roped together",
        "uses_luck": "Climbers may spend Luck",
        "hurried": "The party must hurry",
        "rope_holds": "A rope stops the worst falls",
        "reserve": "CP kept in reserve",
        "skill_modifier": "Modifier to skill",
        "safety_line": "On a safety line",
        "grip": "Grip",
        "tethered": "Tethered",
    },
    "state": {"cp": "CP", "progress_ft": "Feet from the start", "obstacle_cp": "The obstacle's pool"},
    "climber": {
        "encumbrance": "Encumbrance, from 0 (none) to 4",
        "weight_lb": "Weight with gear, in lb",
        "empty_slots": "Empty slots",
        "heavy_armor": "In heavy armour",
        "climbing_gear": "Has climbing gear",
        "carries_rope": "Carries a rope",
        "skilled": "Has a skill that helps",
    },
}


def climb_inputs(climb: AnyClimb) -> dict[str, Input]:
    harder = {"harder_by": Input("How much harder it gets (below 0 for easier)", 0)} if is_cp(climb) else {}
    return _inputs(climb, harder, obstacle=as_fields(climb.obstacle), defaults=as_fields(climb.defaults))


def climber_inputs(climb: AnyClimb, member: AnyMember) -> dict[str, Input]:
    state = as_fields(member.state) if is_cp(climb) else {}
    return _inputs(climb, {}, state=state, defaults=as_fields(member.defaults), climber=as_fields(member.climber))


def helpful_changes(climb: AnyClimb, member: AnyMember) -> Iterator[Button]:
    """The best one, for a Cairn climber who cannot get up as things stand."""
    if not (is_tgs(climb) and member.status == "climbing" and is_impossible(climb, climb.member(member.character_id))):
        return
    was = check_for(climb, climb.member(member.character_id))
    # The party's hurry is one of the conditions, and not one climber's to end.
    if (best := best_help(was)) and "stop_hurrying" not in best.codes:
        before, after = _flat(was), _flat(reduce(changed, best.codes, was))
        body = {name: value for name, value in after.items() if value != before[name]}
        yield Button(f"{best.text.removesuffix('.')}: {rough_percent(best.chance)} up", body=body, key="help")


def _flat(check: Check) -> Document:
    return as_fields(check.climber) | as_fields(check.obstacle) | {"tethered": check.tethered}


def _inputs(climb: AnyClimb, first: dict[str, Input], **present: Document) -> dict[str, Input]:
    inputs = {"text": Input("What happens, for everyone to hear"), **first}
    for part, values in present.items():
        allowed = DEFAULTS_OF[climb.system] if part == "defaults" else values
        titles = FLAT_FIELDS[part].items()
        inputs |= {name: Input(title, values[name]) for name, title in titles if name in values and name in allowed}
    return inputs | {"reason": Input("A note that only the GM sees")}
