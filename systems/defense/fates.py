"""Enemies leave the battle here, once each: killed, or else through the base."""

from components.defense.battle import Base, Energy
from components.defense.enemies import Enemy, Kind, Roster
from config.schemas import Config
from ecs.kernel import kernel, routine
from ecs.records import Records
from ecs.world import World
from systems.defense.events import Brood, Killed, Leaked
from systems.defense.spawning import beget


def collect_enemies(world: World, config: Config) -> None:
    leaving = world.compact(Enemy)
    if most := len(leaving):
        events, base = world.events, world.single(Base)
        kills, leaks, splits, bounty, damage = _collect(
            leaving,
            world.single(Roster).kinds,
            events.room(Killed, most),
            events.room(Leaked, most),
            events.room(Brood, most),
        )
        events.publish(Killed, kills)
        events.publish(Leaked, leaks)
        events.publish(Brood, splits)
        world.single(Energy).amount += bounty
        base.health = max(base.health - damage, 0)


@kernel
def _collect(
    leaving: Records[Enemy],
    kinds: Records[Kind],
    killed: Records[Killed],
    leaked: Records[Leaked],
    broods: Records[Brood],
) -> tuple[int, int, int, int, int]:
    kills = leaks = splits = bounty = damage = 0
    for enemy in leaving:
        kind = kinds[enemy.kind]
        if enemy.hp <= 0:
            _report(enemy, killed[kills])
            kills += 1
            bounty += kind.bounty
            if kind.split_count:
                beget(broods[splits], enemy, kind, kind.split_kind, kind.split_count)
                splits += 1
        else:
            _report(enemy, leaked[leaks])
            leaks += 1
            damage += kind.base_damage
    return kills, leaks, splits, bounty, damage


@routine
def _report(enemy: Enemy, event: Killed | Leaked) -> None:
    event.enemy, event.kind, event.x, event.y = enemy.id, enemy.kind, enemy.x, enemy.y
