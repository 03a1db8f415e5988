"""Spending Luck on a bad roll."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Self

from handhold.odds.moments import luck_chance
from handhold.play.actions.catches import CatchComrade
from handhold.play.actions.hazards import ThrowHazard
from handhold.play.actions.turns import TakeTurn
from handhold.play.follow_through import play_through
from handhold.play.order import Button, Context, CpOrder, Narration
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.luck import luck_left, reroll_hindrance, try_luck
from handhold.rules.climb.party import CpClimb, CpMember, LuckyRoll
from handhold.rules.climb.scene import CpScene
from handhold.rules.climb.undo import restore_all
from handhold.rules.refusals import Invalid
from handhold.text.odds import rough_percent
from handhold.text.scenes import reroll_line

REPLAYED: dict[str, Any] = {each.action: each for each in (TakeTurn, CatchComrade, ThrowHazard)}


@dataclass(frozen=True, kw_only=True)
class Reroll(CpOrder):
    """Spend Luck on a bad roll of the latest action.

    In a climb that `uses_luck`. The climber rolls `luck` and `luck_2`, and the lowest of the three stands. The action
    is played again with its other dice as they were, so a fall and its damage can be taken back.
    """

    action, operation_id, system = "rerolls", "reroll", "cp"
    players_choose = ("roll",)
    rewinds = True

    roll: LuckyRoll | None = None

    @classmethod
    def candidates(cls, climb: CpClimb, member: CpMember) -> Iterator[Self]:
        for name in climb.bad_luck.bad_rolls if climb.bad_luck else ():
            yield cls(character_id=member.character_id, roll=name)

    def member(self, climb: CpClimb) -> CpMember:
        if self.character_id is None and climb.bad_luck:
            return climb.member(climb.bad_luck.character_id)
        return super().member(climb)

    def hindrance(self, climb: CpClimb) -> Hindrance | None:
        return reroll_hindrance(climb, self.member(climb), self._name(climb))

    def button(self, climb: CpClimb) -> Button:
        assert climb.bad_luck is not None
        assert self.roll is not None
        chance = rough_percent(luck_chance(climb.bad_luck, self.roll))
        label = f"Spend Luck on the {self.roll} roll: {chance} to {'hold on' if self.roll == 'hold' else 'succeed'}"
        return Button(label, body={"roll": self.roll}, key=self.roll)

    def play(self, scene: CpScene, context: Context) -> Narration:
        climb, member, name = scene.climb, self.member(scene.climb), self._name(scene.climb)
        bad_luck = climb.bad_luck
        assert bad_luck is not None
        assert name is not None
        three = try_luck(bad_luck, name, scene.roller)
        # The action itself, and each reroll of it so far.
        events = islice(context.archive.undoable_events(context.record), 1 + len(bad_luck.rerolled))
        restore_all(scene, [event.before for event in events if event.before])
        again = REPLAYED[bad_luck.action](character_id=member.character_id, **bad_luck.options)
        if why := again.hindrance(scene.climb):
            raise again.refusal(why, scene.climb)
        scene.change("luck_spent", member.character_id, luck_spent=member.luck_spent + 1)
        narration = play_through(again, scene, context, (*bad_luck.rerolled, name))
        headline, *working = narration.lines
        spent = reroll_line(member, name, three, luck_left(climb, member) - 1)
        return replace(narration, lines=(f"Luck: {headline}", spent, *working))

    def _name(self, climb: CpClimb) -> LuckyRoll | None:
        """It may be left out when there is only one."""
        bad = climb.bad_luck.bad_rolls if climb.bad_luck else ()
        if self.roll is None and len(bad) > 1:
            raise Invalid.at("roll", "invalid", f"Needed: which roll to spend Luck on, {' or '.join(bad)}.")
        return self.roll or next(iter(bad), None)
