"""Which sheets and columns a game's tables get. It follows from their schemas alone.

A table has a sheet, and a table inside a row has columns named `outer.inner`. A list of tables has
a linked sheet, each of whose rows begins by saying which row it belongs to.
"""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from config.engine.model import Tables
from config.engine.schema.allowed import choices_of, held, kinds_of, marker
from config.engine.schema.fields import Name, Number, Spelt, tidy
from config.engine.schema.table import Row, Section
from config.engine.schema.word import Word

Names = tuple[str, ...]

ORDER = "#"
LONGEST_SHEET_NAME = 31
_RESERVED_BY_EXCEL = "history"


@dataclass(frozen=True)
class Field:
    """One meaning of a column. Under a word, such as an action, each word gives it a meaning."""

    info: FieldInfo
    owner: type[Section] | None = None
    under: Names = ()
    """The path to the table that it is a field of."""

    @cached_property
    def kind(self) -> type:
        """The type of the field or of its entries: bool, int, float, str, or else Section."""
        if held(self.info, Section):
            return Section
        if choices := choices_of(self.info):
            return type(choices[0])
        return next(each for each in (bool, int, float, str) if held(self.info, each))

    @cached_property
    def is_list(self) -> bool:
        return get_origin(_bare(self.info.annotation)) is tuple

    @cached_property
    def is_free_text(self) -> bool:
        """Whether its spaces may count, as in the lines of a map."""
        is_plain = not (marker(self.info, Spelt) or choices_of(self.info) or self.word)
        return self.kind is str and is_plain

    @cached_property
    def is_name(self) -> bool:
        return marker(self.info, Spelt) in get_args(Name)

    @property
    def word(self) -> type[Word] | None:
        return self.owner if self.owner and issubclass(self.owner, Word) else None


@dataclass(frozen=True, eq=False)
class Column:
    header: str
    path: Names
    """The path from a row to its value. It is empty where each row is one plain value."""
    fields: tuple[Field, ...]

    @cached_property
    def choices(self) -> list[str]:
        words = [f.word.word for f in self.fields if f.word and f.word.named_by == self.path[-1]]
        return words or list(dict.fromkeys(c for f in self.fields for c in choices_of(f.info)))

    def field_in(self, cells: Mapping[str, Any]) -> Field:
        """The column's meaning in a row, which may depend on the row's word."""
        return next((each for each in self.fields if _applies(each, cells)), self.fields[0])


class Shape(Enum):
    SINGLE = auto()
    ROWS = auto()
    LIST = auto()
    MAPPING = auto()


@dataclass(eq=False)
class Sheet:
    table: str
    path: Names
    """The field names that lead from the table's rows to this sheet's rows."""
    shape: Shape
    info: FieldInfo | None = None
    """For a linked sheet, the field that it holds."""
    parent: "Sheet | None" = None
    links: list[Column] = field(default_factory=list)
    """The columns that repeat the `identity` of the parent's row."""
    place: Column | None = None
    """The column of each row's number, or of its name in a mapping."""
    values: list[Column] = field(default_factory=list)
    keys: list[Column] = field(default_factory=list)
    """The columns among `values` that hold a row's key."""
    children: list["Sheet"] = field(default_factory=list)

    @cached_property
    def name(self) -> str:
        name = ".".join((self.table, *self.path))
        if len(name) <= LONGEST_SHEET_NAME and name.lower() != _RESERVED_BY_EXCEL:
            return name
        return f"{name[: LONGEST_SHEET_NAME - 5]}~{zlib.crc32(name.encode()) & 0xFFFF:04x}"

    @property
    def steps(self) -> Names:
        """The field names that lead from a row of the parent to this sheet's rows."""
        return self.path[len(self.parent.path) :] if self.parent else ()

    @property
    def columns(self) -> list[Column]:
        return [*self.links, *filter(None, [self.place]), *self.values]

    @property
    def identity(self) -> list[Column]:
        """The columns that tell its rows apart."""
        return self.keys or [*self.links, *filter(None, [self.place])]

    @property
    def key_names(self) -> Names:
        return tuple(each.header for each in self.keys)

    def family(self) -> Iterator["Sheet"]:
        """Itself, and every sheet that is linked to it."""
        yield self
        for child in self.children:
            yield from child.family()


