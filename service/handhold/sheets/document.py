"""Bytes into a JSON document, or the reason why they are not one."""

import json

from handhold.rules.refusals import Unreadable

WHAT_TO_SEND = "Send a .gcs file, a Foundry actor's export (GURPS or Cairn) or a Kettlewright export, as it was saved."
RESAVE_IN_GCS = "Open it in GURPS Character Sheet, save it, and send the new file."
RESAVE_OLD_GCS = (
    "Current GURPS Character Sheet cannot open it either: save it with a late GCS 4, then with the current GCS, "
    "and send the new file. Or type the figures in."
)

_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip archive",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"{\\rtf": "rich text",
}


def load(raw: bytes) -> object:
    try:
        return json.loads(raw)
    except RecursionError:
        raise _not_json("is nested too deeply to be a character sheet") from None
    except ValueError as error:
        raise _diagnosis(raw, error) from None


def _diagnosis(raw: bytes, error: ValueError) -> Unreadable:
    for start, kind in _OTHER_FILES.items():
        if raw.startswith(start):
            return _not_json(f"is {kind}, not JSON")
    if isinstance(error, json.JSONDecodeError):
        return _bad_syntax(error)
    if not isinstance(error, UnicodeDecodeError):
        return _not_json("holds a number too long to read")
    if error.reason in ("unexpected end of data", "truncated data"):
        return _cut_off()
    return _not_json(f"is not UTF-8 or UTF-16 text (at byte {error.start:,}); an editor may have changed its encoding")


def _bad_syntax(error: json.JSONDecodeError) -> Unreadable:
    text = error.doc.strip()
    if not text:
        return Unreadable("empty_sheet", f"The file is empty. {WHAT_TO_SEND}")
    if text.startswith("<"):
        if "<character" in text and "<profile" in text:
            detail = f"This is an XML sheet from GCS before mid 2020, which holds no computed values. {RESAVE_OLD_GCS}"
            return Unreadable("xml_sheet", detail)
        return _not_json("is XML or a web page, not JSON")
    # A cut inside a word, a number or an escape is reported at its start, a few characters from the end.
    rest = error.doc[error.pos :].strip()
    at_the_end = error.msg.startswith("Unterminated") or (len(rest) < 12 and "}" not in rest)
    if text.startswith("{") and at_the_end and error.msg != "Extra data":
        return _cut_off()
    return _not_json(f"is not JSON ({error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno})")


def _cut_off() -> Unreadable:
    return Unreadable("sheet_cut_off", "The file is cut off before its end. Save or export it again, and send it all.")


def _not_json(why: str) -> Unreadable:
    return Unreadable("sheet_not_json", f"The file {why}. {WHAT_TO_SEND}")
