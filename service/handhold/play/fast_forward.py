"""Playing turn after turn, or check after check, until something happens."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Literal

from handhold import limits
from handhold.odds.order import climbing_order
from handhold.odds.plans import PATIENT_ROUNDS
from handhold.play.actions.checks import MakeCheck
from handhold.play.actions.turns import TakeTurn
from handhold.play.caller import Caller
from handhold.play.order import Button, member_named, refused
from handhold.play.perform import perform
from handhold.play.permissions import limit_reached, not_yours
from handhold.play.records import Archive, ClimbRecord, Event
from handhold.rules.climb import legal
from handhold.rules.climb.checks import is_impossible
from handhold.rules.climb.legal import Hindrance
from handhold.rules.climb.luck import just_fell
from handhold.rules.climb.party import AnyClimb, AnyMember, System, is_cp, is_tgs
from handhold.rules.cp.state import State
from handhold.rules.refusals import NotNow
from handhold.text.chat import Platform
from handhold.text.digest import Stopped, checks_digest_lines, digest_lines

Until = Literal["round", "news", "end"]

ACTION = "rounds"
LABELS: dict[System, dict[Until, str]] = {
    "cp": {"round": "Play a round", "news": "Play until something happens", "end": "Play to the end"},
    "tgs": {"round": "Everyone makes a check", "end": "Play to the end"},
}


@dataclass(frozen=True, kw_only=True)
class FastForward:
    character_ids: tuple[str, ...] | None = None
    until: Until = "round"
    max_rounds: int = 20
    expected_version: int | None = None
    actor: str | None = None
    render: tuple[Platform, ...] = ()
    entropy: str = ""


@dataclass(frozen=True, slots=True)
class PlayedRounds:
    record: ClimbRecord
    events: list[Event]
    stopped: Stopped
    summary: str


def fast_forward(order: FastForward, record: ClimbRecord, caller: Caller, archive: Archive) -> PlayedRounds:
    """Each turn goes through `perform`, exactly as if it had been posted by itself."""
    chosen, old = _admit(order, record, caller), record.climb
    action = TakeTurn if is_cp(old) else MakeCheck
    events: list[Event] = []
    stopped: Stopped | None = None
    for number in count(1):
        round_began = len(events)
        for member in climbing_order(record.climb) if is_tgs(record.climb) else old.members:
            character_id = member.character_id
            if character_id not in chosen or _hindrance(record.climb, record.climb.member(character_id)):
                continue
            if stopped := _at_a_limit(record, caller, len(events)):
                break
            turn = action(character_id=character_id, actor=order.actor, entropy=order.entropy)
            record, event = perform(turn, record, caller, archive)
            events.append(event)
            # Another turn would end the chance to spend it.
            if stopped := "luck" if just_fell(record.climb) else None:
                break
        if stopped := stopped or _after_a_round(order, record.climb, chosen, events[round_began:], number):
            break
    assert stopped is not None
    return PlayedRounds(record, events, stopped, "\n".join(_digest(old, record.climb, events, stopped)))


def playable(climb: AnyClimb, caller: Caller) -> list[str]:
    """The climbers for whom this caller could take a turn or make a check now, in party order."""
    ready = (member.character_id for member in climb.members if _hindrance(climb, member) is None)
    return [character_id for character_id in ready if caller.plays(character_id)]


def buttons(climb: AnyClimb, member: AnyMember | None, caller: Caller) -> Iterator[Button]:
    """For one climber, or with None for everyone whom the caller plays."""
    ready = playable(climb, caller)
    if member is None:
        for until, label in LABELS[climb.system].items():
            # With one climber, the others would only repeat that climber's own choices.
            if len(ready) > 1 or (ready and until == "news"):
                yield Button(label, body={"until": until}, key=until)
    elif member.character_id in ready:
        # The odds of two who cling together suppose that both play. One who hangs from a rope need not wait for it.
        hold = member.held_by
        comrade = climb.held_by(member.character_id) or (
            climb.member(hold.rescuer_id) if hold and hold.grip == "one_hand" else None
        )
        ids = [member.character_id, *([comrade.character_id] if comrade and comrade.character_id in ready else [])]
        body = {"character_ids": ids, "until": "end", "max_rounds": patience(climb)}
        yield Button("Go on to the end" if is_cp(climb) else "Try until it is settled", body=body)


def patience(climb: AnyClimb) -> int:
    """The most rounds that one climber's own fast-forward plays."""
    return min(max(climb.defaults.deadline, PATIENT_ROUNDS), limits.TURNS_AT_ONCE)


def check_caller(order: FastForward, climb: AnyClimb, caller: Caller) -> list[AnyMember]:
    """The refusals that depend on who is asking, which hold for a repeat as well. It gives the order's climbers."""
    asked = {member_named(climb, each, "character_ids").character_id for each in order.character_ids or ()}
    members = [each for each in climb.members if each.character_id in asked] or [
        each for each in climb.members if caller.plays(each.character_id)
    ]
    for member in members or climb.members:
        if not caller.plays(member.character_id):
            raise not_yours(member)
    return members


def _admit(order: FastForward, record: ClimbRecord, caller: Caller) -> list[str]:
    """Refuse the order unless at least one turn can be played, and give its climbers."""
    climb = record.climb
    members = check_caller(order, climb, caller)
    record.check_version(order.expected_version)
    if full := limit_reached(TakeTurn, record.version, caller):
        raise NotNow("limit_reached", full)
    if all(_hindrance(climb, member) for member in members):
        member = max(members, key=lambda each: each.status == "climbing")
        raise refused(_hindrance(climb, member) or "not_climbing", climb, member)
    return [member.character_id for member in members]


def _hindrance(climb: AnyClimb, member: AnyMember) -> Hindrance | None:
    if not is_tgs(climb):
        return legal.turn_hindrance(climb, member)
    why = legal.check_hindrance(climb, member)
    return why or ("impossible" if is_impossible(climb, climb.member(member.character_id)) else None)


def _at_a_limit(record: ClimbRecord, caller: Caller, turns: int) -> Stopped | None:
    if turns == limits.TURNS_AT_ONCE:
        return "max_turns"
    return "limit_reached" if limit_reached(TakeTurn, record.version, caller) else None


def _after_a_round(
    order: FastForward, climb: AnyClimb, chosen: list[str], events: list[Event], number: int
) -> Stopped | None:
    if climb.fallers:
        return "falling"
    if all(_hindrance(climb, climb.member(character_id)) for character_id in chosen):
        return "end"
    if order.until == "round":
        return "round"
    if order.until == "news" and (is_tgs(climb) or any(_is_news(event, climb) for event in events)):
        return "news"
    return "max_rounds" if number == order.max_rounds else None


def _digest(old: AnyClimb, new: AnyClimb, events: list[Event], stopped: Stopped) -> Iterator[str]:
    if is_tgs(new):
        return checks_digest_lines(
            new, [(str(each.character_id), each.result["consequence"]) for each in events], stopped
        )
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
