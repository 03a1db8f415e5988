"""Falls in a party: who is pulled off with whom, who may still be caught, and who lands."""

from collections.abc import Callable
from dataclasses import replace

from handhold.rules.climb.legal import can_be_caught
from handhold.rules.climb.party import CpMember
from handhold.rules.climb.places import is_on_safety_line
from handhold.rules.climb.scene import CpScene, Scene
from handhold.rules.cp.falling import expect_fall, land


def start_fall(scene: CpScene, character_id: str, dropped_by: str | None = None) -> None:
    if not scene.climb.obstacle.can_fall_from(scene.member(character_id).state.progress_ft):
        # A held climber may have been carried to a ledge, or put on firm ground by the GM.
        scene.change("freed", character_id, dropped_by, status="climbing", held_by=None)
        return
    if dropped_by and is_on_safety_line(scene.climb, scene.member(character_id)):
        # Outside the climber's own round, a safety line always holds.
        scene.change("arrested", character_id, dropped_by, status="climbing", held_by=None)
        return
    tried = () if dropped_by is None else (dropped_by,)
    scene.change("falling", character_id, dropped_by, status="falling", held_by=None, tried=tried, spending=None)
    if comrade := scene.climb.held_by(character_id):
        start_fall(scene, comrade.character_id, dropped_by=character_id)


def release(scene: CpScene, rescuer_id: str) -> None:
    comrade = scene.climb.held_by(rescuer_id)
    assert comrade is not None
    scene.change("released", rescuer_id, comrade.character_id, spending=None)
    start_fall(scene, comrade.character_id, dropped_by=rescuer_id)
    settle(scene)


def let_land(scene: CpScene, character_id: str) -> None:
    member, name = scene.member(character_id), damage_roll(len(scene.falls))
    expect_fall(member.climber, scene.climb.obstacle, member.state.progress_ft, scene.roller, name)
    fall = land(member.climber, scene.climb.obstacle, member.state.progress_ft, scene.roller, name)
    scene.falls.append(replace(fall, character_id=character_id))
    scene.change(
        "landed", character_id, status="fallen", tried=(), last_fall=scene.falls[-1], damage=member.damage + fall.damage
    )


def settle(scene: CpScene) -> None:
    """Land everyone at whom nobody has a try left, so that no fall waits for nothing."""
    _expect_landings(scene)
    for faller in _beyond_help(scene):
        let_land(scene, faller.character_id)


def foresee_landings(scene: CpScene, outcome: Callable[[CpScene], None]) -> None:
    """Check, before any die, the supplied damage rolls that would be needed if `outcome` came about."""
    if any(name.startswith(("fall_damage", "landing")) for name in scene.roller.supplied):
        trial = Scene(scene.climb, scene.roller.rehearsal())
        outcome(trial)
        _expect_landings(trial)


def damage_roll(landings_before: int) -> str:
    return f"fall_damage_{landings_before + 1}" if landings_before else "fall_damage"


def _expect_landings(scene: CpScene) -> None:
    for before, faller in enumerate(_beyond_help(scene), len(scene.falls)):
        expect_fall(faller.climber, scene.climb.obstacle, faller.state.progress_ft, scene.roller, damage_roll(before))


def _beyond_help(scene: CpScene) -> list[CpMember]:
    """Those who were already falling, in party order, and then the others as they came off."""
    came_off: dict[str | None, int] = {
        effect.character_id: order for order, effect in enumerate(scene.effects) if effect.code == "falling"
    }
    lost = [faller for faller in scene.climb.fallers if not can_be_caught(scene.climb, faller)]
    return sorted(lost, key=lambda faller: came_off.get(faller.character_id, -1))
