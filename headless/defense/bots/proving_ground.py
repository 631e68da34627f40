"""A small real battle, in which the bots try out a tower's abilities.

A stream of dummies walks a straight road, past the tower on trial and a plain neighbour. It is all
made from the tables and a fixed seed, so it tells nothing of any run, and never varies.
"""

import math
from functools import lru_cache, partial
from typing import NamedTuple

from components.amounts import Cell
from components.defense.abilities import NONE, Credit
from components.defense.battle import Energy
from components.defense.enemies import Enemy
from components.defense.towers import Armoury, Targeting, Tower
from components.run.inventory import Assembly, Conditions, Part, Satchel, Sortie
from components.run.progress import Run
from config.schemas import Config
from config.schemas.run.abilities import Element
from config.schemas.run.parts import Slot
from config.schemas.run.quality import WORST
from ecs.catalog import catalog_of, scratch
from ecs.game import TICKS_PER_SECOND, is_needed
from ecs.records import Records, Single
from ecs.rng import RngService
from ecs.running.nodes import derive, derive_changed
from ecs.running.schedule import Schedule
from ecs.system import Read, system
from ecs.world import ROOT, World
from headless.defense.bots.trial_tables import NEIGHBOUR, OWN, PLENTY, SPEED, trial_tables
from systems.defense.enemies.kinds import pack_enemy_table
from systems.defense.events import Hit, Impact, Killed, Leaked
from systems.defense.map.ground import pack_ground
from systems.defense.map.paths import find_paths
from systems.defense.register import DEFENSE
from systems.defense.towers.stats import stats_of
from systems.defense.waves.calling import start_wave
from systems.games import RULES

_HOME = 3, 1
NEIGHBOURS = ((4, 1), (4, 0), (5, 1), (5, 3), (6, 1), (7, 1), (9, 1))
"""Where the neighbour can stand, from near to far."""
_SECONDS = 120
"""A trial is long enough for chance to even out."""

_OF_THE_GROUND = pack_ground, find_paths, pack_enemy_table
"""What need not be worked out again for another tower."""


class Trial(NamedTuple):
    """A tower to try, and how."""

    muzzle: str
    tags: tuple[str, ...] = ()
    """A tag is named once for each of its stacks."""
    abilities: tuple[str, ...] = ()
    neighbour: Cell = NEIGHBOURS[0]
    immunity: Element | None = None
    """An element that does not hurt the dummies. The towers' own hits are physical."""
    haste: int = 1
    """Multiplies its fire rate."""
    level: int = 0
    """From 0. It raises none of the tower's numbers, and matters only to abilities that ask."""


class Showing(NamedTuple):
    """What came of a trial, for each second of it."""

    damage: float
    by_abilities: float
    """That part of the damage which the ledger gives to abilities."""
    on_paper: float
    """The damage that the tower's own numbers promise, against one enemy."""
    caught: float
    """The dummies that one of its shots hits, on average."""
    neighbours_damage: float
    seconds_lost: float
    """The time that all the dummies together lost, compared with walking freely."""
    energy: float


@scratch
class _Stopwatch(Single):
    ticks: int = 0
    """The time that all the dummies together have spent on the road."""
    cells: float = 0.0
    """How far along it those that are gone had come."""
    impacts: int = 0
    hits: int = 0
    """These two count only the shots of the tower on trial."""


@system
def time_dummies(
    enemies: Records[Enemy], kills: Read[Killed], leaks: Read[Leaked], watch: _Stopwatch
) -> None:
    watch.ticks += len(enemies)
    for kill in kills:
        watch.cells += kill.x - 0.5
    for leak in leaks:
        watch.cells += leak.x - 0.5


@system
def count_hits(impacts: Read[Impact], hits: Read[Hit], armoury: Armoury, watch: _Stopwatch) -> None:
    for impact in impacts:
        watch.impacts += impact.weapon < armoury.forms
    for hit in hits:
        watch.hits += impacts[hit.impact].weapon < armoury.forms


def distance_to(neighbour: Cell) -> float:
    """The square of the distance from the tower on trial, in cells."""
    return float((neighbour[0] - _HOME[0]) ** 2 + (neighbour[1] - _HOME[1]) ** 2)


