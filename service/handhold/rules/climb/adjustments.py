"""The GM overrules something, and the rest of the climb is brought into line."""

from collections.abc import Mapping
from dataclasses import replace

from handhold.rules.climb.falls import settle
from handhold.rules.climb.party import UNDER_WAY, AnyClimb
from handhold.rules.climb.places import has_anchor, is_on_ledge
from handhold.rules.climb.scene import AnyScene, CpScene, is_cp_scene
from handhold.rules.climb.turns import arrive
from handhold.rules.cp.state import check_state


def adjust(scene: AnyScene, edited: AnyClimb, character_id: str | None, state: Mapping[str, int]) -> None:
    """`edited` has the new copies and defaults. `state` holds the parts of one climber's state that the GM sets."""
    was_combat, scene.climb = scene.climb.defaults.combat, edited
    if not is_cp_scene(scene):
        if character_id is not None:
            scene.change("adjusted", character_id)
        return
    if not has_anchor(scene.climb):
        scene.climb = replace(scene.climb, line_ft=None)
    for member in edited.members:
        is_named = member.character_id == character_id
        _fit(scene, member.character_id, state if is_named else {}, is_named)
        if member.spending and edited.defaults.combat != was_combat:
            # A move that was still to come now has the new pace's price.
            scene.adopt(member.character_id, spending="combat" if edited.defaults.combat else "regular")
    for member in edited.members:
        _place(scene, member.character_id, member.character_id == character_id and "progress_ft" in state)
    settle(scene)


def _fit(scene: CpScene, character_id: str, given: Mapping[str, int], is_named: bool) -> None:
    """What the GM sets must fit the new cap and height. What they leave alone is cut down to fit."""
    member, obstacle = scene.member(character_id), scene.climb.obstacle
    old = member.state
    progress_ft = min(old.progress_ft, obstacle.height_ft or old.progress_ft)
    state = replace(replace(old, cp=min(old.cp, member.climber.cp_cap), progress_ft=progress_ft), **given)
    check_state(state, member.climber, obstacle, may_be_finished=True)
    if is_named or state != old:
        scene.change("adjusted", character_id, state=state)
    if member.held_by and member.held_by.grip == "one_hand" and state.progress_ft != progress_ft:
        scene.change("freed", character_id, member.held_by.rescuer_id, status="climbing", held_by=None)


def _place(scene: CpScene, character_id: str, was_put_there: bool) -> None:
    member = scene.member(character_id)
    progress_ft = member.state.progress_ft
    lost_the_finish = member.status == "finished" and not scene.climb.obstacle.is_end(progress_ft)
    found_footing = member.status == "falling" and (progress_ft == 0 or is_on_ledge(scene.climb, member))
    if lost_the_finish or found_footing:
        scene.adopt(character_id, status="climbing", tried=())
    if member.status in UNDER_WAY or was_put_there:
        arrive(scene, character_id)
