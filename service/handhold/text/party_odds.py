"""A CP party's odds in words, and the warnings that they call for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from handhold.odds.party import HOPELESS_CHANCE, SLOW_ROUNDS, Outlook
from handhold.rules.climb.party import CpClimb
from handhold.rules.cp.round import Round
from handhold.text.odds import assumptions, cp_percent, rough_percent
from handhold.text.remedies import remedies
from handhold.text.words import called, count

WarningCode = Literal["hopeless", "slow", "guessable_seed", "much_harder"]

_ALMOST_NEVER = 0.005


@dataclass(frozen=True, slots=True)
class ClimbWarning:
    code: WarningCode
    character_id: str | None
    text: str


def party_names(party: Sequence[Round]) -> list[str]:
    return [called(round_.climber.name, f"Climber {place}") for place, round_ in enumerate(party, 1)]


def party_warnings(
    party: Sequence[Round],
    outlooks: Sequence[Outlook],
    rounds: int,
    character_ids: Sequence[str] | None = None,
    *,
    has_rope: bool = False,
    climb: CpClimb | None = None,
) -> list[ClimbWarning]:
    """Given the `climb` that the party is in, the advice names only what that climb allows."""
    ids: Sequence[str | None] = [None] * len(party) if character_ids is None else character_ids
    advice = remedies(party, outlooks, character_ids, has_rope, climb)
    return [
        ClimbWarning(code, character_id, text)
        for name, outlook, character_id, remedy in zip(party_names(party), outlooks, ids, advice, strict=True)
        for code, text in _warnings(name, outlook, rounds, remedy)
    ]


def party_odds_summary(
    party: Sequence[Round],
    outlooks: Sequence[Outlook],
    rounds: int,
    *,
    has_rope: bool = False,
    character_ids: Sequence[str] | None = None,
    climb: CpClimb | None = None,
) -> str:
    if not party:
        return "Nobody is climbing."
    names = party_names(party)
    up = f"{sum(each.finished for each in outlooks):.1f} of {len(party)}"
    lines = [f"Within {count(rounds, 'round')}, and with no more help, on average {up} will finish."]
    advice = remedies(party, outlooks, character_ids, has_rope, climb)
    for name, outlook, remedy in zip(names, outlooks, advice, strict=True):
        lines.append(outlook_line(name, outlook))
        if _is_hopeless_at_best(outlook):
            lines[-1] += f" {remedy}"
        elif better := outlook.better:
            lines[-1] += (
                f" A reserve of {better.reserve:,} would finish {cp_percent(better.finished)} "
                f"and fall {cp_percent(better.fell)}."
            )
    if climb:
        lines.append("The odds suppose that everyone keeps to their plan, and that nobody catches a further fall.")
    return "\n".join([*lines, *assumptions(party, names)])


def outlook_line(name: str, outlook: Outlook) -> str:
    keeping, falls = f"{name}, keeping {outlook.reserve:,} CP in reserve,", f"falls {cp_percent(outlook.fell)}"
    if outlook.finished < _ALMOST_NEVER or outlook.mean_rounds is None:
        return f"{keeping} almost never finishes in that time{f', and {falls} of the time' if outlook.fell else ''}."
    pace = f", in {outlook.mean_rounds:,.1f} rounds on average" if outlook.finished >= HOPELESS_CHANCE else ""
    return f"{keeping} finishes {cp_percent(outlook.finished)} of the time{pace}, and {falls}."


def setback_warning(name: str, character_id: str, before: Outlook, after: Outlook, rounds: int) -> ClimbWarning:
    chances = f"from {rough_percent(before.finished)} to {rough_percent(after.finished)}"
    text = f"That cuts {name}'s chance of finishing within {count(rounds, 'round')} {chances}."
    return ClimbWarning("much_harder", character_id, text)


def _warnings(name: str, outlook: Outlook, rounds: int, remedy: str) -> Iterator[tuple[WarningCode, str]]:
    if outlook.finished < HOPELESS_CHANCE:
        within = f"within {count(rounds, 'round')}"
        how = f"finishes {within} {cp_percent(outlook.finished)} of the time"
        if outlook.better and not _is_hopeless_at_best(outlook):
            reserve, chance = outlook.better.reserve, cp_percent(outlook.better.finished)
            remedy = f"Keeping {reserve:,} CP in reserve would make it {chance}."
        yield (
            "hopeless",
            f"{name} {f'almost never finishes {within}' if outlook.finished < _ALMOST_NEVER else how}. {remedy}",
        )
    elif outlook.mean_rounds is not None and outlook.mean_rounds > SLOW_ROUNDS:
        yield "slow", f"{name} takes {outlook.mean_rounds:,.1f} rounds on average to finish. {remedy}"


def _is_hopeless_at_best(outlook: Outlook) -> bool:
    return (outlook.better or outlook).finished < HOPELESS_CHANCE
