"""Healers mend the living enemies around them, all on the same beat."""

from components.defense.enemies import Enemy, EnemyTable, Kind
from components.defense.terrain import Grid
from ecs.game import only_if
from ecs.kernel import routine
from ecs.pool import NO_ROW
from ecs.records import Records
from ecs.system import Clock, Emit, system
from systems.defense.events import HealPulse
from systems.defense.geometry import distance_squared
from systems.defense.map.grid import cell_of, gather_cells


@only_if(lambda world, config: world.single(EnemyTable).has_healers)
@system
def heal_enemies(
    enemies: Records[Enemy], table: EnemyTable, grid: Grid, clock: Clock, pulses: Emit[HealPulse]
) -> None:
    if clock.tick % table.pulse_ticks:
        return
    _list_the_hurt(enemies, grid)
    for healer in enemies:
        kind = table.kinds[healer.kind]
        if kind.heal_share and healer.hp > 0:
            x, y, radius = healer.x, healer.y, kind.heal_radius
            for index in range(gather_cells(grid, x, y, x, y, radius)):
                _heal_in(grid.found[index], healer, kind, enemies, grid)
            pulses.add(HealPulse(x=x, y=y, radius=radius))


@routine
def _list_the_hurt(enemies: Records[Enemy], grid: Grid) -> None:
    for cell in range(len(grid.hurt_heads)):
        grid.hurt_heads[cell] = NO_ROW
    for row, enemy in enumerate(enemies):
        if enemy.hp > 0 and enemy.hp != enemy.full_hp:
            cell = cell_of(grid, enemy)
            grid.hurt_links[row], grid.hurt_heads[cell] = grid.hurt_heads[cell], row


@routine
def _heal_in(cell: int, healer: Enemy, kind: Kind, enemies: Records[Enemy], grid: Grid) -> None:
    """One who is whole again leaves the list, so a crowd of healers does not look at it again."""
    before, row = NO_ROW, grid.hurt_heads[cell]
    while row != NO_ROW:
        patient, after = enemies[row], grid.hurt_links[row]
        gap = distance_squared(healer.x, healer.y, patient)
        if gap <= kind.heal_radius * kind.heal_radius and patient.id != healer.id:
            patient.hp = min(patient.hp + healer.full_hp * kind.heal_share, patient.full_hp)
        if patient.hp != patient.full_hp:
            before = row
        elif before == NO_ROW:
            grid.hurt_heads[cell] = after
        else:
            grid.hurt_links[before] = after
        row = after
