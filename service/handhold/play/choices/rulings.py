"""The adjustments that the GM is offered."""

from collections.abc import Iterator

from handhold.play.documents import Document, as_fields
from handhold.play.fairness import can_be_made_fair
from handhold.play.order import Button, Input
from handhold.rules.climb.clock import rounds_left
from handhold.rules.climb.party import DEFAULTS_OF, AnyClimb, AnyMember, is_cp
from handhold.text.clock import threat_name
from handhold.text.party import THE_GM_RULES

# A form is flat, so an adjustment takes each of these at the top of its body, as well as in its own part.
FLAT_FIELDS = {
    "obstacle": {
        "extra_modifier": "Or the modifier for gear and weather (below 0 is harder)",
        "scale": "Scale",
        "surface": "Surface",
        "light": "Light",
        "severity": "Severity of a failure",
    },
    "defaults": {
        "combat": "Combat time",
        "tactic": "The obstacle's tactic (bank is the usual, and inflict the harsher)",
        "deadline": "Rounds until the threat comes",
        "threat": "The threat's name",
        "pursuit": "Rounds that it then takes to cover the route",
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


def climb_rulings(climb: AnyClimb) -> Iterator[Button]:
    harder = {"harder_by": Input("How much harder it gets (below 0 for easier)", 0)} if is_cp(climb) else {}
    defaults = as_fields(climb.defaults) | {"deadline": rounds_left(climb)}
    inputs = _inputs(climb, harder, obstacle=as_fields(climb.obstacle), defaults=defaults)
    yield Button("Change the conditions", {"text": THE_GM_RULES}, inputs=inputs)
    if is_cp(climb) and can_be_made_fair(climb):
        question = "Change how hard the climb is, and set the clock, so that the best climber has a fair chance?"
        yield Button("Make the climb fair", {"fair": {}}, "fair", confirm=question)
    if climb.defaults.deadline is not None and climb.status == "active":
        question = f"Play on without {threat_name(climb, 'the clock')}?"
        yield Button("Stop the clock", {"defaults": {"deadline": None}}, "no_clock", confirm=question)


def climber_rulings(climb: AnyClimb, member: AnyMember) -> Iterator[Button]:
    if member.damage:
        inputs = {"damage": Input("Damage in all, after armour and first aid", member.damage, required=True)}
        yield Button("Correct the damage", key="damage", inputs=inputs)
    state, first = as_fields(member.state) if is_cp(climb) else {}, {"damage": Input("Damage in all", member.damage)}
    inputs = _inputs(climb, first, state=state, defaults=as_fields(member.defaults), climber=as_fields(member.climber))
    yield Button("Change this climber", {"text": THE_GM_RULES}, inputs=inputs)


def _inputs(climb: AnyClimb, first: dict[str, Input], **present: Document) -> dict[str, Input]:
    inputs = {"text": Input("What happens, for everyone to hear"), **first}
    for part, values in present.items():
        allowed = DEFAULTS_OF[climb.system] if part == "defaults" else values
        titles = FLAT_FIELDS[part].items()
        inputs |= {name: Input(title, values[name]) for name, title in titles if name in values and name in allowed}
    return inputs | {"reason": Input("A note that only the GM sees")}
