"""Items from the satchel, each used up at once."""

from dataclasses import dataclass

from components.defense.abilities import NONE, Roll
from components.defense.battle import Base, Seeds
from components.defense.enemies import Enemy
from components.defense.skills import Act, Book
from components.defense.terrain import Grid
from components.defense.towers import Tower
from components.run.inventory import Satchel
from config.schemas import Config
from config.schemas.run.abilities import Role
from ecs.calls import Calls
from ecs.game import Refusal, checked, only_if
from ecs.records import Records
from ecs.system import Clock, system
from ecs.world import World
from systems.defense.abilities.answering import answer, as_battle, by_chance, hears, is_heard
from systems.defense.abilities.held import Held, held_by
from systems.defense.abilities.on_command import answer_now
from systems.defense.abilities.words import number_in
from systems.defense.events import ItemUsed
from systems.defense.map.grid import file_enemies
from systems.defense.vocabulary.actions.heal import Heal
from systems.defense.vocabulary.events import Used, number_of

_USED = number_of(Used)


@dataclass(frozen=True, slots=True)
class UseBattleItem:
    place: int
    """The item's index in the satchel."""


def why_not_use(world: World, config: Config, command: UseBattleItem) -> Refusal | None:
    items = world.single(Satchel).items
    if not 0 <= command.place < len(items):
        return Refusal("defense.no_item", lasting=True)
    abilities = held_by(config, Role.ITEM, config.item[items[command.place]].abilities)
    reasons = [_why_idle(world, config, each) for each in abilities]
    return Refusal(max(map(str, reasons))) if all(reasons) else None


def _why_idle(world: World, config: Config, held: Held) -> str | None:
    role, base = held.setting(config).reached, world.single(Base)
    if role == Role.ENEMY and not len(world.pool(Enemy)):
        return "defense.no_enemies"
    if role == Role.TOWER and not len(world.pool(Tower)):
        return "defense.no_towers"
    only_heals = role == Role.BASE and all(isinstance(each, Heal) for each in held.row.do)
    return "defense.base_whole" if only_heals and base.health == base.full_health else None


@checked(why_not_use)
def use_battle_item(world: World, config: Config, command: UseBattleItem) -> None:
    item = world.single(Satchel).items.pop(command.place)
    world.single(Act).used_item = number_in(config.item, item)
    answer_now(world, config, answer_item)
    world.emit(ItemUsed(item))


@only_if(hears(Used))
@system
def answer_item(
    enemies: Records[Enemy],
    book: Book,
    roll: Roll,
    seeds: Seeds,
    grid: Grid,
    act: Act,
    calls: Calls,
    clock: Clock,
) -> None:
    """Raise `used` for an item. It is listed in the tick only so that it is compiled with it."""
    if act.used_item != NONE and is_heard(act, book, book.first_item + act.used_item, _USED):
        file_enemies(grid, enemies)
        as_battle(act, roll)
        by_chance(act, seeds.hit_seed ^ clock.tick, _USED, act.used_item)
        answer(calls, book)
    act.used_item = NONE
