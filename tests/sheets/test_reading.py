import base64
import json
from pathlib import Path
from random import Random

import pytest

from handhold import limits
from handhold.rules.refusals import Invalid, Unreadable
from handhold.sheets.reading import read_sheet
from handhold.sheets.sheet import NOTE_CODES
from tests.sheets.samples import GONE, NAMES, codes, raw, read, refusal


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_files_as_windows_saves_them(name, encoding):
    assert read_sheet(raw(name).decode().replace("\n", "\r\n").encode(encoding)) == read(name)


@pytest.mark.parametrize(
    ("body", "code", "said"),
    [
        (b"", "empty_sheet", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty_sheet", "empty"),
        (b'<?xml version="1.0"?><character version="4"><profile/></character>', "xml_sheet", "GCS"),
        (b"<!doctype html><p>Sign in", "sheet_not_json", "Send a .gcs"),
        (b"[Author]\r\n[Character]\r\ncharname(Zo\xeb)\r\n", "sheet_not_json", "GCA 4 file with GCA 5"),
        (b'<?xml version="1.0"?><root version="4"><character/></root>', "sheet_not_json", "Fantasy Grounds"),
        (b"%PDF-1.7\n\xe2\xe3", "sheet_not_json", "Send a .gcs"),
        (b"thief.gcs", "sheet_not_json", "line 1 column 1"),
        (b'{"a": 1,\n"b": 2,\n}', "sheet_not_json", "line [23] column"),
        ('{"name": "Zoë Ash"}'.encode("cp1252"), "sheet_not_json", "utf-8"),
        pytest.param(b"[" * 100_000, "sheet_not_json", "depth", id="deep"),
        pytest.param(b"9" * 5_000, "sheet_not_json", "digits", id="long"),
    ],
)
def test_what_is_not_json(body, code, said):
    with pytest.raises(Unreadable, match=said) as caught:
        read_sheet(body)
    assert caught.value.code == code


@pytest.mark.parametrize("name", NAMES)
def test_a_file_cut_anywhere_is_said_to_be_cut_off(name):
    whole = raw(name).rstrip()
    # XML is not known for a sheet until its first tag.
    for length in range(whole.find(b"<gca5") + 5 if name.endswith(".gca5") else 1, len(whole)):
        with pytest.raises(Unreadable, match=r"cut off|unexpected end of data"):
            read_sheet(whole[:length])


@pytest.mark.parametrize(
    ("document", "said"),
    [
        (None, "not a character sheet"),
        ({"system": 3}, "not a character sheet"),
        ([{}], "list"),
        ({"schema_version": 3, "type": "character", "character": {"attribs": []}}, "Roll20"),
        ({"version": 5, "rows": []}, "library list"),
        ({"type": "container", "system": {}}, "container"),
        ({"type": "character", "system": {"abilities": {"str": {}}, "attributes": {}}}, "from Foundry"),
    ],
)
def test_json_that_is_not_a_sheet(document, said):
    with pytest.raises(Invalid, match=said) as caught:
        read_sheet(json.dumps(document).encode())
    assert caught.value.code == "unknown_sheet"


@pytest.mark.parametrize(
    ("written", "name", "code"),
    [
        (GONE, None, "name_missing"),
        (" \x00\n", None, "name_missing"),
        ("A\x00B\ud800", "A B\ufffd", None),
        ("登" * 101, "登" * limits.NAME, "name_cut"),
    ],
)
def test_names_are_fit_to_store(written, name, code):
    sheet = read("thief.gcs", {"profile.name": written})
    assert sheet.name == sheet.cp.name == name
    assert codes(sheet) == ({("name", code)} if code else set())
    assert ("name" in sheet.guessed) is (name is None)


def test_deep_containers_are_searched_and_their_paths_kept_short():
    def buried(rsl):
        row = {"id": "s", "name": "Climbing", "calc": {"level": 16, "rsl": rsl}}
        for _ in range(300):
            row = {"id": "S", "children": [row]}
        return {"skills": [row]}

    assert read("thief.gcs", buried("DX+4")).cp.climbing == 17
    assert len(refusal("thief.gcs", buried(4)).detail) < 300


def test_endless_rows_are_refused():
    assert "10,000 rows" in refusal("thief.gcs", {"skills": [{"children": [{}] * 6_000}] * 2}).detail


@pytest.mark.parametrize(
    ("start", "value"),
    [(b"[", b'{"a":{}},'), (b"", b"["), (b"[", b"0,"), (b"<gca5>", b"<a/>"), (b"<gca5 ", b'a="" '), (b"<gca5>", b"\n")],
)
def test_a_file_of_countless_values_is_refused_before_it_is_parsed(start, value):
    # None of these is complete, so a parser would have given another refusal.
    with pytest.raises(Invalid, match="too many values"):
        read_sheet(start + value * (limits.SHEET_BYTES // len(value) - 10))


def test_a_portrait_does_not_count_as_values():
    portrait = base64.b64encode(Random(0).randbytes(7 * limits.MB))
    assert read("thief.gcs", {"profile.portrait": portrait.decode()}) == read("thief.gcs")
    in_lines = b"<portraitimage>" + base64.encodebytes(base64.b64decode(portrait)) + b"</portraitimage>"
    assert read_sheet(raw("scout.gca5").replace(b"<portraitfile />", in_lines)) == read("scout.gca5")


def test_the_manual_lists_every_note():
    manual = (Path(__file__).parents[2] / "docs" / "sheets.md").read_text(encoding="utf-8")
    assert [code for code in NOTE_CODES if f"`{code}`" not in manual] == []
