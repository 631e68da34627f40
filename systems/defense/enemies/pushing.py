"""A push throws an enemy back along its way, or a walker off the cliff behind it."""

from components.defense.abilities import Credit, Shove
from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Bodies
from components.defense.terrain import Grid, Ground
from components.defense.towers import Armoury
from ecs.game import only_if
from ecs.kernel import routine
from ecs.pool import NO_ROW, recall_row
from ecs.records import Records
from ecs.system import idle_without, system
from systems.defense.abilities.book import calls_for
from systems.defense.abilities.statuses import put_out
from systems.defense.enemies.health import take_health
from systems.defense.enemies.modifiers import FLYING, STEADFAST, flags_of
from systems.defense.vocabulary.actions.push import order_pushes


@only_if(calls_for(order_pushes))
@idle_without(Shove)
@system
def push_enemies(
    shoves: Records[Shove],
    enemies: Records[Enemy],
    ledger: Records[Credit],
    armoury: Armoury,
    table: EnemyTable,
    grid: Grid,
    ground: Ground,
    bodies: Bodies,
) -> None:
    for shove in shoves:
        row = NO_ROW if shove.gone else recall_row(enemies, shove.enemy, grid.memo)
        shove.gone = 1
        if row == NO_ROW:
            continue
        enemy = enemies[row]
        flags = flags_of(enemy, row, table, bodies)
        if enemy.frost < 0 or enemy.gone or flags & STEADFAST:
            continue
        if not flags & FLYING and _backs_on_a_cliff(enemy, shove, ground):
            put_out(enemy)  # it falls too far for its fire to spread
            take_health(enemy, row, enemy.hp, shove.credit, ledger, bodies)
        else:
            _push(enemy, shove, (enemy.pace or table.kinds[enemy.kind].pace) * armoury.slow_floor)


@routine
def _backs_on_a_cliff(enemy: Enemy, shove: Shove, ground: Ground) -> bool:
    if shove.dx == 0 and shove.dy == 0:
        return False
    x, y = int(enemy.x), int(enemy.y)
    if abs(shove.dx) > abs(shove.dy):
        x += 1 if shove.dx > 0 else -1
    else:
        y += 1 if shove.dy > 0 else -1
    cell = y * ground.width + x
    return 0 <= x < ground.width and 0 <= cell < len(ground.cliffs) and ground.cliffs[cell] == 1


@routine
def _push(enemy: Enemy, shove: Shove, least_pace: float) -> None:
    """Move an enemy back, but not past the middle of the last cell.

    It also loses at most half of what it is sure to walk before it can be pushed again, so pushes
    alone can never hold it in place.
    """
    least_walk = least_pace * shove.immune_ticks
    distance = min(shove.cells, 1 - enemy.leg, least_walk / 2) * (abs(enemy.dx) + abs(enemy.dy))
    enemy.x, enemy.y = enemy.x - enemy.dx * distance, enemy.y - enemy.dy * distance
    enemy.leg, enemy.frost = min(enemy.leg + distance, 1.0), -shove.immune_ticks
