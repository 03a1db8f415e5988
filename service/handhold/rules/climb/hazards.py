"""An arrow, a rockfall or a gust, at the GM's word."""

from dataclasses import replace
from functools import partial
from typing import Literal

from handhold.rules.climb.falls import foresee_landings, settle, start_fall
from handhold.rules.climb.party import CpClimb, CpMember, Hazard
from handhold.rules.climb.places import is_on_safety_line, present_pitch
from handhold.rules.climb.scene import CpScene
from handhold.rules.cp.success import THREE_DICE, hold_contest
from handhold.rules.cp.tactics import lose_cp

# What saved a climber who lost the hold contest.
Safety = Literal["footing", "comrade", "line"]
HazardOutcome = Literal["no_contest", "held_on", "fell"] | Safety


def suffer_hazard(
    scene: CpScene, member: CpMember, cp_loss: int, damage: int, hazard: Hazard, hold: bool
) -> HazardOutcome:
    character_id, safety = member.character_id, _safety(scene.climb, member)
    for name in ("hold", "obstacle_hold"):
        scene.roller.expect(name, THREE_DICE)
    state = replace(member.state, cp=lose_cp(member.state.cp, cp_loss))
    must_hold = hold or (cp_loss > 0 and state.cp == 0)
    if must_hold and safety is None:
        foresee_landings(scene, partial(start_fall, character_id=character_id))
    hazards = (*member.hazards, hazard) if hazard.skill_modifier else member.hazards
    scene.change("hazard", character_id, state=state, hazards=hazards, spending=None, damage=member.damage + damage)
    if not must_hold:
        return "no_contest"
    skill = member.climber.skill(scene.climb.defaults.combat, scene.member(character_id).skill_modifier)
    if hold_contest(scene.roller, skill, present_pitch(scene.climb, member).surface.skill):
        return "held_on"
    if safety == "line":
        scene.change("arrested", character_id, state=replace(state, cp=0))
    elif safety is None:
        start_fall(scene, character_id)
        settle(scene)
    return safety or "fell"


def _safety(climb: CpClimb, member: CpMember) -> Safety | None:
    if not climb.obstacle.can_fall_from(member.state.progress_ft):
        return "footing"
    if member.status == "held":
        return "comrade"
    return "line" if is_on_safety_line(climb, member) else None