def sheets_of(model: type[Tables]) -> dict[str, Sheet]:
    """The first sheet of each table."""
    return {name: _table_sheet(name, schema) for name, schema in model.schemas().items()}


def _table_sheet(table: str, schema: type[Section]) -> Sheet:
    sheet = Sheet(table, (), Shape.ROWS if issubclass(schema, Row) else Shape.SINGLE)
    _add_fields(sheet, [schema], (), ())
    if issubclass(schema, Row):
        sheet.place = _number_column(ORDER)
        sheet.keys = [each for each in sheet.values if each.header in schema.key_fields]
        sheet.values.sort(key=lambda each: each not in sheet.keys)
    _link(sheet)
    return sheet


def _add_fields(
    sheet: Sheet, kinds: list[type[Section]], under: Names, around: tuple[type[Section], ...]
) -> None:
    """Add columns and linked sheets for the fields of some classes.

    `around` has the enclosing classes. A class that contains itself is written as TOML in one cell.
    """
    around = (*around, *kinds)
    for name in dict.fromkeys(name for kind in kinds for name in _field_names(kind)):
        path = (*under, name)
        owners = [kind for kind in kinds if name in kind.model_fields]
        fields = tuple(Field(kind.model_fields[name], kind, under) for kind in owners)
        inner = list(dict.fromkeys(each for kind in owners for each in kinds_of(kind, name)))
        is_recursive = any(each in around for each in inner)
        if not is_recursive and (child := _linked_sheet(sheet, path, fields[0], inner, around)):
            sheet.children.append(child)
        elif inner and not is_recursive:
            _add_fields(sheet, inner, path, around)
        else:
            sheet.values.append(Column(".".join(path), path, fields))


def _field_names(kind: type[Section]) -> list[str]:
    """A section's fields. For a word, the field that names it comes first."""
    return [*([kind.named_by or kind.word] if issubclass(kind, Word) else []), *kind.model_fields]


def _linked_sheet(
    parent: Sheet,
    steps: Names,
    first: Field,
    inner: list[type[Section]],
    around: tuple[type[Section], ...],
) -> Sheet | None:
    hint, name = _bare(first.info.annotation), steps[-1]
    sheet = Sheet(parent.table, (*parent.path, *steps), Shape.LIST, first.info, parent)
    if get_origin(hint) is Mapping:
        key, entry = (Field(_described(each, first.info)) for each in get_args(hint))
        sheet.shape, sheet.place = Shape.MAPPING, Column(f"{name} key", (), (key,))
    elif first.is_list and (inner or first.is_free_text):
        entry = Field(_described(get_args(hint)[0], first.info))
        sheet.place = _number_column(f"{name} {ORDER}")
    else:
        return None
    if inner:
        _add_fields(sheet, inner, (), around)
    else:
        sheet.values.append(Column(name, (), (entry,)))
    return sheet


def _link(parent: Sheet) -> None:
    for child in parent.children:
        taken = {each.header for each in child.columns}
        child.links = [
            replace(each, header=f"{parent.name}.{each.header}") if each.header in taken else each
            for each in parent.identity
        ]
        _link(child)


def _number_column(header: str) -> Column:
    return Column(header, (), (Field(FieldInfo.from_annotation(Number)),))


def _described(hint: Any, like: FieldInfo) -> FieldInfo:
    entry = FieldInfo.from_annotation(hint)
    entry.description = like.description
    return entry


def _bare(hint: Any) -> Any:
    """An annotation without its markers or its `| None`."""
    while get_origin(hint) in (Annotated, Union, UnionType):
        hint = next(each for each in get_args(hint) if each is not NoneType)
    return hint


def _applies(meaning: Field, cells: Mapping[str, Any]) -> bool:
    if not (word := meaning.word):
        return True
    cell = cells.get(".".join((*meaning.under, word.named_by or word.word)), "")
    return bool(tidy(cell) == word.word if word.named_by else cell != "")
