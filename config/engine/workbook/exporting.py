"""`tessera config export`: the tables in force, as a workbook."""

from pathlib import Path
from typing import Any

from config.engine.database import ConfigDB
from config.engine.diagnostics import ConfigError
from config.engine.model import Tables
from config.engine.pairing import pair
from config.engine.reading.folder import read_folder
from config.engine.tools.output import Kind, Output, check_outputs
from config.engine.workbook.layout import Sheet, sheets_of
from config.engine.workbook.memo import LONGEST_CELL, Memo
from config.engine.workbook.merging import Merge
from config.engine.workbook.reading import Workbook
from config.engine.workbook.rows import Data, Rows, as_seen, rows_of
from config.engine.workbook.survey import MOST_CELLS
from config.engine.workbook.writing import workbook_bytes
from ecs.errors import FileError
from ecs.storage.writing import write_file

MOST_ROWS = 1_000_000
"""The most rows of a sheet. Spreadsheet programs allow slightly more."""


def export_tables(database: ConfigDB[Any], path: Path, commands: list[str]) -> int:
    """Write a workbook, and return how many sheets hold tables. `commands` say how to import it.

    What mods and settings have changed is in the cells, as if it had been edited there.
    """
    model, versions = database.model, database.model.versions()
    sheets, written = sheets_of(model), versions.upgraded(database.sources.documents)
    plain, in_force = model.from_data(written).to_data(), database.config.to_data()
    tables, rows = {}, Rows()
    for name, first in sheets.items():
        tables[name] = _changed_alike(written[name], plain[name], in_force[name], first.key_names)
        rows |= rows_of(first, tables[name])
    _check_size(path, rows)
    _check_replaceable(model, path, {n: as_seen(sheets[n], each) for n, each in tables.items()})
    shipped = versions.upgraded(read_folder(model, model.shipped()).documents)
    memo = Memo(versions.latest, written, {n: t for n, t in shipped.items() if t != written[n]})
    write_file(path, workbook_bytes(model, rows, memo, commands))
    return len(rows)


def _changed_alike(written: Any, before: Any, after: Any, keys: tuple[str, ...] = ()) -> Any:
    """Change `written` as `before` changed into `after`, without writing out every default."""
    if before == after:
        return written
    if isinstance(before, dict) and isinstance(after, dict) and written is not None:
        fields = {n: _changed_alike(written.get(n), before.get(n), after[n], keys) for n in after}
        return {name: value for name, value in fields.items() if value is not None}
    if isinstance(after, list) and isinstance(written, list):
        origins = zip(pair(before, after, keys), after, strict=True)
        return [e if n is None else _changed_alike(written[n], before[n], e) for n, e in origins]
    return after


def _check_size(path: Path, rows: Rows) -> None:
    """Refuse a workbook that a spreadsheet would cut short, or that could not be imported."""
    cells = 0
    for sheet, own in rows.items():
        cells += (len(own) + 1) * len(sheet.columns)
        if len(own) > MOST_ROWS or cells > MOST_CELLS:
            limits = f"{MOST_ROWS:,} rows, and a workbook {MOST_CELLS:,} cells"
            raise FileError(
                f"cannot write {path}: {sheet.name} is too long; a sheet takes {limits}"
            )
        for number, row in enumerate(own, 1):
            if long := [name for name, cell in row.cells.items() if len(str(cell)) > LONGEST_CELL]:
                raise FileError(
                    f"cannot write {path}: {long[0]} in row {number} of {sheet.name} is longer "
                    f"than a cell's limit of {LONGEST_CELL:,} characters"
                )


def _check_replaceable(model: type[Tables], path: Path, tables: dict[str, Data]) -> None:
    """Allow an earlier export to be replaced only if it holds no work that would be lost."""

    def is_imported(book: Workbook, name: str, first: Sheet) -> bool:
        base = book.memo.tables.get(name, {})
        merge = Merge(base, book.tables.get(name, base), tables[name], first.key_names)
        return not merge.clashes and merge.data == tables[name]

    def is_spent(path: Path) -> bool:
        try:
            book = Workbook(model, path)
        except ConfigError:
            return False
        return not book.has_own_work and all(is_imported(book, *e) for e in book.sheets.items())

    kind = Kind("an export with no edits, formulas or sheets of your own", is_spent)
    check_outputs([Output("FILE", path, kind)])
