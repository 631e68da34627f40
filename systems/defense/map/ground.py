"""The map's ground, and each enemy's pace under its slopes and the enemy's statuses."""

import numpy as np

from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Bodies, Book
from components.defense.terrain import NO_WAY, Ground, Volcano
from components.defense.towers import Armoury
from config.schemas import Config
from config.schemas.defense.map import WALKABLE, Tile
from ecs.arrays import Ints
from ecs.game import depends_on, only_if
from ecs.kernel import routine
from ecs.records import Records
from ecs.system import system
from ecs.world import World
from systems.defense.enemies.modifiers import FLYING, STILL, flags_of, on_enemy
from systems.defense.map.layouts import battle_map
from systems.setting import theme_of


def _lava(world: World, config: Config) -> object:
    return tuple(world.single(Volcano).lava) if world.has(Volcano) else ()


@depends_on(_lava)
def pack_ground(world: World, config: Config) -> None:
    row, theme = battle_map(world, config), theme_of(world, config)
    ground = ground_of(row.layout)
    if theme and theme.slopes and row.heights:
        ground = ground._replace(
            heights=_codes_of(row.heights) - ord("0"),
            range_per_step=theme.slopes.range_percent / 100,
            speed_per_step=theme.slopes.speed_percent / 100,
            most_steps=theme.slopes.most_steps,
        )
    if world.has(Volcano):
        ground.lava[world.single(Volcano).lava] = 1
    world.put(ground)


def ground_of(layout: tuple[str, ...]) -> Ground:
    """The ground of a layout, with no heights and no lava."""
    tiles = _codes_of(layout)
    return Ground(
        width=len(layout[0]),
        walkable=(tiles[:, None] == [*map(ord, WALKABLE)]).sum(1),
        starts=np.where(tiles == ord(Tile.BASE), 0, NO_WAY).astype(np.int64),
        gates=np.flatnonzero(tiles == ord(Tile.SPAWN)).astype(np.int64),
        cliffs=(tiles == ord(Tile.CLIFF)).astype(np.int64),
        lava=np.zeros(len(tiles), np.int64),
        heights=np.zeros(len(tiles), np.int64),
        range_per_step=0.0,
        speed_per_step=0.0,
        most_steps=0,
    )


def _codes_of(lines: tuple[str, ...]) -> Ints:
    return np.frombuffer("".join(lines).encode("ascii"), np.uint8).astype(np.int64)


def has_slopes(world: World, config: Config) -> bool:
    return world.single(Ground).most_steps > 0


@routine
def cell_under(ground: Ground, x: float, y: float) -> int:
    return min(max(int(y) * ground.width + int(x), 0), len(ground.heights) - 1)


@routine
def steps_down(ground: Ground, start: int, end: int) -> int:
    """How many steps lower `end` is than `start`, within the limit. Below 0 it is uphill."""
    steps: int = ground.heights[start] - ground.heights[end]
    return min(max(steps, -ground.most_steps), ground.most_steps)


@only_if(lambda world, config: has_slopes(world, config) or world.single(Book).changes_pace)
@system
def set_paces(enemies: Records[Enemy], table: EnemyTable, ground: Ground, bodies: Bodies) -> None:
    for row, enemy in enumerate(enemies):
        kind, flags = table.kinds[enemy.kind], flags_of(enemy, row, table, bodies)
        begun = min(enemy.phases_begun, kind.phase_count)
        pace = table.phases[kind.first_phase + begun - 1].pace if begun else kind.pace
        if ground.most_steps and not flags & FLYING:
            y, x = divmod(enemy.cell, ground.width)
            last = cell_under(ground, x - enemy.dx, y - enemy.dy)
            pace *= 1 + ground.speed_per_step * steps_down(ground, last, enemy.cell)
        enemy.pace = 0.0 if flags & STILL else pace * on_enemy(bodies, row).speed


def weapon_at(world: World, weapon: int, x: float, y: float) -> int:
    """The armoury's row for a weapon at a position, which depends on whether that is on lava."""
    armoury, ground = world.single(Armoury), world.single(Ground)
    cool = armoury.slots * armoury.forms
    on_lava = ground.lava[cell_under(ground, x, y)] and len(armoury.weapons) > cool
    return weapon % cool + cool * bool(on_lava)
