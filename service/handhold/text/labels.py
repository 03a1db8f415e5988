"""A choice's odds, in the few words that fit on a button."""

from handhold.odds.cp.moments import CatchChances
from handhold.odds.outlook import Outlook
from handhold.rules.climb.party import AnyClimb, is_cp
from handhold.text.odds import rough_percent
from handhold.text.words import count


def label(climb: AnyClimb, title: str, odds: Outlook | CatchChances | None, aside: str) -> str:
    parts = [*_price(climb, odds), *filter(None, [aside])]
    return f"{title}: {', '.join(parts)}" if parts else title


def _price(climb: AnyClimb, odds: Outlook | CatchChances | None) -> list[str]:
    if odds is None:
        return []
    if isinstance(odds, CatchChances):
        return [f"{rough_percent(odds.caught)} caught", f"{rough_percent(odds.both_fell)} both fall"]
    is_one_check = not is_cp(climb) and odds.horizon.rounds == 1 and not odds.horizon.is_timed
    if not is_cp(climb) and not odds.finished:
        return ["impossible as things stand"]
    if not is_cp(climb) and odds.finished == odds.mean_rounds == 1:
        return ["no roll" if is_one_check else "up with no roll"]
    way = "down" if is_cp(climb) and climb.obstacle.is_descent else "up"
    parts = [f"{rough_percent(odds.finished)} {way}", f"{rough_percent(odds.fell)} fall"]
    if odds.horizon.is_timed:
        parts.append(f"{rough_percent(odds.unfinished)} too late")
    if odds.mean_rounds and not (odds.is_hopeless or is_one_check):
        parts.append(f"about {count(round(odds.mean_rounds), 'round')}")
    return parts
