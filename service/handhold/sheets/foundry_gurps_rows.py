"""Where a GURPS actor keeps its skills, traits and gear: in lists of its own in 0.x, and as items in 1.0."""

from collections.abc import Iterator
from typing import NamedTuple

from handhold.sheets.foundry import system_of
from handhold.sheets.node import Node
from handhold.sheets.texts import tidy
from handhold.sheets.weights import read_count, read_pounds

_DEEPEST_CONTAINER = 10


class Row(NamedTuple):
    name: str
    values: Node


class Rows(NamedTuple):
    skills: list[Row]
    traits: list[Row]
    carried: list[Row]

    def gear_pounds(self, unit: str = "lb") -> Iterator[float]:
        """A container that lightens its contents is imported with a weight below 0."""
        for _, values in self.carried:
            yield (read_pounds(values["weight"], unit) or 0) * read_count(values["count"])


def of_version_0(actor: Node) -> Rows:
    def listed(rows: Node) -> list[Row]:
        return [Row(tidy(row["name"].optional().text("")), row) for row in rows.descend("contains", "collapsed")]

    system = system_of(actor)
    return Rows(listed(system["skills"]), listed(system["ads"]), listed(system["equipment"]["carried"]))


def of_version_1(actor: Node) -> Rows:
    items = actor["items"].rows()
    by_id = {item["_id"].text(): system_of(item) for item in items if item.has("_id")}

    def of_type(kind: str) -> list[Row]:
        return [Row(tidy(item["name"].text("")), system_of(item)) for item in items if item["type"].text() == kind]

    def outwards(values: Node) -> list[Node]:
        """An item, and then each container that it is in."""
        chain = [values]
        while len(chain) < _DEEPEST_CONTAINER and (
            container := by_id.get(chain[-1]["containedBy"].optional().text(""))
        ):
            chain.append(container)
        return chain

    return Rows(
        skills=[row for row in of_type("skill") if not row.values["isContainer"].flag()],
        traits=[row for row in of_type("feature") if not any(one["disabled"].flag() for one in outwards(row.values))],
        carried=[row for row in of_type("equipment") if outwards(row.values)[-1]["_carried"].flag()],
    )
