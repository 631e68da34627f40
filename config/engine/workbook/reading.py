"""Finds the tables in a workbook as people leave it: with titles, notes and columns moved."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NoReturn

from xlsxwriter.utility import xl_rowcol_to_cell

from config.engine.diagnostics import (
    MOST_MISTAKES,
    Category,
    ConfigError,
    Diagnostic,
    KeyPath,
    Severity,
    has_errors,
)
from config.engine.model import Tables
from config.engine.phrases import MOST_GUESSES, nearest, shown
from config.engine.schema.fields import tidy
from config.engine.workbook.cells import BLANK
from config.engine.workbook.layout import Column, Sheet, sheets_of
from config.engine.workbook.memo import MEMO_SHEET, Memo, memo_in
from config.engine.workbook.opening import Grid, open_book
from config.engine.workbook.rows import Assembly, Data, Rows, SheetRow, as_seen, rows_of
from config.engine.workbook.writing import CHOICES_SHEET, GUIDE_SHEET

_EXPORT_AGAIN = "export a new workbook, and copy your edits into it"


class Workbook:
    """The tables in a workbook. Raises a ConfigError that lists every cell it cannot understand."""

    def __init__(self, model: type[Tables], path: Path) -> None:
        self.path, self.sheets = path, sheets_of(model)
        self.tables: dict[str, Data] = {}
        """The data of each table that has sheets in the workbook."""
        self.warnings: list[Diagnostic] = []
        self._sources: dict[str, dict[KeyPath, SheetRow]] = {}
        self._places: dict[Sheet, dict[str, int]] = {}
        """Where each header was found."""
        book = open_book(path)
        self.memo = self._memo(model, book.grids.pop(MEMO_SHEET, None))
        self._names = self._find_sheets(book.grids)
        for name, first in self.sheets.items():
            if any(sheet in self._names for sheet in first.family()):
                self._read_table(name, first, book.grids)
        if has_errors(self.warnings):
            raise ConfigError(self.warnings[:MOST_MISTAKES])
        others = book.grids.keys() - {*self._names.values(), GUIDE_SHEET, CHOICES_SHEET}
        self.has_own_work = bool(book.has_formulas or others or self.warnings)
        """Whether it has more than the tables can hold: formulas, or other sheets or columns."""

    def cell_at(self, table: str, path: KeyPath) -> str | None:
        """Such as `sheet!B7`: the cell that a value of `tables` came from, or the nearest."""
        sources = self._sources.get(table, {})
        for depth in reversed(range(len(path) + 1)):
            if row := sources.get(path[:depth]):
                rest = path[depth:]
                if column := next((c for c in row.sheet.values if _overlap(c.path, rest)), None):
                    return self._cell(row, column)
                entry = sources.get((*path, 0)) or row
                return self._cell(entry, next(iter(entry.sheet.identity[::-1]), None))
        return self._names.get(self.sheets[table])

    def _memo(self, model: type[Tables], grid: Grid | None) -> Memo:
        if grid is None or not (memo := memo_in(grid)):
            fault = f"the hidden sheet {shown(MEMO_SHEET)}, by which edits are found, is missing"
            self._refuse(Category.MISSING_FILE, f"{fault} or damaged; {_EXPORT_AGAIN}")
        latest = model.versions().latest
        if len(memo.tables.keys() & self.sheets.keys()) * 2 <= len(memo.tables):
            self._refuse(Category.UNKNOWN_FILE, "these are another game's tables; give --game")
        if memo.version != latest:
            fault = f"its tables are at version {shown(memo.version)}, and the game's at {latest}"
            self._refuse(Category.VERSION, f"{fault}; {_EXPORT_AGAIN}")
        try:
            tables, shipped = (
                {
                    name: as_seen(first, each[name])
                    for name, first in self.sheets.items()
                    if name in each
                }
                for each in (memo.tables, memo.shipped)
            )
        except (AttributeError, TypeError, ValueError):
            fault = "the game's tables have changed shape since the export"
            self._refuse(Category.VERSION, f"{fault}; {_EXPORT_AGAIN}")
        return Memo(latest, tables, shipped)

    def _find_sheets(self, grids: dict[str, Grid]) -> dict[Sheet, str]:
        known = {sheet.name: sheet for first in self.sheets.values() for sheet in first.family()}
        found = {known[name]: text for text, name in _matched(list(grids), list(known))}
        absent = [name for name, sheet in known.items() if sheet not in found]
        strays = [name for name in grids if name not in found.values()]
        for stray in strays[:MOST_GUESSES]:
            if guess := nearest(stray, absent):
                message = f"no table has this name; if it is the sheet {guess}, rename it to that"
                self._report(stray, Category.UNKNOWN_FILE, message)
        return found

    def _read_table(self, name: str, first: Sheet, grids: dict[str, Grid]) -> None:
        """Read a table's sheets.

        A sheet or a column may be absent only if it was exported empty.
        """
        exported, reported = rows_of(first, self.memo.tables.get(name, {})), len(self.warnings)
        rows: Rows = {}
        for sheet in first.family():
            filled = {
                h for row in exported[sheet] for h, cell in row.cells.items() if cell != BLANK
            }
            if sheet in self._names and sheet.columns:
                rows[sheet] = self._read_sheet(sheet, grids[self._names[sheet]], filled)
            elif filled:
                message = "this sheet is missing; put it back, or delete all its table's sheets"
                self._report(sheet.name, Category.MISSING_FILE, message)
        if has_errors(self.warnings[reported:]):
            return
        assembly = Assembly(first, rows)
        self.tables[name], self._sources[name] = assembly.data, assembly.sources
        for row, column, category, message in assembly.faults[:MOST_MISTAKES]:
            self._report(self._cell(row, column), category, message, column=column)

    def _read_sheet(self, sheet: Sheet, grid: Grid, needed: set[str]) -> list[SheetRow]:
        top, places = _header_row(sheet, grid)
        self._places[sheet] = places
        if not places:
            if needed or any(cell != BLANK for line in grid for cell in line):
                names = ", ".join(each.header for each in sheet.columns[:3])
                message = f"this sheet has no row of headers; put back {names} and the others"
                self._report(self._names[sheet], Category.MISSING_FIELD, message)
            return []
        self._check_headers(sheet, grid, top, needed)
        rows = [_row(sheet, places, line, number) for number, line in enumerate(grid, 1)]
        for row in islice(filter(_is_numbered, rows[:top]), 1):
            message = "this row is above the headers; move the row of headers back to the top"
            self._report(self._cell(row, sheet.place), Category.SYNTAX, message)
        return list(filter(_is_filled, rows[top + 1 :]))

    def _check_headers(self, sheet: Sheet, grid: Grid, top: int, needed: set[str]) -> None:
        places, name = self._places[sheet], self._names[sheet]
        absent = [each.header for each in sheet.columns if each.header not in places]
        spellings = {_plain(header): header for header in places}
        others = (
            n for n, text in enumerate(grid[top]) if n not in places.values() and text != BLANK
        )
        for count, index in enumerate(islice(others, MOST_MISTAKES)):
            cell, text = f"{name}!{xl_rowcol_to_cell(top, index)}", str(grid[top][index])
            if twin := spellings.get(_plain(text)):
                message = f"two columns are headed {twin}; rename or delete one"
                self._report(cell, Category.DUPLICATE_KEY, message)
            elif count < MOST_GUESSES and (guess := nearest(text, absent)):
                absent.remove(guess)
                message = f"there is no field {shown(text)}; did you mean {shown(guess)}?"
                self._report(cell, Category.UNKNOWN_FIELD, message)
            else:
                message = f"there is no field {shown(text)}, so this column is left out"
                self._report(cell, Category.UNKNOWN_FIELD, message, Severity.WARNING)
        for header in (each for each in absent if each in needed):
            message = f"this row has no header {header}; put its column back, and hide it instead"
            self._report(f"{name}!A{top + 1}", Category.MISSING_FIELD, message)

    def _cell(self, row: SheetRow, column: Column | None) -> str:
        index = self._places.get(row.sheet, {}).get(column.header if column else "", 0)
        name = self._names.get(row.sheet, row.sheet.name)
        return f"{name}!{xl_rowcol_to_cell(row.number - 1, index)}" if row.number else name

    def _report(
        self,
        cell: str,
        category: Category,
        message: str,
        severity: Severity = Severity.ERROR,
        column: Column | None = None,
    ) -> None:
        field = column.header if column else None
        found = Diagnostic(category, str(self.path), message, severity, cell=cell, field=field)
        self.warnings.append(found)

    def _refuse(self, category: Category, message: str) -> NoReturn:
        raise ConfigError([Diagnostic(category, str(self.path), message)]) from None


def _header_row(sheet: Sheet, grid: Grid) -> tuple[int, dict[str, int]]:
    """The first row that has the most headers, and the column of each."""
    headers, top, places = [each.header for each in sheet.columns], 0, dict[str, int]()
    for number, line in enumerate(grid):
        texts = [each for each in line if isinstance(each, str) and each]
        if len(texts) > len(places) and len(found := list(_matched(texts, headers))) > len(places):
            top, places = number, {header: line.index(text) for text, header in found}
    return top, places


def _matched(texts: list[str], names: list[str]) -> Iterator[tuple[str, str]]:
    """Each name with the text that matches it: exactly, or else ignoring case and punctuation."""
    exact, alike = set(texts), {_plain(text): text for text in reversed(texts) if text not in names}
    for name in names:
        if text := name if name in exact else alike.get(_plain(name)):
            yield text, name


def _plain(text: str) -> str:
    return "".join(re.findall(r"[^\W_]|#", tidy(text)))


def _row(sheet: Sheet, places: dict[str, int], line: list[Any], number: int) -> SheetRow:
    return SheetRow(sheet, {h: line[n] for h, n in places.items() if n < len(line)}, number)


def _is_numbered(row: SheetRow) -> bool:
    """Whether it is a row of the table, rather than a title."""
    place, cells = row.sheet.place, row.cells
    has_number = place is not None and type(cells.get(place.header)) in (int, float)
    return has_number and all(cells.get(each.header, BLANK) != BLANK for each in row.sheet.identity)


def _is_filled(row: SheetRow) -> bool:
    """Whether a row holds anything.

    A table's row that has only its number left has been cleared.
    """
    columns = row.sheet.values if row.sheet.keys else row.sheet.columns
    return any(str(row.cells.get(each.header, BLANK)).strip() for each in columns)


def _overlap(one: KeyPath, other: KeyPath) -> bool:
    """Whether a column at the first path holds the second, or a part of it."""
    return not one or (bool(other) and one[: len(other)] == other[: len(one)])
