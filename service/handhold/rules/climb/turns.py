"""A member's rounds and moves, and what they mean for a comrade in their grasp."""

from dataclasses import replace
from functools import partial
from typing import Any

from handhold.rules.climb.falls import foresee_landings, settle, start_fall
from handhold.rules.climb.legal import spending_pace
from handhold.rules.climb.party import CpClimb, CpMember, Hold
from handhold.rules.climb.places import present_pitch
from handhold.rules.climb.scene import CpScene
from handhold.rules.cp.pitches import pitch_at
from handhold.rules.cp.round import Round, RoundResult, play_round
from handhold.rules.cp.spending import take_steps
from handhold.rules.cp.state import State


def round_for(climb: CpClimb, member: CpMember, **options: Any) -> Round:
    """The round that `member` would play now. The options override the defaults, but not the grip of a catch."""
    own, comrade = member.defaults, climb.held_by(member.character_id)
    usual = Round(
        member.climber,
        climb.obstacle,
        member.state,
        combat=climb.defaults.combat,
        tactic=climb.defaults.tactic,
        reserve=own.reserve,
        grip=own.grip,
        skill_modifier=own.skill_modifier,
        held=member.status == "held",
        safety_line=own.safety_line,
        line_ft=climb.line_ft,
        on_rope=own.on_rope,
    )
    asked = replace(usual, **options) if options else usual
    if comrade is None and not member.hazards:
        return asked
    grip = comrade.held_by.grip if comrade and comrade.held_by else asked.grip
    return replace(asked, grip=grip, skill_modifier=asked.skill_modifier + member.hazard_modifier)


def take_turn(scene: CpScene, member: CpMember, round_: Round) -> RoundResult:
    character_id = member.character_id
    if not round_.held:
        foresee_landings(scene, partial(start_fall, character_id=character_id))
    result = play_round(round_, scene.roller)
    may_spend = (
        scene.roller.made("climb").succeeded and result.state.cp > 0 and result.state.progress_ft != round_.pitch.end_ft
    )
    scene.adopt(
        character_id,
        result.effects,
        state=result.state,
        rounds=member.rounds + 1,
        seconds=member.seconds + result.seconds,
        spending=("combat" if round_.combat else "regular") if may_spend else None,
        on_rope=round_.pitch.on_rope,
        hazards=tuple(replace(each, rounds=each.rounds - 1) for each in member.hazards if each.rounds > 1),
        last_turn=scene.climb.next_turn,
    )
    if member.held_by and result.state.cp > 0:
        scene.change("freed", character_id, member.held_by.rescuer_id, status="climbing", held_by=None)
    if result.outcome == "fell":
        start_fall(scene, character_id)
        settle(scene)
        return replace(result, fall=scene.fall_of(character_id))
    if result.moved_ft:
        arrive(scene, character_id)
    return result


def move(scene: CpScene, member: CpMember, steps: int) -> None:
    pitch = present_pitch(scene.climb, member)
    state = take_steps(member.state, steps, scene.climb.obstacle, spending_pace(scene.climb, member), pitch)
    spending = None if state.progress_ft == pitch.end_ft else member.spending
    scene.change("moved", member.character_id, state=state, spending=spending)
    arrive(scene, member.character_id)


def arrive(scene: CpScene, character_id: str) -> None:
    """Follow a change of progress through: a comrade held by hand comes along, and the end is the finish."""
    member = scene.member(character_id)
    progress_ft = member.state.progress_ft
    if scene.climb.obstacle.is_end(progress_ft) and member.status != "finished":
        scene.change("finished", character_id, status="finished", held_by=None, tried=(), spending=None)
    comrade = scene.climb.held_by(character_id)
    if comrade and comrade.held_by == Hold(character_id, "one_hand") and comrade.state.progress_ft != progress_ft:
        was, now = (pitch_at(scene.climb.obstacle, feet) for feet in (comrade.state.progress_ft, progress_ft))
        state = State(comrade.state.cp, comrade.state.obstacle_cp if was == now else 0, progress_ft)
        scene.change("carried", comrade.character_id, character_id, state=state)
        arrive(scene, comrade.character_id)
