"""A CP party's odds in words."""

from collections.abc import Sequence

from handhold.odds.outlook import Outlook
from handhold.rules.cp.round import Round
from handhold.text.odds import ALMOST_NEVER, assumptions, cp_percent, in_time
from handhold.text.words import called


def party_names(party: Sequence[Round]) -> list[str]:
    return [called(round_.climber.name, f"Climber {place}") for place, round_ in enumerate(party, 1)]


def party_odds_summary(
    party: Sequence[Round], results: Sequence[tuple[Outlook, Outlook | None]], warnings: Sequence[str]
) -> str:
    """`results` has each climber's odds, and those of a better reserve if there is one."""
    if not party:
        return "Nobody is climbing."
    names = party_names(party)
    chances, lines = {name: own.finished for name, (own, _) in zip(names, results, strict=True)}, []
    if len(party) > 1:
        best = max(chances, key=chances.__getitem__)
        unaided = f"With no more help, on average {sum(own.finished for own, _ in results):.1f} of {len(party)} will"
        lines.append(f"{best} has the best chance of finishing, at {cp_percent(chances[best])}. {unaided}.")
    for name, (own, better) in zip(names, results, strict=True):
        lines.append(outlook_line(name, own))
        if better and not better.is_hopeless:
            fares = f"finish {cp_percent(better.finished)} and fall {cp_percent(better.fell)}"
            lines[-1] += f" A reserve of {better.reserve:,} would {fares}."
    plans = "The odds suppose that everyone keeps to their plan, and that nobody catches a fall."
    return "\n".join([*lines, *warnings, plans, *assumptions(party, names)])


def outlook_line(name: str, odds: Outlook) -> str:
    keeping, falls = f"{name}, keeping {odds.reserve:,} CP in reserve,", f"falls {cp_percent(odds.fell)}"
    if odds.finished < ALMOST_NEVER or odds.mean_rounds is None:
        return f"{keeping} almost never finishes {in_time(odds)}{f', and {falls} of the time' if odds.fell else ''}."
    pace = "" if odds.is_hopeless else f", taking {odds.mean_rounds:,.1f} rounds on average"
    return f"{keeping} finishes {in_time(odds)} {cp_percent(odds.finished)} of the time{pace}, and {falls}."
