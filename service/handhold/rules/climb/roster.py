"""Coming on to a climb, and leaving it."""

from dataclasses import replace

from handhold.rules.climb.falls import settle
from handhold.rules.climb.party import AnyMember
from handhold.rules.climb.places import restart_ft
from handhold.rules.climb.scene import AnyScene, is_cp_scene
from handhold.rules.cp.state import State


def enter(scene: AnyScene, member: AnyMember) -> None:
    """Put a newcomer, or one who has fallen or withdrawn, at the start, or on the ledge that they fell to."""
    if scene.climb.find(member.character_id) is None:
        scene.climb = replace(scene.climb, members=(*scene.climb.members, member))
    state = State(progress_ft=restart_ft(scene.climb, member) if is_cp_scene(scene) else 0)
    scene.change("entered", member.character_id, status="climbing", state=state, on_rope=False, hazards=())


def withdraw(scene: AnyScene, member: AnyMember) -> None:
    scene.change("withdrew", member.character_id, status="withdrawn", held_by=None, spending=None)
    # They may have been a faller's last hope.
    if is_cp_scene(scene):
        settle(scene)
