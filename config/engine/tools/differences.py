"""The fields in which two sets of tables differ, each named as --set would name it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from config.engine.model import Tables
from config.engine.schema.table import Table


class Difference(NamedTuple):
    field: str
    before: Any
    """None for what only the other side has."""
    after: Any


def differences(before: Tables, after: Tables) -> Iterator[Difference]:
    sides = [(config, config.to_data()) for config in (before, after)]
    for name in before.schemas():
        old, new = (_by_address(getattr(config, name), data[name]) for config, data in sides)
        yield from _within(name, old, new)
        if isinstance(getattr(before, name), Table):
            orders = [[row for row in side if row in old and row in new] for side in (old, new)]
            # A draw knows a row by its place.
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
