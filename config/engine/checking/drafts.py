"""Drafts: as much of one table as can be understood by itself, with the problems found in it."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from config.engine.checking.validation import salvage, unknown_fields
from config.engine.collector import Collector
from config.engine.diagnostics import MOST_MISTAKES, Category, KeyPath, Problem, Severity
from config.engine.phrases import nearest
from config.engine.schema.allowed import held, is_list
from config.engine.schema.progress import ProgressRow, ProgressTable
from config.engine.schema.table import Row, Section, Table, file_of
from config.engine.versions import KEY

if TYPE_CHECKING:
    from config.engine.model import Tables


@dataclass(slots=True)
class Draft:
    document: dict[str, Any]
    value: Any = None
    """The `Table` or the single row."""
    rows: list[Row] = field(default_factory=list)
    """The rows as the file has them, including any that repeat a key or lack one."""
    stray_keys: set[str] = field(default_factory=set)
    """What may be the keys of rows whose key field is misspelt."""
    lost_a_key: bool = False
    """Whether some row's true key is unknown, so that a missing name may be that row's."""
    problems: list[Problem] = field(default_factory=list)

    def row_at(self, path: KeyPath) -> str | None:
        """The address of the row that a path leads into, if it has a valid key."""
        in_row = self.rows and len(path) > 1
        return getattr(self.rows[int(path[1])], "address", None) if in_row else None

    def copied(self, name: str, document: dict[str, Any], collector: Collector) -> "Draft":
        """A copy for one check to add its problems to. `collector` gets the warnings of play."""
        value = self.value
        if isinstance(value, Table):
            value = _table(list(value.values()), name, collector)
            value.lacks_rows = len(value) < len(self.rows)
        return replace(self, document=document, value=value, problems=[*self.problems])

    def cut_short(self) -> None:
        """Keep no more errors than the limit, and say so if there were more."""
        errors = [each for each in self.problems if each.severity is Severity.ERROR]
        if len(errors) > MOST_MISTAKES:
            message = (
                f"this file has more mistakes than the limit of {MOST_MISTAKES:,} that are listed; "
                "mend these, and check again"
            )
            self.problems = [Problem(Category.TOO_LARGE, (), message), *errors[:MOST_MISTAKES]]


def draft_table(model: "type[Tables]", name: str, document: dict[str, Any]) -> Draft:
    draft, schema, versions = Draft(document), model.schemas()[name], model.versions()
    data = {key: value for key, value in document.items() if key != KEY}
    may_be_empty = getattr(schema, "may_be_empty", False)
    if not (data or versions.is_newer(document) or may_be_empty):
        message = "this table is empty; tessera config init DIR writes a full one to copy from"
        draft.problems.append(Problem(Category.EMPTY_TABLE, (), message))
        return draft
    if problem := versions.problem(document):
        draft.problems.append(problem)
        if versions.is_newer(document):
            return draft
        if KEY not in document:
            strays = (key for key in data if key not in schema.model_fields)
            data.pop(nearest(KEY, strays) or "", None)
    if issubclass(schema, Row):
        rows = _draft_rows(schema, data, draft)
        if rows or (may_be_empty and not draft.problems):
            draft.value = Table(rows)
    elif heading := _needless_heading(schema, data):
        message = "this table has one row, whose fields stand at the top; delete this heading"
        draft.problems.append(Problem(Category.UNKNOWN_FIELD, (heading,), message))
    else:
        draft.value = salvage(schema, data, (), draft.problems)
    return draft


def _needless_heading(schema: type[Section], data: dict[str, Any]) -> str | None:
    for key, value in data.items():
        inner = value[0] if isinstance(value, list) and value else value
        stray = key not in schema.model_fields and isinstance(inner, dict)
        if stray and (inner.keys() - data.keys()) & schema.model_fields.keys():
            return key
    return None


def _draft_rows(schema: type[Row], data: dict[str, Any], draft: Draft) -> list[Any]:
    """Add every row to the draft, and return those that have a valid key of their own."""
    if loose := [key for key in data if key in schema.model_fields]:
        draft.problems.append(_outside_any_row(schema, loose[0]))
    unknown, meant = unknown_fields({k: v for k, v in data.items() if k not in loose}, ["rows"])
    draft.problems += unknown
    draft.lost_a_key = bool(loose or unknown)
    items = data.get("rows", [])
    if not isinstance(items, list):
        message = "rows must be a list of rows; start each with [[rows]], in double brackets"
        draft.problems.append(Problem(Category.WRONG_TYPE, ("rows",), message))
        return []
    if not (items or meant or loose or schema.may_be_empty):
        message = "this table has no rows; add one, under a [[rows]] line"
        draft.problems.append(Problem(Category.EMPTY_TABLE, ("rows",), message))
    for index, item in enumerate(items):
        draft.rows.append(salvage(schema, item, ("rows", index), draft.problems))
        if len(draft.problems) > MOST_MISTAKES:
            return []
    keyed: dict[Any, Row] = {}
    for index, row in enumerate(draft.rows):
        if not hasattr(row, "key"):
            item = items[index] if isinstance(items[index], dict) else {}
            strays = {v for k, v in item.items() if k not in schema.model_fields and type(v) is str}
            draft.stray_keys |= strays
            draft.lost_a_key |= not strays
        elif (first := keyed.setdefault(row.key, row)) is not row:
            draft.problems.append(_repeated(row).under(("rows", index)))
            titles = {getattr(each, "display_name", None) for each in (first, row)}
            draft.lost_a_key |= len(titles) > 1  # with one title, it is only a pasted copy
    return list(keyed.values())


def _outside_any_row(schema: type[Row], name: str) -> Problem:
    advice, info = "put a [[rows]] line above it", schema.model_fields[name]
    if held(info, Section):
        advice = f"head it [[rows.{name}]]" if is_list(info) else f"head it [rows.{name}]"
    return Problem(Category.UNKNOWN_FIELD, (name,), f"{name} is outside any row; {advice}")


def _repeated(row: Row) -> Problem:
    fields = ProgressRow.key_fields if isinstance(row, ProgressRow) else row.key_fields
    message = (
        f"an earlier row is also {row.address}; change this one's {' or '.join(fields)}, "
        "or delete the row"
    )
    return Problem(Category.DUPLICATE_KEY, (fields[-1],), message)


def _table(rows: list[Any], name: str, collector: Collector) -> Table[Any]:
    if rows and isinstance(rows[0], ProgressRow):
        return ProgressTable(rows, file_of(name), collector)
    return Table(rows)
