"""The clock in words. A threat's name may be singular or plural, so no verb here has to agree with it."""

import re
from collections.abc import Iterator, Sequence

from handhold.odds.outlook import Horizon
from handhold.rules.climb.clock import has_gone, rounds_late, threat_ft
from handhold.rules.climb.party import STILL_ON, AnyClimb, AnyMember, is_cp
from handhold.text.words import called, count, listed

_ARTICLE = re.compile(r"^(The|A|An)(?= )")


def threat_name(climb: AnyClimb, otherwise: str = "") -> str:
    """To go inside a sentence."""
    return _ARTICLE.sub(lambda found: found[0].lower(), called(climb.defaults.threat, otherwise))


def countdown(climb: AnyClimb) -> str | None:
    late, name = rounds_late(climb), called(climb.defaults.threat, "")
    if late is None:
        return None
    name = name[:1].upper() + name[1:]
    due = [each for each in climb.members if each.status in STILL_ON and not (each.overtaken or has_gone(climb, each))]
    if late == 0 and due and any(each.overtaken for each in climb.members):
        escape = f"to get away from {threat_name(climb)}" if name else "to be in time"
        return f"This round is the last for {listed(called(each.climber.name) for each in due)} {escape}."
    if late < 0 or (late == 0 and due):
        when = f"in {count(-late, 'round')}" if late else "at the end of this round"
        return f"{name} will arrive {when}." if name else f"Time runs out {when}."
    way, end = ("down", "bottom") if is_cp(climb) and climb.obstacle.is_descent else ("up", "top")
    if is_cp(climb) and late < climb.defaults.pursuit:
        place = f"{threat_ft(climb):,} ft {way}" if threat_ft(climb) else "the start"
        when = f"in {count(climb.defaults.pursuit - late, 'round')}"
        if name:
            return f"{name} got as far as {place}, and will reach the {end} {when}."
        return f"Time has run out as far as {place}, and runs out at the {end} {when}."
    if not name:
        return "Time has run out."
    pursuit = climb.defaults.pursuit if is_cp(climb) else 0
    came, ago = f"reached the {end}" if pursuit else "arrived", late - pursuit
    return f"{name} {came} {count(ago, 'round')} ago." if ago else f"{name} just {came}."


def countdown_lines(climb: AnyClimb) -> Iterator[str]:
    return filter(None, [countdown(climb)])


def overtaken_lines(climb: AnyClimb, members: Sequence[AnyMember]) -> Iterator[str]:
    names = listed(called(each.climber.name) for each in members)
    if members and threat_name(climb):
        yield f"{names} {'is' if len(members) == 1 else 'are'} overtaken by {threat_name(climb)}."
    elif members:
        yield f"Time runs out for {names}."


def need_line(lead: AnyMember, horizon: Horizon) -> str:
    has = f"{called(lead.climber.name)} has {count(horizon.rounds, 'round')} to get the rope up"
    return f"{has}, since the others then need {count(horizon.need, 'round')}."
