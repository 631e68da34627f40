"""Enemies leave the battle here, once each: killed, or else through the base."""

from components.defense.battle import Base, Battle, Energy, Haul
from components.defense.enemies import Enemy, Kind, Roster
from config.schemas import Config
from ecs.kernel import kernel, routine
from ecs.records import Records
from ecs.world import World
from systems.defense.events import Brood, Killed, Leaked
from systems.defense.luck import Draw, luck
from systems.defense.spawning import beget


def collect_enemies(world: World, config: Config) -> None:
    leaving = world.compact(Enemy)
    if most := len(leaving):
        events, base, haul = world.events, world.single(Base), world.single(Haul)
        kills, leaks, splits, drops, bounty, damage = _collect(
            leaving,
            world.single(Roster).kinds,
            world.single(Battle).seed,
            haul.most_drops - haul.drops,
            events.room(Killed, most),
            events.room(Leaked, most),
            events.room(Brood, most),
        )
        events.publish(Killed, kills)
        events.publish(Leaked, leaks)
        events.publish(Brood, splits)
        world.single(Energy).amount += bounty
        haul.kills += kills
        haul.drops += drops
        base.health = max(base.health - damage, 0)


@kernel
def _collect(
    leaving: Records[Enemy],
    kinds: Records[Kind],
    seed: int,
    drops_left: int,
    killed: Records[Killed],
    leaked: Records[Leaked],
    broods: Records[Brood],
) -> tuple[int, int, int, int, int, int]:
    kills = leaks = splits = drops = bounty = damage = 0
    for enemy in leaving:
        kind = kinds[enemy.kind]
        if enemy.hp <= 0:
            _report(enemy, killed[kills])
            lucky = drops < drops_left and luck(seed, enemy.id, Draw.DROP) < kind.drop_chance
            killed[kills].dropped = lucky
            drops += lucky
            kills += 1
            bounty += kind.bounty
            if kind.split_count:
                beget(broods[splits], enemy, kind, kind.split_kind, kind.split_count)
                splits += 1
        else:
            _report(enemy, leaked[leaks])
            leaks += 1
            damage += kind.base_damage
    return kills, leaks, splits, drops, bounty, damage


@routine
def _report(enemy: Enemy, event: Killed | Leaked) -> None:
    event.enemy, event.kind, event.x, event.y = enemy.id, enemy.kind, enemy.x, enemy.y
