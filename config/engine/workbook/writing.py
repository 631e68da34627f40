"""Draws the tables as an xlsx, with drop-downs, ranges and help."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from io import BytesIO
from typing import Any

from rich.cells import cell_len
from xlsxwriter import Workbook
from xlsxwriter.utility import quote_sheetname, xl_range_abs

from config.engine.model import Tables
from config.engine.schema.allowed import ends, facts, marker
from config.engine.schema.fields import RefersTo
from config.engine.workbook import guidance
from config.engine.workbook.cells import BLANK, DIGITS
from config.engine.workbook.layout import Column, Shape, Sheet
from config.engine.workbook.memo import MEMO_SHEET, Memo
from config.engine.workbook.rows import Rows, SheetRow

GUIDE_SHEET, CHOICES_SHEET = "Read me", "Drop-down lists"

_SPARE_ROWS = 500
"""How many empty rows below a sheet's last also get its drop-downs and ranges."""
_LONGEST_TITLE, _LONGEST_TIP = 32, 255
_WIDEST_COLUMN, _WIDEST_DRAWING, _FILTER_BUTTON, _NOTE_LINE = 60, 250, 6, 52
_LINE_POINTS, _MOST_LINES = 15, 12
_DARK, _MUTED, _PALE, _RULE = "#24476B", "#66727F", "#EEF1F4", "#A9B3BD"
_ONLY_WARNS = {"error_type": "warning"}


def workbook_bytes(model: type[Tables], rows: Rows, memo: Memo, commands: Sequence[str]) -> bytes:
    """The xlsx file. `commands` are shown on its first sheet, to say how to import it."""
    with Workbook(data := BytesIO(), {"in_memory": True}) as book:
        writer = _Writer(book, rows)
        writer.add_guide(model, commands)
        for sheet in rows:
            writer.add_sheet(sheet)
        writer.add_hidden(CHOICES_SHEET, writer.choices)
        writer.add_hidden(MEMO_SHEET, [memo.as_cells()])
    return data.getvalue()


