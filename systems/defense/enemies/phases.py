"""A boss changes as its health falls: by one phase a tick, and never back."""

from components.defense.enemies import Enemy, Roster
from ecs.game import only_if
from ecs.records import Records
from ecs.system import Emit, system
from systems.defense.events import Brood, PhaseBegan
from systems.defense.waves.spawning import brood_of


@only_if(lambda world, config: world.single(Roster).has_phases)
@system
def begin_phases(
    enemies: Records[Enemy], roster: Roster, began: Emit[PhaseBegan], broods: Emit[Brood]
) -> None:
    for enemy in enemies:
        kind = roster.kinds[enemy.kind]
        if enemy.phases_begun >= kind.stage_count:
            continue
        stage = roster.stages[kind.first_stage + enemy.phases_begun]
        if 0 < enemy.hp <= enemy.full_hp * stage.hp_share:
            enemy.phases_begun += 1
            enemy.pace = stage.pace
            enemy.shield_hits += stage.shield_hits
            began.add(PhaseBegan(kind=enemy.kind, x=enemy.x, y=enemy.y))
            if stage.summon_count:
                broods.add(brood_of(enemy, kind, stage.summon_kind, stage.summon_count))
