"""Asking for a stored climb's odds in full, perhaps on other terms than its own."""

from dataclasses import dataclass, replace

from handhold.odds.cp.route import TACTICS, Route, SteadyTactic, coming
from handhold.odds.outlook import Horizon
from handhold.play.order import member_named
from handhold.play.prospects.gurps import gurps
from handhold.rules.climb.checks import check_for
from handhold.rules.climb.party import STILL_ON, ClimberT, CpClimb, CpMember, Member, TgsClimb
from handhold.rules.refusals import Invalid, NotNow
from handhold.rules.tgs.values import Check
from handhold.text.party import name_of


@dataclass(frozen=True, kw_only=True)
class OddsQuery:
    character_id: str | None = None
    tactic: SteadyTactic | None = None
    reserve: int | None = None
    rounds: int | None = None  # by default, as the clock stands


def coming_route(climb: CpClimb, query: OddsQuery) -> Route:
    return _route(climb, _under_way(member_named(climb, query.character_id)), query)


def coming_routes(climb: CpClimb, query: OddsQuery) -> dict[str, Route]:
    """For everyone who is still climbing, by their id."""
    return {each.character_id: _route(climb, each, query) for each in climb.members if each.status in STILL_ON}


def coming_checks(climb: TgsClimb, query: OddsQuery) -> list[Check]:
    if query.character_id is not None:
        return [check_for(climb, _under_way(member_named(climb, query.character_id)))]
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


def _under_way(member: Member[ClimberT]) -> Member[ClimberT]:
    if member.status not in STILL_ON:
        raise NotNow("not_climbing", f"{name_of(member)} is {member.status}, and so has no odds.")
    return member
