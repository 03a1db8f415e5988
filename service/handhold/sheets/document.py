"""Bytes into a document of JSON's types, or the reason why they are not one."""

import json
from collections.abc import Iterable
from xml.parsers.expat import ExpatError

import xmltodict

from handhold.rules.refusals import Invalid, Unreadable
from handhold.sheets.texts import tidy

# Parsing costs time and memory by the value, not by the byte. Counting the marks that can start a value takes
# milliseconds and needs no parser. A portrait has almost none. Real JSON sheets have under 10,000, and a .gca5 file,
# which holds its game's tables too, has about 100,000 in each of its 1 to 3 MB.
MOST_JSON_MARKS = 200_000
MOST_XML_MARKS = 500_000
_JSON_MARKS = b"{[,:"
_XML_MARKS = "<=&]\r\n"

WHAT_TO_SEND = (
    "Send a .gcs or .gca5 file, a Foundry actor's export (GURPS or Cairn) or a Kettlewright export, as it was saved. "
    "For Roll20 or Fantasy Grounds, send the file that the character was made from. Save a GCA 4 file with GCA 5 first."
)
RESAVE_OLD_GCS = (
    "Current GURPS Character Sheet cannot open it either: save it with a late GCS 4, then with the current GCS, "
    "and send the new file. Or type the figures in."
)


def load(raw: bytes) -> object:
    _check_marks(map(raw.count, _JSON_MARKS), MOST_JSON_MARKS)
    try:
        return json.loads(raw)
    except (ValueError, RecursionError) as error:
        fault = error
    text = fault.doc.lstrip() if isinstance(fault, json.JSONDecodeError) else None
    if text == "":
        raise Unreadable("empty_sheet", f"The file is empty. {WHAT_TO_SEND}")
    if text and text.startswith("<") and "<gca5" in text:
        return _load_xml(text)
    if b"<character" in raw and b"<profile" in raw:
        raise Unreadable("xml_sheet", f"This is an XML sheet from GCS before mid 2020. {RESAVE_OLD_GCS}")
    raise _unreadable("JSON", fault, text is not None and text[0] == "{" and text.count("{") > text.count("}"))


def _load_xml(text: str) -> object:
    _check_marks(map(text.count, _XML_MARKS), MOST_XML_MARKS)
    # xmltodict refuses entities, but default attributes can also make a small file into a vast one.
    if "<!ATTLIST" in text:
        raise _unreadable("XML that can be read", ValueError("it declares attributes"), is_cut_off=False)
    try:
        return xmltodict.parse(text, xml_attribs=False, postprocessor=lambda _path, tag, value: (tag, value or ""))
    except (ValueError, ExpatError) as error:
        raise _unreadable("XML that can be read", error, "</gca5>" not in text) from None


def _check_marks(counts: Iterable[int], most: int) -> None:
    if sum(counts) > most:
        detail = f"The file holds too many values to be one character: over {most:,} brackets, tags and separators."
        raise Invalid("bad_sheet", f"{detail} {WHAT_TO_SEND}")


def _unreadable(wanted: str, error: Exception, is_cut_off: bool) -> Unreadable:
    why = tidy(str(error))
    if is_cut_off:
        return Unreadable("sheet_cut_off", f"The file seems cut off ({why}). Save or export it again, and send it all.")
    return Unreadable("sheet_not_json", f"The file is not {wanted} ({why}). {WHAT_TO_SEND}")
