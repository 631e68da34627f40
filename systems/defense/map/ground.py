"""The lie of the land, what slopes and lava do to an enemy's pace, and a volcano's eruptions."""

import numpy as np

from components.defense.battle import Seeds, Waves
from components.defense.enemies import Enemy, EnemyTable
from components.defense.terrain import NO_WAY, Eruption, Ground, Volcano
from components.defense.towers import Armoury, Tower
from config.schemas import Config
from config.schemas.defense.map import WALKABLE, Tile
from config.schemas.run.features import Heat
from ecs.game import depends_on, only_if
from ecs.kernel import routine
from ecs.records import Records
from ecs.rng import Draws
from ecs.system import due_when, system
from ecs.world import World
from systems.defense.events import Erupted
from systems.defense.plans import battle_map, whole_ticks
from systems.setting import theme_of


def _lava(world: World, config: Config) -> object:
    volcano = world.single(Volcano) if world.has(Volcano) else Volcano()
    return tuple(volcano.lava), bool(volcano.coming)


@depends_on(_lava)
def pack_ground(world: World, config: Config) -> None:
    row, theme = battle_map(world, config), theme_of(world, config)
    ground = ground_of(row.layout)
    if theme and theme.slopes and row.heights:
        ground = ground._replace(
            heights=np.array(list("".join(row.heights))).astype(np.int64),
            range_per_step=theme.slopes.range_percent / 100,
            speed_per_step=theme.slopes.speed_percent / 100,
            most_steps=theme.slopes.most_steps,
        )
    if world.has(Volcano):
        ground.lava[world.single(Volcano).lava] = 1
        if theme and theme.heat and not world.single(Volcano).coming:
            ground = ground._replace(warning_ticks=whole_ticks(theme.heat.warning_seconds))
    world.put(ground)


def ground_of(layout: tuple[str, ...]) -> Ground:
    """Level, and with no lava."""
    tiles = np.array(list("".join(layout)))
    return Ground(
        width=len(layout[0]),
        walkable=np.isin(tiles, WALKABLE).astype(np.int64),
        starts=np.where(tiles == Tile.BASE.value, 0, NO_WAY).astype(np.int64),
        gates=np.flatnonzero(tiles == Tile.SPAWN.value).astype(np.int64),
        cliffs=(tiles == Tile.CLIFF.value).astype(np.int64),
        lava=np.zeros(len(tiles), np.int64),
        heights=np.zeros(len(tiles), np.int64),
        range_per_step=0.0,
        speed_per_step=0.0,
        most_steps=0,
        warning_ticks=0,
    )


def has_slopes(world: World, config: Config) -> bool:
    return world.single(Ground).most_steps > 0


@routine
def cell_under(ground: Ground, x: float, y: float) -> int:
    return min(max(int(y) * ground.width + int(x), 0), len(ground.heights) - 1)


@routine
def steps_down(ground: Ground, start: int, end: int) -> int:
    """From one cell to another. Below 0 it is uphill."""
    steps: int = ground.heights[start] - ground.heights[end]
    return min(max(steps, -ground.most_steps), ground.most_steps)


@only_if(lambda world, config: has_slopes(world, config) or world.has(Volcano))
@system
def apply_terrain(enemies: Records[Enemy], table: EnemyTable, ground: Ground) -> None:
    for enemy in enemies:
        kind = table.kinds[enemy.kind]
        begun = min(enemy.phases_begun, kind.phase_count)
        pace = table.phases[kind.first_phase + begun - 1].pace if begun else kind.pace
        if not kind.flies:
            y, x = divmod(enemy.cell, ground.width)
            last = cell_under(ground, x - enemy.dx, y - enemy.dy)
            pace *= 1 + ground.speed_per_step * steps_down(ground, last, enemy.cell)
        if ground.lava[cell_under(ground, enemy.x, enemy.y)]:
            pace *= kind.lava_speed
        enemy.pace = pace


def heat_of(world: World, config: Config) -> Heat | None:
    theme = theme_of(world, config)
    return theme.heat if theme else None


_in_heat = only_if(lambda world, config: world.has(Volcano))


@_in_heat
@system
def count_down_eruption(eruption: Eruption, waves: Waves) -> None:
    if waves.called:
        eruption.ticks = max(eruption.ticks - 1, 0)


def _is_due(eruption: Eruption, waves: Waves, ground: Ground) -> bool:
    return waves.called > 0 and eruption.ticks <= ground.warning_ticks


@_in_heat
@due_when(_is_due)
def erupt(world: World, config: Config) -> None:
    volcano, eruption, heat = world.single(Volcano), world.single(Eruption), heat_of(world, config)
    if heat and not volcano.coming:
        volcano.coming = _pools(world, heat)
    if heat and not eruption.ticks:
        volcano.lava, volcano.coming, volcano.eruptions = volcano.coming, [], volcano.eruptions + 1
        eruption.ticks = whole_ticks(heat.eruption_seconds)
        pack_ground(world, config)
        for tower in world.pool(Tower):
            tower.weapon = weapon_at(world, tower.weapon, tower.x, tower.y)
        world.emit(Erupted())


def weapon_at(world: World, weapon: int, x: float, y: float) -> int:
    """That tower and level, as it is on that place: on lava, or off it."""
    armoury, ground = world.single(Armoury), world.single(Ground)
    cool = armoury.slots * armoury.levels
    on_lava = ground.lava[cell_under(ground, x, y)] and len(armoury.weapons) > cool
    return weapon % cool + cool * bool(on_lava)


def _pools(world: World, heat: Heat) -> list[int]:
    """Each lies about a cell of the road."""
    ground = world.single(Ground)
    draws = Draws(world.single(Seeds).enemy_seed ^ world.single(Volcano).eruptions + 1)
    roads = np.flatnonzero(ground.walkable)
    y, x = divmod(np.arange(len(ground.lava)), ground.width)
    covered = np.zeros(len(x), bool)
    for _ in range(heat.vents):
        vent = roads[draws.integer(0, len(roads) - 1)]
        dx, dy = x - x[vent], y - y[vent]
        covered |= dx * dx + dy * dy <= heat.radius_cells * heat.radius_cells
    cells: list[int] = np.flatnonzero(covered).tolist()
    return cells
