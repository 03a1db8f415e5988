"""Playing turn after turn, or check after check, until something happens."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from handhold import limits
from handhold.odds.tgs.party import climbing_order
from handhold.play.actions.checks import MakeCheck
from handhold.play.actions.turns import TakeTurn
from handhold.play.advice import advise_on_change
from handhold.play.caller import Caller
from handhold.play.order import member_named, refused
from handhold.play.perform import perform
from handhold.play.permissions import limit_reached, not_yours
from handhold.play.records import Archive, ClimbRecord, Event, wounds_between
from handhold.play.rolling import new_entropy
from handhold.rules.climb import legal
from handhold.rules.climb.checks import is_impossible
from handhold.rules.climb.clock import has_gone, in_turn
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.luck import may_take_back_a_fall
from handhold.rules.climb.party import AnyClimb, AnyMember, is_cp, is_tgs
from handhold.rules.climb.wounds import is_down
from handhold.rules.cp.state import State
from handhold.rules.refusals import NotNow
from handhold.text.digest import Stopped, checks_digest_lines, digest_lines

Until = Literal["round", "news", "arrival", "end"]


@dataclass(frozen=True, kw_only=True)
class FastForward:
    """Fast-forward a climb.

    It is exactly those climbers' `turns` posted one by one, round by round, up to 200 of them. It stops at once when
    someone is `falling` or has fallen with Luck to spend, and with the round in which someone is overtaken. In TGS, a
    round is one check for each climber who can get up, in the best order.
    """

    action, operation_id = "rounds", "play_rounds"
    for_gm = closes = replans = False

    character_ids: tuple[str, ...] | None = None
    until: Until = "round"
    max_rounds: int = 20
    keep_plans: bool = False
    expected_version: int | None = None
    actor: str | None = None


def fast_forward(
    order: FastForward, record: ClimbRecord, caller: Caller, archive: Archive
) -> tuple[ClimbRecord, list[Event]]:
    """Each turn goes through `perform`, exactly as if it had been posted by itself. The last one has the digest."""
    chosen, first = _admit(order, record, caller), record
    action = TakeTurn if is_cp(record.climb) else MakeCheck
    advice = (lambda _old, _scene: None) if order.keep_plans else advise_on_change
    pause_at, entropy = time.monotonic() + limits.FAST_FORWARD_SECONDS, new_entropy()
    events: list[Event] = []
    stopped: Stopped | None = None
    for number in count(1):
        round_began = len(events)
        for member in _in_order(record.climb, chosen):
            if _hindrance(record.climb, member := record.climb.member(member.character_id), chosen):
                continue
            if events and (stopped := _before_a_turn(first.climb, record, member, caller, len(events), pause_at)):
                break
            turn, previous = action(character_id=member.character_id, actor=order.actor, entropy=entropy), record
            record, event = perform(turn, previous, caller, archive, advice)
            events.append(event)
            # Its owner is to be asked before anything else is played.
            if may_take_back_a_fall(record.climb, record.climb.member(member.character_id)):
                stopped = "luck"
                break
        if stopped := stopped or _after_a_round(order, first.climb, record.climb, chosen, events[round_began:], number):
            break
    if order.keep_plans:
        # Only now is it known which turn was the last, and so is followed by the advice that was held back.
        record, events[-1] = perform(
            turn, previous, caller, archive, lambda _, scene: advise_on_change(first.climb, scene)
        )
    digest = {
        "summary": "\n".join(_digest(first.climb, record.climb, events, stopped or "end")),
        "turns": len(events),
        "stopped": stopped,
        "back_to": first.version,
        "wounds": wounds_between(first.climb, record.climb),
    }
    events[-1] = replace(events[-1], digest=digest)
    return record, [replace(event, back_to=first.version) for event in events]


def playable(climb: AnyClimb, caller: Caller, members: Iterable[AnyMember]) -> list[AnyMember]:
    """Those for whom this caller could take a turn or make a check now."""
    return [each for each in members if caller.plays(each.character_id) and _hindrance(climb, each) is None]


def _admit(order: FastForward, record: ClimbRecord, caller: Caller) -> list[AnyMember]:
    """Refuse the order unless at least one turn can be played, and give its climbers."""
    climb = record.climb
    asked = {member_named(climb, each, "character_ids").character_id for each in order.character_ids or ()}
    members = [each for each in climb.members if each.character_id in asked] or [
        each for each in climb.members if caller.plays(each.character_id)
    ]
    for member in members or climb.members:
        if not caller.plays(member.character_id):
            raise not_yours(member)
    record.check_version(order.expected_version)
    if full := limit_reached(TakeTurn, record.version, caller):
        raise NotNow("limit_reached", full)
    # One who is down is played only if the GM names them.
    fit = [each for each in members if not is_down(each) or (caller.is_gm and order.character_ids)]
    if all(_hindrance(climb, member, fit) for member in members):
        member = max(members, key=lambda each: each.status == "climbing")
        raise refused(_hindrance(climb, member, fit) or "not_climbing", climb, member)
    return fit


def _in_order(climb: AnyClimb, chosen: list[AnyMember]) -> list[AnyMember]:
    ids = [each.character_id for each in chosen]
    order: Iterable[AnyMember] = dict.fromkeys([*(climbing_order(climb) if is_tgs(climb) else ()), *climb.members])
    return in_turn(climb, (each for each in order if each.character_id in ids))


def _hindrance(climb: AnyClimb, member: AnyMember, chosen: Iterable[AnyMember] = ()) -> Hindrance | None:
    """`chosen` are as they were when play began, so one who goes down on the way is not played further."""
    if why := legal.check_hindrance(member) if is_tgs(climb) else legal.turn_hindrance(climb, member):
        return why
    if is_down(member) and not any(each.character_id == member.character_id and is_down(each) for each in chosen):
        return "down"
    return "impossible" if is_tgs(climb) and is_impossible(climb, climb.member(member.character_id)) else None


def _before_a_turn(
    old: AnyClimb, record: ClimbRecord, member: AnyMember, caller: Caller, turns: int, pause_at: float
) -> Stopped | None:
    # Those who have yet to go in the round in which the threat came still get their go.
    if _anyone(old, record.climb, lambda each: each.overtaken) and has_gone(record.climb, member):
        return "overtaken"
    if turns == limits.TURNS_AT_ONCE or time.monotonic() > pause_at:
        return "max_turns"
    return "limit_reached" if limit_reached(TakeTurn, record.version, caller) else None


def _after_a_round(
    order: FastForward, old: AnyClimb, climb: AnyClimb, chosen: list[AnyMember], events: list[Event], number: int
) -> Stopped | None:
    if climb.fallers:
        return "falling"
    if _anyone(old, climb, lambda each: each.overtaken):
        return "overtaken"
    if all(_hindrance(climb, climb.member(each.character_id), chosen) for each in chosen):
        return "end"
    if order.until == "round":
        return "round"
    if order.until == "news" and (is_tgs(climb) or any(_is_news(event, climb) for event in events)):
        return "news"
    if order.until == "arrival" and _anyone(old, climb, lambda each: each.status in ("finished", "fallen")):
        return "arrival"
    return "max_rounds" if number == order.max_rounds else None


def _anyone(old: AnyClimb, new: AnyClimb, is_so: Callable[[AnyMember], bool]) -> bool:
    """Whether it has become so of anyone."""
    return any(is_so(now) and not is_so(was) for was, now in zip(old.members, new.members, strict=True))


def _digest(old: AnyClimb, new: AnyClimb, events: list[Event], stopped: Stopped) -> Iterator[str]:
    if is_tgs(old) and is_tgs(new):
        checks = [(str(each.character_id), each.result["consequence"]) for each in events]
        return checks_digest_lines(old, new, checks, stopped)
    assert is_cp(old)
    assert is_cp(new)
    scares = [(str(each.character_id), each.result["arrested"]) for each in events if _is_close_call(each, old)]
    close_calls, arrests = ([own for own, arrested in scares if arrested == wanted] for wanted in (False, True))
    return digest_lines(old, new, close_calls, stopped, arrests)


def _is_news(turn: Event, climb: AnyClimb) -> bool:
    return bool(turn.result["moved_ft"]) or turn.result["outcome"] == "fell" or _is_close_call(turn, climb)


def _is_close_call(turn: Event, climb: AnyClimb) -> bool:
    """A poor climber rolls to hold on in nearly every round on the ground, where nothing is at stake."""
    state: State = turn.result["state"]
    return turn.result["outcome"] == "held_on" and is_cp(climb) and climb.obstacle.can_fall_from(state.progress_ft)
