"""Why a climber may not do something."""

from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.party import UNDER_WAY, AnyClimb, AnyMember
from handhold.rules.climb.pulls import HAULING_STR
from handhold.text.standings import name_of
from handhold.text.words import GAMES, listed

_REASONS: dict[Hindrance, str] = {
    "wrong_system": "This is a {system} climb, which is played with {plays}.",
    "not_climbing": "{name} {status}, and cannot do that.",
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
    "already_entered": "{name} {status}. Only a fallen or withdrawn climber can start again.",
    "no_rope": "The party has no rope to let down. The GM can give it one.",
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
    "no_bad_roll": "Luck mends only a climber's own failed roll or lost hold, once, until something else befalls them.",
    "down": "{name} is down from their wounds.",
    "lost": "{name} is lost to the drop.",
    "no_rope_up": "No rope is up yet. First a climber who carries one must reach the top.",
    "too_weak": f"It takes {HAULING_STR} STR between those at the top to haul {{name}} up.",
    "not_on_footing": "{name} needs firm footing for that.",
    "nothing_to_prepare": "That would change nothing for {name}.",
}


def reason(why: Hindrance, climb: AnyClimb, member: AnyMember, target: AnyMember | None = None) -> str:
    return _REASONS[why].format(
        name=name_of(member),
        target=name_of(target or member),
        status=f"{'is' if member.status in UNDER_WAY else 'has'} {member.status}",
        cp=member.state.cp,
        fallers=listed(map(name_of, climb.fallers)),
        system=GAMES[climb.system],
        plays="turns" if climb.system == "cp" else "checks",
    )
