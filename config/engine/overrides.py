"""Overrides: --set values such as `table.row.field=10`, laid over the tables for one run."""

import re
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from config.engine.checking.checks import check_tables
from config.engine.collector import Collector
from config.engine.diagnostics import Category, ConfigError, Diagnostic, Excerpt, KeyPath, Severity
from config.engine.loader import T, build
from config.engine.model import Tables
from config.engine.phrases import nearest, shown, suggestion, way_out
from config.engine.reading import toml as reading
from config.engine.reading.folder import Sources
from config.engine.reading.names import is_name, normal_name
from config.engine.schema.table import Table
from config.engine.versions import KEY

_FORMS = "write table.field=value, or table.row.field=value"
_LONGEST_PATH = 16


@dataclass(frozen=True, slots=True)
class Override:
    key: str
    spelt: str
    table: str
    path: KeyPath
    value: Any

    def __str__(self) -> str:
        return f"{self.key}={self.spelt}"

    def apply(self, document: Any) -> None:
        """Set the value in the data of its table's file."""
        place = document
        for step in self.path[:-1]:
            if isinstance(step, str) and step not in place:
                place[step] = {}
            place = place[step]
        place[self.path[-1]] = deepcopy(self.value)


class _BadSettingError(Exception):
    def __init__(self, message: str, category: Category = Category.UNKNOWN_FIELD) -> None:
        self.message, self.category = message, category


def apply_overrides(
    config: T, settings: Sequence[str], collector: Collector
) -> tuple[T, list[Override], list[Diagnostic]]:
    """The new tables, the overrides that took effect, and a warning for each that did not."""
    if not settings:
        return config, [], []
    model, data, wanted, warnings = type(config), config.to_data(), [], []
    for setting in settings:
        try:
            wanted.append(_parse(setting, config, data))
        except _BadSettingError as error:
            about_key = error.category is not Category.SYNTAX
            warnings.append(_ignored(setting, error, about_key=about_key))
    # Some fields are only valid together, so all are tried at once before any is tried alone.
    while faults := _faults(model, data, wanted):
        index, fault = _culprit(model, data, wanted, faults)
        about_key = fault.category is Category.UNKNOWN_FIELD
        warnings.append(_ignored(str(wanted.pop(index)), fault, about_key=about_key))
    changed, others = build(model, Sources(overridden(data, wanted)), collector)
    return changed.with_mods(config.applied_mods), wanted, warnings + others


Faults = dict[tuple[str, KeyPath], _BadSettingError]


def _culprit(
    model: type[Tables], data: Any, wanted: list[Override], faults: Faults
) -> tuple[int, _BadSettingError]:
    """Which override to drop: the last that a fault points at, or else the first to cause one."""
    for index, each in reversed(list(enumerate(wanted))):
        for (table, path), fault in faults.items():
            if table == each.table and path[: len(each.path)] == each.path:
                return index, fault
    growing = ((n, _faults(model, data, wanted[: n + 1])) for n in range(len(wanted)))
    return next((index, next(iter(found.values()))) for index, found in growing if found)


def _faults(model: type[Tables], data: Any, overrides: list[Override]) -> Faults:
    try:
        changed = overridden(data, overrides)
    except (LookupError, TypeError, AttributeError):
        message = "an earlier --set replaced what this one changes; drop one"
        return {("", ()): _BadSettingError(message)}
    drafts = check_tables(model, changed, Collector())
    return {
        (name, each.path): _BadSettingError(each.message, each.category)
        for name, draft in drafts.items()
        for each in draft.problems
        if each.severity is Severity.ERROR
    }


def overridden(data: dict[str, Any], overrides: Sequence[Override]) -> dict[str, Any]:
    """The tables' data with these overrides. Only the tables that they change are copied."""
    changed = data | {name: deepcopy(data[name]) for name in {each.table for each in overrides}}
    for each in overrides:
        each.apply(changed[each.table])
    return changed


def _parse(setting: str, config: Tables, data: dict[str, Any]) -> Override:
    key, equals, spelt = (part.strip() for part in setting.partition("="))
    name, *steps = re.sub(r"\[(\d+)\]", r".\1", normal_name(key)).replace(" ", "").split(".")
    if not equals or not 0 < len(steps) <= _LONGEST_PATH:
        raise _BadSettingError(f"this sets no field; {_FORMS}")
    if name not in data:
        message = f"there is no table {shown(name)}; {way_out(name, data)}"
        raise _BadSettingError(message, Category.UNKNOWN_FILE)
    path: list[str | int] = []
    place = data[name]
    if isinstance(table := getattr(config, name), Table):
        path = ["rows", index := _row_index(name, table, steps.pop(0))]
        place = place["rows"][index]
    if not steps or steps[0] == KEY:
        raise _BadSettingError(f"this sets no field; {_FORMS}")
    for step in steps:
        if isinstance(place, list):
            if step not in map(str, range(len(place))):
                numbers = f"use a number from 0 to {len(place) - 1}" if place else "set it whole"
                raise _BadSettingError(f"{path[-1]} has no entry {shown(step)}; {numbers}")
            path.append(int(step))
            place = place[int(step)]
        elif isinstance(place, dict):
            path.append(step)
            place = place.get(step, {})
        else:
            raise _BadSettingError(f"{path[-1]} has no parts; end the name there")
    return Override(key, spelt, name, tuple(path), _value(spelt, isinstance(place, str)))


def _row_index(name: str, table: Table[Any], address: str) -> int:
    rows = list(table.values())
    for index, row in enumerate(rows):
        whole_key = ",".join(str(getattr(row, field)) for field in row.key_fields)
        if address in (row.address, f"({whole_key})"):
            return index
    addresses = [row.address for row in rows]
    if not rows:
        advice = "it has none, so add one to its file"
    elif address in type(rows[0]).model_fields:
        advice = f"name one before the field, as in {name}.{addresses[0]}.{address}"
    else:
        guess = None if address.startswith("(") else nearest(address, addresses)
        advice = suggestion(guess, addresses)
    message = f"{name} has no row {shown(address)}; {advice}"
    raise _BadSettingError(message, Category.DANGLING_REFERENCE)


def _value(spelt: str, wants_text: bool) -> Any:
    """A value as TOML reads it. Text may be unquoted, even in a list, since shells strip quotes."""
    try:
        parsed = reading.parse(Path("--set"), f"value = {spelt}")
    except ConfigError as error:
        if wants_text or not spelt or spelt[0].isalpha():
            return spelt
        entries = spelt[1:-1].replace(",", " ").split()
        if spelt[0] + spelt[-1] == "[]" and all(map(is_name, entries)):
            return entries
        [found] = error.diagnostics
        raise _BadSettingError(found.message, found.category) from None
    is_whole = len(parsed) == 1 and (isinstance(parsed["value"], str) or not wants_text)
    return parsed["value"] if is_whole else spelt


def _ignored(setting: str, error: _BadSettingError, *, about_key: bool) -> Diagnostic:
    key, _, spelt = setting.partition("=")
    start, end = (0, len(key)) if about_key else (len(key) + 1, len(setting))
    return Diagnostic(
        severity=Severity.WARNING,
        category=error.category,
        file="--set",
        field=key.strip(),
        value=spelt.strip(),
        message=error.message,
        about="This setting is ignored.",
        excerpt=Excerpt.of(setting, start, end),
    )
