"""The baseline's components, and the state that its processors share."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from components.defense.enemies import Kind, Squad
from components.defense.towers import Effect, Weapon
from ecs.splitmix import GOLDEN_GAMMA
from systems.defense.waves.spawning import DRAWS_PER_ENEMY

_MASK = 2**64 - 1


@dataclass(slots=True)
class Foe:
    """One component, since esper rebuilds a query of several slowly after every spawn."""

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
    """0 once it has left."""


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
    """By source."""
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


@dataclass(slots=True, kw_only=True)
class Arena:
    tick: int
    next_serial: int
    seed: int
    hit_seed: int
    hit_draws: int
    energy: int
    base_health: int
    rules: Any
    width: int
    distances: list[int]
    ways: list[list[tuple[int, int]]]
    gates: list[int]
    kinds: list[Kind]
    exposure: list[list[float]]
    largest_radius: float
    pulse_ticks: int
    squads: list[Squad]
    grid: defaultdict[int, list[Foe]] = field(default_factory=lambda: defaultdict(list))
    impacts: list[tuple[Projectile, Foe | None]] = field(default_factory=list)
    broods: list[tuple[int, int, float, Foe | None]] = field(default_factory=list)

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


def luck(seed: int, serial: int, draw: int) -> float:
    return chance(seed, serial * DRAWS_PER_ENEMY + draw)


def chance(seed: int, index: int) -> float:
    return (_mix(_mix(seed + GOLDEN_GAMMA) + (index + 1) * GOLDEN_GAMMA) >> 11) / 2**53


def _mix(bits: int) -> int:
    bits &= _MASK
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & _MASK
    return bits ^ bits >> 31
