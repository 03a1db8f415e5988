"""The choice that a sensible table would take next.

Play goes through stages, such as settling a fall or sending the lead. The first stage that has any steps is the present
one, and a caller is given the first of those steps that is theirs to take.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from handhold.odds.dice import luck_chance
from handhold.play.caller import Caller
from handhold.play.choices.cairn_steps import cairn_stages
from handhold.play.choices.gurps_steps import gurps_stages, why_stuck
from handhold.play.choices.step import Step, step
from handhold.rules.climb.luck import may_take_back_a_fall
from handhold.rules.climb.party import STILL_ON, AnyClimb, BadLuck, is_cp, is_tgs
from handhold.text import suggestions as words


@dataclass(frozen=True, slots=True)
class Suggestion:
    id: Annotated[str, "One of the choices. It needs no input."]
    why: Annotated[str, "A sentence to show beside the button."]
    step_id: Annotated[str, "The choice that plays just one go of it, for a table that types in its dice."]


def suggest(climb: AnyClimb, caller: Caller, is_offered: Callable[[str], bool]) -> tuple[Suggestion | None, str | None]:
    """The suggestion; or None, with a sentence that says why."""
    lucky = [
        _luck(climb, each) for each in climb.bad_luck if may_take_back_a_fall(climb, climb.member(each.character_id))
    ]
    stages = gurps_stages(climb) if is_cp(climb) else cairn_stages(climb) if is_tgs(climb) else iter(())
    # Luck stays open while comrades play, so nobody need wait for its owner to decide.
    steps = lucky + next(filter(None, stages), [])
    own = (each for each in steps if _may_be_given(each, caller) and is_offered(each.id))
    if first := next(own, None):
        single = next((each for each in own if not each.fast_forwards), first) if first.fast_forwards else first
        return Suggestion(first.id, first.why, single.id), None
    if steps:
        return None, words.waiting(steps[0].why) if caller.has_log_room else words.LOG_IS_FULL
    stuck = [member for member in climb.members if member.status in STILL_ON]
    if is_cp(climb):
        return None, words.nothing_left(climb, [why_stuck(climb, climb.member(each.character_id)) for each in stuck])
    return None, words.nothing_left(climb, [words.stuck_in_cairn(climb, each) for each in stuck])


def _may_be_given(step: Step, caller: Caller) -> bool:
    """A token for the whole table has no climber of its own."""
    return caller.is_gm or all(each.character_id in (caller.character_ids or ()) for each in step.fast_forwards)


def _luck(climb: AnyClimb, bad_luck: BadLuck) -> Step:
    # A better grab does nothing for a rescuer who is pulled off, since they must still make the hold.
    name = max(bad_luck.bad_rolls, key=lambda each: luck_chance(bad_luck, each) * (each != "catch"))
    faller = climb.member(bad_luck.character_id)
    return step("rerolls", faller, words.luck(faller), name)
