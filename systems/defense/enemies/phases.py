"""A boss changes as its health falls: by one phase a tick, and never back."""

from components.defense.enemies import Enemy, EnemyTable
from ecs.game import only_if
from ecs.records import Records
from ecs.system import Emit, system
from systems.defense.events import PhaseBegan, SpawnOrder
from systems.defense.waves.spawning import spawn_around


@only_if(lambda world, config: world.single(EnemyTable).has_phases)
@system
def begin_phases(
    enemies: Records[Enemy], table: EnemyTable, began: Emit[PhaseBegan], spawns: Emit[SpawnOrder]
) -> None:
    for enemy in enemies:
        kind = table.kinds[enemy.kind]
        if enemy.phases_begun >= kind.phase_count:
            continue
        phase = table.phases[kind.first_phase + enemy.phases_begun]
        if 0 < enemy.hp <= enemy.full_hp * phase.hp_share:
            enemy.phases_begun += 1
            enemy.pace = phase.pace
            enemy.shield_hits += phase.shield_hits
            began.add(PhaseBegan(kind=enemy.kind, x=enemy.x, y=enemy.y))
            if phase.summon_count:
                spawns.add(spawn_around(enemy, kind, phase.summon_kind, phase.summon_count))
