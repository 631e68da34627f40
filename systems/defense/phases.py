"""A boss changes as its health falls: by one phase a tick, and never back."""

from components.defense.enemies import Enemy, Roster
from config.schemas import Config
from ecs.game import only_if
from ecs.kernel import kernel
from ecs.records import Records
from ecs.world import World
from systems.defense.events import Brood, PhaseBegan
from systems.defense.spawning import beget


@only_if(lambda world, config: world.single(Roster).has_phases)
def begin_phases(world: World, config: Config) -> None:
    enemies, events = world.pool(Enemy), world.events
    room = events.room(PhaseBegan, len(enemies)), events.room(Brood, len(enemies))
    began, summoned = _begin(enemies, world.single(Roster), *room)
    events.publish(PhaseBegan, began)
    events.publish(Brood, summoned)


@kernel
def _begin(
    enemies: Records[Enemy], roster: Roster, events: Records[PhaseBegan], broods: Records[Brood]
) -> tuple[int, int]:
    began = summoned = 0
    for enemy in enemies:
        kind = roster.kinds[enemy.kind]
        if enemy.phases_begun >= kind.stage_count:
            continue
        stage = roster.stages[kind.first_stage + enemy.phases_begun]
        if 0 < enemy.hp <= enemy.full_hp * stage.hp_share:
            enemy.phases_begun += 1
            enemy.pace = stage.pace
            enemy.shield_hits += stage.shield_hits
            events[began].kind, events[began].x, events[began].y = enemy.kind, enemy.x, enemy.y
            began += 1
            if stage.summon_count:
                beget(broods[summoned], enemy, kind, stage.summon_kind, stage.summon_count)
                summoned += 1
    return began, summoned
