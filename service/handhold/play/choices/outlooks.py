"""One member's odds, for their choices. Each is None where there are none, or they are too much to work out."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from handhold.odds.coming import Coming, as_steady, coming
from handhold.odds.moments import ClimbChances
from handhold.odds.party import HOPELESS_CHANCE, Outlook, at_reserve, reserve_outlooks
from handhold.odds.plans import PATIENT_ROUNDS, SOUND_SHARE, Hope, hopes
from handhold.odds.route import Route
from handhold.odds.work import WORK_LIMIT, reserves_work
from handhold.rules.climb.party import STILL_ON, CpClimb, CpMember
from handhold.rules.refusals import Invalid

# The rope is worth advising for a smaller gain than another reserve is, since no pace takes it.
_ROPE_GAIN = 0.05


def reserves_of(climb: CpClimb, member: CpMember, on_rope: bool | None = None) -> tuple[Outlook, ...] | None:
    """At each reserve, by the deadline."""
    if member.status not in STILL_ON or climb.defaults.tactic != as_steady(climb.defaults.tactic):
        return None
    own = coming(climb, member, reserve=1)
    own = own if on_rope is None else replace(own, on_rope=on_rope)
    return (
        reserve_outlooks(own, climb.defaults.deadline)
        if _fits(own, climb.defaults.deadline, len(climb.members))
        else None
    )


def chances_of(
    climb: CpClimb, member: CpMember, reserve: int | None = None, on_rope: bool | None = None
) -> ClimbChances | None:
    """Those that the party's odds give, by default under the climber's own plan."""
    if outlooks := reserves_of(climb, member, on_rope):
        outlook = at_reserve(outlooks, reserve or member.defaults.reserve)
        return ClimbChances(outlook.finished, outlook.fell, climb.defaults.deadline, outlook.mean_rounds)
    return None


def hope_of(climb: CpClimb, member: CpMember) -> Hope | None:
    """How they fare on advice."""
    if member.status not in STILL_ON:
        return None
    return _hope(coming(climb, member, reserve=1), climb.defaults.deadline, len(climb.members))


def better_hope(climb: CpClimb, member: CpMember) -> Hope | None:
    """The same, if their own plan does so much worse that it is no real choice."""
    hope = hope_of(climb, member)
    if hope is None or hope.outlook.finished < HOPELESS_CHANCE:
        return None
    kept = coming(climb, member, as_steady(climb.defaults.tactic))
    own, best = at_reserve(reserve_outlooks(kept, hope.rounds), kept.reserve).finished, hope.outlook.finished
    misses_the_rope = hope.plan.on_rope and not kept.on_rope and best - own > _ROPE_GAIN
    return hope if misses_the_rope or own < SOUND_SHARE * best else None


@lru_cache(maxsize=512)
def _fits(own: Coming, rounds: int, party: int) -> bool:
    """Each climber has an equal share of the limit on work."""
    return reserves_work(Route(own, rounds), set()) <= WORK_LIMIT / party


@lru_cache(maxsize=512)
def _hope(own: Coming, rounds: int, party: int) -> Hope | None:
    with suppress(Invalid):
        if _fits(replace(own, tactic=as_steady(own.tactic)), max(rounds, PATIENT_ROUNDS), party):
            return hopes([own], rounds)[0]
    return None
