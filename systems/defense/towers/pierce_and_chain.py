"""Pierce and chain: a shot's first hit is passed on, straight ahead or from one to the next."""

from components.defense.enemies import Enemy, EnemyTable
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Does, Effect, Tower
from ecs.arrays import Ints
from ecs.game import only_if
from ecs.kernel import routine
from ecs.pool import NO_ROW, recall_row
from ecs.records import Records
from ecs.system import Emit, Read, system
from systems.defense.enemies.health import deal_damage
from systems.defense.events import Arc, Hit, Impact
from systems.defense.geometry import distance_along, distance_squared
from systems.defense.map.grid import gather_touching, gather_within
from systems.defense.towers.armoury import armed_with, later_effects
from systems.defense.towers.damage import secondary_damage


@only_if(armed_with(Does.PIERCE, Does.CHAIN))
@system
def pierce_and_chain(
    hits: Read[Hit],
    impacts: Read[Impact],
    armoury: Armoury,
    towers: Records[Tower],
    enemies: Records[Enemy],
    table: EnemyTable,
    grid: Grid,
    arcs: Emit[Arc],
) -> None:
    last_impact = NO_ROW
    for hit in hits:
        if hit.impact == last_impact or hit.blocked:
            continue
        last_impact, impact = hit.impact, impacts[hit.impact]
        weapon, row = armoury.weapons[impact.weapon], recall_row(towers, impact.tower, armoury.memo)
        for effect in armoury.effects[later_effects(weapon)]:
            raw, found = effect.share * weapon.damage, 0
            if effect.does == Does.PIERCE:
                found = _pierce(hit, impact, effect.cells, enemies, table, grid)
            elif effect.does == Does.CHAIN:
                found = _chain(hit, effect, enemies, grid, armoury.chained, arcs)
            for index in range(found):
                enemy = enemies[grid.found[index]]
                for _ in range(weapon.pellets):
                    damage = secondary_damage(enemy, raw, weapon, armoury, table)
                    deal_damage(enemy, damage, towers, row, effect.does)


@routine
def _pierce(
    hit: Hit, impact: Impact, cells: float, enemies: Records[Enemy], table: EnemyTable, grid: Grid
) -> int:
    """Put in `grid.found` the rows of those in the shot's further way. Returns how many."""
    x, y, dx, dy, count = hit.x, hit.y, impact.dx, impact.dy, 0
    for index in range(gather_touching(grid, enemies, table, (x, y, dx, dy, cells), 0.0)):
        row = grid.found[count] = grid.found[index]
        count += enemies[row].id != hit.enemy and distance_along(x, y, dx, dy, enemies[row]) >= 0
    return count


@routine
def _chain(
    hit: Hit, effect: Effect, enemies: Records[Enemy], grid: Grid, chained: Ints, arcs: Emit[Arc]
) -> int:
    """Likewise, each time to the nearest living enemy that it has not been to."""
    x, y, count = hit.x, hit.y, 0
    while count < effect.jumps:
        best, nearest = NO_ROW, 0.0
        for index in range(gather_within(grid, enemies, x, y, effect.cells)):
            row = grid.found[index]
            gap, fresh = distance_squared(x, y, enemies[row]), enemies[row].id != hit.enemy
            for earlier in chained[:count]:
                fresh = fresh and earlier != row
            nearer = best == NO_ROW or gap < nearest or (gap == nearest and row < best)
            if fresh and nearer and enemies[row].hp > 0:
                best, nearest = row, gap
        if best == NO_ROW:
            break
        enemy, chained[count] = enemies[best], best
        arcs.add(Arc(enemy=enemy.id, x=enemy.x, y=enemy.y, from_x=x, from_y=y))
        x, y, count = enemy.x, enemy.y, count + 1
    for index in range(count):
        grid.found[index] = chained[index]
    return count
