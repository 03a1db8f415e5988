"""Odds as the documents that their routes answer with."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from handhold.odds.cp.climber import cp_advice, cp_odds
from handhold.odds.cp.plans import at_reserve, reserve_outlooks
from handhold.odds.cp.route import Route
from handhold.odds.outlook import PATIENT_ROUNDS, Outlook, best_of, better_than
from handhold.play.documents import Document, show, show_climbers_odds, show_outlook
from handhold.play.prospects.cairn import cairn
from handhold.play.prospects.gurps import gurps
from handhold.play.warnings import concerns
from handhold.rules.climb.party import Climb, CpClimb, Defaults, Member, OwnDefaults, TgsClimb
from handhold.rules.climb.wounds import is_down
from handhold.text.odds import advice_summary, cp_odds_summary
from handhold.text.party_odds import party_names, party_odds_summary
from handhold.text.suggestions import chances, prepare


def odds_report(route: Route) -> Document:
    odds = cp_odds(route)
    shown = show(odds) | show_outlook(odds.outlook) | {"better": odds.better and show_outlook(odds.better)}
    summary = cp_odds_summary(route.given, odds)
    return {"summary": summary, **shown, "mean_damage": odds.outlook.fall_damage, "rolls": []}


def advice_report(route: Route) -> Document:
    advice = cp_advice(route)
    return {
        "summary": advice_summary(route.round, advice),
        "rounds": route.rounds,
        "options": list(map(show_outlook, advice.options)),
        "best_reserve": {tactic: best.reserve for tactic, best in advice.best.items()},
        "rolls": [],
    }


def party_report(routes: Sequence[Route]) -> Document:
    """Of a party that is in no climb, each at their best reserve."""
    party = [route.round for route in routes]
    members = tuple(
        Member(str(place), replace(own.climber, name=name), defaults=OwnDefaults(safety_line=own.safety_line))
        for place, (own, name) in enumerate(zip(party, party_names(party), strict=True))
    )
    climb = Climb(party[0].obstacle, Defaults(party[0].tactic, party[0].combat, has_rope=False), members)
    # The remedies ask for the same odds, and so find them in hand.
    pairs = zip(members, routes, strict=True)
    best = [best_of(gurps(climb).outlooks(each, route.horizon) or reserve_outlooks(route)) for each, route in pairs]
    found = concerns(climb, {each.character_id: odds for each, odds in zip(members, best, strict=True)})
    warnings = [replace(each, character_id=None).shown() for each in found]
    return _report(routes, [(odds, None) for odds in best], warnings)


def climb_report(climb: CpClimb, routes: Mapping[str, Route], is_gm: bool) -> Document:
    """Each at their own reserve, with a better one beside it."""
    results = {}
    for character_id, route in routes.items():
        outlooks = reserve_outlooks(route)
        own = at_reserve(outlooks, route.round.reserve)
        results[character_id] = own, better_than(own, outlooks)
    found = concerns(climb, {each: own for each, (own, _) in results.items() if not is_down(climb.member(each))})
    report = _report(list(routes.values()), list(results.values()), [each.shown(is_gm) for each in found])
    return report | {
        "results": [{"character_id": own} | each for own, each in zip(routes, report["results"], strict=True)]
    }


def race_lines(climb: TgsClimb) -> Iterator[str]:
    """Each Cairn climber's best chance against the clock, which the odds of one check do not tell."""
    approaches = [(member, best) for member in cairn(climb).fit if (best := cairn(climb).best(member))]
    for member, best in sorted(approaches, key=lambda pair: (pair[0] != cairn(climb).lead, -pair[1].worth)):
        if best.outlook.horizon.is_timed:
            yield prepare(member, best.steps, best.outlook) if best.steps else chances(member, best.outlook)


def _report(
    routes: Sequence[Route], results: Sequence[tuple[Outlook, Outlook | None]], warnings: list[Document]
) -> Document:
    party = [route.round for route in routes]
    return {
        "summary": party_odds_summary(party, results, [each["text"] for each in warnings]),
        "rounds": max((route.rounds for route in routes), default=PATIENT_ROUNDS),
        "results": [show_climbers_odds(own.climber.name, *pair) for own, pair in zip(party, results, strict=True)],
        "warnings": warnings,
        "rolls": [],
    }
