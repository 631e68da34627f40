"""Eruptions: each is announced, and then its lava takes the place of the last one's."""

import numpy as np

from components.defense.battle import Eruption, Seeds, Volcano, Waves
from components.defense.terrain import Ground
from components.defense.towers import Armoury, Tower
from config.schemas import Config
from config.schemas.run.themes import Heat
from ecs.game import only_if
from ecs.rng import Draws
from ecs.system import due_when, system
from ecs.world import World
from systems.defense.events import Erupted
from systems.defense.map.ground import cell_under, pack_ground
from systems.defense.plans import whole_ticks
from systems.setting import theme_of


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
    ground, draws = (
        world.single(Ground),
        Draws(world.single(Seeds).enemy_seed ^ world.single(Volcano).eruptions + 1),
    )
    roads, (y, x) = (
        np.flatnonzero(ground.walkable),
        divmod(np.arange(len(ground.lava)), ground.width),
    )
    covered = np.zeros(len(x), bool)
    for _ in range(heat.vents):
        vent = roads[draws.integer(0, len(roads) - 1)]
        dx, dy = x - x[vent], y - y[vent]
        covered |= dx * dx + dy * dy <= heat.radius_cells * heat.radius_cells
    cells: list[int] = np.flatnonzero(covered).tolist()
    return cells
