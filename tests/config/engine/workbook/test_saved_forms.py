"""Workbooks as people leave them: the same tables, or a message that names the cell."""

import datetime
import zipfile

import pytest

from config.engine.workbook import opening, survey
from config.engine.workbook.importing import import_into
from tests.config.engine.workbook.zoo import Zoo, cell, opened, type_in

SHEETS = ("animal", "animal.meals", "animal.meals.dishes", "park", "park.plan", "park.prices")
WIDE = {"lion": "\uff4cion", "meat": " \uff2deat"}
EDITS_SAVED = [
    "animal.lion.asleep: blank -> 45",
    "animal.giraffe.tame: true -> false",
    "animal.0012.legs: 2 -> 3",
]
"""Those that `python -m tests.libreoffice` makes in the files under `saved`."""


def as_text(value):
    return f" {value} " if type(value) in (int, float, bool) else value


HARMLESS = {
    "title rows": lambda rows: [["Zoo", "legs"], [], *rows],
    "columns moved": lambda rows: [[None, *row[::-1]] for row in rows],
    "a column of notes": lambda rows: [[*row, "my remarks"] for row in rows] + [[None] * 20 + [1]],
    "sorted rows": lambda rows: [rows[0], *rows[:0:-1]],
    "blank rows": lambda rows: [each for row in rows for each in (row, [])],
    "numbers as text": lambda rows: [[as_text(value) for value in row] for row in rows],
    "full-width names": lambda rows: [[WIDE.get(value, value) for value in row] for row in rows],
    "headers as words": lambda rows: [[h.replace("_", " ").title() for h in rows[0]], *rows[1:]],
}


@pytest.mark.parametrize("change", HARMLESS.values(), ids=HARMLESS)
def test_it_gives_the_same_tables(desk, change):
    type_in(desk.book, "animal.meals.dishes", 3, kilos=7)
    with opened(desk.book) as book:
        for name in SHEETS:
            rows = [list(row) for row in book[name].values]
            book.remove(book[name])
            sheet = book.create_sheet(name.upper())
            for row in change(rows):
                sheet.append(row)
            for each in (each for row in sheet for each in row if each.data_type == "f"):
                each.data_type = "s"
    assert desk.imported() == ["animal.lion.meals.0.dishes.1.kilos: 1 -> 7"]


@pytest.mark.parametrize(
    ("sheet", "row", "typed", "place", "says"),
    [
        ("animal", 2, {"legs": 9}, "D2", "from 0 to 8, not 9"),
        ("animal", 2, {"legs": None}, "D2", "legs is missing"),
        ("animal", 2, {"legs": True}, "D2", "must be a number"),
        ("animal", 2, {"size__tall": "1,5"}, "K2", "no comma"),
        ("animal", 2, {"size__tall": "NaN"}, "K2", "must be a number"),
        ("animal", 2, {"size__tall": datetime.date(2027, 1, 2)}, "K2", "for a date"),
        ("animal", 2, {"asleep": "#DIV/0!"}, "G2", "shows an error"),
        ("animal", 2, {"asleep": "=2*3"}, "G2", "no saved value"),
        ("animal", 2, {"tame": "maybe"}, "F2", "TRUE or FALSE"),
        ("animal", 2, {"litters": "1,500"}, "I2", "one number or two"),
        ("animal", 3, {"friend": "loin"}, "H3", 'did you mean "lion"'),
        ("animal", 4, {"animal_id": "lion"}, "B4", "row 2 is also"),
        ("animal", 5, {"legs": 10}, "B5", "animal_id is blank"),
        ("animal", 1, {"legs": "lges"}, "D1", 'did you mean "legs"'),
        ("animal", 1, {"legs": None}, "A1", "no header legs"),
        ("animal", 1, {"asleep": "Legs"}, "G1", "two columns"),
        ("animal.meals", 3, {"meals_n": 1}, "B3", "such as 1.5"),
        ("animal.meals.dishes", 4, {"meals_n": 3}, "B4", "animal.meals does not have"),
        ("animal.meals.dishes", 4, {"kilos": 0}, "E4", "from 1 to 99"),
        ("park", 2, {"seed": 2**60}, "A2", "15 digits"),
        ("park", 3, {"seed": 1}, "A3", "only one row"),
        ("park.prices", 3, {"prices": 0.5}, "B3", "whole number"),
    ],
)
def test_a_mistake_is_named_by_its_sheet_and_cell(desk, sheet, row, typed, place, says):
    type_in(desk.book, sheet, row, **typed)
    [found] = desk.refused()
    assert found.place == f"{desk.book}:{sheet}!{place}"
    assert says in found.message


