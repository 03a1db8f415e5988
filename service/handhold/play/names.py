"""Finding someone by their name, where an id was expected."""

from collections.abc import Iterable

from handhold import limits
from handhold.rules.refusals import Absent, Invalid
from handhold.text.words import listed, plain


def id_named(name: str, known: Iterable[tuple[str, str | None]], field: str) -> str | None:
    """`known` is pairs of id and name. Case and spacing do not count."""
    wanted = plain(name).casefold()
    found = list(dict.fromkeys(each_id for each_id, own in known if plain(own or "").casefold() == wanted))
    if len(found) > 1:
        detail = f"Needed: an id, since {len(found)} are called {plain(name)}. Their ids are {', '.join(found[:5])}."
        raise Invalid.at(field, "invalid", detail)
    return found[0] if found else None


def nobody_named(what: str, names: Iterable[str | None]) -> Absent:
    """`what` is a sentence that says who was not found. The names that would do are listed after it."""
    known = list(dict.fromkeys(plain(name) for name in names if name))
    shown = known[: limits.PARTY] + [f"{len(known) - limits.PARTY:,} more"] * (len(known) > limits.PARTY)
    return Absent("not_found", f"{what} Give a whole name: {listed(shown, 'or')}." if known else what)
