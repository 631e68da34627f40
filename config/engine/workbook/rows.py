"""One table as the rows of its sheets, and back."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf
from typing import Any, NamedTuple

from config.engine.diagnostics import Category, KeyPath
from config.engine.phrases import shown
from config.engine.schema.allowed import value_at
from config.engine.workbook.cells import BLANK, BadCellError, cell_of, value_of
from config.engine.workbook.layout import Column, Names, Shape, Sheet

Data = dict[str, Any]
Identity = tuple[Any, ...]


@dataclass(frozen=True, slots=True, eq=False)
class SheetRow:
    sheet: Sheet
    cells: dict[str, Any]
    """Its cells, by their columns' headers."""
    number: int = 0
    """Its row number, as the spreadsheet shows it."""


class Fault(NamedTuple):
    row: SheetRow
    column: Column
    category: Category
    message: str


Rows = dict[Sheet, list[SheetRow]]


def rows_of(first: Sheet, data: Data) -> Rows:
    rows: Rows = {sheet: [] for sheet in first.family()}
    for row in _flattened(first, data.get("rows", []) if first.keys else [data], []):
        rows[row.sheet].append(row)
    return rows


def as_seen(first: Sheet, data: Data) -> Data:
    """The data as an unedited workbook gives it back, which differs only in meaningless ways."""
    return Assembly(first, rows_of(first, data)).data


def _flattened(sheet: Sheet, entries: Any, links: list[Any]) -> Iterator[SheetRow]:
    for place, entry in entries.items() if isinstance(entries, dict) else enumerate(entries, 1):
        cells = dict(zip((each.header for each in sheet.links), links, strict=True))
        if sheet.place:
            cells[sheet.place.header] = place
        for column in sheet.values:
            cells[column.header] = cell_of(value_at(entry, column.path), column.fields[0])
        yield SheetRow(sheet, cells)
        identity = [cells[each.header] for each in sheet.identity]
        for child in sheet.children:
            yield from _flattened(child, value_at(entry, child.steps) or [], identity)


@dataclass(slots=True)
class _Parsed:
    row: SheetRow
    values: dict[Column, Any] = field(default_factory=dict)

    def of(self, columns: list[Column]) -> Identity:
        return tuple(self.values.get(each) for each in columns)

    @property
    def place(self) -> Any:
        place = self.row.sheet.place
        return self.values.get(place) if place else None


class Assembly:
    """Puts a table together from its rows, in whatever order they stand."""

    def __init__(self, first: Sheet, rows: Rows) -> None:
        self.faults: list[Fault] = []
        self.sources: dict[KeyPath, SheetRow] = {}
        """By its path in `data`, the row that each entry came from."""
        self._waiting: dict[Sheet, dict[Identity, list[_Parsed]]] = {}
        """Rows not yet placed, by sheet and then by the identity of the row that they belong to."""
        for sheet in first.family():
            self._waiting[sheet] = defaultdict(list)
            for parsed in self._distinct([self._parse(row) for row in rows.get(sheet, [])]):
                self._waiting[sheet][parsed.of(sheet.links)].append(parsed)
        self.data: Data = self._table(first)
        if not self.faults:
            self._report_orphans(first)

    def _parse(self, row: SheetRow) -> _Parsed:
        parsed, identity = _Parsed(row), row.sheet.identity
        for column in row.sheet.columns:
            cell = row.cells.get(column.header, BLANK)
            try:
                value = (
                    None if cell == BLANK else value_of(cell, column, column.field_in(row.cells))
                )
            except BadCellError as error:
                self.faults.append(Fault(row, column, Category.WRONG_TYPE, str(error)))
                continue
            if value is not None:
                parsed.values[column] = value
            elif column in identity and _must_be_given(row.sheet, column):
                message = f"{column.header} is blank; fill it in, or delete the row"
                self.faults.append(Fault(row, column, Category.MISSING_FIELD, message))
        return parsed

    def _distinct(self, rows: list[_Parsed]) -> Iterator[_Parsed]:
        earlier: dict[Identity, _Parsed] = {}
        for parsed in rows:
            sheet = parsed.row.sheet
            identity = parsed.of(sheet.identity)
            first = earlier.setdefault(identity, parsed)
            if first is parsed or None in identity:
                yield parsed
                continue
            column = (sheet.identity or sheet.columns)[-1 if sheet.identity else 0]
            message = _repeated(first, column)
            self.faults.append(Fault(parsed.row, column, Category.DUPLICATE_KEY, message))

    def _table(self, first: Sheet) -> Data:
        if first.shape is Shape.ROWS:
            rows = self._entries(first, (), ("rows",))
            return {"rows": rows} if rows else {}
        [parsed] = self._waiting[first].pop((), None) or [_Parsed(SheetRow(first, {}))]
        return dict(self._entry(parsed, ()))

    def _entries(self, sheet: Sheet, links: Identity, path: KeyPath) -> Any:
        rows = self._waiting[sheet].pop(links, [])
        if sheet.shape is Shape.MAPPING:
            return {each.place: self._entry(each, (*path, each.place)) for each in rows}
        rows.sort(key=lambda each: inf if each.place is None else each.place)
        return [self._entry(each, (*path, index)) for index, each in enumerate(rows)]

    def _entry(self, parsed: _Parsed, path: KeyPath) -> Any:
        sheet, entry = parsed.row.sheet, Data()
        self.sources[path] = parsed.row
        for column in sheet.values:
            if not column.path:
                return parsed.values.get(column, "")
            if column in parsed.values:
                _put(entry, column.path, parsed.values[column])
        for child in sheet.children:
            if entries := self._entries(child, parsed.of(sheet.identity), (*path, *child.steps)):
                _put(entry, child.steps, entries)
        return entry

    def _report_orphans(self, parent: Sheet) -> None:
        """Report rows whose parent row is missing, but not the rows that hang from those in
        turn."""
        for sheet in parent.children:
            for links, (first, *others) in self._waiting[sheet].items():
                these = (
                    f"this row and {len(others):,} more belong" if others else "this row belongs"
                )
                message = (
                    f"{these} to {_named(parent.identity, links)}, which the sheet {parent.name} "
                    "does not have; if you renamed or deleted it there, do the same here"
                )
                fault = Fault(first.row, sheet.links[-1], Category.DANGLING_REFERENCE, message)
                self.faults.append(fault)
            if not self._waiting[sheet]:
                self._report_orphans(sheet)


def _must_be_given(sheet: Sheet, column: Column) -> bool:
    """Whether an identifying cell is required. A list's entry with no number just goes last."""
    is_a_number = column is sheet.place and sheet.shape is Shape.LIST
    return column.fields[0].info.is_required() and not is_a_number


def _repeated(first: _Parsed, column: Column) -> str:
    sheet, earlier = first.row.sheet, f"row {first.row.number}"
    if sheet.shape is Shape.SINGLE:
        return f"this table has only one row, and {earlier} is that; delete one of the two"
    advice = f"change this one's {column.header}"
    if sheet.shape is Shape.LIST:
        advice = f"give this one another number, such as {first.place + 0.5:g} to follow it"
    return f"{earlier} is also {_named(sheet.identity, first.of(sheet.identity))}; {advice}"


def _named(columns: list[Column], identity: Identity) -> str:
    pairs = zip(columns, identity, strict=True)
    return ", ".join(f"{column.header} {shown(value)}" for column, value in pairs)


def _put(entry: Data, path: Names, value: Any) -> None:
    for step in path[:-1]:
        entry = entry.setdefault(step, {})
    entry[path[-1]] = value
