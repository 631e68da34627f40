"""What is kept of one run, and the `Study` by which a product says what more to keep and show."""

import json
import math
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

if TYPE_CHECKING:
    from ecs.session import Session
    from headless.engine.lab.tally import Tally

FAILED, WIN_RATE = "failed", "win_rate"


@dataclass(slots=True)
class RunRecord:
    """What the lab keeps of one run. It is all text and whole numbers, so the same on any machine.

    A "thing" is whatever can be counted or picked. Its name is `group.key`, or `group.key.option`.
    """

    seed: int
    outcome: str = FAILED
    error: str = ""
    state_hash: str = ""
    figures: dict[str, int] = field(default_factory=dict)
    """The run's figures, without those that are 0."""
    route: list[str] = field(default_factory=list)
    """The kind of each node played."""
    series: dict[str, dict[str, int]] = field(default_factory=dict)
    """Values that change along the run, by name and then by node, counted from 1."""
    counts: dict[str, dict[str, int]] = field(default_factory=dict)
    """The amount of each thing, by the name of the `Count` and then by thing."""
    offered: dict[str, int] = field(default_factory=dict)
    """In how many nodes each thing could have been picked."""
    picked: dict[str, list[int]] = field(default_factory=dict)
    """The nodes in which each thing was picked."""
    breakdowns: dict[str, dict[str, list[int]]] = field(default_factory=dict)
    """By a `Breakdown`'s name and then by key, the amounts in the order that it lists them."""
    replay: str = ""
    """The file that it was read from, if any."""

    @property
    def failed(self) -> bool:
        return self.outcome == FAILED

    @property
    def won(self) -> bool:
        return bool(self.figure(WIN_RATE))

    def figure(self, name: str) -> int:
        return self.figures.get(name, 0)

    def add_to(self, breakdown: str, key: str, amounts: Iterable[int]) -> None:
        add_amounts(self.breakdowns.setdefault(breakdown, {}), key, amounts)

    def as_data(self) -> dict[str, Any]:
        """Its fields as a dict. Unlike `asdict`, this copies nothing."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def pack(self) -> bytes:
        return zlib.compress(json.dumps(self.as_data()).encode())

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        return cls(**json.loads(zlib.decompress(packed)))


class Skipped(NamedTuple):
    """A replay that a report does not count."""

    path: Path
    reason: str


def add_amounts(sums: dict[str, list[int]], key: str, amounts: Iterable[int]) -> None:
    sums[key] = [a + b for a, b in zip_longest(sums.get(key, ()), amounts, fillvalue=0)]


def group_of(thing: str) -> str:
    return thing.partition(".")[0]


class Figure(NamedTuple):
    """A whole number that each run has."""

    label: str
    least: float = 0
    most: float = math.inf
    is_always_shown: bool = False
    """If false, the figure is left out of a report in which every run has 0."""
    chart: str = ""
    """The title of a chart of its spread. Such charts take the place of those by node."""


class Share(NamedTuple):
    share: float
    remark: str = ""


class Count(NamedTuple):
    """An amount that each run has of each of some things."""

    groups: Mapping[str, str] = {}
    """The title of each group's panel in the report."""
    share: Callable[["Tally", str], Share] = lambda tally, thing: Share(0)
    """What that panel shows for a thing."""
    section: tuple[str, str] = ("", "")
    """The heading and the note above the panels. Several counts may have the same."""
    prefix: str | None = None
    """What each thing's column in the CSV begins with. With None, things have no columns."""
    tops: Mapping[str, str] = {}
    """Columns of the CSV, each with a group. The column names that group's thing with the most."""


class Column(NamedTuple):
    """A column of a breakdown's table: the total of one amount, divided by the total of another."""

    label: str
    amount: str
    per: str | None = None
    """The amount to divide by. None divides by the number of runs."""
    scale: float = 1.0
    is_total: bool = False
    """Whether it shows the plain total, divided by nothing."""
    is_percent: bool = False
    has_bar: bool = False
    """Whether it is also drawn as a bar. Exactly one column of a breakdown must be."""
    is_share: bool = False
    """Whether it is divided by its own total over all the keys."""


class Breakdown(NamedTuple):
    """Several amounts for each of some keys, such as a run's wins and losses on each map."""

    title: str
    note: str
    amounts: tuple[str, ...]
    """The names of the amounts, in the JSON and the CSV."""
    columns: tuple[Column, ...]
    name_of: Callable[[Any, str], str | None]
    """What a person calls a key; None if these tables do not have it."""
    place_of: Callable[[str], Any] | None = None
    """The sort key for its rows. Without it, the longest bar comes first."""
    is_printed: bool = False
    """Whether the terminal gets its table too."""
    verdict: Callable[[Mapping[str, int]], str] | None = None
    """A last column, in words, from a key's totals."""


@dataclass(frozen=True, kw_only=True)
class Study:
    """A product's `lab`. Its functions take the tables, and the terms such as the mode."""

    notebook: Callable[["Session[Any]", RunRecord], Callable[[object], None]] | None = None
    """Makes the function that fills a record.

    That is called after each command, and after ticks.
    """
    title: Callable[[Any, dict[str, str]], str] | None = None
    figures: Callable[[Any, dict[str, str]], dict[str, Figure]] = lambda config, terms: {}
    """The figures that the notebook adds. It may also relabel one of the rules' own."""
    progress: str = ""
    """The figure that counts the nodes passed, if runs go from node to node."""
    series: Mapping[str, str] = field(default_factory=dict)
    """The title of each series' chart, by the name of the series."""
    counts: Mapping[str, Count] = field(default_factory=dict)
    breakdowns: Mapping[str, Breakdown] = field(default_factory=dict)
    picks: Mapping[str, str] = field(default_factory=dict)
    """The title of the panel for each group of things that can be picked."""
    picks_note: str = ""
    name_of: Callable[[Any, str], str | None] = lambda config, thing: thing
    """What a person calls a thing; None if these tables do not have it."""
