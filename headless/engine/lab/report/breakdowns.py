"""A study's breakdowns as tables of text, for the terminal and the report."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from headless.engine.lab.record import Breakdown, Column
from headless.engine.lab.side import Played


class Cell(NamedTuple):
    text: str
    bar: float | None = None
    """The bar's length as a share of the column's largest value, or None if the column has none."""


class Table(NamedTuple):
    name: str
    breakdown: Breakdown
    rows: list[tuple[str, list[list[Cell]]]]
    """Each row's name, and then for each side a cell for each column."""


def tables_of(sides: list[Played]) -> Iterator[Table]:
    """The table of each breakdown that has any rows."""
    for name, breakdown in sides[0].side.job.study.breakdowns.items():
        if rows := _rows(sides, name, breakdown):
            yield Table(name, breakdown, rows)


def _rows(
    sides: list[Played], name: str, breakdown: Breakdown
) -> list[tuple[str, list[list[Cell]]]]:
    totals = [(each.tally.totals(name), each.tally.played) for each in sides]
    keys = sorted({key for by_key, _ in totals for key in by_key}, key=breakdown.place_of)

    def values(key: str, column: Column) -> list[float | None]:
        return [_value(column, by_key, key, runs) for by_key, runs in totals]

    barred = next(column for column in breakdown.columns if column.has_bar)
    longest = {key: max(each or 0 for each in values(key, barred)) for key in keys}
    if not breakdown.place_of:
        keys.sort(key=lambda key: -longest[key])
    full = max(longest.values(), default=0) or 1

    def cells(key: str) -> list[list[Cell]]:
        columns = ([_cell(c, value, full) for value in values(key, c)] for c in breakdown.columns)
        by_side = list(map(list, zip(*columns, strict=True)))
        if verdict := breakdown.verdict:
            for row, (by_key, _) in zip(by_side, totals, strict=True):
                row.append(Cell(verdict(by_key[key]) if key in by_key else "-"))
        return by_side

    return [(_name(sides, breakdown, key), cells(key)) for key in keys]


def _value(
    column: Column, by_key: Mapping[str, Mapping[str, int]], key: str, runs: int
) -> float | None:
    """A column's value for one key, or None if there is nothing to divide by."""
    totals = by_key.get(key, {})
    whole = 1 if column.is_total else totals.get(column.per, 0) if column.per else runs
    if column.is_share:
        whole = sum(each[column.amount] for each in by_key.values())
    return totals.get(column.amount, 0) * column.scale / whole if whole else None


def _cell(column: Column, value: float | None, full: float) -> Cell:
    bar = (value or 0) / full if column.has_bar else None
    if value is None or column.is_percent:
        return Cell("-" if value is None else f"{value:.1%}", bar)
    decimals = 0 if column.is_total or value >= 100 or not value else 1 if value >= 10 else 2
    return Cell(f"{value:,.{decimals}f}", bar)


def _name(sides: list[Played], breakdown: Breakdown, key: str) -> str:
    names = (breakdown.name_of(each.side.config, key) for each in reversed(sides))
    return next(filter(None, names), key)
