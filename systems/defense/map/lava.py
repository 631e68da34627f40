"""Lava, which abilities pour and cool."""

import numpy as np

from components.defense.abilities import GroundOrder, Roll
from components.defense.battle import Seeds
from components.defense.terrain import Ground, Volcano
from components.defense.towers import Tower
from config.schemas import Config
from ecs.game import only_if
from ecs.records import Records
from ecs.rng import Draws
from ecs.system import Clock, due_when
from ecs.world import World
from systems.defense.abilities.book import calls_for
from systems.defense.events import Erupted
from systems.defense.map.ground import pack_ground, weapon_at
from systems.defense.vocabulary.actions.change_ground import order_ground

MOST_ORDERS = 32
"""The most changes of the ground in one tick. Further ones are lost."""


def _is_due(orders: Records[GroundOrder], roll: Roll, clock: Clock) -> bool:
    return len(orders) > 0 or 0 < roll.cooling_tick <= clock.tick


@only_if(calls_for(order_ground))
@due_when(_is_due)
def change_ground(world: World, config: Config) -> None:
    if not world.has(Volcano):
        world.put(Volcano())
    volcano = world.single(Volcano)
    lava = {cell: volcano.cools_at.get(cell, 0) for cell in volcano.lava}
    lava = {cell: tick for cell, tick in lava.items() if not 0 < tick <= world.tick}
    for order in world.pool(GroundOrder)[:MOST_ORDERS]:
        cells = _cells(world, order)
        if order.is_warning:
            volcano.coming = cells * bool(order.is_lava)
        else:
            lava = _carried_out(world, order, cells, lava)
    world.pool(GroundOrder)["gone"][:] = 1
    world.compact(GroundOrder)
    volcano.lava = sorted(lava)
    volcano.cools_at = {cell: lava[cell] for cell in volcano.lava if lava[cell]}
    world.single(Roll).cooling_tick = min(volcano.cools_at.values(), default=0)
    pack_ground(world, config)
    for tower in world.pool(Tower):
        tower.weapon = weapon_at(world, tower.weapon, tower.x, tower.y)


def _carried_out(
    world: World, order: GroundOrder, cells: list[int], lava: dict[int, int]
) -> dict[int, int]:
    """The lava after one order.

    Each cell maps to the tick at which it cools, or to 0 if it lasts until the next eruption.
    """
    volcano = world.single(Volcano)
    volcano.eruptions += bool(order.pools)
    if not order.is_lava:
        return {cell: lava[cell] for cell in sorted(lava.keys() - set(cells))}
    volcano.coming = []
    if order.ticks:
        ends = {cell: max(lava.get(cell, 0), world.tick + int(order.ticks)) for cell in cells}
        return lava | {cell: tick for cell, tick in ends.items() if lava.get(cell) != 0}
    world.emit(Erupted())
    return {cell: tick for cell, tick in lava.items() if tick} | dict.fromkeys(cells, 0)


def _cells(world: World, order: GroundOrder) -> list[int]:
    """The cells that an order covers: pools around random road cells, or around its position."""
    ground = world.single(Ground)
    draws = Draws(world.single(Seeds).enemy_seed ^ world.single(Volcano).eruptions + 1)
    roads = np.flatnonzero(ground.walkable)
    y, x = divmod(np.arange(len(ground.lava)), ground.width)
    vents = (roads[draws.integer(0, len(roads) - 1)] for _ in range(order.pools))
    covered = np.zeros(len(x), bool)
    for across, down in [(x[vent], y[vent]) for vent in vents] or [(int(order.x), int(order.y))]:
        covered |= (x - across) * (x - across) + (y - down) * (
            y - down
        ) <= order.radius * order.radius
    cells: list[int] = np.flatnonzero(covered).tolist()
    return cells
