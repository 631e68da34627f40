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
    enemies, events = world.pool(Enemy), world.events
    most = len(enemies)
    kills, leaks, splits, bounty, damage = _collect(
        enemies,
        world.single(Roster).kinds,
        events.room(Killed, most),
        events.room(Leaked, most),
        events.room(Brood, most),
    )
    if kills or leaks:
        events.publish(Killed, kills)
        events.publish(Leaked, leaks)
        events.publish(Brood, splits)
        world.single(Energy).amount += bounty
        base = world.single(Base)
        base.health = max(base.health - damage, 0)
        world.compact(Enemy)


@kernel
def _collect(
    enemies: Records[Enemy],
    kinds: Records[Kind],
    killed: Records[Killed],
    leaked: Records[Leaked],
    broods: Records[Brood],
) -> tuple[int, int, int, int, int]:
    kills = leaks = splits = bounty = damage = 0
    for enemy in enemies:
        if enemy.hp <= 0:
            kind = kinds[enemy.kind]
            _remove(enemy, killed[kills])
            kills += 1
            bounty += kind.bounty
            if kind.split_count:
                beget(broods[splits], enemy, kind, kind.split_kind, kind.split_count)
                splits += 1
        elif enemy.leg == 0:
            _remove(enemy, leaked[leaks])
            leaks += 1
            damage += kinds[enemy.kind].base_damage
    return kills, leaks, splits, bounty, damage


@routine
def _remove(enemy: Enemy, event: Killed | Leaked) -> None:
    enemy.gone = 1
    event.enemy, event.kind, event.x, event.y = enemy.id, enemy.kind, enemy.x, enemy.y
