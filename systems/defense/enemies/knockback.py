"""Knockback throws an enemy back along its way, or a walker off the cliff behind it."""

from components.defense.battle import Seeds
from components.defense.enemies import Enemy, EnemyTable
from components.defense.terrain import Grid, Ground
from components.defense.towers import Armoury, Does, Effect, Tower
from ecs.game import only_if
from ecs.kernel import routine
from ecs.pool import recall_row
from ecs.records import Records
from ecs.splitmix import chance
from ecs.system import Clock, Read, system
from systems.defense.enemies.health import deal_damage
from systems.defense.events import Hit, Impact
from systems.defense.towers.armoury import armed_with, later_effects


@only_if(armed_with(Does.KNOCK))
@system
def knock_back(
    hits: Read[Hit],
    impacts: Read[Impact],
    enemies: Records[Enemy],
    towers: Records[Tower],
    armoury: Armoury,
    table: EnemyTable,
    grid: Grid,
    ground: Ground,
    seeds: Seeds,
    clock: Clock,
) -> None:
    seed, kinds = seeds.hit_seed ^ clock.tick, table.kinds
    for draw, hit in enumerate(hits):
        impact = impacts[hit.impact]
        for effect in armoury.effects[later_effects(armoury.weapons[impact.weapon])]:
            if effect.does != Does.KNOCK or hit.blocked or chance(seed, draw) >= effect.chance:
                continue
            enemy = enemies[recall_row(enemies, hit.enemy, grid.memo)]
            if enemy.frost < 0 or enemy.gone or kinds[enemy.kind].steadfast:
                continue
            if not kinds[enemy.kind].flies and _backs_on_a_cliff(enemy, impact, ground):
                row = recall_row(towers, impact.tower, armoury.memo)
                deal_damage(enemy, enemy.hp, towers, row, Does.KNOCK.value)
            else:
                _push(enemy, effect, armoury.slow_floor)


@routine
def _backs_on_a_cliff(enemy: Enemy, impact: Impact, ground: Ground) -> bool:
    x, y = int(enemy.x), int(enemy.y)
    if abs(impact.dx) > abs(impact.dy):
        x += 1 if impact.dx > 0 else -1
    else:
        y += 1 if impact.dy > 0 else -1
    cell = y * ground.width + x
    return 0 <= x < ground.width and 0 <= cell < len(ground.cliffs) and ground.cliffs[cell] == 1


@routine
def _push(enemy: Enemy, effect: Effect, slow_floor: float) -> None:
    """Not past the last cell's middle, nor by over half of what it must walk before the next."""
    least_walk = enemy.pace * slow_floor * effect.immune_ticks
    distance = min(effect.cells, 1 - enemy.leg, least_walk / 2) * (abs(enemy.dx) + abs(enemy.dy))
    enemy.x, enemy.y = enemy.x - enemy.dx * distance, enemy.y - enemy.dy * distance
    enemy.leg, enemy.frost = min(enemy.leg + distance, 1.0), -effect.immune_ticks