class _Writer:
    def __init__(self, book: Any, rows: Rows) -> None:
        self._book, self._rows = book, rows
        self._style = cache(lambda **properties: book.add_format(properties))
        self._tables = {sheet.table: sheet for sheet in rows if not sheet.parent}
        self.choices: dict[tuple[Any, ...], int] = {}
        """Each drop-down list's column on a hidden sheet.

        A list typed inline is limited in length.
        """

    def add_guide(self, model: type[Tables], commands: Sequence[str]) -> None:
        page = self._book.add_worksheet(GUIDE_SHEET)
        page.hide_gridlines(2)
        page.set_row(0, 2 * _LINE_POINTS)
        page.set_column(0, 0, 36)
        page.set_column(1, 1, 110)
        page.write_string(0, 0, "The game's tables", self._style(bold=True, size=16, color=_DARK))
        row = 2
        for line in guidance.INSTRUCTIONS:
            page.write_string(row, 0, line)
            row += 1
        for line in commands:
            page.write_string(row, 0, line, self._style(font_name="Courier New", indent=1))
            row += 1
        heading = self._style(bold=True, color="white", bg_color=_DARK)
        page.write_row(row + 1, 0, ["Sheet", "What it holds"], heading)
        for line_number, sheet in enumerate(self._rows, row + 2):
            link = self._style(color=_DARK, underline=1, indent=len(sheet.path), valign="top")
            target = f"internal:{quote_sheetname(sheet.name)}!A1"
            about = guidance.about_sheet(sheet, model.schemas()[sheet.table])
            page.write_url(line_number, 0, target, link, sheet.name)
            page.write_string(line_number, 1, about, self._style(text_wrap=True, valign="top"))

    def add_sheet(self, sheet: Sheet) -> None:
        page, rows = self._book.add_worksheet(sheet.name), self._rows[sheet]
        if sheet.parent:
            page.set_tab_color(_RULE)
        page.freeze_panes(1, len(sheet.columns) - len(sheet.values) + len(sheet.keys))
        page.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        page.set_selection(1, 0, 1, 0)
        if sheet.shape is not Shape.SINGLE:
            page.autofilter(0, 0, len(rows), len(sheet.columns) - 1)
        widths = {column.header: _width(sheet, column, rows) for column in sheet.columns}
        for index, column in enumerate(sheet.columns):
            self._add_column(page, sheet, index, widths[column.header])
        for number, row in enumerate(rows, 1):
            if (lines := _lines(row, widths)) > 1:
                page.set_row(number, _LINE_POINTS * min(lines, _MOST_LINES))

    def add_hidden(self, name: str, columns: Iterable[Iterable[Any]]) -> None:
        page = self._book.add_worksheet(name)
        for index, cells in enumerate(columns):
            for row, cell in enumerate(cells):
                _write(page, row, index, cell, None)
        page.protect()
        page.hide()

    def _add_column(self, page: Any, sheet: Sheet, index: int, width: float) -> None:
        rows, column = self._rows[sheet], sheet.columns[index]
        about = guidance.about_column(sheet, column)
        look, is_value = _look(sheet, column), column in sheet.values
        page.set_column(index, index, width, self._style(**look))
        fill = _DARK if is_value else _MUTED
        heading = self._style(bold=True, color="white", bg_color=fill, align=look["align"])
        page.write_string(0, index, column.header, heading)
        lines = sum(len(each) // _NOTE_LINE + 1 for each in about.split("\n"))
        page.write_comment(0, index, about, {"width": 340, "height": 16 * lines + 16})
        for number, row in enumerate(rows, 1):
            begins_group = number > 1 and _owner(row) != _owner(rows[number - 2])
            border = {"top": 1, "top_color": _RULE} if begins_group else {}
            _write(page, number, index, row.cells[column.header], self._style(**look, **border))
        tips = {
            "input_title": _cut(column.header, _LONGEST_TITLE),
            "input_message": _cut(about, _LONGEST_TIP),
            "error_message": _cut(f"This must be {guidance.takes(column)}.", _LONGEST_TIP),
        }
        last = 1 if sheet.shape is Shape.SINGLE else len(rows) + _SPARE_ROWS
        page.data_validation(1, index, last, index, tips | self._limits(sheet, column))

    def _limits(self, sheet: Sheet, column: Column) -> dict[str, Any]:
        """What the spreadsheet itself can check. An import checks all the rest."""
        fields = column.fields
        kinds = {each.kind for each in fields}
        targets = {getattr(marker(each.info, RefersTo), "table", None) for each in fields}
        if column not in sheet.values or any(each.is_list for each in fields):
            return {"validate": "any"}
        if kinds == {bool} or column.choices:
            lenient = _ONLY_WARNS if len(fields) > 1 else {}
            return self._drop_down(tuple(column.choices) or ("TRUE", "FALSE")) | lenient
        if len(targets) == 1 and (target := self._tables.get(targets.pop() or "")) and target.keys:
            index, last = (
                target.columns.index(target.keys[0]),
                len(self._rows[target]) + _SPARE_ROWS,
            )
            return _list_in(target.name, xl_range_abs(1, index, last, index)) | _ONLY_WARNS
        return _range_of(column) if kinds <= {int, float} else {"validate": "any"}

    def _drop_down(self, choices: tuple[Any, ...]) -> dict[str, Any]:
        index = self.choices.setdefault(choices, len(self.choices))
        return _list_in(CHOICES_SHEET, xl_range_abs(0, index, len(choices) - 1, index))


def _list_in(sheet: str, cells: str) -> dict[str, Any]:
    return {"validate": "list", "source": f"={quote_sheetname(sheet)}!{cells}"}


def _range_of(column: Column) -> dict[str, Any]:
    """A column's widest range. It only warns where a name may stand in for the number."""
    known = [facts(each.info) for each in column.fields]
    ranges = [(each["const"],) * 2 if "const" in each else ends(each) for each in known]
    low, high = min(low for low, _ in ranges), max(high for _, high in ranges)
    if not max(-low, high) < 10**DIGITS:
        return {"validate": "any"}
    is_whole = all(each.kind is int for each in column.fields)
    limits = {"validate": "integer" if is_whole else "decimal", "criteria": "between"}
    return (
        limits | {"minimum": low, "maximum": high} | (_ONLY_WARNS if column.fields[0].word else {})
    )


def _look(sheet: Sheet, column: Column) -> dict[str, Any]:
    """A column's format.

    Text is formatted as text, so it is never taken for a date or a formula.
    """
    look: dict[str, Any] = {"valign": "top", "align": "center"}
    if all(each.is_list or each.kind not in (bool, int, float) for each in column.fields):
        look |= {"num_format": "@", "align": "left"}
        is_drawing = column.fields[0].is_free_text and not column.path
        look |= {"font_name": "Courier New"} if is_drawing else {"text_wrap": True}
    if column not in sheet.values:
        look |= {"bg_color": _PALE, "color": _MUTED}
    return look | ({"bold": True} if column in sheet.keys else {})


def _width(sheet: Sheet, column: Column, rows: list[SheetRow]) -> float:
    longest = max((cell_len(str(row.cells[column.header])) for row in rows), default=0)
    if "font_name" in _look(sheet, column):
        cells = min(math.ceil(longest * 1.3), _WIDEST_DRAWING)
    else:
        cells = min(math.ceil(longest * 1.1), _WIDEST_COLUMN)
    return max(cells + 2, cell_len(column.header) + _FILTER_BUTTON)


def _lines(row: SheetRow, widths: dict[str, float]) -> int:
    """How many lines a row's longest text wraps to. LibreOffice does not work that out itself."""
    texts = ((cell, widths[name]) for name, cell in row.cells.items() if isinstance(cell, str))
    counts = (
        sum(math.ceil(cell_len(line) / width) for line in text.split("\n")) for text, width in texts
    )
    return max(counts, default=1)


def _write(page: Any, row: int, column: int, cell: Any, style: Any) -> None:
    if isinstance(cell, str) and cell != BLANK:
        page.write_string(row, column, cell, style)  # `write` would make =1+1 a formula
    else:
        page.write(row, column, cell, style)


def _owner(row: SheetRow) -> list[Any]:
    return [row.cells[each.header] for each in row.sheet.links]


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
