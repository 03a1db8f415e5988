"""Several rounds in a few sentences that can be read aloud."""

from collections.abc import Iterator, Sequence
from typing import Literal

from handhold.rules.climb.checks import is_impossible, is_rope_up
from handhold.rules.climb.party import AnyClimb, AnyMember, CpClimb, CpMember, TgsClimb, is_cp
from handhold.rules.climb.wounds import is_lost
from handhold.rules.tgs.check import Consequence
from handhold.text.clock import countdown_lines
from handhold.text.party import news_lines
from handhold.text.standings import fall_words, name_of, whereabouts
from handhold.text.words import count, duration, listed, plain, sentence, times

Stopped = Literal[
    "round", "news", "end", "falling", "max_rounds", "max_turns", "limit_reached", "luck", "overtaken", "arrival"
]

_ENDINGS: dict[Stopped, str] = {
    "max_rounds": "Play pauses here, with the climb still under way.",
    "max_turns": "Play pauses here, after the most turns that can be played at once.",
    "limit_reached": "Play stops here, because the climb's log is full.",
}


def digest_lines(
    old: CpClimb, new: CpClimb, close_calls: Sequence[str], stopped: Stopped, arrests: Sequence[str]
) -> Iterator[str]:
    """Each list has a climber's id once for each round in which they only just held on, or their safety line did."""
    changed = [(was, now) for was, now in zip(old.members, new.members, strict=True) if _has_changed(was, now)]
    rounds = max(now.rounds - was.rounds for was, now in changed)
    seconds = max(now.seconds - was.seconds for was, now in changed)
    yield f"{count(rounds, 'round')} {'goes' if rounds == 1 else 'go'} by, in {duration(seconds)}."
    idle = [now for was, now in changed if not now.state.progress_ft and was.status == now.status == "climbing"]
    for was, now in changed:
        if now not in idle:
            yield " ".join(_story(new, was, now, close_calls.count(now.character_id), arrests.count(now.character_id)))
    for member in idle:
        gained = member.state.cp - old.member(member.character_id).state.cp
        way = "down" if new.obstacle.is_descent else "up"
        yield f"{name_of(member)} {f'stays put, and gathers {gained} CP' if gained > 0 else f'finds no way {way} yet'}."
    if new.fallers:
        yield f"Try to catch {listed(map(name_of, new.fallers))}, or let them land."
    yield from _ending(old, new, stopped)


def checks_digest_lines(
    old: TgsClimb, new: TgsClimb, checks: Sequence[tuple[str, Consequence | None]], stopped: Stopped
) -> Iterator[str]:
    """`checks` has each climber's id and what their failure cost them, in the order played."""
    up = sum(cost is None for _, cost in checks)
    yield f"After {count(len(checks), 'check')}, {up or 'nobody'} {'get' if up > 1 else 'gets'} up."
    carriers = (own for own, cost in checks if cost is None and new.member(own).climber.carries_rope)
    fixer_id = None if is_rope_up(old) else next(carriers, None)
    for character_id, cost in checks:
        member = new.member(character_id)
        if cost is None:
            yield f"{name_of(member)} gets up{', and makes the rope fast' * (character_id == fixer_id)}."
        else:
            damage = [] if cost.damage is None else [f"The damage is {cost.damage}."]
            yield " ".join([f"{name_of(member)} fails.", sentence(plain(cost.text)), *damage])
    if stuck := [each for each in new.members if each.status == "climbing" and is_impossible(new, each)]:
        yield f"{listed(map(name_of, stuck))} cannot make the climb as things stand."
    yield from _ending(old, new, stopped)


def _has_changed(was: CpMember, now: CpMember) -> bool:
    return (was.rounds, was.status, was.state) != (now.rounds, now.status, now.state)


def _story(climb: CpClimb, was: CpMember, now: CpMember, close_calls: int, arrests: int) -> Iterator[str]:
    name, moved_ft, down = name_of(now), now.state.progress_ft - was.state.progress_ft, climb.obstacle.is_descent
    went = f"{'descends' if down else 'climbs'} {moved_ft:,} ft{' on the rope' * now.on_rope}"
    if now.status == "finished":
        yield f"{name} {went} and reaches the {'bottom' if down else 'top'}."
    elif now.status in ("falling", "fallen"):
        falls = f"falls{fall_words(climb, now)}" if now.status == "fallen" else whereabouts(climb, now)
        yield f"{name} {f'{went}, then ' if moved_ft else ''}loses hold and {falls}."
    else:
        yield f"{name} {went if moved_ft else 'makes no headway'}, and {whereabouts(climb, now)}."
    scares = [f"{name} barely holds on {times(close_calls)}"] if close_calls else []
    scares += [f"the safety line stops a fall {times(arrests)}"] if arrests else []
    if scares:
        yield f"{'Before that' if now.status in ('falling', 'fallen') else 'On the way'}, {', and '.join(scares)}."


def _ending(old: AnyClimb, climb: AnyClimb, stopped: Stopped) -> Iterator[str]:
    pairs = zip(old.members, climb.members, strict=True)
    yield from news_lines(old, climb, [now.character_id for was, now in pairs if was.defaults != now.defaults])
    if stopped in _ENDINGS:
        yield _ENDINGS[stopped]
    elif climb.status == "ended" and len(climb.members) > 1 and stopped != "luck":
        missing = [f"{name_of(each)} {_fate(each)}" for each in climb.members if each.status != "finished"]
        end = "bottom" if is_cp(climb) and climb.obstacle.is_descent else "top"
        yield f"Nobody is left climbing. {listed(missing)}." if missing else f"Everyone is at the {end}."
    yield from countdown_lines(climb)


def _fate(member: AnyMember) -> str:
    return "is lost to the drop" if is_lost(member) else f"has {member.status}"
