"""The baseline's components, and the state that its processors share."""

from collections import defaultdict
from dataclasses import dataclass, make_dataclass
from typing import Any

from components.defense.battle import Base, Energy, Seeds
from components.defense.enemies import EnemyTable, Squad
from components.defense.terrain import STEP_X, STEP_Y, FlowField
from components.defense.towers import Weapon
from config.schemas import Config
from ecs.records import R, Records
from ecs.splitmix import GOLDEN_GAMMA
from ecs.world import World
from headless.defense.bench.baseline.rules import Effect, Kind, kinds_of
from systems.defense.durations import whole_ticks
from systems.defense.waves.spawning import DRAWS_PER_ENEMY

_MASK = 2**64 - 1


@dataclass(slots=True)
class Foe:
    """An enemy. It is one component, since esper is slow to rebuild a joint query after a spawn."""

    serial: int
    kind: Kind
    exposure: list[float]
    x: float
    y: float
    cell: int
    leg: float
    dx: float
    dy: float
    stride: float
    hp: float
    full_hp: float
    shield_hits: int
    frost: int = 0
    immune_until: int = 0
    entity: int = 0
    """Its esper entity, or 0 once it has left the battle."""


@dataclass(slots=True)
class Turret:
    weapon: Weapon
    effects: list[Effect]
    x: float
    y: float
    aim_x: float
    aim_y: float
    reload_ticks: float
    targeting: int
    target: Foe | None
    dealt: list[float]
    """The damage that it has dealt, for each of `SOURCES`."""
    kills: int
    lead_x: float = 0.0
    lead_y: float = 0.0
    lined_up: bool = False


@dataclass(slots=True)
class Projectile:
    turret: Turret
    target: Foe | None
    x: float
    y: float
    dx: float
    dy: float
    goal_x: float
    goal_y: float


@dataclass(slots=True)
class Burning:
    foe: Foe
    per_tick: float
    ticks: int
    turret: Turret


@dataclass(slots=True)
class Slowed:
    foe: Foe
    share: float
    ticks: int


@dataclass(slots=True)
class Healer:
    foe: Foe


class Arena:
    def __init__(self, world: World, config: Config) -> None:
        field, table, seeds = world.single(FlowField), world.single(EnemyTable), world.single(Seeds)
        steps = list(enumerate(zip(STEP_X, STEP_Y, strict=True)))
        self.tick, self.next_serial, self.rules = world.tick, world.next_id, config.defense_rules
        self.seed, self.hit_seed, self.hit_draws = seeds.enemy_seed, seeds.hit_seed, seeds.hit_draws
        self.energy, self.base_health = world.single(Energy).amount, world.single(Base).health
        self.width = field.width
        self.distances: list[int] = field.distances.tolist()
        self.ways = [[s for way, s in steps if exits >> way & 1] for exits in field.exits.tolist()]
        self.gates: list[int] = field.gates.tolist()
        self.kinds, self.squads = kinds_of(config), plain(world.pool(Squad))
        self.exposure: list[list[float]] = table.exposure.tolist()
        self.largest_radius = table.largest_radius
        self.pulse_ticks = whole_ticks(self.rules.heal_pulse_seconds)
        self.grid = defaultdict[int, list[Foe]](list)
        self.impacts: list[tuple[Projectile, Foe | None]] = []
        self.broods: list[tuple[int, int, float, Foe | None]] = []

    def near(self, x: float, y: float, end_x: float, end_y: float, margin: float) -> list[Foe]:
        if end_x < x:
            x, end_x = end_x, x
        if end_y < y:
            y, end_y = end_y, y
        grid, width = self.grid, self.width
        left, right = max(int(x - margin), 0), min(int(end_x + margin) + 1, width)
        found: list[Foe] = []
        for line in range(int(y - margin) * width, int(end_y + margin) * width + 1, width):
            for cell in range(line + left, line + right):
                if cell in grid:
                    found += grid[cell]
        return found


def plain(rows: Records[R]) -> list[R]:
    """Records as objects with slots, holding Python's own numbers."""
    array: Any = rows
    kind = make_dataclass("Row", array.dtype.names, slots=True)
    return [kind(*row) for row in array.tolist()]


def luck(seed: int, serial: int, draw: int) -> float:
    return chance(seed, serial * DRAWS_PER_ENEMY + draw)


def chance(seed: int, index: int) -> float:
    return (_mix(_mix(seed + GOLDEN_GAMMA) + (index + 1) * GOLDEN_GAMMA) >> 11) / 2**53


def _mix(bits: int) -> int:
    bits &= _MASK
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
    return bits ^ bits >> 31
