"""Spread and burst: what an enemy that dies burning does to its neighbours."""

from components.defense.enemies import Enemy, Roster
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Does, Effect, Tower
from ecs.game import only_if
from ecs.kernel import routine
from ecs.pool import NO_ROW, recall_row
from ecs.records import Records
from ecs.system import Emit, system
from systems.defense.enemies.health import wound
from systems.defense.enemies.statuses import ignite
from systems.defense.events import Pyre
from systems.defense.map.grid import gather_within
from systems.defense.towers.armoury import armed_with, later
from systems.defense.towers.damage import FIRE


@only_if(armed_with(Does.SPREAD, Does.BURST))
@system
def light_pyres(
    enemies: Records[Enemy],
    towers: Records[Tower],
    armoury: Armoury,
    roster: Roster,
    grid: Grid,
    pyres: Emit[Pyre],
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
                for effect in armoury.effects[later(armoury.weapons[towers[row].weapon])]:
                    if effect.does == Does.SPREAD or effect.does == Does.BURST:
                        _flare(dead, effect, enemies, towers, row, roster, grid)
                        radius = max(radius, effect.cells)
            dead.burn_ticks = 0
            if radius:
                pyres.add(Pyre(x=dead.x, y=dead.y, radius=radius))
                count += 1


@routine
def _flare(
    dead: Enemy,
    effect: Effect,
    enemies: Records[Enemy],
    towers: Records[Tower],
    row: int,
    roster: Roster,
    grid: Grid,
) -> None:
    own = roster.exposure[dead.kind, FIRE]
    for index in range(gather_within(grid, enemies, dead.x, dead.y, effect.cells)):
        other = enemies[grid.found[index]]
        exposure = roster.exposure[other.kind, FIRE]
        if effect.does == Does.BURST:
            wound(other, dead.full_hp * effect.share * exposure, towers, row, effect.does)
        elif other.hp > 0:
            burn = dead.burn_per_tick / own if own else 0.0
            ignite(other, burn * exposure, effect.ticks, dead.burn_tower)
