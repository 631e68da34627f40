"""Spread and burst: what an enemy that dies burning does to its neighbours."""

from components.defense.enemies import Enemy, EnemyTable
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Does, Effect, Tower
from ecs.game import only_if
from ecs.kernel import routine
from ecs.pool import NO_ROW, recall_row
from ecs.records import Records
from ecs.system import Emit, system
from systems.defense.enemies.health import deal_damage
from systems.defense.enemies.statuses import apply_burn
from systems.defense.events import DeathBlast
from systems.defense.map.grid import gather_within
from systems.defense.towers.armoury import armed_with, later_effects
from systems.defense.towers.damage import FIRE


@only_if(armed_with(Does.SPREAD, Does.BURST))
@system
def burn_on_death(
    enemies: Records[Enemy],
    towers: Records[Tower],
    armoury: Armoury,
    table: EnemyTable,
    grid: Grid,
    blasts: Emit[DeathBlast],
) -> None:
    """One can set off the next, so it goes round until none is left."""
    count, before = 0, -1
    while count > before:
        before = count
        for dead in enemies:
            if dead.hp > 0 or dead.burn_ticks <= 0:
                continue
            row, radius = recall_row(towers, dead.burn_tower, armoury.memo), 0.0
            if row != NO_ROW:
                for effect in armoury.effects[later_effects(armoury.weapons[towers[row].weapon])]:
                    if effect.does == Does.SPREAD or effect.does == Does.BURST:
                        _burn_neighbours(dead, effect, enemies, towers, row, table, grid)
                        radius = max(radius, effect.cells)
            dead.burn_ticks = 0
            if radius:
                blasts.add(DeathBlast(x=dead.x, y=dead.y, radius=radius))
                count += 1


@routine
def _burn_neighbours(
    dead: Enemy,
    effect: Effect,
    enemies: Records[Enemy],
    towers: Records[Tower],
    row: int,
    table: EnemyTable,
    grid: Grid,
) -> None:
    own = table.exposure[dead.kind, FIRE]
    for index in range(gather_within(grid, enemies, dead.x, dead.y, effect.cells)):
        other = enemies[grid.found[index]]
        exposure = table.exposure[other.kind, FIRE]
        if effect.does == Does.BURST:
            deal_damage(other, dead.full_hp * effect.share * exposure, towers, row, effect.does)
        elif other.hp > 0:
            burn = dead.burn_per_tick / own if own else 0.0
            apply_burn(other, burn * exposure, effect.ticks, dead.burn_tower)
