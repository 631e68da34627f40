"""One value as a cell, and back. A cell is read by what its column holds, however it was typed."""

import re
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from config.engine.diagnostics import ConfigError
from config.engine.phrases import shown
from config.engine.reading.names import normal_name
from config.engine.reading.toml import parse
from config.engine.rewriting.spelling import spelt
from config.engine.schema.allowed import facts
from config.engine.schema.fields import tidy
from config.engine.schema.table import Section
from config.engine.workbook.layout import Column, Field

Cell = str | float | bool

BLANK, EMPTY_LIST = "", "[]"
DIGITS = 15
"""How many significant digits a spreadsheet keeps of a number."""

_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,40}(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]{1,2})?")
_FLAGS: dict[object, bool] = {"true": True, "yes": True, "1": True, 1: True}
_FLAGS |= {"false": False, "no": False, "0": False, 0: False}
_SEPARATORS = ",;\n\uff0c\u3001\uff1b"
_ENTRY = re.compile(rf'\s*+(?:"((?:[^"]|"")*+)"[^\S\n]*+(?![^{_SEPARATORS}])|([^{_SEPARATORS}]++))')
_ONLY_SPACES = re.compile(r'"*+\s*+"*+')
"""A text that is empty or only spaces is written in quotes, or it would be taken for a blank."""
_LOST_IN_SAVING = re.compile(r"[\0-\x08\x0b-\x1f]")


class Percent(NamedTuple):
    """A number that its cell shows with a % sign: 0.3 for 30%."""

    share: float


class Unreadable(NamedTuple):
    """A cell that is not blank but has no usable value, such as a formula's error."""

    message: str


class BadCellError(Exception):
    """Its message is the fault, then "; " and advice on how to fix it."""


def cell_of(value: Any, field: Field) -> Cell:
    if value is None:
        return BLANK
    if field.kind is Section:
        return spelt(value)
    if isinstance(value, list | tuple):
        return ", ".join(map(_entry_of, value)) or EMPTY_LIST
    if isinstance(value, str) and _ONLY_SPACES.fullmatch(value):
        return f'"{value}"'
    if isinstance(value, bool | str):
        return value
    if field.kind is str or abs(value) >= 10**DIGITS:
        return str(value)
    return _rounded(value)


def value_of(cell: Any, column: Column, field: Field) -> Any:
    """A cell's value, or None if blank.

    A list in one cell is a tuple, so it merges as one value.
    """
    if isinstance(cell, Unreadable):
        raise BadCellError(cell.message)
    if isinstance(cell, Percent):
        cell = cell.share * (100 if facts(field.info).get("unit") == "%" else 1)
    if not isinstance(cell, str | int | float):
        raise BadCellError(
            "the spreadsheet took this for a date or a time; "
            "format the cell as a number or as text, and type it again"
        )
    if isinstance(cell, str):
        cell = _LOST_IN_SAVING.sub("", cell).replace("\xa0", " ")
        if not (cell if field.is_free_text else cell.strip()):
            return None
    if field.kind is Section:
        return _table(str(cell))
    if field.is_list:
        return tuple(_plain(each, column, field) for each in _entries(cell, field))
    if isinstance(cell, str) and cell[0] == cell[-1] == '"' and _ONLY_SPACES.fullmatch(cell):
        cell = cell[1:-1]
    return _plain(cell, column, field)


def _plain(cell: Cell, column: Column, field: Field) -> Any:
    if field.kind is bool:
        if (flag := _FLAGS.get(tidy(cell))) is None:
            raise BadCellError(
                f"{column.header} must be TRUE or FALSE, not {shown(cell)}; pick one"
            )
        return flag
    if field.kind is str:
        return _text(cell, column, field)
    if field.word and field.word.names_a_number(column.path[-1], tidy(cell)):
        return normal_name(str(cell)).strip()
    return _number(cell, column, field)


def _text(cell: Cell, column: Column, field: Field) -> str:
    if not isinstance(cell, str):
        return shown(cell if isinstance(cell, bool) else _number(cell, column, field))
    if tidy(cell) in column.choices:
        return str(tidy(cell))
    if field.is_free_text:
        return cell
    return (normal_name(cell) if field.is_name else normalize("NFC", cell)).strip()


def _number(cell: Cell, column: Column, field: Field) -> float:
    if isinstance(cell, bool):
        raise BadCellError(
            f"{column.header} must be a number, not {shown(cell)}; type it in digits"
        )
    if isinstance(cell, str):
        text = normalize("NFKC", cell).strip().replace("\u2212", "-")
        if not _NUMBER.fullmatch(text):
            advice = "type it in plain digits, as 1000 or 0.5, with no comma, unit or % sign"
            raise BadCellError(f"{column.header} must be a number, not {shown(cell)}; {advice}")
        if text.lstrip("+-").isdigit():
            return int(text)
        cell = float(text)
    if not abs(cell) < 10**DIGITS and field.kind is not float:
        raise BadCellError(
            f"a spreadsheet keeps only {DIGITS} digits of a number; "
            "format the cell as text, and type every digit again"
        )
    return _rounded(cell)


def _rounded(number: float) -> float:
    rounded = float(f"{number:.{DIGITS}g}")
    return int(rounded) if rounded.is_integer() and abs(rounded) < 10**DIGITS else rounded


def _entry_of(value: Any) -> str:
    if not isinstance(value, str):
        return spelt(value)
    if re.fullmatch(rf'[^{_SEPARATORS}"\[]+', value):
        return value
    return '"' + value.replace('"', '""') + '"'


def _entries(cell: Cell, field: Field) -> list[Cell]:
    if not isinstance(cell, str):
        return [cell]
    if field.kind is not str and (run := re.search(r"(?<!\d)\d++,\d+", cell)):
        raise BadCellError(
            f"{shown(run[0])} could be one number or two; "
            "put a space after each comma between entries, and no comma inside a number"
        )
    text = cell.strip()
    if text.startswith("[") and text.endswith("]"):
        text = text[1:-1]
    found = _ENTRY.findall(text.rstrip())
    return [quoted.replace('""', '"') or plain for quoted, plain in found]


def _table(text: str) -> Any:
    try:
        return parse(Path(), f"value = {text}")["value"]
    except ConfigError as error:
        raise BadCellError(error.diagnostics[0].message) from None
