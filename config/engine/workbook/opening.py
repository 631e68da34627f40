"""Reads the cells of an xlsx or an ods file, or gives one clear reason why it cannot."""

import zlib
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, NoReturn
from xml.etree.ElementTree import ParseError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

from config.engine.diagnostics import Category, ConfigError, Diagnostic
from config.engine.phrases import byte_size
from config.engine.tools.output import head_of
from config.engine.workbook.cells import BLANK, Percent
from config.engine.workbook.survey import SheetSurvey, Survey, TooLargeError
from ecs.storage.writing import reason_of

LARGEST_WORKBOOK_BYTES = 64 << 20
"""The limit for the file, both packed and unpacked."""

Grid = list[list[Any]]

_ZIP, _OLD_OFFICE = b"PK\3\4", b"\xd0\xcf\x11\xe0"
_SAVE_AS = "open it in a spreadsheet program, and save it as xlsx"
_DAMAGE = (BadZipFile, zlib.error, EOFError, RuntimeError, ParseError, CalamineError)
_NONSENSE = (LookupError, ValueError, OverflowError)


@dataclass(frozen=True, slots=True)
class Book:
    path: Path
    grids: dict[str, Grid]
    """The cells of each sheet by its name, starting from A1."""
    has_formulas: bool


def open_book(path: Path) -> Book:
    """Raises a ConfigError that names the file."""
    try:
        parts = _unpacked(path)
        survey = Survey(parts)
        book = CalamineWorkbook.from_filelike(_repacked(parts))
        names = [each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        grids = {n: book.get_sheet_by_name(n).to_python(skip_empty_area=False) for n in names}
        for name, grid in grids.items():
            _mark(grid, survey.sheets[name])
    except ConfigError:
        raise
    except TooLargeError as error:
        _refuse(path, Category.TOO_LARGE, str(error))
    except OSError as error:
        _refuse(path, Category.MISSING_FILE, f"this file cannot be read: {reason_of(error)}")
    except (*_DAMAGE, *_NONSENSE):
        _refuse(path, Category.SYNTAX, f"this is damaged, or is neither xlsx nor ods; {_SAVE_AS}")
    return Book(path, grids, survey.has_formulas)


def _unpacked(path: Path) -> dict[str, bytes]:
    """The XML parts of the zip. No more of a part is unpacked than the size that it states."""
    too_large = TooLargeError(
        f"this workbook is over the limit of {byte_size(LARGEST_WORKBOOK_BYTES)}, packed or "
        "unpacked; delete the sheets that are not tables"
    )
    if path.exists() and not path.is_file():
        _refuse(path, Category.MISSING_FILE, "this is not an ordinary file; name a workbook")
    if path.stat().st_size > LARGEST_WORKBOOK_BYTES:
        raise too_large
    if not (head := head_of(path)).startswith(_ZIP):
        _refuse(path, Category.SYNTAX, _not_a_workbook(head))
    with ZipFile(path) as archive:
        wanted = [e for e in archive.infolist() if e.filename.endswith((".xml", ".rels", "type"))]
        if sum(each.file_size for each in wanted) > LARGEST_WORKBOOK_BYTES:
            raise too_large
        if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in wanted):
            raise BadZipFile
        return {each.filename: _part(archive, each) for each in wanted}


def _part(archive: ZipFile, entry: ZipInfo) -> bytes:
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)


def _not_a_workbook(head: bytes) -> str:
    if head.startswith(_OLD_OFFICE):
        return f"this is an old .xls file, or has a password; {_SAVE_AS}, with no password"
    if not head:
        return "this file is empty; save the workbook again"
    return "this is not a workbook, and a CSV holds only one sheet; save the whole workbook as xlsx"


def _repacked(parts: dict[str, bytes]) -> BytesIO:
    """A new zip of those parts, so that calamine reads exactly what was surveyed."""
    with ZipFile(packed := BytesIO(), "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return BytesIO(packed.getvalue())


def _mark(grid: Grid, survey: SheetSurvey) -> None:
    for (row, column), fault in survey.unreadable.items():
        grid += ([] for _ in range(row + 1 - len(grid)))
        grid[row] += [BLANK] * (column + 1 - len(grid[row]))
        grid[row][column] = fault
    for row, column in survey.percents:
        if row < len(grid) and column < len(grid[row]) and type(grid[row][column]) in (int, float):
            grid[row][column] = Percent(grid[row][column])


def _refuse(path: Path, category: Category, message: str) -> NoReturn:
    raise ConfigError([Diagnostic(category, str(path), message)]) from None
