"""Whom each impact reaches."""

from components.defense.battle import Battle
from components.defense.enemies import Enemy, Roster
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Tower, Weapon
from config.schemas import Config
from ecs.kernel import kernel, routine
from ecs.pool import NOBODY, recall_row
from ecs.records import Records
from ecs.world import World
from systems.defense.events import Hit, Impact
from systems.defense.geometry import touches
from systems.defense.grid import gather
from systems.defense.strikes import strike


def land_hits(world: World, config: Config) -> None:
    impacts, done = world.events.rows(Impact), 0
    # One impact can hit every enemy. The kernel stops before one whose hits might not fit.
    while done < len(impacts):
        enemies, battle = world.pool(Enemy), world.single(Battle)
        done, count, battle.hit_draws = _land(
            impacts,
            done,
            world.single(Armoury),
            world.pool(Tower),
            enemies,
            world.single(Roster),
            world.single(Grid),
            battle.hit_seed,
            battle.hit_draws,
            world.events.room(Hit, len(enemies)),
        )
        world.events.publish(Hit, count)


@kernel
def _land(
    impacts: Records[Impact],
    start: int,
    armoury: Armoury,
    towers: Records[Tower],
    enemies: Records[Enemy],
    roster: Roster,
    grid: Grid,
    seed: int,
    draws: int,
    hits: Records[Hit],
) -> tuple[int, int, int]:
    count = 0
    for done in range(start, len(impacts)):
        impact = impacts[done]
        weapon = armoury.weapons[impact.weapon]
        victims = _find_victims(impact, weapon, enemies, roster, grid)
        if count + victims > len(hits):
            return done, count, draws
        row = recall_row(towers, impact.tower, armoury.memo)
        for index in range(victims):
            enemy = enemies[grid.found[index]]
            if enemy.hp <= 0:
                continue
            hit = hits[count]
            count += 1
            hit.impact, hit.enemy, hit.x, hit.y = done, enemy.id, enemy.x, enemy.y
            hit.damage, hit.blocked, hit.critical = 0.0, 1, 0
            for pellet in range(weapon.pellets):
                draw = draws + pellet * weapon.effect_count
                strike(enemy, weapon, armoury, roster, towers, row, impact.tower, seed, draw, hit)
        draws += weapon.pellets * weapon.effect_count
    return len(impacts), count, draws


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
