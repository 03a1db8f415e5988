"""Asking for a stored climb's odds, in either game, and perhaps on other terms than its own."""

from dataclasses import dataclass, replace

from handhold.odds.cp.route import TACTICS, Route, SteadyTactic, coming
from handhold.odds.outlook import Horizon, Outlook
from handhold.play.order import member_named
from handhold.play.prospects.cairn import cairn
from handhold.play.prospects.gurps import gurps
from handhold.rules.climb.checks import check_for
from handhold.rules.climb.party import STILL_ON, AnyClimb, AnyMember, CpClimb, CpMember, TgsClimb, is_cp, is_tgs
from handhold.rules.refusals import Invalid, NotNow
from handhold.rules.tgs.values import Check
from handhold.text.standings import name_of


@dataclass(frozen=True, kw_only=True)
class OddsQuery:
    character_id: str | None = None
    tactic: SteadyTactic | None = None
    reserve: int | None = None
    rounds: int | None = None  # by default, as the clock stands


def own_odds(climb: AnyClimb, member: AnyMember, horizon: Horizon | None = None, waits: bool = False) -> Outlook | None:
    """Under their own plan. `waits` is of a comrade in their grasp."""
    if is_cp(climb):
        return gurps(climb).own(climb.member(member.character_id), horizon, waits=waits)
    return cairn(climb).own(climb.member(member.character_id), horizon) if is_tgs(climb) else None


def coming_route(climb: CpClimb, query: OddsQuery) -> Route:
    _check_under_way(member := member_named(climb, query.character_id))
    return _route(climb, member, query)


def coming_routes(climb: CpClimb, query: OddsQuery) -> dict[str, Route]:
    """For everyone who is still climbing, by their id."""
    return {each.character_id: _route(climb, each, query) for each in climb.members if each.status in STILL_ON}


def coming_checks(climb: TgsClimb, query: OddsQuery) -> list[Check]:
    if query.character_id is not None:
        _check_under_way(member := member_named(climb, query.character_id))
        return [check_for(climb, member)]
    if climb.status == "ended":
        raise NotNow("not_climbing", "This climb has ended, so it has no odds.")
    return [check_for(climb, member) for member in climb.members if member.status == "climbing"]


def _route(climb: CpClimb, member: CpMember, query: OddsQuery) -> Route:
    tactic = query.tactic or climb.defaults.tactic
    if tactic not in TACTICS:
        detail = f"There are no odds for '{tactic}' in every round. Ask with ?tactic=inflict or ?tactic=bank."
        raise Invalid.at("tactic", "tactic_needed", detail)
    round_ = replace(coming(climb, member), tactic=tactic, reserve=query.reserve or member.defaults.reserve)
    return Route(round_, Horizon(query.rounds) if query.rounds else gurps(climb).horizon(member))


def _check_under_way(member: AnyMember) -> None:
    if member.status not in STILL_ON:
        raise NotNow("not_climbing", f"{name_of(member)} is {member.status}, and so has no odds.")
