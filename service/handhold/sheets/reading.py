"""Tells the formats apart by shape, since neither an extension nor a system's id can be relied on."""

from handhold.rules.refusals import Invalid
from handhold.sheets import foundry_cairn, foundry_gurps, gca5, gcs, kettlewright
from handhold.sheets.document import WHAT_TO_SEND, load
from handhold.sheets.foundry import system_of
from handhold.sheets.node import Node
from handhold.sheets.sheet import Sheet


def read_sheet(raw: bytes) -> Sheet:
    """Raises Unreadable for what is not a document, and Invalid for a document that is not a usable sheet."""
    document = Node(load(raw))
    for reader in (gcs, foundry_gurps, foundry_cairn, kettlewright, gca5):
        if reader.recognises(document):
            sheet: Sheet = reader.read(document)
            return sheet
    raise Invalid("unknown_sheet", f"The file is {_kind_of(document)}. {WHAT_TO_SEND}")


def _kind_of(document: Node) -> str:
    if isinstance(document.value, list):
        return "a JSON list, not one character"
    if document.has("version") and document.has("rows", "traits", "advantages", "skills", "equipment"):
        return "a GCS library list or template, not a character"
    if document.has("type") and not system_of(document).absent:
        if document["type"].value == "container":
            return "a Foundry container, which has no abilities to climb with"
        return "from Foundry, but has neither a GURPS actor's attributes (ST, DX) nor a Cairn actor's abilities"
    return "JSON, but not a character sheet of a known format"