def test_the_cell_is_named_where_it_now_stands(desk):
    type_in(desk.book, "animal", 2, n=7, legs=9)
    with opened(desk.book) as book:
        book["animal"].insert_rows(1, 3)
        book["animal"].insert_cols(1, 2)
    assert [each.cell for each in desk.refused()] == ["animal!F5"]


def header_sorted_down(book):
    book["animal"].move_range("A1:Z1", rows=9)


@pytest.mark.parametrize(
    ("change", "place", "says"),
    [
        (lambda book: book["animal"].merge_cells("E2:E3"), "animal!E3", "merged"),
        (header_sorted_down, "animal!A2", "above the headers"),
        (lambda book: book["animal"].delete_rows(1), "animal", "no row of headers"),
        (lambda book: book.remove(book["park.plan"]), "park.plan", "sheet is missing"),
        (lambda book: setattr(book["trick"], "title", "tricks"), "tricks", "rename it"),
        (lambda book: book["As exported"].cell(2, 1, "eJw"), None, "damaged"),
        (lambda book: book["Read me"].cell(10**6, 16_000, "x"), None, "stray cell"),
    ],
)
def test_a_spoilt_sheet_is_named(desk, change, place, says):
    with opened(desk.book) as book:
        change(book)
    [found] = desk.refused()
    assert (found.cell, says in found.message) == (place, True)


def test_a_table_whose_sheets_are_all_gone_is_left_alone_and_a_stray_column_is_told_of(desk):
    with opened(desk.book) as book:
        for name in SHEETS[:3]:
            book.remove(book[name])
        book["park"]["H1"] = "opens"
    done = import_into(Zoo, desk.book, desk.folder)
    assert (done.texts, [each.cell for each in done.warnings]) == ({}, ["park!H1"])


def test_a_cell_typed_with_a_percent_sign_counts_as_it_reads(desk):
    with opened(desk.book) as book:
        for typed in (cell(book["animal"], 2, "asleep"), cell(book["park"], 2, "share")):
            typed.value, typed.number_format = 1, "0%"
    assert desk.imported() == ["animal.lion.asleep: blank -> 100", "park.share: 0.3 -> 1"]


def test_a_formula_gives_its_saved_value(desk):
    type_in(desk.book, "animal", 4, legs="=1+2")
    with zipfile.ZipFile(desk.book) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(desk.book, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data.replace(b"1+2</f><v />", b"1+2</f><v>3</v>"))
    assert desk.imported() == ["animal.0012.legs: 2 -> 3"]


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda data: b"animal_id,legs\nlion,4\n", "save the whole workbook as xlsx"),
        (lambda data: b"\xd0\xcf\x11\xe0" + data, "password"),
        (lambda data: b"", "empty"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (
            lambda data: data[:900] + bytes(50) + data[950:2000] + bytes(900) + data[2900:],
            "damaged",
        ),
    ],
)
def test_another_kind_of_file_is_named(desk, spoil, says):
    desk.book.write_bytes(spoil(desk.book.read_bytes()))
    [found] = desk.refused()
    assert says in found.message


def test_the_limit_on_size_counts_what_is_unpacked(desk, monkeypatch):
    monkeypatch.setattr(opening, "LARGEST_WORKBOOK_BYTES", 2 * desk.book.stat().st_size)
    assert [each.category for each in desk.refused()] == ["too_large"]


@pytest.mark.parametrize("saved", ["edited.xlsx", "edited.ods"])
def test_a_workbook_that_libreoffice_has_saved_gives_its_edits(desk, monkeypatch, saved):
    desk.book = Zoo.folder / "saved" / saved
    assert desk.imported() == EDITS_SAVED
    monkeypatch.setattr(survey, "MOST_CHARACTERS", 1000)
    assert [each.category for each in desk.refused()] == ["too_large"]


def test_an_error_and_a_merged_cell_are_named_in_an_ods(desk):
    desk.book = Zoo.folder / "saved" / "spoilt.ods"
    assert [each.cell for each in desk.refused()] == ["animal!G2", "animal!E3"]
