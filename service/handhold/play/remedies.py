"""What would help a GURPS climber who is hopeless, slow or in danger. Each remedy is one that is on offer."""

from handhold.odds.cp.route import Route, coming
from handhold.odds.outlook import HOPELESS_CHANCE, PATIENT, WORTHWHILE, Outlook
from handhold.play.prospects.gurps import gurps
from handhold.rules.climb.lines import haul_hindrance, haulers_of, lift_of, line_hindrance, on_rope_hindrance
from handhold.rules.climb.party import CpClimb, CpMember
from handhold.rules.climb.terms import USUAL_STEPS
from handhold.rules.climb.wounds import is_down
from handhold.text.warnings import Remedy, Ruling, Way


def remedy(climb: CpClimb, member: CpMember, odds: Outlook) -> Remedy:
    """What the table can do by itself comes first. Failing that, it is for the GM."""
    if ways := _ways_now(climb, member, odds):
        return Remedy(ways)
    if (fixer := _fixer(climb, member)) and (ways := _ways_with_a_line(climb, member)):
        return Remedy(ways, fixer) if climb.defaults.has_rope else Remedy(rulings=("give_a_rope",))
    return Remedy(rulings=_rulings(climb, member, odds))


def _ways_now(climb: CpClimb, member: CpMember, odds: Outlook) -> tuple[Way, ...]:
    ahead, ways = gurps(climb), list[Way]()
    steady = ahead.paces(member).get("steady")
    if steady and not steady.is_hopeless and steady.finished - odds.finished >= WORTHWHILE:
        ways.append("rope" if steady.on_rope and not odds.on_rope else "steady")
    elif not odds.on_rope and on_rope_hindrance(climb, member) is None:
        roped = ahead.outlooks(member, odds.horizon, on_rope=True)
        ways += ["rope"] if any(each.finished > max(HOPELESS_CHANCE, odds.finished) for each in roped) else []
    return (*ways, "haul") if haul_hindrance(climb, member, haulers_of(climb, member)) is None else tuple(ways)


def _fixer(climb: CpClimb, member: CpMember) -> CpMember | None:
    """Who could let a rope down from the top, if none hangs there yet."""
    ahead = gurps(climb)
    if climb.line_ft == climb.obstacle.top_ft:
        return None
    fit = [each for each in climb.members if not is_down(each)]
    there = [each for each in fit if each.state.progress_ft == climb.obstacle.top_ft and each.status != "withdrawn"]
    if there or climb.obstacle.is_descent:
        return next((each for each in there if line_hindrance(climb, each) in (None, "no_rope")), None)
    advice = ahead.advised(ahead.lead) if ahead.lead and ahead.lead != member else None
    return ahead.lead if advice and not advice.is_hopeless else None


def _ways_with_a_line(climb: CpClimb, member: CpMember) -> tuple[Way, ...]:
    hands = [each for each in climb.members if each != member and each.status != "withdrawn" and not is_down(each)]
    roped, ways = gurps(climb).on_the_rope(member), list[Way]()
    ways += ["rope"] if roped and roped.on_rope else []
    return (*ways, "haul") if hands and member.climber.weight_lb <= lift_of(hands) else tuple(ways)


def _rulings(climb: CpClimb, member: CpMember, odds: Outlook) -> tuple[Ruling, ...]:
    gains_by_time = gurps(climb).chance(member, PATIENT) - odds.finished >= WORTHWHILE
    route = Route(coming(climb, member))
    can_pay = route.cap > route.pace.step_cp
    wanted: dict[Ruling, bool] = {
        "more_time": odds.horizon.is_timed and gains_by_time,
        "end_combat": climb.defaults.combat,
        "bank": can_pay and odds.tactic == "inflict",
        "scale": can_pay and route.steps > USUAL_STEPS,
        "easier": can_pay,
    }
    return tuple(ruling for ruling, applies in wanted.items() if applies)
