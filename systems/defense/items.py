"""Items from the satchel, each used up at once."""

from dataclasses import dataclass

from components.defense.battle import Base, Energy
from components.defense.enemies import Enemy
from components.run.inventory import Satchel
from config.schemas import Config
from ecs.game import Refusal, checked
from ecs.world import World
from systems.defense.events import ItemUsed
from systems.defense.plans import whole_ticks


@dataclass(frozen=True, slots=True)
class UseBattleItem:
    place: int
    """In the satchel."""


def why_not_use(world: World, config: Config, command: UseBattleItem) -> Refusal | None:
    items, base = world.single(Satchel).items, world.single(Base)
    if not 0 <= command.place < len(items):
        return Refusal("defense.no_item", lasting=True)
    item = config.item[items[command.place]]
    heals = item.base_health and base.health < base.full_health
    if item.energy or heals or (item.affects_enemies and len(world.pool(Enemy))):
        return None
    return Refusal("defense.no_enemies" if item.affects_enemies else "defense.base_whole")


@checked(why_not_use)
def use_battle_item(world: World, config: Config, command: UseBattleItem) -> None:
    item = config.item[world.single(Satchel).items.pop(command.place)]
    base, enemies = world.single(Base), world.pool(Enemy)
    base.health = min(base.health + item.base_health, base.full_health)
    world.single(Energy).amount += item.energy
    enemies["hp"][:] *= 1 - item.damage_percent / 100
    if item.strips_shields:
        enemies["shield_hits"][:] = 0
    if item.freeze_seconds:
        enemies["slow"][:], enemies["slow_ticks"][:] = 0, whole_ticks(item.freeze_seconds)
    world.emit(ItemUsed(item.item_id))
