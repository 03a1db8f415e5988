"""Settling a fall: catching the faller, letting them land, and letting go again."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Self

from handhold.odds.dice import catch_chances
from handhold.play.documents import as_fields, fields_for
from handhold.play.order import Button, Context, CpOrder, Input, Narration, member_named, refused, tag
from handhold.rules.climb import falls, legal
from handhold.rules.climb.catches import catch_comrade, catch_for, default_grip
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.luck import may_take_back_a_fall
from handhold.rules.climb.party import CatchGrip, CpClimb, CpMember
from handhold.rules.climb.places import is_on_safety_line
from handhold.rules.climb.scene import CpScene
from handhold.rules.cp.catching import CATCH_CP
from handhold.rules.cp.round import Round
from handhold.rules.refusals import NotNow
from handhold.text.cp import catch_lines
from handhold.text.standings import name_of
from handhold.text.words import listed


@dataclass(kw_only=True)
class CatchComrade(CpOrder):
    """Try to catch a falling climber.

    `character_id` is the rescuer. The faller lands as soon as nobody has a try left. If several land, their damage
    rolls are `fall_damage`, `fall_damage_2` and so on, in the order in which they came off.
    """

    action, operation_id, system = "catches", "catch", "cp"
    players_choose = ("faller_id", "grip")
    takes_luck = True

    faller_id: str | None = None
    grip: CatchGrip | None = None
    combat: bool | None = None
    skill_modifier: int | None = None
    safety_line: bool | None = None

    @classmethod
    def candidates(cls, climb: CpClimb, member: CpMember) -> Iterator[Self]:
        for faller in climb.fallers:
            for grip in legal.CATCH_GRIPS:
                yield cls(character_id=member.character_id, faller_id=faller.character_id, grip=grip)

    def hindrance(self, climb: CpClimb) -> Hindrance | None:
        return legal.catch_hindrance(climb, *self._attempt(climb)) if self.faller_id or climb.fallers else "not_falling"

    def refusal(self, why: Hindrance, climb: CpClimb) -> NotNow:
        if self.faller_id is None and not climb.fallers:
            return NotNow(why, "Nobody is falling.")
        return refused(why, climb, *self._attempt(climb)[:2])

    def gm_inputs(self, climb: CpClimb) -> dict[str, Input]:
        return {"skill_modifier": Input("Modifier to skill", self.member(climb).defaults.skill_modifier)}

    def button(self, climb: CpClimb) -> Button:
        rescuer, faller, grip = self._attempt(climb)
        body, key = {"faller_id": faller.character_id, "grip": grip}, f"{tag(faller.character_id)}.{grip}"
        title = f"Catch {name_of(faller)} by {'rope' if grip == 'rope' else 'hand'}"
        cost = f" ({min(CATCH_CP, rescuer.state.cp)} CP)" if rescuer.state.cp else ""
        return Button(title + cost, body, key, odds=catch_chances(catch_for(climb, rescuer)))

    def play(self, scene: CpScene, context: Context) -> Narration:
        rescuer, faller, grip = self._attempt(scene.climb)
        catch = catch_for(scene.climb, rescuer, **fields_for(Round, self.options))
        result = catch_comrade(scene, rescuer, faller, grip, catch)
        whom = f"{name_of(faller)} {'on the rope' if grip == 'rope' else 'by hand'}"
        return Narration(tuple(catch_lines(catch, result, scene.roller.rolls, whom)), as_fields(result))

    def _attempt(self, climb: CpClimb) -> tuple[CpMember, CpMember, CatchGrip]:
        rescuer = self.member(climb)
        among = climb if self.faller_id else replace(climb, members=tuple(climb.fallers))
        faller = member_named(among, self.faller_id, "faller_id")
        return rescuer, faller, self.grip or default_grip(climb, rescuer, faller)


@dataclass(kw_only=True)
class Land(CpOrder):
    """Let a falling climber land.

    `character_id` is the faller.
    """

    action, operation_id, closes = "landings", "land", True

    def member(self, climb: CpClimb) -> CpMember:
        if self.character_id is None and len(climb.fallers) == 1:
            return climb.fallers[0]
        return super().member(climb)

    def agents(self, climb: CpClimb) -> Collection[CpMember]:
        return [self.member(climb), *(self._rescuers(climb) if climb.system == "cp" else ())]

    def hindrance(self, climb: CpClimb) -> Hindrance | None:
        return None if self.member(climb).status == "falling" else "not_falling"

    def button(self, climb: CpClimb) -> Button:
        name, rescuers = name_of(self.member(climb)), listed(map(name_of, self._rescuers(climb)), "or")
        luck = ", who could also spend Luck" * may_take_back_a_fall(climb, self.member(climb))
        question = f"{rescuers} could still catch {name}{luck}. Let them land?"
        return Button(f"Let {name} land", confirm=question, names_climber=True)

    def _rescuers(self, climb: CpClimb) -> list[CpMember]:
        """Whoever could still catch them; or, so that a repeated landing is still theirs, could have."""
        faller, grips = replace(self.member(climb), status="falling"), legal.CATCH_GRIPS
        others = (each for each in climb.members if each.character_id != faller.character_id)
        return [each for each in others if not all(legal.catch_hindrance(climb, each, faller, grip) for grip in grips)]

    def play(self, scene: CpScene, context: Context) -> Narration:
        member = self.member(scene.climb)
        falls.let_land(scene, member.character_id)
        fall = scene.falls[-1]
        return Narration(
            (f"Nobody catches {name_of(member)}, who falls {fall.distance_ft:,} ft for {fall.damage} damage.",)
        )


@dataclass(kw_only=True)
class Release(CpOrder):
    """Let go of a held comrade.

    `character_id` is the holder, who gets no try at the comrade's new fall.
    """

    action, operation_id, closes = "releases", "release", True

    def hindrance(self, climb: CpClimb) -> Hindrance | None:
        return None if climb.held_by(self.member(climb).character_id) else "not_holding"

    def button(self, climb: CpClimb) -> Button:
        comrade = climb.held_by(self.member(climb).character_id)
        assert comrade is not None
        is_safe = is_on_safety_line(climb, comrade) or not climb.obstacle.can_fall_from(comrade.state.progress_ft)
        label = f"Let go of {name_of(comrade)}"
        return Button(label, confirm=f"{label}? They will {'not ' * is_safe}fall.")

    def play(self, scene: CpScene, context: Context) -> Narration:
        falls.release(scene, self.member(scene.climb).character_id)
        return Narration()
