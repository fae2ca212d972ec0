import io
import os
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from tablewright import parse_sheets, read_sheets, save_sheets
from tablewright.errors import InputError, StorageError
from tablewright.sheets import EXAMPLES, roster_csv, sheets_html, sheets_toml

ROSTER = "name,hp,ac\nZoë,9,15\nBram,4,12\n"
SWORD = """# Hired at the inn
game = "cnc"
name = 'Hired sword'
ac = 0xF  # mail
hp = 9  # rolled
attacks = [
    { name = "spear", bonus = 1, damage = "1d6" },  # ash shaft
]
"""


def workbook(*pages):
    book = Workbook()
    for rows in pages:
        page = book.create_sheet()
        for row in rows:
            page.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        ROSTER.replace(",", ";").encode("cp1252"),
        ROSTER.replace(",", "\t").encode("utf-16"),
        f"```csv\n{ROSTER}```\n".replace("ë", "e\u0308"),
        ("sep=;\r\n" + ROSTER.replace(",", ";")).encode("utf-8-sig"),
        "Our party, May\n\n,NAME,HP,,Ac\n,Zoë,9.0,,15,,\n,,,\n,NAME,HP,,Ac\n,Bram,4,,12",
        workbook(
            [["Read me"]], [["Name", "HP", "AC"], ["Zoë", 9.0, 15]], [["name", "ac", "hp"], ["Bram", 12, 4]]
        ),
    ],
    ids=["semicolons", "utf-16", "fenced", "sep", "untidy", "xlsx"],
)
def test_rosters_as_people_save_them(data):
    assert parse_sheets(data) == parse_sheets(ROSTER)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (SWORD.replace("hp =", "hpp ="), "line 5: .*hpp.*Did you mean 'hp'"),
        (SWORD.replace("1d6", "1d"), "line 7: "),
        (SWORD + 'tables = "house.toml"', "line 9: .*only a sheet in a file"),
        (ROSTER + "Cal,many,10", "row 4: "),
        (ROSTER + "Cal,1,10,7", "row 4: .*no header"),
        (workbook([["name", "hp", "ac"], ["Cal", date(2020, 2, 8), 1]]), "row 2: .*date"),
        (b"PK\x03\x04 cut short", "cannot be read as an xlsx"),
        (" \n", "empty"),
        (ROSTER + "Total,13,27", "row 4: .*totals"),
    ],
    ids=range(9),
)
def test_errors_say_where_and_why(data, message):
    with pytest.raises(InputError, match=message):
        parse_sheets(data)


@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.parametrize("export", [roster_csv, sheets_toml])
def test_exports_read_back(example, export):
    sheets = read_sheets(example)
    assert [s.to_dict() for s in parse_sheets(export(sheets))] == [s.to_dict() for s in sheets]


def test_names_stay_text():
    sheets = [parse_sheets(SWORD)[0].changed(name="=<b>x")]
    assert "'=<b>x" in roster_csv(sheets)
    assert parse_sheets(roster_csv(sheets))[0].name == "=<b>x"
    assert "<b>" not in sheets_html(sheets)


def test_saving_changes_only_what_differs(tmp_path):
    path = tmp_path / "sword.toml"
    text = SWORD + 'tables = "house.toml"\n'
    path.write_text(text)
    (tmp_path / "house.toml").write_text("")
    (sheet,) = read_sheets(path)
    save_sheets(sheet.changed(hp=12, attacks=[{"name": "spear", "bonus": 2, "damage": "1d6"}]), path)
    assert path.read_text() == text.replace("hp = 9", "hp = 12").replace("bonus = 1", "bonus = 2")


@pytest.mark.parametrize("example", EXAMPLES)
def test_saving_finds_the_right_entry(example, tmp_path):
    path = tmp_path / "all.toml"
    sheets = read_sheets(example)
    path.write_text(sheets_toml(sheets[:-1]), encoding="utf-8")
    sheets[1] = sheets[1].changed(notes="Owes\n5 gold", count=2)
    save_sheets(sheets[1], path)
    save_sheets(sheets[-1], path)
    assert [s.record() for s in read_sheets(path)] == [s.record() for s in sheets]


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "sword.toml"
    path.write_text(SWORD)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StorageError):
        save_sheets(read_sheets(path)[0].changed(hp=1), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == [SWORD]


@given(
    st.sampled_from([SWORD.encode(), ROSTER.encode(), workbook([["name", "hp", "ac"], ["Cal", 1, 10]]), b""]),
    st.integers(0, 200),
    st.integers(0, 8),
    st.binary(max_size=20) | st.text('",;=[]{}\n d1-.', max_size=8).map(str.encode),
    st.sampled_from(["x.toml", "x.csv", "x.txt"]),
)
def test_damaged_files_are_read_or_refused(data, start, length, junk, name):
    with suppress(InputError):
        sheets_html(parse_sheets(data[:start] + junk + data[start + length :], name=name))


def test_saving_never_replaces_someone_else(tmp_path):
    (path := tmp_path / "sword.toml").write_text(SWORD)
    with pytest.raises(InputError, match="would replace it"):
        save_sheets(read_sheets(path)[0].changed(name="Zed"), path)
    assert path.read_text() == SWORD
