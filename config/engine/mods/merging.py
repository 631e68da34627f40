"""Lays mods' changes over tables, one edit at a time. It checks the edits, and not their values."""

from collections.abc import Iterator, Sequence
from typing import Any

from config.engine.checking.validation import salvage, unknown_fields
from config.engine.diagnostics import MOST_MISTAKES, Category, Diagnostic, Problem, Severity
from config.engine.model import Tables
from config.engine.mods.mod import Additions, Mod
from config.engine.mods.traced import Origin, Traced
from config.engine.phrases import MOST_GUESSES, nearest, shown, suggestion
from config.engine.reading.names import normal_name
from config.engine.schema.allowed import field_at, held
from config.engine.schema.fields import tidy
from config.engine.schema.table import Row, file_of
from config.engine.schema.word import Word

ADD, REMOVE, REPLACE, ORDER = "add", "remove", "replace", "order"
MOST_REMOVED_ENTRIES = 100
"""The most entries that one mod may remove from one list."""


Edits = Iterator[Origin]
"""Yields the origin of each edit just after making it, so that a caller can stop partway."""


class Merger:
    def __init__(self, base: Tables, data: dict[str, Any]) -> None:
        """`data` is `base.to_data()`, and is not changed."""
        self._base, self._data = base, data
        self._sections: dict[str, Traced] = {}
        self._rows: dict[str, dict[str, Traced]] = {}
        """The rows of each edited table, by table and then by address."""
        self._removers: dict[tuple[str, str], Origin] = {}
        self.found: list[Diagnostic] = []

    def edits(self, mods: Sequence[Mod]) -> Edits:
        for mod in mods:
            for table, changes in mod.changes.items():
                schema, origin = self._base.schemas()[table], Origin(mod, table)
                if issubclass(schema, Row):
                    yield from self._edit_rows(schema, changes, origin)
                else:
                    yield from self._edit_fields(self._section(table), changes, origin)

    def tables(self) -> dict[str, Traced]:
        """The tables that have been edited, in the shape of their files."""
        tables = dict(self._sections)
        for table, rows in self._rows.items():
            tables[table] = whole = Traced.of(self._data[table] | {"rows": []}, Origin(None, table))
            whole.value["rows"].value = list(rows.values())
        return tables

    def documents(self) -> dict[str, Any]:
        return self._data | {table: each.plain() for table, each in self.tables().items()}

    def _section(self, table: str) -> Traced:
        if table not in self._sections:
            self._sections[table] = Traced.of(self._data[table], Origin(None, table))
        return self._sections[table]

    def _rows_of(self, table: str) -> dict[str, Traced]:
        if table not in self._rows:
            rows = Traced.of(self._data[table]["rows"], Origin(None, table, ("rows",))).value
            addresses = (row.address for row in getattr(self._base, table).values())
            self._rows[table] = dict(zip(addresses, rows, strict=True))
        return self._rows[table]

    def _edit_rows(self, schema: type[Row], changes: dict[str, Any], origin: Origin) -> Edits:
        rows, items = self._rows_of(origin.table), changes.get("rows", [])
        if loose := [key for key in changes if key in schema.model_fields and key != ORDER]:
            message = f"{loose[0]} is outside any row; put a [[rows]] line above it"
            self._fault(origin.at(loose[0]), Category.UNKNOWN_FIELD, message)
        elif unknown := unknown_fields(changes, ["rows", ORDER])[0]:
            self.found += map(origin.diagnose, unknown)
        elif not isinstance(items, list) or not all(isinstance(each, dict) for each in items):
            message = "rows must be a list of rows; start each with [[rows]], in double brackets"
            self._fault(origin.at("rows"), Category.WRONG_TYPE, message)
        else:
            seen: set[str] = set()
            for index, item in enumerate(items):
                at = origin.at("rows", index)
                if len(self.found) > MOST_MISTAKES:
                    return
                if address := self._address_of(schema, item, at, seen):
                    yield from self._edit_row(schema, rows, address, item, at)
            if ORDER in changes:
                yield from self._reorder(rows, changes[ORDER], origin.at(ORDER))

    def _advice_on_key(self, item: dict[str, Any]) -> str:
        """Advice for a row with no key, which may have been put in the wrong table's file."""
        for table, schema in self._base.schemas().items():
            fields = schema.model_fields.keys()
            if issubclass(schema, Row) and set(schema.key_fields) <= item.keys() <= fields:
                return f"add it, or if this is a row of {file_of(table)}, move it there"
        return "add it, to say which row this changes or adds"

    def _address_of(
        self, schema: type[Row], item: dict[str, Any], origin: Origin, seen: set[str]
    ) -> str | None:
        problems: list[Problem] = []
        row = salvage(
            schema, {name: item.get(name, ()) for name in schema.key_fields}, (), problems
        )
        if not (address := getattr(row, "address", None)):
            name = next(name for name in schema.key_fields if name not in vars(row))
            if name in item:
                self.found += (origin.diagnose(each) for each in problems if each.path[0] == name)
            else:
                message = f"{name} is missing; {self._advice_on_key(item)}"
                self._fault(origin, Category.MISSING_FIELD, message)
            return None
        if address in seen:
            message = f"an earlier row of this file is also {address}; make the two one"
            self._fault(origin, Category.DUPLICATE_KEY, message)
            return None
        seen.add(address)
        return str(address)

    def _edit_row(
        self,
        schema: type[Row],
        rows: dict[str, Traced],
        address: str,
        item: dict[str, Any],
        origin: Origin,
    ) -> Edits:
        fields = dict(item)
        removes = REMOVE not in schema.model_fields and fields.pop(REMOVE, False)
        if not isinstance(removes, bool):
            message = f"{REMOVE} must be true or false, not {shown(removes)}; write it unquoted"
            self._fault(origin.at(REMOVE), Category.WRONG_TYPE, message)
        elif removes:
            if row := rows.pop(address, None):
                self._warn_of_clash(row, origin.at(REMOVE), f"row {address}")
                self._removers[origin.table, address] = origin.at(REMOVE)
                yield origin.at(REMOVE)
            elif (origin.table, address) not in self._removers:
                self._no_row(rows, address, origin.at(schema.key_fields[0]), "to remove")
        elif row := rows.get(address):
            for name in set(schema.key_fields) & fields.keys():
                if tidy(fields[name]) == tidy(row.value[name].value):
                    del fields[name]
            yield from self._edit_fields(row, fields, origin)
        elif lacking := _lacking(schema, fields):
            needs = f"to change, and a new one would need {', '.join(lacking)}"
            self._no_row(rows, address, origin.at(schema.key_fields[0]), needs)
        else:
            rows[address] = Traced.of(fields, origin)
            yield origin

    def _edit_fields(self, table: Traced, changes: dict[str, Any], origin: Origin) -> Edits:
        for name, change in changes.items():
            old, at = table.value.get(name), origin.at(name)
            is_table = isinstance(change, dict)
            if is_table and change.keys() == {REMOVE} and change[REMOVE] is True:
                self._unset(table, name, at)
            elif is_table and change.keys() == {REPLACE} and isinstance(change[REPLACE], dict):
                self._set(table, name, Traced.of(change[REPLACE], at.at(REPLACE)))
            elif is_table and old and self._is_part_of(old, change, at):
                yield from self._edit_fields(old, change, at)
                continue
            elif is_table and (isinstance(old.value, list) if old else _edits_a_list(change)):
                self._edit_list(table.value.setdefault(name, Traced([], at)), change, at)
            elif isinstance(change, Additions) and old and isinstance(old.value, list):
                present = old.plain()
                self._edit_list(old, {ADD: [each for each in change if each not in present]}, at)
            else:
                self._set(table, name, Traced.of(change, at))
            yield at

    def _is_part_of(self, old: Traced, change: dict[str, Any], origin: Origin) -> bool:
        """Whether a change edits some fields of `old`. One that names another word replaces it."""
        schema = self._base.schemas()[origin.table]
        field = field_at(schema, origin.path[2 * issubclass(schema, Row) :])
        if not isinstance(old.value, dict) or not (word := field and held(field, Word)):
            return isinstance(old.value, dict)
        name = old.value.get(word.named_by)
        return name is not None and _matches(change.get(word.named_by, name.value), name)

    def _set(self, table: Traced, name: str, new: Traced) -> None:
        if old := table.value.get(name):
            self._warn_of_clash(old, new.origin, name)
        table.value[name] = new

    def _unset(self, table: Traced, name: str, origin: Origin) -> None:
        if old := table.value.pop(name, None):
            self._warn_of_clash(old, origin, name)
        else:
            message = f"there is no {shown(name)} here to remove; delete this, or mend its name"
            self._fault(origin, Category.UNKNOWN_FIELD, message, Severity.WARNING)

    def _edit_list(self, entries: Traced, change: dict[str, Any], origin: Origin) -> None:
        if not _edits_a_list(change):
            message = (
                f"{origin.path[-1]} is a list; write it whole, in brackets, "
                f"or edit it with {{ {ADD} = [...], {REMOVE} = [...] }}"
            )
            self._fault(origin, Category.WRONG_TYPE, message)
            return
        if len(unwanted := change.get(REMOVE, [])) > MOST_REMOVED_ENTRIES:
            fault = f"this removes more entries than the limit of {MOST_REMOVED_ENTRIES}"
            self._fault(origin.at(REMOVE), Category.TOO_LARGE, f"{fault}; write the list whole")
            return
        for index, entry in enumerate(unwanted):
            kept = [each for each in entries.value if not _matches(entry, each)]
            if len(kept) == len(entries.value):
                message = f"{origin.path[-1]} has no such entry to remove; delete it, or mend it"
                severity = Severity.WARNING if entries.origin.mod else Severity.ERROR
                self._fault(origin.at(REMOVE, index), Category.OUT_OF_RANGE, message, severity)
            entries.value = kept
        entries.value += Traced.of(change.get(ADD, []), origin.at(ADD)).value
        entries.origin = origin

    def _reorder(self, rows: dict[str, Traced], order: Any, origin: Origin) -> Edits:
        """Put the named rows in this order, within the places that they hold now."""
        is_list = isinstance(order, list) and all(isinstance(each, str) for each in order)
        order = [normal_name(each).replace(" ", "") for each in order] if is_list else order
        if not is_list or len(set(order)) < len(order):
            message = f"{ORDER} must be a list of rows' keys, each once; write them in quotes"
            self._fault(origin, Category.WRONG_TYPE, message)
            return
        for index, address in enumerate(order):
            if address not in rows and (origin.table, address) not in self._removers:
                self._no_row(rows, address, origin.at(index), "to move")
                return
        named, moved = set(order), (each for each in order if each in rows)
        for address in [next(moved) if each in named else each for each in rows]:
            rows[address] = rows.pop(address)
        yield origin

    def _warn_of_clash(self, old: Traced, origin: Origin, what: str) -> None:
        rivals = {each.mod: each for each in old.set_by_mods() if each.mod is not origin.mod}
        for rival, earlier in rivals.items():
            assert rival
            assert origin.mod
            message = (
                f"{rival.mod_id} and {origin.mod.mod_id} both set {what}, and the later one, "
                f"{origin.mod.mod_id}, wins; the other is at {earlier.place}"
            )
            self._fault(origin, Category.MOD_CLASH, message, Severity.WARNING)

    def _no_row(self, rows: dict[str, Traced], address: str, origin: Origin, purpose: str) -> None:
        if remover := self._removers.get((origin.table, address)):
            advice = f"the row is removed at {remover.place}"
        else:
            guesses = len(self.found) < MOST_GUESSES and not address.startswith("(")
            advice = suggestion(nearest(address, rows) if guesses else None, rows)
        message = f"{file_of(origin.table)} has no row {shown(address)} {purpose}; {advice}"
        self._fault(origin, Category.DANGLING_REFERENCE, message)

    def _fault(
        self, origin: Origin, category: Category, message: str, severity: Severity = Severity.ERROR
    ) -> None:
        self.found.append(origin.diagnose(Problem(category, (), message, severity)))


