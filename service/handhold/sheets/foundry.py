"""What Foundry's actors and items share, whatever the game."""

from handhold.sheets.node import Node


def system_of(document: Node) -> Node:
    """Before Foundry 10, `system` was called `data`."""
    return document["data" if document.has("data") and not document.has("system") else "system"]


def part_of_system(actor: Node, key: str) -> Node:
    """For trying a shape: never refuses, and gives a null where there is no such part."""
    return system_of(actor)[key] if actor.has("system", "data") and system_of(actor).has(key) else Node(None)


def system_id(actor: Node) -> str:
    """The game system's own name, which each version of Foundry has kept in another place. It may be blank."""
    stats, source = actor["_stats"].optional(), actor["flags"].optional()["exportSource"].optional()
    places = (stats["systemId"], stats["exportSource"].optional()["systemId"], source["system"])
    return next(filter(None, (place.optional().text("") for place in places)), "")
