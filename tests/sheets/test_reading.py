import json
from pathlib import Path

import pytest

from handhold import limits
from handhold.rules.refusals import Invalid, Unreadable
from handhold.sheets import NOTE_CODES, read_sheet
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
        (b"<!doctype html><p>Sign in", "sheet_not_json", "web page"),
        (b"%PDF-1.7\n\xe2\xe3", "sheet_not_json", "PDF"),
        (b"PK\x03\x04\x14\x00", "sheet_not_json", "zip"),
        (b"thief.gcs", "sheet_not_json", "line 1, column 1"),
        (b'{"a": 1,\n}', "sheet_not_json", "line 2"),
        ('{"name": "Zoë Ash"}'.encode("cp1252"), "sheet_not_json", "UTF-8"),
        pytest.param(b"[" * 100_000, "sheet_not_json", "nested", id="deep"),
        pytest.param(b"9" * 5_000, "sheet_not_json", "number", id="long"),
    ],
)
def test_what_is_not_json(body, code, said):
    with pytest.raises(Unreadable, match=said) as caught:
        read_sheet(body)
    assert caught.value.code == code


@pytest.mark.parametrize("name", NAMES)
def test_a_file_cut_anywhere_is_said_to_be_cut_off(name):
    whole = raw(name).rstrip()
    for length in range(1, len(whole)):
        with pytest.raises(Unreadable, match="cut off"):
            read_sheet(whole[:length])


@pytest.mark.parametrize(
    ("document", "said"),
    [
        (None, "not a character sheet"),
        ({"system": 3}, "not a character sheet"),
        ([{}], "list"),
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


def test_the_manual_lists_every_note():
    manual = (Path(__file__).parents[2] / "docs" / "sheets.md").read_text(encoding="utf-8")
    assert [code for code in NOTE_CODES if f"`{code}`" not in manual] == []
