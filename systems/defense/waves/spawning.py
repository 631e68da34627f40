"""The one place where enemies are made, whether from a wave or from a summons."""

from enum import IntEnum

from components.defense.battle import Seeds, Waves
from components.defense.enemies import Cohort, Enemy, EnemyTable
from components.defense.terrain import FlowField
from ecs.kernel import routine
from ecs.records import Records
from ecs.splitmix import chance
from ecs.system import Clock, Read, Spawn, idle_without, system
from systems.defense.enemies.cohorts import count_in
from systems.defense.events import AT_A_GATE, SpawnOrder


class Draw(IntEnum):
    """An enemy's draws from the battle's seed. Each is fixed by its id, so none needs state."""

    GATE = 0
    LANE_X = 1
    LANE_Y = 2
    FORK = 3
    DROP = 4


DRAWS_PER_ENEMY = 16  # more than are used, so that a new one changes no other


@routine
def enemy_chance(seed: int, enemy: int, draw: Draw) -> float:
    return chance(seed, enemy * DRAWS_PER_ENEMY + draw.value)


@idle_without(SpawnOrder)
@system
def spawn_enemies(
    spawns: Read[SpawnOrder],
    table: EnemyTable,
    field: FlowField,
    seeds: Seeds,
    waves: Waves,
    cohorts: Records[Cohort],
    clock: Clock,
    enemies: Spawn[Enemy],
    opened: Spawn[Cohort],
) -> None:
    for order in spawns:
        kind, seed = table.kinds[order.kind], seeds.enemy_seed
        count_in(order, enemies.next_id, waves.called, clock.tick, cohorts, opened)
        for place in range(order.count):
            entity, cell, leg = enemies.next_id, order.cell, 0.0
            if cell == AT_A_GATE:
                cell = field.gates[int(enemy_chance(seed, entity, Draw.GATE) * len(field.gates))]
            else:
                offset = (place - (order.count - 1) / 2) * table.brood_gap
                leg = min(max(order.leg + offset, 0.0), 1.0)
            lane_x = (2 * enemy_chance(seed, entity, Draw.LANE_X) - 1) * table.lane_spread
            lane_y = (2 * enemy_chance(seed, entity, Draw.LANE_Y) - 1) * table.lane_spread
            enemy = Enemy(
                kind=order.kind,
                x=cell % field.width + 0.5 + lane_x - order.dx * leg,
                y=cell // field.width + 0.5 + lane_y - order.dy * leg,
                cell=cell,
                leg=leg,
                dx=order.dx,
                dy=order.dy,
                pace=kind.pace,
                hp=kind.hp * order.hp_scale,
                full_hp=kind.hp * order.hp_scale,
                shield_hits=kind.shield_hits,
            )
            enemies.add(enemy)
