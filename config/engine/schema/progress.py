"""Tables by level and depth. A row applies from its own place in a run until the next row does."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from itertools import pairwise
from typing import ClassVar, TypeVar

from config.engine.collector import Collector
from config.engine.diagnostics import Category, ConfigError, Diagnostic, Problem, Severity
from config.engine.phrases import shown
from config.engine.schema.fields import Whole
from config.engine.schema.table import Row, Table, ranged, table_rule

Place = tuple[int, int]

_FARTHEST = 1_000_000


class Miss(StrEnum):
    """How a row was found for a level and depth that has none of its own."""

    BASE_CEIL = auto()
    """The level is below the table's first, so the first level was used."""
    LEVEL_FLOOR = auto()
    """The level is above the table's last, so the last level was used."""
    DEPTH_FLOOR = auto()
    """The nearest row at a lower depth was used."""
    BOTH = auto()


class ProgressRow(Row):
    key_fields: ClassVar[tuple[str, ...]] = ("level_index", "node_depth")

    level_index: Whole = ranged("The level to which the row applies.", 1, _FARTHEST)
    node_depth: Whole = ranged(
        "The depth, from 0, of the first node to which the row applies.", 0, _FARTHEST
    )

    @property
    def key(self) -> Place:
        return self.level_index, self.node_depth

    @property
    def address(self) -> str:
        return f"({self.level_index},{self.node_depth})"

    @staticmethod
    @table_rule
    def _levels_are_whole(rows: "list[ProgressRow]", config: object) -> Iterator[Problem]:
        """Every level from the first to the last has a row at depth 0."""
        places = [(vars(row).get("level_index"), vars(row).get("node_depth")) for row in rows]
        firsts = {level: n for n, (level, _) in reversed(list(enumerate(places))) if level}
        # A row whose place is bad or repeated may be the missing one, and is reported elsewhere.
        counts = Counter(places)
        doubts = {at[0] for at, count in counts.items() if count > 1 or at[1] is None}
        if None in doubts or (None, 0) in counts:
            return
        unanchored = {level for level in firsts if (level, 0) not in counts}
        for level in sorted(unanchored - doubts):
            message = (
                f"level {level} has no row with node_depth = 0; "
                "add one, or its first node would get a harder row"
            )
            yield Problem(Category.MISSING_ANCHOR, (firsts[level], "node_depth"), message)
        for before, level in pairwise([] if doubts else sorted(firsts)):
            nearby = {each for each, _ in places[firsts[level] : firsts[level] + 2]}
            if level > before + 1 and not nearby & unanchored:
                message = (
                    f"level {before + 1} has no rows, though level {level} has; "
                    "give every level a row at depth 0"
                )
                yield Problem(Category.EMPTY_TABLE, (firsts[level], "level_index"), message)


P = TypeVar("P", bound=ProgressRow)


class ProgressTable(Table[P]):
    def __init__(self, rows: Iterable[P], file: str, collector: Collector) -> None:
        super().__init__(rows)
        self._file, self._collector = file, collector
        self._places: list[Place] = sorted(self)

    def locate(self, level_index: int, node_depth: int) -> tuple[P, Miss | None]:
        """The row of the nearest level at or below, and within it of the nearest depth."""
        if level_index < 1 or node_depth < 0:
            message = f"there is no level {level_index}, depth {node_depth}"
            advice = "levels start at 1, and depths at 0"
            raise self._fatal(Category.OUT_OF_DOMAIN, f"{message}; {advice}")
        places = self._places
        level = min(max(level_index, places[0][0]), places[-1][0])  # levels have no gaps
        row = self[places[bisect_right(places, (level, node_depth)) - 1]]
        if level > level_index:
            return row, Miss.BASE_CEIL
        if level < level_index:
            return row, Miss.LEVEL_FLOOR if row.node_depth == node_depth else Miss.BOTH
        return row, None if row.node_depth == node_depth else Miss.DEPTH_FLOOR

    def resolve(self, level_index: int, node_depth: int, name: str | None = None) -> P:
        """`locate`, with one warning for each row and kind of miss. A name must match exactly."""
        row, miss = self.locate(level_index, node_depth)
        if name is not None and name != (found := getattr(row, row.key_fields[-1])):
            message = f"row {row.address} is of {shown(found)}, not {shown(name)}"
            raise self._fatal(Category.DANGLING_REFERENCE, message)
        if miss:
            message = f"({level_index},{node_depth}) resolves to {row.address} by {miss}"
            self.warn(row, Category.INEXACT_ROW, message, miss)
        return row

    def warn(self, row: P, category: Category, message: str, kind: Miss | None = None) -> None:
        """Give a warning about a row during play, once for each row, category and kind."""
        if self._collector.is_first((self._file, category, kind, row.key)):
            warning = Diagnostic(
                category,
                self._file,
                message,
                Severity.WARNING,
                row=row.address,
                value=kind and kind.value,
            )
            self._collector.add(warning)

    def _fatal(self, category: Category, message: str) -> ConfigError:
        diagnostic = Diagnostic(category, self._file, message)
        self._collector.add_failure(diagnostic)
        return ConfigError([diagnostic])
