"""Variants of tables that were read once, and the fields in which two differ."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import tomli_w

from config.engine.collector import Collector
from config.engine.debug import DebugConfigDB
from config.engine.diagnostics import ConfigError, Severity
from config.engine.model import Tables
from config.engine.overrides import Override, apply_overrides
from config.engine.reading.folder import Sources
from config.engine.schema.table import Table
from config.engine.tools.authoring import changed_tables


@dataclass(frozen=True, slots=True)
class Variant:
    """Some files, the mods and settings laid over them, and the tables that they make."""

    sources: Sources
    overrides: tuple[Override, ...]
    config: Any
    modded: tuple[str, ...] = ()
    """The tables that mods have changed."""

    @classmethod
    def of(cls, database: DebugConfigDB[Any]) -> Self:
        modded = tuple(database.stack.traced) if database.stack else ()
        return cls(database.sources, tuple(database.overrides), database.config, modded)

    @property
    def settings(self) -> list[str]:
        return list(map(str, self.overrides))

    def with_setting(self, setting: str, flag: str) -> Self:
        """A variant with one more setting. A bad one raises a ConfigError that names `flag`."""
        config, applied, found = apply_overrides(self.config, [setting], Collector())
        if not applied:
            raise ConfigError(
                replace(each, file=flag, severity=Severity.ERROR, about=None)
                for each in found
                if each.file == "--set"
            )
        return replace(self, overrides=(*self.overrides, *applied), config=config)

    def files(self) -> dict[str, bytes]:
        """Each table's file, with the settings written in.

        A table that mods change loses comments.
        """
        data, settings = self.config.to_data(), self.overrides
        settings = tuple(each for each in settings if each.table not in self.modded)
        modded = {name: tomli_w.dumps(data[name]).encode() for name in self.modded}
        return changed_tables(type(self.config), self.sources, settings) | modded


class Difference(NamedTuple):
    field: str
    before: Any
    """None if only the other side has the field."""
    after: Any


def differences(before: Tables, after: Tables) -> Iterator[Difference]:
    sides = [(config, config.to_data()) for config in (before, after)]
    for name in before.schemas():
        old, new = (_by_address(getattr(config, name), data[name]) for config, data in sides)
        yield from _within(name, old, new)
        if isinstance(getattr(before, name), Table):
            orders = [[row for row in side if row in old and row in new] for side in (old, new)]
            # The order matters, because random draws pick rows by their index.
            if moved := [pair for pair in zip(*orders, strict=True) if pair[0] != pair[1]]:
                yield Difference(f"{name} (order of rows)", *map(list, zip(*moved, strict=True)))


def _by_address(table: object, data: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(table, Table):
        return data
    rows = zip(table.values(), data["rows"], strict=True)
    return {row.address: fields for row, fields in rows}


def _within(path: str, old: Any, new: Any) -> Iterator[Difference]:
    if old == new:
        return
    if _holds_tables(old) and _holds_tables(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _within(f"{path}.{key}", old.get(key), new.get(key))
    else:
        yield Difference(path, old, new)


def _holds_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)
