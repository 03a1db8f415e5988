"""Luck (Basic Set p. 66): which rolls it can mend, and the dice that mend them."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.party import AnyClimb, AnyMember, BadLuck, CpClimb, CpMember, LuckyRoll
from handhold.rules.cp.success import THREE_DICE, holds
from handhold.rules.rolls import Roll, Roller

LUCK_ROLLS = ("luck", "luck_2")


def luck_left(climb: CpClimb, member: CpMember) -> int:
    return max(0, member.climber.luck - member.luck_spent) if climb.defaults.uses_luck else 0


def bad_rolls(climb: CpClimb, member: CpMember, rolls: Sequence[Roll]) -> list[LuckyRoll]:
    """Those that Luck applies to. `climb` and `member` are as they were before the action."""
    named = {roll.name: roll for roll in rolls}
    tries: tuple[LuckyRoll, ...] = ("climb", "catch")
    bad = [name for name in tries if name in named and not named[name].succeeded]
    if "hold" in named and climb.obstacle.can_fall_from(member.state.progress_ft):
        own, other = named["hold"], named["obstacle_hold"]
        assert own.target is not None
        assert other.target is not None
        if not holds(own.sum, own.target, other.sum, other.target):
            bad.append("hold")
    return bad


def bad_luck_of(climb: AnyClimb, member: AnyMember) -> BadLuck | None:
    return next((each for each in climb.bad_luck if each.character_id == member.character_id), None)


def may_take_back_a_fall(climb: AnyClimb, member: AnyMember) -> bool:
    return member.status in ("falling", "fallen") and bad_luck_of(climb, member) is not None


def still_open(old: AnyClimb, new: AnyClimb, touched: Collection[str]) -> tuple[BadLuck, ...]:
    """Luck is open until something else happens to the obstacle, or to anyone who took part in its action."""
    was, now = (replace(each.defaults, deadline=None, threat=None, pursuit=0) for each in (old, new))
    if (old.obstacle, was) != (new.obstacle, now):
        return ()
    return tuple(each for each in old.bad_luck if not any(map(each.involves, touched)))


def reroll_hindrance(climb: CpClimb, member: CpMember, name: LuckyRoll | None) -> Hindrance | None:
    if not luck_left(climb, member):
        return "no_luck"
    bad_luck = bad_luck_of(climb, member)
    if bad_luck is None or name not in bad_luck.bad_rolls:
        return "no_bad_roll"
    return None if all(bad_luck.involves(faller.character_id) for faller in climb.fallers) else "someone_falling"


def try_luck(bad_luck: BadLuck, name: LuckyRoll, roller: Roller) -> tuple[Roll, ...]:
    """Roll twice more, and have the roller keep the lowest of the three, with every other die. Gives the three."""
    for each in LUCK_ROLLS:
        roller.expect(each, THREE_DICE)
    first = next(roll for roll in bad_luck.rolls if roll.name == name)
    three = (first, *(roller.roll(each, THREE_DICE) for each in LUCK_ROLLS))
    roller.keep([*bad_luck.rolls, replace(min(three, key=lambda roll: roll.sum), name=name)])
    return three
