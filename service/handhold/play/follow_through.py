"""Playing an order, with what follows from any of them: fresh advice, and the chance to spend Luck."""

from dataclasses import fields, replace

from handhold.play.advice import advise_on_change
from handhold.play.order import AnyOrder, Context, Narration, Order
from handhold.rules.climb.luck import bad_rolls, luck_left
from handhold.rules.climb.party import AnyClimb, BadLuck, LuckyRoll, is_cp
from handhold.rules.climb.scene import AnyScene

_OF_EVERY_ORDER = {each.name for each in fields(Order)}


def play_through(order: AnyOrder, scene: AnyScene, context: Context, rerolled: tuple[LuckyRoll, ...] = ()) -> Narration:
    old, rolls_before = scene.climb, len(scene.roller.rolls)
    narration = order.play(scene, context)
    if order.rewinds:
        return narration
    advise_on_change(old, scene)
    bad_luck = _bad_luck(order, old, scene, rolls_before, rerolled) if order.takes_luck else None
    if bad_luck != scene.climb.bad_luck:
        scene.climb = replace(scene.climb, bad_luck=bad_luck)
    return narration


def own_options(order: AnyOrder) -> dict[str, str | int | bool]:
    """All that it takes to play the order again."""
    own = ((each.name, getattr(order, each.name)) for each in fields(order) if each.name not in _OF_EVERY_ORDER)
    return {name: value for name, value in own if value is not None}


def _bad_luck(
    order: AnyOrder, old: AnyClimb, scene: AnyScene, rolls_before: int, rerolled: tuple[LuckyRoll, ...]
) -> BadLuck | None:
    if not (is_cp(old) and old.defaults.uses_luck):
        return None
    member, rolls = old.member(order.member(old).character_id), tuple(scene.roller.rolls[rolls_before:])
    bad = tuple(name for name in bad_rolls(old, member, rolls) if name not in rerolled)
    if not (bad and luck_left(old, member)):
        return None
    return BadLuck(member.character_id, order.action, own_options(order), rolls, bad, rerolled)
