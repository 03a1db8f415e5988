"""What a climber may do, as labels for buttons; and why they may not."""

from handhold.rules.climb.legal import Action, Hindrance, Option, spending_pace
from handhold.rules.climb.party import AnyClimb, AnyMember, CatchGrip, is_cp
from handhold.rules.cp.catching import CATCH_CP
from handhold.text.party import name_of
from handhold.text.words import listed

_LABELS: dict[Action, str] = {
    "turns": "Climb a round",
    "checks": "Make the climb",
    "withdrawals": "Withdraw",
}
_REASONS: dict[Hindrance, str] = {
    "wrong_system": "This is a {system} climb, which is played with {plays}.",
    "not_climbing": "{name} is {status}, and cannot do that.",
    "someone_falling": "First settle the fall of {fallers}, with a catch or a landing.",
    "no_round_to_spend": "{name} can spend CP on a move only straight after a successful round.",
    "not_enough_cp": "{name} has {cp} CP, too few to pay for that and keep 1. Spending the last CP would mean a fall.",
    "not_falling": "{target} is not falling.",
    "still_falling": "{name} is falling, and must first be caught or land.",
    "holding_comrade": "{name} is holding a comrade, and must let go first.",
    "not_holding": "{name} is not holding anyone.",
    "already_tried": "{name} has had their try at this fall of {target}'s.",
    "out_of_reach": "To catch {target} by hand, {name} must be on the climb between them and where they would land.",
    "not_roped": "The party is not roped together.",
    "already_entered": "{name} is {status}. Only a fallen or withdrawn climber can start again.",
    "no_rope": "The party has no rope to let down. The GM can give it one.",
    "descending": "A line can be let down only on an ascent, and this climb goes down.",
    "no_footing": "{name} can fix a line only from a ledge or the top.",
    "line_fixed": "A line is already fixed at least as high as {name} is.",
    "no_line": "No line has been fixed. First a climber on a ledge or at the top must fix one.",
    "not_below_line": "The line does not reach {name}.",
    "nobody_at_line": "Nobody is standing at the line to take {name}'s weight.",
    "not_at_line": "{target} is not standing at the line, and so cannot pull.",
    "too_heavy": "{name} is too heavy for those at the line.",
    "own_hauler": "{name} cannot lower themselves. The last one down must climb.",
    "already_a_rope": "This descent is on a rope already.",
    "impossible": "{name} cannot make this climb as things stand.",
    "limit_reached": "This climb has no room for that.",
    "no_luck": "{name} has no Luck to spend in this climb.",
    "no_bad_roll": (
        "Luck mends only a climber's own failed roll or lost hold, in the latest action, and each only once."
    ),
}


def label(climb: AnyClimb, member: AnyMember, option: Option) -> str:
    """For one of `legal.options`."""
    if option.action == "moves" and is_cp(climb):
        return f"Move {spending_pace(climb, member).step_ft:,} ft more ({option.cost_cp} CP)"
    if option.action == "catches" and (faller := climb.find(option.faller_id)):
        return catch_label(faller, option.grip, option.cost_cp)
    if option.action == "releases" and (comrade := climb.held_by(member.character_id)):
        return f"Let go of {name_of(comrade)}"
    if option.action == "entries":
        return entry_label(member)
    return f"Let {name_of(member)} land" if option.action == "landings" else _LABELS[option.action]


def entry_label(member: AnyMember) -> str:
    return f"Start again ({member.damage:,} damage so far)" if member.damage else "Start again"


def catch_label(faller: AnyMember, grip: CatchGrip | None, cost_cp: int) -> str:
    """A rescuer with fewer CP than a catch costs may still try, and loses what they have."""
    cost = f"{CATCH_CP} CP" if cost_cp == CATCH_CP else f"up to {CATCH_CP} CP"
    return f"Catch {name_of(faller)} by {'rope' if grip == 'rope' else 'hand'} ({cost})"


def reason(why: Hindrance, climb: AnyClimb, member: AnyMember, target: AnyMember | None = None) -> str:
    return _REASONS[why].format(
        name=name_of(member),
        target=name_of(target or member),
        status=member.status,
        cp=member.state.cp,
        fallers=listed(map(name_of, climb.fallers)),
        system="GURPS" if climb.system == "cp" else "Cairn",
        plays="turns" if climb.system == "cp" else "checks",
    )
