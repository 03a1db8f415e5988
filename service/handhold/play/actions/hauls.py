"""Hauling a comrade up the rope, or lowering them, in either game."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from handhold.play.order import AnyOrder, Button, Context, Narration, member_named, refused
from handhold.rules.climb import lines, pulls
from handhold.rules.climb.clock import Go
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.party import AnyClimb, AnyMember, is_cp, is_tgs
from handhold.rules.climb.scene import AnyScene, is_cp_scene, is_tgs_scene
from handhold.rules.climb.wounds import is_down
from handhold.rules.cp.hauling import haul_seconds
from handhold.rules.refusals import NotNow
from handhold.text.scenes import haul_lines, pull_lines, too_heavy
from handhold.text.standings import name_of
from handhold.text.words import count


@dataclass(kw_only=True)
class Haul(AnyOrder):
    """Haul a climber up to the line, or on a descent lower them to the bottom.

    `character_id` is the one who is hauled, climbing or fallen. There is no roll. In GURPS, if the haulers cannot lift
    them, the 409 `too_heavy` gives the `weight_lb` and the `lift_lb`. In Cairn the haulers need 15 STR between them,
    and each gains one Fatigue.
    """

    action, operation_id = "hauls", "haul"
    players_choose = ("hauler_ids",)

    hauler_ids: tuple[str, ...] | None = None

    def agents(self, climb: AnyClimb) -> Collection[AnyMember]:
        return [self.member(climb), *(each for each in self._haulers(climb) if each in _hands(climb))]

    def hindrance(self, climb: AnyClimb) -> Hindrance | None:
        member, haulers = self.member(climb), self._haulers(climb)
        if is_cp(climb):
            return lines.haul_hindrance(climb, climb.member(member.character_id), haulers)
        assert is_tgs(climb)
        return pulls.pull_hindrance(climb, member, haulers)

    def refusal(self, why: Hindrance, climb: AnyClimb) -> NotNow:
        haulers = self._haulers(climb)
        if why == "too_heavy" and is_cp(climb):
            member = climb.member(self.member(climb).character_id)
            facts = {"weight_lb": member.climber.weight_lb, "lift_lb": lines.lift_of(haulers)}
            return NotNow(why, too_heavy(member, haulers), **facts)
        unfit = next((each for each in haulers if each not in _hands(climb)), None)
        if why == "not_at_line" and unfit and is_down(unfit):
            return refused("down", climb, unfit)
        return refused(why, climb, self.member(climb), unfit)

    def go(self, climb: AnyClimb) -> Go:
        member = self.member(climb)
        rounds = lines.haul_rounds(climb, climb.member(member.character_id)) if is_cp(climb) else 1
        return Go([member, *self._haulers(climb)], rounds)

    def button(self, climb: AnyClimb) -> Button:
        name, is_descent = name_of(self.member(climb)), is_cp(climb) and climb.obstacle.is_descent
        aside = "" if climb.defaults.deadline is None else f"no roll, {count(self.go(climb).rounds, 'round')}"
        return Button(f"Lower {name}" if is_descent else f"Haul {name} up", aside=aside, names_climber=True)

    def play(self, scene: AnyScene, context: Context) -> Narration:
        character_id, haulers = self.member(scene.climb).character_id, self._haulers(scene.climb)
        if is_tgs_scene(scene):
            pulls.pull_up(scene, scene.member(character_id), haulers)
            return Narration(tuple(pull_lines(scene.member(character_id), haulers)))
        assert is_cp_scene(scene)
        climb, member = scene.climb, scene.member(character_id)
        lines.haul(scene, member, haulers)
        seconds = haul_seconds(lines.haul_ft(climb, member))
        return Narration(tuple(haul_lines(climb, member, haulers, seconds)), {"seconds": seconds}, tells_position=True)

    def _haulers(self, climb: AnyClimb) -> list[Any]:
        """Members of the climb's own game."""
        if self.hauler_ids is not None:
            return list(dict.fromkeys(member_named(climb, each, "hauler_ids") for each in self.hauler_ids))
        if is_tgs(climb):
            return pulls.fewest_pullers(climb)
        return [each for each in _hands(climb) if each != self.member(climb)]


def _hands(climb: AnyClimb) -> Collection[AnyMember]:
    return lines.at_the_line(climb) if is_cp(climb) else pulls.at_the_top(climb) if is_tgs(climb) else []
