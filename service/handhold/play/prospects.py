"""What lies ahead of a stored climb's members, as the rounds and checks that odds are worked out for."""

from dataclasses import dataclass
from typing import Literal, get_args

from handhold.odds.coming import coming
from handhold.play.order import member_named
from handhold.rules.climb.checks import check_for
from handhold.rules.climb.party import STILL_ON, AnyClimb, ClimberT, CpClimb, CpMember, Member, TgsClimb, is_cp
from handhold.rules.cp.round import Round
from handhold.rules.refusals import Invalid, NotNow
from handhold.rules.tgs.values import Check
from handhold.text.chat import Platform
from handhold.text.party import name_of

SteadyTactic = Literal["inflict", "bank"]

DEFAULT_ROUNDS = 60


@dataclass(frozen=True, kw_only=True)
class OddsQuery:
    character_id: str | None = None
    tactic: SteadyTactic | None = None
    reserve: int | None = None
    rounds: int | None = None  # by default, the climb's deadline
    render: tuple[Platform, ...] = ()


def coming_round(climb: CpClimb, query: OddsQuery) -> Round:
    return _steady(climb, _under_way(member_named(climb, query.character_id)), query)


def coming_rounds(climb: AnyClimb, query: OddsQuery) -> dict[str, Round]:
    """For everyone who is still climbing, by their id."""
    if not is_cp(climb):
        raise NotNow("wrong_system", "This is a TGS climb, whose 'odds' already cover the whole party.")
    members = (member for member in climb.members if member.status in STILL_ON)
    return {member.character_id: _steady(climb, member, query) for member in members}


def coming_checks(climb: TgsClimb, query: OddsQuery) -> list[Check]:
    if query.character_id is not None:
        return [check_for(climb, _under_way(member_named(climb, query.character_id)))]
    if climb.status == "ended":
        raise NotNow("not_climbing", "This climb has ended, so it has no odds.")
    return [check_for(climb, member) for member in climb.members if member.status == "climbing"]


def _steady(climb: CpClimb, member: CpMember, query: OddsQuery) -> Round:
    round_ = coming(climb, member, query.tactic, query.reserve)
    if round_.tactic not in get_args(SteadyTactic):
        detail = f"There are no odds for '{round_.tactic}' in every round. Ask with ?tactic=inflict or ?tactic=bank."
        raise Invalid.at("tactic", "tactic_needed", detail)
    return round_


def _under_way(member: Member[ClimberT]) -> Member[ClimberT]:
    if member.status not in STILL_ON:
        raise NotNow("not_climbing", f"{name_of(member)} is {member.status}, and so has no odds.")
    return member
