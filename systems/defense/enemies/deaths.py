"""Enemies leave the battle here, once each: killed, or else through the base."""

from components.defense.battle import Base, Energy, Haul, Seeds
from components.defense.enemies import Enemy, Roster
from ecs.system import Dropped, Emit, system
from systems.defense.enemies.chance import Draw, luck
from systems.defense.events import Brood, Killed, Leaked
from systems.defense.waves.spawning import brood_of


@system
def collect_enemies(
    leaving: Dropped[Enemy],
    roster: Roster,
    seeds: Seeds,
    energy: Energy,
    base: Base,
    haul: Haul,
    killed: Emit[Killed],
    leaked: Emit[Leaked],
    broods: Emit[Brood],
) -> None:
    for enemy in leaving:
        kind, x, y = roster.kinds[enemy.kind], enemy.x, enemy.y
        if enemy.hp > 0:
            base.health = max(base.health - kind.base_damage, 0)
            leaked.add(Leaked(enemy=enemy.id, kind=enemy.kind, x=x, y=y))
            continue
        is_lucky = luck(seeds.enemy_seed, enemy.id, Draw.DROP) < kind.drop_chance
        dropped = is_lucky and haul.drops < haul.most_drops
        haul.drops += dropped
        haul.kills += 1
        energy.amount += kind.bounty
        killed.add(Killed(enemy=enemy.id, kind=enemy.kind, x=x, y=y, dropped=dropped))
        if kind.split_count:
            broods.add(brood_of(enemy, kind, kind.split_kind, kind.split_count))
