"""Where a GURPS actor keeps its skills, traits and gear: in lists of its own in 0.x, and as items in 1.0."""

from collections.abc import Sequence
from typing import NamedTuple

from handhold.sheets.foundry import system_of
from handhold.sheets.node import Node
from handhold.sheets.texts import tidy
from handhold.sheets.weights import read_number, read_pounds

_DEEPEST_CONTAINER = 10
_INNER = ("contains", "collapsed")


class Row(NamedTuple):
    name: str
    values: Node


class Gear(NamedTuple):
    values: Node
    equipped: bool
    included: Sequence[Node] = ()  # the rows whose weight is part of this one's

    def pounds(self, unit: str) -> float:
        """Without its contents. One from GCS that lightens them is imported with a weight below 0."""
        own, *included = (
            (read_pounds(row["weight"], unit) or 0) * read_number(row["count"], 1)
            for row in (self.values, *self.included)
        )
        return max(own - sum(included), 0) if included else own


class Rows(NamedTuple):
    skills: list[Row]
    traits: list[Row]
    carried: list[Gear]


def is_from_gca(system: Node) -> bool:
    return system["additionalresources"]["importversion"].optional().text("").startswith("GCA")


def of_version_0(actor: Node) -> Rows:
    def listed(rows: Node) -> list[Row]:
        return [Row(tidy(row["name"].optional().text("")), row) for row in rows.descend(*_INNER)]

    def gear(row: Node) -> Gear:
        """GCA gives a container the weight of its contents too."""
        included = [inner for key in _INNER for inner in row[key].keyed_rows()] if is_from_gca(system) else []
        return Gear(row, row["equipped"].optional().flag(), included)

    system = system_of(actor)
    carried = [gear(row) for row in system["equipment"]["carried"].descend(*_INNER)]
    return Rows(listed(system["skills"]), listed(system["ads"]), carried)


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

    gear = [outwards(row.values) for row in of_type("equipment")]
    return Rows(
        skills=[row for row in of_type("skill") if not row.values["isContainer"].flag()],
        traits=[row for row in of_type("feature") if not any(one["disabled"].flag() for one in outwards(row.values))],
        carried=[Gear(chain[0], chain[-1]["equipped"].flag()) for chain in gear if chain[-1]["_carried"].flag()],
    )