def _lacking(schema: type[Row], fields: dict[str, Any]) -> list[str]:
    """The fields that keep a row from being taken as a new one.

    A row that has most of the required fields is new, and the usual check names any that it lacks.
    A row with few of them is more likely a change whose key is misspelt.
    """
    given = fields.keys() | unknown_fields(fields, schema.model_fields)[1]
    required = [name for name, field in schema.model_fields.items() if field.is_required()]
    lacking = [name for name in required if name not in given]
    return lacking if 2 * len(lacking) >= len(required) - len(schema.key_fields) else []


def _edits_a_list(change: dict[str, Any]) -> bool:
    holds_lists = all(isinstance(each, list) for each in change.values())
    return bool(change) and change.keys() <= {ADD, REMOVE} and holds_lists


def _matches(wanted: Any, entry: Traced) -> bool:
    """Whether a list's entry is the wanted one. A table matches if it has all the given values."""
    if isinstance(wanted, dict) and isinstance(fields := entry.value, dict):
        return all(name in fields and _matches(each, fields[name]) for name, each in wanted.items())
    if isinstance(wanted, list) and isinstance(entry.value, list):
        return len(wanted) == len(entry.value) and all(map(_matches, wanted, entry.value))
    return entry.value in (wanted, tidy(wanted))
