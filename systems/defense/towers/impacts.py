"""Whom each impact reaches."""

from components.defense.battle import Seeds
from components.defense.enemies import Enemy, Roster
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Tower, Weapon
from ecs.kernel import routine
from ecs.pool import NOBODY, recall_row
from ecs.records import Records
from ecs.system import Emit, Read, system
from systems.defense.events import Hit, Impact
from systems.defense.geometry import touches
from systems.defense.map.grid import gather
from systems.defense.towers.damage import is_shielded, strike


@system
def land_hits(
    impacts: Read[Impact],
    enemies: Records[Enemy],
    towers: Records[Tower],
    armoury: Armoury,
    roster: Roster,
    grid: Grid,
    seeds: Seeds,
    hits: Emit[Hit],
) -> None:
    for number, impact in enumerate(impacts):
        weapon = armoury.weapons[impact.weapon]
        row = recall_row(towers, impact.tower, armoury.memo)
        for index in range(_find_victims(impact, weapon, enemies, roster, grid)):
            enemy = enemies[grid.found[index]]
            if enemy.hp <= 0:
                continue
            hp, blocked, critical = enemy.hp, True, False
            for pellet in range(weapon.pellets):
                if not is_shielded(enemy, weapon):
                    seed, draw = seeds.hit_seed, seeds.hit_draws + pellet * weapon.effect_count
                    blocked = False
                    critical |= strike(
                        enemy, weapon, armoury, roster, towers, row, impact.tower, seed, draw
                    )
            hit = Hit(
                impact=number,
                enemy=enemy.id,
                x=enemy.x,
                y=enemy.y,
                damage=hp - enemy.hp,
                blocked=blocked,
                critical=critical,
            )
            hits.add(hit)
        seeds.hit_draws += weapon.pellets * weapon.effect_count


@routine
def _find_victims(
    impact: Impact, weapon: Weapon, enemies: Records[Enemy], roster: Roster, grid: Grid
) -> int:
    """Put their rows in `grid.found`, and return how many there are."""
    if impact.enemy != NOBODY:
        grid.found[0] = recall_row(enemies, impact.enemy, grid.memo)
        return 1
    x, y, dx, dy = impact.x, impact.y, impact.dx, impact.dy
    length, margin = impact.length, weapon.radius + roster.largest_radius
    victims = 0
    for index in range(gather(grid, x, y, x + dx * length, y + dy * length, margin)):
        row = grid.found[index]
        reach = weapon.radius + roster.kinds[enemies[row].kind].radius
        grid.found[victims] = row
        victims += touches(x, y, dx, dy, length, reach, enemies[row])
    return victims
