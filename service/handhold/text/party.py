"""What happens to a party, in words."""

from collections.abc import Collection, Iterator

from handhold.rules.climb.luck import luck_left, may_take_back_a_fall
from handhold.rules.climb.party import AnyClimb, AnyMember, is_cp
from handhold.rules.climb.scene import AnyScene
from handhold.rules.climb.wounds import health_left, is_down
from handhold.rules.cp.pitches import may_take_rope
from handhold.rules.effects import EffectCode
from handhold.rules.tgs.values import TgsClimber
from handhold.text.changes import changes_between
from handhold.text.clock import overtaken_lines
from handhold.text.cp import landing_line
from handhold.text.standings import health_words, line_place, name_of, whereabouts
from handhold.text.words import count, listed, plain, sentence

THE_GM_RULES = "The GM rules"

_SENTENCES: dict[EffectCode, str] = {
    "caught": "{name} hangs on to {comrade}, with no CP, and is free again on gaining some.",
    "freed": "{name} no longer needs {comrade} to hold on.",
    "released": "{name} lets go of {comrade}.",
    "fallen": "The climb is over for {name}.",
    "rope_fixed": "{name} makes the rope fast: whoever climbs next is tethered.",
    "withdrew": "{name} withdraws from the climb.",
    "arrested": "{name} hangs from the safety line, unhurt, with no CP.",
    "unadvised": "Advice for {name} is too much to work out, so their plan stays as it was.",
    "removed": "{name} is no longer in the climb.",
}


def aftermath(old: AnyClimb, scene: AnyScene, mover_id: str | None = None) -> Iterator[str]:
    """A line for each effect that the action's own lines leave untold. Theirs tell where `mover_id` got to."""
    climb = scene.climb
    members = {member.character_id: member for member in (*old.members, *climb.members)}
    is_replayed = any(effect.code == "luck_spent" for effect in scene.effects)
    for effect in scene.effects:
        member = members[str(effect.character_id)]
        name = name_of(member)
        comrade = name_of(members[effect.comrade_id]) if effect.comrade_id else ""
        if effect.code == "entered":
            again = "again, from the ledge" if member.state.progress_ft else "again"
            yield f"{name} starts {again}." if old.find(member.character_id) else f"{name} joins the climb."
        elif effect.code == "released" and any(each.code == "arrested" for each in scene.effects):
            yield f"{name} lets go of {comrade}, whose safety line holds."
        elif effect.code in _SENTENCES:
            yield _SENTENCES[effect.code].format(name=name, comrade=comrade)
        elif effect.code == "falling" and comrade:
            yield f"{name} is no longer held by {comrade}, and falls."
        elif effect.code == "fatigued" and isinstance(member.climber, TgsClimber):
            yield f"With the Fatigue, {name} has {count(member.climber.empty_slots, 'empty slot')}."
        elif effect.code == "carried":
            yield f"{comrade} brings {name} along."
        elif effect.code == "finished" and member.character_id != mover_id:
            yield f"{name} finishes the climb."
        elif effect.code == "landed" and is_cp(climb) and (fall := scene.fall_of(member.character_id)):
            yield landing_line(climb.member(member.character_id).climber, climb.obstacle, fall)
        elif effect.code == "restored" and not is_replayed:
            yield f"{name} {whereabouts(climb, member)}."
    codes = {(effect.code, effect.character_id) for effect in scene.effects}
    # A climber who asked for advice has been told already.
    advised = [own for code, own in codes if code == "advised" and ("planned", own) not in codes]
    yield from news_lines(old, climb, advised)
    if fallers := climb.fallers:
        yield f"There is still a chance to catch {listed(map(name_of, fallers))}."


def news_lines(old: AnyClimb, new: AnyClimb, advised: Collection[str | None]) -> Iterator[str]:
    """What has come of some play: wounds, the threat, new advice, and Luck that could take a fall back."""
    pairs = [(old.find(now.character_id) or now, now) for now in new.members]
    for was, now in pairs:
        if health_left(was) != health_left(now) and was.damage != now.damage:
            yield f"{name_of(now)} has {health_words(now)}{', and is down' * is_down(now)}."
    yield from overtaken_lines(new, [now for was, now in pairs if now.overtaken and not was.overtaken])
    by_plan: dict[str, list[str]] = {}
    for was, now in pairs:
        if now.character_id in advised:
            by_plan.setdefault(plan_words(new, was, now), []).append(name_of(now))
    yield from (f"On advice, {listed(names)} will {plan}." for plan, names in by_plan.items())
    for bad_luck in (each for each in new.bad_luck if each not in old.bad_luck):
        if is_cp(new) and may_take_back_a_fall(new, member := new.member(bad_luck.character_id)):
            uses = count(luck_left(new, member), "use")
            yield f"{name_of(member)} may spend Luck to roll again, and has {uses} left."


def plan_words(climb: AnyClimb, was: AnyMember, now: AnyMember) -> str:
    has_one = is_cp(climb) and may_take_rope(climb.obstacle, now.state.progress_ft, climb.line_ft)
    rope = ", and leave the rope" if was.defaults.on_rope and has_one else ""
    if now.defaults.on_rope:
        rope = f", and take the rope{'' if has_one else ' when there is one'}"
    return f"keep {now.defaults.reserve:,} CP in reserve{rope}"


def adjustment_lines(old: AnyClimb, new: AnyClimb, text: str | None = None) -> Iterator[str]:
    """`text` is the GM's own word for what happens, such as `Rain`."""
    changes, said = "; ".join(changes_between(old, new, with_state=True)), plain(text or "")
    if changes:
        yield f"{said.rstrip('.:') or THE_GM_RULES}: {changes}."
    else:
        yield sentence("The GM changes nothing" if said in ("", THE_GM_RULES) else said)
    yield from _line_changes(old, new)
    for was, now in zip(old.members, new.members, strict=True):
        if was.status != now.status and now.status == "climbing":
            yield f"{name_of(now)} {whereabouts(new, now)}."
        elif was.state != now.state and now.status in ("fallen", "withdrawn"):
            yield f"{name_of(now)} is still {now.status}, until the GM starts them again."


def undo_lines(summary: str | None, actions: int, old: AnyClimb, new: AnyClimb) -> Iterator[str]:
    """`summary` is of what is taken back, if that has one. Where each climber now stands is told by `aftermath`."""
    if summary:
        yield f"The GM takes this back: {summary.splitlines()[0]}"
    else:
        yield f"The GM takes back the last {count(actions, 'action')}."
    yield from (f"Now {what}." for what in changes_between(old, new, with_state=False))
    yield from _line_changes(old, new)


def _line_changes(old: AnyClimb, new: AnyClimb) -> Iterator[str]:
    if old.line_ft != new.line_ft:
        yield "The line is no longer fixed." if new.line_ft is None else f"The line now hangs from {line_place(new)}."
