"""Choices in words: a button's label, what to ask before it is taken, and the whole list as plain text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from handhold.odds.dice import CatchChances
from handhold.odds.outlook import Outlook
from handhold.rules.climb.party import AnyClimb, AnyMember, is_cp
from handhold.text.odds import rough_percent
from handhold.text.standings import health_words, name_of
from handhold.text.words import count, listed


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


def costs_a_go(waiting: Sequence[AnyMember]) -> str:
    return f"The clock will move on while {listed(map(name_of, waiting))} wait{'s' * (len(waiting) == 1)}. Go ahead?"


def plays_one_who_is_down(member: AnyMember) -> str:
    return f"{name_of(member)} is down, with {health_words(member)}. Play them all the same?"


def menu_lines(shown: Mapping[str, Any]) -> Iterator[str]:
    """`shown` is the reply of a climb's choices. A choice's number is its place in that reply, from 1."""
    suggested = shown["suggested"] or {}
    yield shown["summary"]
    for number, choice in enumerate(shown["choices"], 1):
        form = choice["inputs"] or {"required": ()}
        asks = "".join(f" (asks: {form['properties'][name]['title']})" for name in form["required"])
        yield f"{number}. {choice['prefix']}{choice['label']}{asks}"
    for number, choice in enumerate(shown["choices"], 1):
        if choice["id"] == suggested.get("id"):
            yield f"Suggested: {number}. {suggested['why']}"
    yield from filter(None, [shown["why_none"], *shown["hints"]])
