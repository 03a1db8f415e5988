"""Playing an order, with what follows from any of them: the clock, wounds, and the chance to spend Luck."""

from dataclasses import replace

from handhold.play.order import AnyOrder, Context, Narration
from handhold.play.records import wounds_between
from handhold.rules.climb import clock
from handhold.rules.climb.luck import bad_rolls, luck_left, still_open
from handhold.rules.climb.party import AnyClimb, BadLuck, LuckyRoll, is_cp
from handhold.rules.climb.scene import AnyScene


def play_through(order: AnyOrder, scene: AnyScene, context: Context, rerolled: tuple[LuckyRoll, ...] = ()) -> Narration:
    """An order that is played again, after some rolls were `rerolled`, has had its go already."""
    if order.rewinds:
        return order.play(scene, context)
    if not rerolled and (go := order.go(scene.climb)):
        clock.begin(scene, go)
    old, rolls_before = scene.climb, len(scene.roller.rolls)
    scene.touched.clear()
    narration = order.play(scene, context)
    bad_luck = old.bad_luck and still_open(old, scene.climb, scene.touched)
    if order.takes_luck:
        bad_luck += _bad_luck(order, old, scene, rolls_before, rerolled)
    if bad_luck != scene.climb.bad_luck:
        scene.climb = replace(scene.climb, bad_luck=bad_luck)
    clock.judge(scene)
    wounds = [] if order.replans else wounds_between(old, scene.climb)
    return replace(narration, details=narration.details | {"wounds": wounds})


def _bad_luck(
    order: AnyOrder, old: AnyClimb, scene: AnyScene, rolls_before: int, rerolled: tuple[LuckyRoll, ...]
) -> tuple[BadLuck, ...]:
    if not is_cp(old):
        return ()
    member, rolls = old.member(order.member(old).character_id), tuple(scene.roller.rolls[rolls_before:])
    bad = (
        tuple(name for name in bad_rolls(old, member, rolls) if name not in rerolled) if luck_left(old, member) else ()
    )
    if not bad:
        return ()
    partner = old.partner_of(member)
    involved = tuple(sorted(scene.touched | {each.character_id for each in (member, partner) if each}))
    return (BadLuck(member.character_id, order.action, order.options, rolls, bad, rerolled, involved, old.line_ft),)