class ProvingGround:
    """It keeps one world, since making one would cost more than a trial does."""

    def __init__(self, config: Config) -> None:
        self._config, self._tables = config, lru_cache(maxsize=16)(partial(trial_tables, config))
        self._in_use = config
        self._world = World(_new_rng(), DEFENSE.name)
        self._world.put(Run(OWN), Satchel())

    def play(self, trial: Trial) -> Showing:
        world, tables = self._world, self._tables(trial.immunity, trial.haste, trial.level)
        tower = _tower(trial.muzzle, OWN, trial.tags, trial.abilities)
        stats = stats_of(tables, tower)
        kept = _OF_THE_GROUND if tables is self._in_use else ()
        world.derived, self._in_use = {each: world.derived[each] for each in kept}, tables
        _begin(world, tables, tower, trial)
        _run(world, tables, _SECONDS * TICKS_PER_SECOND)
        return _showing(world, stats.damage_per_second)


def _showing(world: World, on_paper: float) -> Showing:
    ledger, watch = world.pool(Credit), world.single(_Stopwatch)
    dealt, is_own = ledger["dealt"], ledger["slot"] == 0
    walked = watch.cells + math.fsum(x - 0.5 for x in world.pool(Enemy)["x"].tolist())
    return Showing(
        damage=math.fsum(dealt[is_own].tolist()) / _SECONDS,
        by_abilities=math.fsum(dealt[is_own & (ledger["ability"] != NONE)].tolist()) / _SECONDS,
        on_paper=on_paper,
        caught=max(watch.hits, 1) / max(watch.impacts, 1),
        neighbours_damage=math.fsum(dealt[ledger["slot"] == 1].tolist()) / _SECONDS,
        seconds_lost=(watch.ticks / TICKS_PER_SECOND - walked / SPEED) / _SECONDS,
        energy=(world.single(Energy).amount - PLENTY) / _SECONDS,
    )


def _tower(
    muzzle: str, mount: str, tags: tuple[str, ...] = (), abilities: tuple[str, ...] = ()
) -> Assembly:
    """A part can carry a tag once, so each further stack goes on the next part."""
    stacks = [tuple(t for t in dict.fromkeys(tags) if tags.count(t) > n) for n in range(len(Slot))]
    kinds = zip(Slot, (muzzle, mount, mount), stacks, strict=True)
    head, neck, foot = (Part(slot, kind, WORST, own, 1) for slot, kind, own in kinds)
    return Assembly(head, neck, foot, conditions=Conditions(abilities=abilities))


def _new_rng() -> RngService:
    rng = RngService(RULES.streams, RULES.warn)
    rng.set_master_seed(1)
    return rng


def _begin(world: World, tables: Config, tower: Assembly, trial: Trial) -> None:
    """Leaves nothing of the trial before."""
    for kind, rows in list(world.pools()):
        rows["gone"][:] = 1
        world.compact(kind)
    world.rng, world.tick, world.next_id, world.hand_over = _new_rng(), 0, ROOT + 1, None
    world.put(Sortie((tower, _tower(OWN, NEIGHBOUR)), 0), _Stopwatch())
    DEFENSE.setup(world, tables)
    derive(catalog_of(RULES.games), world, tables, only=DEFENSE)
    for weapon, (x, y) in ((trial.level, _HOME), (trial.level + 1, trial.neighbour)):
        aim = Targeting.WEAKEST  # so that each finishes what it has begun, as in an even fight
        world.spawn(Tower(x=x + 0.5, y=y + 0.5, weapon=weapon, spent=0, targeting=aim))
    start_wave(world, tables)


def _run(world: World, tables: Config, ticks: int) -> None:
    """Plays the ticks without a `Session`, whose journal would cost more than they do."""
    systems = [each for each in DEFENSE.systems if is_needed(each, world, tables)]
    systems += time_dummies, count_hits
    refresh = partial(derive_changed, catalog_of(RULES.games))
    stretch = Schedule(systems, DEFENSE.callees(world), refresh).only_stretch
    assert stretch
    while world.tick < ticks and world.hand_over is None:
        world.events.clear()
        stretch.more_ticks = ticks - world.tick - 1
        stretch(world, tables)
        world.tick += 1
