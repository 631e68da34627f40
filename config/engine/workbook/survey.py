"""Reads from a workbook's XML what python-calamine does not report.

That library reads an error, a formula with no saved value and a merged cell all as blank, which
here would mean the default. It does not say that 0.3 was typed as 30%. It also takes memory for
every cell between A1 and the farthest one, so the size must be checked before it runs.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from io import BytesIO
from itertools import product
from xml.etree.ElementTree import Element, fromstring, iterparse

from config.engine.workbook.cells import Unreadable

MOST_CELLS = 5_000_000
MOST_CHARACTERS = 64_000_000

Place = tuple[int, int]
"""A row and a column, from 0."""

_ERROR = Unreadable("this cell shows an error; mend its formula, or type a value")
_UNSAVED = Unreadable(
    "this formula has no saved value; open the workbook in a spreadsheet program, and save it"
)
_MERGED = Unreadable("this cell is merged into another; unmerge them, and fill in each")
_FLAG_AS_FORMULA = re.compile(r"(of:=)?(TRUE|FALSE)\(\)")
_BUILT_IN_PERCENT_FORMATS = {"9": "%", "10": "%"}


class TooLargeError(Exception):
    """A workbook is too large. The message says what is past which limit."""


@dataclass(slots=True)
class SheetSurvey:
    unreadable: dict[Place, Unreadable] = field(default_factory=dict)
    percents: set[Place] = field(default_factory=set)
    height: int = 0
    width: int = 0


class Survey:
    def __init__(self, parts: Mapping[str, bytes]) -> None:
        """`parts` are the files in the zip of an xlsx or an ods."""
        self.sheets: dict[str, SheetSurvey] = {}
        self.has_formulas = False
        self._area = self._merged = self._characters = 0
        self._name, self._sheet = "", SheetSurvey()
        if "xl/workbook.xml" in parts:
            self._survey_xlsx(parts)
        else:
            self._survey_ods(parts["content.xml"])

    def _survey_xlsx(self, parts: Mapping[str, bytes]) -> None:
        relations = fromstring(parts["xl/_rels/workbook.xml.rels"])
        targets = {each.get("Id"): each.get("Target", "") for each in relations}
        texts = _elements(parts.get("xl/sharedStrings.xml", b"<none/>"), "si")
        lengths = [sum(map(len, each.itertext())) for each in texts]
        percents = _percent_styles(fromstring(parts.get("xl/styles.xml", b"<none/>")))
        unsurveyed = dict(parts)
        for sheet in fromstring(parts["xl/workbook.xml"]).iterfind("{*}sheets/{*}sheet"):
            self._begin(sheet.get("name", ""))
            target, row = targets[_attributes(sheet)["id"]], -1
            data = unsurveyed.pop(target[1:] if target.startswith("/") else f"xl/{target}")
            for element in _elements(data, "row", "mergeCell"):
                if merged := element.get("ref"):
                    self._note_merge(_place(merged), _place(merged.rpartition(":")[2]))
                else:
                    row = int(element.get("r", row + 2)) - 1
                    self._survey_xlsx_row(element, row, lengths, percents)

    def _survey_xlsx_row(
        self, cells: Element, row: int, lengths: list[int], percents: set[str]
    ) -> None:
        place = (row, -1)
        for cell in cells:
            place = _place(name) if (name := cell.get("r")) else (row, place[1] + 1)
            if not len(cell):
                continue
            kind, saved, formula = cell.get("t"), cell.findtext("{*}v"), cell.findtext("{*}f")
            self._note_filled(place, formula, lengths[int(saved)] if kind == "s" and saved else 0)
            if kind == "e":
                self._sheet.unreadable[place] = _ERROR
            elif formula is not None and not saved and (kind != "str" or saved is None):
                self._sheet.unreadable[place] = _UNSAVED
            elif cell.get("s") in percents:
                self._sheet.percents.add(place)

    def _survey_ods(self, content: bytes) -> None:
        row = 0
        for event, element in iterparse(BytesIO(content), ("start", "end")):
            if (event, _local(element.tag)) == ("start", "table"):
                self._begin(_attributes(element).get("name", ""))
                row = 0
            elif (event, _local(element.tag)) == ("end", "table-row"):
                rows = range(row, row + int(_attributes(element).get("number-rows-repeated", 1)))
                column, row = 0, rows.stop
                for cell in element:
                    repeats = int(_attributes(cell).get("number-columns-repeated", 1))
                    self._survey_ods_cells(cell, rows, range(column, column + repeats))
                    column += repeats
                element.clear()

    def _survey_ods_cells(self, cell: Element, rows: range, columns: range) -> None:
        """Survey one element of an ods, which stands for a whole block of identical cells."""
        known = _attributes(cell)
        down, across = (int(known.get(f"number-{n}-spanned", 1)) for n in ("rows", "columns"))
        self._note_merge((rows[0], columns[0]), (rows[0] + down - 1, columns[0] + across - 1))
        if not any("value" in name or name == "formula" for name in known):
            return
        kinds = {value for name, value in cell.items() if _local(name) == "value-type"}
        spaces = (int(_attributes(each).get("c", 1)) for each in cell.iterfind(".//{*}s"))
        length = sum(map(len, [*cell.itertext(), known.get("string-value", "")])) + sum(spaces)
        repeats = len(rows) * len(columns)
        self._note_filled((rows[-1], columns[-1]), known.get("formula"), length * repeats)
        if "error" in kinds or not (kinds or len(cell)):
            fault = _ERROR if kinds else _UNSAVED
            self._sheet.unreadable |= dict.fromkeys(product(rows, columns), fault)
        elif "percentage" in kinds:
            self._sheet.percents.update(product(rows, columns))

    def _begin(self, name: str) -> None:
        self._name, self._sheet = name, self.sheets.setdefault(name, SheetSurvey())

    def _note_filled(self, place: Place, formula: str | None, characters: int) -> None:
        sheet = self._sheet
        self.has_formulas |= formula is not None and not _FLAG_AS_FORMULA.fullmatch(formula)
        self._area -= sheet.height * sheet.width
        sheet.height, sheet.width = max(sheet.height, place[0] + 1), max(sheet.width, place[1] + 1)
        self._area += sheet.height * sheet.width
        self._characters += characters
        self._check_size()

    def _note_merge(self, first: Place, last: Place) -> None:
        rows, columns = (range(low, high + 1) for low, high in zip(first, last, strict=True))
        self._merged += max(len(rows) * len(columns) - 1, 0)
        self._check_size()
        covered = (place for place in product(rows, columns) if place != first)
        self._sheet.unreadable |= dict.fromkeys(covered, _MERGED)

    def _check_size(self) -> None:
        if self._area + self._merged > MOST_CELLS:
            raise TooLargeError(
                f"its sheets span more cells than the limit of {MOST_CELLS:,}; "
                f"look for a stray cell far out on the sheet {self._name}"
            )
        if self._characters > MOST_CHARACTERS:
            fault = f"its cells hold more characters than the limit of {MOST_CHARACTERS:,}"
            raise TooLargeError(f"{fault}; delete the sheets that are not tables")


def _elements(xml: bytes, *names: str) -> Iterator[Element]:
    """Each element with one of these names. It is emptied afterwards, to save memory."""
    for _, element in iterparse(BytesIO(xml)):
        if _local(element.tag) in names:
            yield element
            element.clear()


def _percent_styles(styles: Element) -> set[str]:
    own = styles.iterfind("{*}numFmts/{*}numFmt")
    codes = _BUILT_IN_PERCENT_FORMATS | {e.get("numFmtId"): e.get("formatCode", "") for e in own}
    used = (codes.get(each.get("numFmtId"), "") for each in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(n) for n, code in enumerate(used) if "%" in re.sub(r'"[^"]*"|\\.', "", code)}


def _place(name: str) -> Place:
    """The row and column of the first cell in a name such as B7 or B7:C9."""
    if not (found := re.match(r"([A-Za-z]{1,7})(\d+)", name)):
        raise ValueError(f"{name} is no cell")
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.items()}


def _local(name: str) -> str:
    """An XML name without its namespace."""
    return name.rpartition("}")[2]
