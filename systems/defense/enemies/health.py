"""The one way in which an enemy loses health, the record of who took it, and healers."""

from components.defense.enemies import Enemy, EnemyTable, Kind
from components.defense.terrain import Grid
from components.defense.towers import Does, Tower
from ecs.game import only_if
from ecs.kernel import routine
from ecs.pool import NO_ROW
from ecs.records import Records
from ecs.system import Clock, Emit, system
from systems.defense.events import HealPulse
from systems.defense.geometry import distance_squared
from systems.defense.map.grid import cell_of, gather_cells


@routine
def deal_damage(enemy: Enemy, damage: float, towers: Records[Tower], row: int, source: int) -> None:
    """Credit the tower in `row` with what the enemy really lost, under one of `Does`.

    `row` is NO_ROW if the tower has been sold.
    """
    if enemy.hp <= 0:
        return
    dealt = min(damage, enemy.hp)
    enemy.hp -= dealt
    if enemy.hp <= 0:
        enemy.gone = 1
    if row != NO_ROW:
        tower = towers[row]
        tower.kills += enemy.hp <= 0
        if source == Does.HIT:
            tower.hit_damage += dealt
        elif source == Does.BURN:
            tower.burn_damage += dealt
        elif source == Does.CRITICAL:
            tower.critical_damage += dealt
        elif source == Does.EXECUTE:
            tower.execute_damage += dealt
        elif source == Does.SHATTER:
            tower.shatter_damage += dealt
        elif source == Does.VENOM:
            tower.venom_damage += dealt
        elif source == Does.PIERCE:
            tower.pierce_damage += dealt
        elif source == Does.CHAIN:
            tower.chain_damage += dealt
        elif source == Does.BURST:
            tower.burst_damage += dealt
        else:
            tower.knock_damage += dealt


def damage_by_source(tower: Tower) -> dict[Does, float]:
    fields = {source: f"{source.name.lower()}_damage" for source in Does}
    return {source: getattr(tower, name) for source, name in fields.items() if hasattr(Tower, name)}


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
