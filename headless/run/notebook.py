"""Takes notes on a run as it is played, and makes its record from them."""

from collections.abc import Iterable, Mapping

from components.defense.battle import Base
from components.defense.towers import Armoury, Does, Tower
from components.dice.table import Harbour
from components.dice.trace import Trace
from components.run.hero import Pack, Vitals
from components.run.inventory import Accessory, Part, Purse, Satchel, Sortie
from components.run.progress import Chronicle, Run
from components.run.visits import Event
from config.schemas import Config
from ecs.game import Outcome
from ecs.session import Session
from headless.defense.bots.appraisal import added
from headless.defense.credit import added_by_tags, things_in
from headless.engine.lab.record import FIGURES, WIN_RATE, RunRecord
from headless.run.names import group_of
from systems.defense.enemies.health import damage_by_source
from systems.defense.events import ItemUsed, Sold
from systems.dice.events import Collected
from systems.dice.standing import finished
from systems.parts import accessories_of
from systems.run.events import options_of
from systems.run.levels import ChooseTheme
from systems.run.stages import chart_of, node_kind
from systems.setting import mode_row
from systems.sweep.board.aids import UseAid
from systems.sweep.combat.rewards import UseItem


class Notebook:
    """`look` is due after each command, and when a game ends. Other ticks hold nothing for it."""

    def __init__(self, session: Session[Config]) -> None:
        self._session, self._world, self._config = session, session.world, session.config
        self._record = RunRecord(session.world.rng.master_seed)
        self._game = session.world.game
        self._offered: dict[str, None] = {}
        self._picked: dict[str, None] = {}
        self._is_open = False
        """Whether the node last entered has yet to be noted as over."""
        self._health_at_victory: int | None = None
        self._noters = {"defense": self._battle, "sweep": self._fight, "dice": self._harbour}

    def look(self, command: object) -> None:
        world, route = self._world, self._record.route
        if len(world.single(Chronicle).notes) > len(route):
            route.append(node_kind(world, self._config).value)
            self._is_open = True
            self._road()
        elif isinstance(command, ChooseTheme):
            self._offer(f"theme.{each}" for each in mode_row(world, self._config).themes)
            self._picked[f"theme.{command.theme}"] = None
        # A command that ends a game has its events in the world of the next.
        if note := self._noters.get(self._game) or self._noters.get(world.game):
            note(command)
        elif world.has(Event):
            self._event()
        self._game, run = world.game, world.single(Run)
        if self._is_open and (run.outcome or run.nodes_cleared == len(route)):
            self._close_node()

    def note_victory(self) -> None:
        """Due when a won battle goes on into extra waves, which cannot change how it was won."""
        if self._health_at_victory is None and self._world.in_node:
            self._health_at_victory = self._world.single(Base).health

    def record(self) -> RunRecord:
        """Of a run that has ended."""
        record, world = self._record, self._world
        run, chronicle = world.single(Run), world.single(Chronicle)
        figures = {
            WIN_RATE: int(run.outcome is Outcome.WON),
            "nodes_cleared": run.nodes_cleared,
            "ticks": world.tick,
            "kills": chronicle.kills,
            "gold_won": chronicle.gold_won,
            "parts_gained": chronicle.parts_gained,
        }
        figures |= chronicle.figures | record.figures
        record.figures = {name: figures[name] for name in FIGURES if figures.get(name)}
        record.outcome, record.state_hash = str(run.outcome), self._session.state_hash()
        return record

    def _road(self) -> None:
        chart = chart_of(self._world, self._config)
        *before, lane = chart.lanes
        stops = chart.depths[len(before)]
        exits = chart.depths[len(before) - 1][before[-1]].exits if before else range(len(stops))
        if len(kinds := dict.fromkeys(stops[each].kind for each in exits)) > 1:
            self._offer(f"node.{kind}" for kind in kinds)
            self._picked[f"node.{stops[lane].kind}"] = None

    def _battle(self, command: object) -> None:
        world = self._world
        if self._game != "defense":
            sound = (part for _, part in world.query(Part) if part.durability)
            self._offer(things_in(self._config, *sound))
            self._offer(f"accessory.{each.kind}" for _, each in world.query(Accessory))
            self._offer(f"item.{item}" for item in world.single(Satchel).items)
        for used in world.events.of(ItemUsed):
            self._picked[f"item.{used.item}"] = None
        for sold in world.events.of(Sold):
            self._credit(sold.weapon, sold.damage)
        if not world.in_node:
            for tower in world.pool(Tower):
                self._credit(int(tower.weapon), damage_by_source(tower))
            base = world.single(Base)
            health, self._health_at_victory = self._health_at_victory or base.health, None
            _add(self._record.figures, "base_health_lost", base.full_health - health)
            self._plot("base_health", health * 100 // base.full_health)

    def _credit(self, weapon: int, damage: Mapping[Does, float]) -> None:
        world, record = self._world, self._record
        tower = world.single(Sortie).towers[world.single(Armoury).weapons[weapon].slot]
        fitted = (f"accessory.{row.key}" for row in accessories_of(self._config, tower))
        for thing in (*things_in(self._config, *tower.parts), *dict.fromkeys(fitted)):
            self._picked[thing] = None
            _add(record.damage, thing, round(added(damage.values())))
        for tag, amount in added_by_tags(self._config, tower, damage):
            _add(record.tag_damage, tag, round(amount))

    def _fight(self, command: object) -> None:
        world, pack = self._world, self._world.single(Pack)
        self._offer(f"reward.{item}" for item in pack.items)
        self._offer(f"aux_item.{item}" for item in pack.aids)
        if isinstance(command, UseItem | UseAid):
            table = "reward" if isinstance(command, UseItem) else "aux_item"
            self._picked[f"{table}.{command.item}"] = None
        if not world.in_node:
            self._plot("hero_health", world.single(Vitals).hp * 100 // self._config.hero.max_hp)

    def _harbour(self, command: object) -> None:
        world, record = self._world, self._record
        for paid in world.events.of(Collected):
            if result := world.single(Trace).result_key:
                _add(record.lucky, f"lucky_result.{result}", 1)
                _add(record.lucky_coins, f"lucky_result.{result}", paid.coins)
        if not any(group_of(each) == "dice_building" for each in self._picked) and (
            built := finished(world, self._config)
        ):
            self._offer(f"dice_building.{name}" for name in world.single(Harbour).levels)
            self._picked[f"dice_building.{built[0].key}"] = None

    def _event(self) -> None:
        event = self._world.single(Event)
        count = len(options_of(self._world, self._config))
        self._offer(f"event.{event.event_id}.{number}" for number in range(count))
        if event.option is not None:
            self._picked[f"event.{event.event_id}.{event.option}"] = None

    def _offer(self, things: Iterable[str]) -> None:
        self._offered |= dict.fromkeys(things)

    def _plot(self, series: str, value: int) -> None:
        self._record.series.setdefault(series, {})[str(len(self._record.route))] = value

    def _close_node(self) -> None:
        record = self._record
        self._plot("gold", self._world.single(Purse).gold)
        for thing in self._offered | self._picked:
            _add(record.offered, thing, 1)
        for thing in self._picked:
            record.picked.setdefault(thing, []).append(len(record.route))
        self._offered, self._picked, self._is_open = {}, {}, False


def _add(counts: dict[str, int], key: str, amount: int) -> None:
    counts[key] = counts.get(key, 0) + amount
