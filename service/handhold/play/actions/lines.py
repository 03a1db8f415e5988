"""Letting down a rope, and hauling a comrade up it or lowering them."""

from collections.abc import Collection
from dataclasses import dataclass

from handhold.play.advice import advise
from handhold.play.order import Button, Context, CpOrder, Narration, member_named, refused
from handhold.rules.climb import lines
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.party import CpClimb, CpMember
from handhold.rules.climb.scene import CpScene
from handhold.rules.cp.hauling import haul_seconds
from handhold.rules.refusals import NotNow
from handhold.text.party import name_of
from handhold.text.scenes import haul_lines, line_lines, too_heavy


@dataclass(frozen=True, kw_only=True)
class FixLine(CpOrder):
    """Fix a line, and let it down.

    In a climb that `has_rope`, from a ledge or the top. Everyone below the highest line, and on a descent everyone at
    it, is on a safety line, and may climb `on_rope` or be hauled or lowered.
    """

    action, operation_id, system = "lines", "fix_line", "cp"

    @classmethod
    def candidates(cls, climb: CpClimb, member: CpMember) -> list["FixLine"]:
        return [cls(character_id=member.character_id)] if climb.defaults.has_rope else []

    def hindrance(self, climb: CpClimb) -> Hindrance | None:
        return lines.line_hindrance(climb, self.member(climb))

    def button(self, climb: CpClimb) -> Button:
        return Button("Fix a line")

    def play(self, scene: CpScene, context: Context) -> Narration:
        member = self.member(scene.climb)
        lines.fix_line(scene, member)
        advise(scene)
        return Narration(tuple(line_lines(scene.climb, member)))


@dataclass(frozen=True, kw_only=True)
class Haul(CpOrder):
    """Haul a climber up to the line, or on a descent lower them to the bottom.

    `character_id` is the one who is hauled, climbing or fallen. There is no roll. If the haulers cannot lift them, the
    409 `too_heavy` gives the `weight_lb` and the `lift_lb`.
    """

    action, operation_id, system = "hauls", "haul", "cp"
    players_choose = ("hauler_ids",)

    hauler_ids: tuple[str, ...] | None = None

    @classmethod
    def candidates(cls, climb: CpClimb, member: CpMember) -> list["Haul"]:
        return [cls(character_id=member.character_id)] if climb.line_ft is not None else []

    def agents(self, climb: CpClimb) -> Collection[CpMember]:
        return [self.member(climb), *(each for each in self._haulers(climb) if each in lines.at_the_line(climb))]

    def hindrance(self, climb: CpClimb) -> Hindrance | None:
        return lines.haul_hindrance(climb, self.member(climb), self._haulers(climb))

    def refusal(self, why: Hindrance, climb: CpClimb) -> NotNow:
        member, haulers = self.member(climb), self._haulers(climb)
        if why == "too_heavy":
            facts = {"weight_lb": member.climber.weight_lb, "lift_lb": lines.lift_of(haulers)}
            return NotNow(why, too_heavy(member, haulers), **facts)
        elsewhere = next((each for each in haulers if each not in lines.at_the_line(climb)), None)
        return refused(why, climb, member, elsewhere)

    def button(self, climb: CpClimb) -> Button:
        name = name_of(self.member(climb))
        return Button(f"Lower {name}" if climb.obstacle.is_descent else f"Haul {name} up")

    def play(self, scene: CpScene, context: Context) -> Narration:
        climb, member, haulers = scene.climb, self.member(scene.climb), self._haulers(scene.climb)
        lines.haul(scene, member, haulers)
        seconds = haul_seconds(lines.haul_ft(climb, member))
        return Narration(tuple(haul_lines(climb, member, haulers, seconds)), {"seconds": seconds}, tells_position=True)

    def _haulers(self, climb: CpClimb) -> list[CpMember]:
        if self.hauler_ids is None:
            return lines.haulers_of(climb, self.member(climb))
        return list(dict.fromkeys(member_named(climb, each, "hauler_ids") for each in self.hauler_ids))
