"""Takes the lab's notes on a run as it is played. Each game adds notes of its own."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from components.run.inventory import Purse
from components.run.progress import Chronicle, Run
from components.run.visits import Event, Shop
from config.schemas import Config, Mode
from config.schemas.run.modes import NodeKind
from ecs.game import Outcome
from ecs.session import Session
from headless.engine.lab.record import Breakdown, Count, Figure, RunRecord
from headless.run.offers import note_offers
from headless.run.outcomes import note_outcome
from systems.run.events import options_of
from systems.run.stages import chart_of, node_kind
from systems.run.starting import ChooseTheme
from systems.setting import mode_row, nodes_played, segment_of

PART_GROUPS = {
    "defense_muzzle": "Muzzles",
    "defense_bearing": "Bearings",
    "defense_base": "Bases",
    "tag": "Tags",
    "accessory": "Accessories",
}
"""The titles of the groups of things that a tower is made of. A group is named after its table."""
_GAINS = ("kills", "gold_won", "parts_gained")


@dataclass(frozen=True, kw_only=True)
class GameNotes:
    """What the lab notes of one game. `Study` explains the fields from `figures` on."""

    after_command: Callable[["Notebook", object], None]
    """Called after each command, and with None when the game ends by itself."""
    after_ticks: Callable[["Notebook"], None] = lambda notebook: None
    after_run: Callable[["Notebook"], None] = lambda notebook: None
    figures: Callable[[Config, Mode], dict[str, Figure]]
    series: Mapping[str, str] = field(default_factory=dict)
    counts: Mapping[str, Count] = field(default_factory=dict)
    breakdowns: Mapping[str, Breakdown] = field(default_factory=dict)
    picks: Mapping[str, str]


class Notebook:
    def __init__(
        self, games: Mapping[str, GameNotes], session: Session[Config], record: RunRecord
    ) -> None:
        self.world, self.config, self.record = session.world, session.config, record
        self.game = session.world.game
        """The game that was being played before the latest step."""
        self.picked: dict[str, None] = {}
        """The things that were picked in this node, in order. `_offered` is kept likewise."""
        self._offered: dict[str, None] = {}
        self._games = games
        self._skipped = segment_of(self.world, self.config).skipped
        self._cheapest_visit: int | None = None
        """The lowest price that any shop has shown."""
        self._is_open = False
        """Whether the node last entered has yet to be noted as over."""

    def __call__(self, command: object) -> None:
        world, route = self.world, self.record.route
        # A command that ends a game still belongs to that game, though the world has left it.
        notes = self._games.get(self.game) or self._games.get(world.game)
        if notes and command is None and world.game == self.game:
            notes.after_ticks(self)
            return
        run, chronicle = world.single(Run), world.single(Chronicle)
        if len(chronicle.notes) - self._skipped > len(route):
            route.append(node_kind(world, self.config).value)
            self._is_open = True
            self._note_road()
        elif isinstance(command, ChooseTheme):
            self.offer(f"theme.{each}" for each in mode_row(world, self.config).themes)
            self.pick(f"theme.{command.theme}")
        if notes:
            notes.after_command(self, command)
        elif world.has(Event):
            self._note_event()
        elif world.has(Shop):
            self._note_prices()
        self.game = world.game
        if self._is_open and (run.outcome or nodes_played(world) == len(route)):
            self._close_node()
        if run.outcome:
            self.record.figures |= {name: getattr(chronicle, name) for name in _GAINS}
            self.record.figures |= chronicle.figures
            note_offers(self.record, chronicle, run.outcome is Outcome.WON)
            note_outcome(self.record, world, self._cheapest_visit)
            for each in self._games.values():
                each.after_run(self)

    def offer(self, things: Iterable[str]) -> None:
        self._offered |= dict.fromkeys(things)

    def pick(self, thing: str) -> None:
        self.picked[thing] = None

    def count(self, name: str, thing: str, amount: int) -> None:
        self.record.counts[name][thing] = self.record.counts[name].get(thing, 0) + amount

    def plot(self, series: str, value: int) -> None:
        self.record.series.setdefault(series, {})[str(len(self.record.route))] = value

    def _note_road(self) -> None:
        chart = chart_of(self.world, self.config)
        *before, lane = chart.lanes
        stops = chart.depths[len(before)]
        exits = chart.depths[len(before) - 1][before[-1]].exits if before else range(len(stops))
        if len(kinds := dict.fromkeys(stops[each].kind for each in exits)) > 1:
            self.offer(f"node.{kind}" for kind in kinds)
            self.pick(f"node.{stops[lane].kind}")

    def _note_event(self) -> None:
        event = self.world.single(Event)
        count = len(options_of(self.world, self.config))
        self.offer(f"event.{event.event_id}.{number}" for number in range(count))
        if event.option is not None:
            self.pick(f"event.{event.event_id}.{event.option}")

    def _note_prices(self) -> None:
        shop = self.world.single(Shop)
        prices = [each.price for each in shop.wares] + [each.price for each in shop.shelf]
        prices += [] if self._cheapest_visit is None else [self._cheapest_visit]
        self._cheapest_visit = min(prices, default=None)

    def _close_node(self) -> None:
        record = self.record
        self.plot("gold", self.world.single(Purse).gold)
        for thing in self._offered | self.picked:
            record.offered[thing] = record.offered.get(thing, 0) + 1
        for thing in self.picked:
            record.picked.setdefault(thing, []).append(len(record.route))
        self._offered, self.picked, self._is_open = {}, {}, False


def most_nodes(mode: Mode, counts: Callable[[NodeKind], bool]) -> int:
    """The most nodes whose kind `counts` that one run of a mode can pass through."""
    return mode.levels * len(mode.depths_of(counts))
