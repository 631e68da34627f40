"""Enemies leave the battle here, once each: killed, or else through the base."""

from components.defense.battle import Base, BattleStats, Energy, Seeds
from components.defense.enemies import Enemy, EnemyTable
from ecs.system import Dropped, Emit, system
from systems.defense.events import Killed, Leaked, SpawnOrder
from systems.defense.waves.spawning import Draw, enemy_chance, spawn_around


@system
def collect_kills_and_leaks(
    leaving: Dropped[Enemy],
    table: EnemyTable,
    seeds: Seeds,
    energy: Energy,
    base: Base,
    stats: BattleStats,
    killed: Emit[Killed],
    leaked: Emit[Leaked],
    spawns: Emit[SpawnOrder],
) -> None:
    for enemy in leaving:
        kind, x, y = table.kinds[enemy.kind], enemy.x, enemy.y
        if enemy.hp > 0:
            base.health = max(base.health - kind.base_damage, 0)
            leaked.add(Leaked(enemy=enemy.id, kind=enemy.kind, x=x, y=y))
            continue
        is_lucky = enemy_chance(seeds.enemy_seed, enemy.id, Draw.DROP) < kind.drop_chance
        dropped = is_lucky and stats.drops < stats.most_drops
        stats.drops += dropped
        stats.kills += 1
        energy.amount += kind.bounty
        killed.add(Killed(enemy=enemy.id, kind=enemy.kind, x=x, y=y, dropped=dropped))
        if kind.split_count:
            spawns.add(spawn_around(enemy, kind, kind.split_kind, kind.split_count))
