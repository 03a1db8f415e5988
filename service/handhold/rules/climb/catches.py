"""One member's try at catching another."""

from dataclasses import replace
from functools import partial
from typing import Any, get_args

from handhold.rules.climb.falls import foresee_landings, settle, start_fall
from handhold.rules.climb.legal import catch_hindrance
from handhold.rules.climb.party import CatchGrip, CpClimb, CpMember, Hold
from handhold.rules.climb.scene import CpScene
from handhold.rules.climb.turns import round_for
from handhold.rules.cp.catching import CatchOutcome, CatchResult, can_be_pulled_off, try_catch
from handhold.rules.cp.round import Round
from handhold.rules.rolls import RollNeeded


def catch_for(climb: CpClimb, rescuer: CpMember, **options: Any) -> Round:
    """The catch that `rescuer` would try now, on the terms of their round. The options override the defaults."""
    return replace(round_for(climb, rescuer, **options), on_rope=rescuer.on_rope)


def default_grip(climb: CpClimb, rescuer: CpMember, faller: CpMember) -> CatchGrip:
    """A catch is by hand where that is possible, and otherwise by the rope if the party has one."""
    by_rope = climb.defaults.roped and catch_hindrance(climb, rescuer, faller, "one_hand") is not None
    return "rope" if by_rope else "one_hand"


def catch_comrade(scene: CpScene, rescuer: CpMember, faller: CpMember, grip: CatchGrip, catch: Round) -> CatchResult:
    follow = partial(_follow, rescuer=rescuer, faller=faller, grip=grip)
    for outcome in _open_outcomes(scene, catch):
        foresee_landings(scene, partial(follow, outcome=outcome))
    result = try_catch(catch, scene.roller)
    scene.adopt(rescuer.character_id, result.effects, state=result.state, spending=None)
    follow(scene, outcome=result.outcome)
    settle(scene)
    return replace(result, fall=scene.fall_of(rescuer.character_id))


def _open_outcomes(scene: CpScene, catch: Round) -> list[CatchOutcome]:
    """Who lands, and so what dice `fall_damage` is, depends on the outcome, which the supplied rolls may not settle."""
    try:
        return [try_catch(catch, scene.roller.rehearsal()).outcome]
    except RollNeeded:
        return [outcome for outcome in get_args(CatchOutcome) if can_be_pulled_off(catch) or outcome != "both_fell"]


def _follow(scene: CpScene, rescuer: CpMember, faller: CpMember, grip: CatchGrip, outcome: CatchOutcome) -> None:
    if outcome == "caught":
        progress_ft = (rescuer if grip == "one_hand" else faller).state.progress_ft
        state = replace(faller.state, cp=0, progress_ft=progress_ft)
        hold = Hold(rescuer.character_id, grip)
        scene.change("caught", faller.character_id, hold.rescuer_id, status="held", state=state, held_by=hold, tried=())
        scene.adopt(faller.character_id, times_caught=faller.times_caught + 1)
        return
    scene.adopt(faller.character_id, tried=(*faller.tried, rescuer.character_id))
    if outcome == "both_fell":
        start_fall(scene, rescuer.character_id)
