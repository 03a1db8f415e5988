"""Spending Luck on a bad roll."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from handhold.odds.dice import luck_chance
from handhold.play.actions.catches import CatchComrade
from handhold.play.actions.hazards import ThrowHazard
from handhold.play.actions.turns import TakeTurn
from handhold.play.follow_through import play_through
from handhold.play.order import Button, Context, CpOrder, Narration
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.luck import bad_luck_of, luck_left, reroll_hindrance, try_luck
from handhold.rules.climb.party import AnyMember, BadLuck, CpClimb, CpMember, LuckyRoll
from handhold.rules.climb.scene import CpScene
from handhold.rules.climb.undo import Before, restore
from handhold.rules.refusals import Invalid
from handhold.text.odds import rough_percent
from handhold.text.scenes import reroll_line

REPLAYED: dict[str, Any] = {each.action: each for each in (TakeTurn, CatchComrade, ThrowHazard)}


@dataclass(kw_only=True)
class Reroll(CpOrder):
    """Spend Luck on a bad roll.

    In a climb that `uses_luck`. The climber rolls `luck` and `luck_2`, and the lowest of the three stands. The action
    is played again with its other dice as they were, so a fall and its damage can be taken back. It stays open while
    comrades play, until something else happens to the obstacle or to anyone who took part in that action.
    """

    action, operation_id, system = "rerolls", "reroll", "cp"
    players_choose = ("roll",)
    rewinds = True

    roll: LuckyRoll | None = None

    @classmethod
    def candidates(cls, climb: CpClimb, member: CpMember) -> Iterator[Self]:
        bad_luck = bad_luck_of(climb, member)
        for name in bad_luck.bad_rolls if bad_luck else ():
            yield cls(character_id=member.character_id, roll=name)

    def member(self, climb: CpClimb) -> CpMember:
        if self.character_id is None and climb.bad_luck:
            return climb.member(climb.bad_luck[-1].character_id)
        return super().member(climb)

    def hindrance(self, climb: CpClimb) -> Hindrance | None:
        return reroll_hindrance(climb, self.member(climb), self._name(climb))

    def button(self, climb: CpClimb) -> Button:
        bad_luck = bad_luck_of(climb, self.member(climb))
        assert bad_luck is not None
        assert self.roll is not None
        chance = (
            f"{rough_percent(luck_chance(bad_luck, self.roll))} to {'hold on' if self.roll == 'hold' else 'succeed'}"
        )
        return Button(f"Spend Luck on the {self.roll} roll", {"roll": self.roll}, self.roll, aside=chance)

    def play(self, scene: CpScene, context: Context) -> Narration:
        climb, member, name = scene.climb, self.member(scene.climb), self._name(scene.climb)
        bad_luck = bad_luck_of(climb, member)
        assert bad_luck is not None
        assert name is not None
        three = try_luck(bad_luck, name, scene.roller)
        _rewind(scene, bad_luck, context)
        again = REPLAYED[bad_luck.action](character_id=member.character_id, **bad_luck.options)
        if why := again.hindrance(scene.climb):
            raise again.refusal(why, scene.climb)
        scene.change("luck_spent", member.character_id, luck_spent=member.luck_spent + 1)
        narration = play_through(again, scene, context, (*bad_luck.rerolled, name))
        _catch_up(scene, climb)
        headline, *working = narration.lines
        spent = reroll_line(member, name, three, luck_left(climb, member) - 1)
        return replace(narration, lines=(f"Luck: {headline}", spent, *working))

    def _name(self, climb: CpClimb) -> LuckyRoll | None:
        """It may be left out when there is only one."""
        bad_luck = bad_luck_of(climb, self.member(climb))
        bad = bad_luck.bad_rolls if bad_luck else ()
        if self.roll is None and len(bad) > 1:
            raise Invalid.at("roll", "invalid", f"Needed: which roll to spend Luck on, {' or '.join(bad)}.")
        return self.roll or next(iter(bad), None)


def _rewind(scene: CpScene, bad_luck: BadLuck, context: Context) -> None:
    """Put those who took part back as they were before the action. Their comrades, and the clock, stay as they are."""
    earlier: dict[str, AnyMember] = {}
    for event in context.archive.undoable_events(context.record):
        if (
            event.before
            and event.character_id == bad_luck.character_id
            and event.action in ("rerolls", bad_luck.action)
        ):
            earlier |= {
                each.character_id: each for each in event.before.members if bad_luck.involves(each.character_id)
            }
            if event.action == bad_luck.action:
                break
    pairs = [(was, scene.member(own)) for own, was in earlier.items()]
    members = (replace(was, went_in=now.went_in, overtaken=was.overtaken and now.overtaken) for was, now in pairs)
    restore(scene, Before(tuple(members)))
    others = tuple(each for each in scene.climb.bad_luck if each != bad_luck)
    line_ft = bad_luck.line_ft if bad_luck.involved else scene.climb.line_ft
    scene.climb = replace(scene.climb, bad_luck=others, line_ft=line_ft)


def _catch_up(scene: CpScene, present: CpClimb) -> None:
    """The plans and the line that came after the action still stand."""
    members = (
        replace(now, defaults=was.defaults) for was, now in zip(present.members, scene.climb.members, strict=True)
    )
    scene.climb = replace(scene.climb, members=tuple(members), line_ft=present.line_ft)
