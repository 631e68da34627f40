"""A tower's own button, which sets off its abilities of the event `activated`."""

from dataclasses import dataclass

from components.defense.abilities import Holding, Roll
from components.defense.battle import Seeds
from components.defense.enemies import Enemy
from components.defense.skills import Act, Book
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Tower
from config.schemas import Config
from ecs.calls import Calls
from ecs.game import TICKS_PER_SECOND, Refusal, checked, only_if
from ecs.pool import NOBODY, recall_row
from ecs.records import Records
from ecs.system import Clock, system
from ecs.world import World
from systems.defense.abilities.answering import (
    answer,
    as_tower,
    by_chance,
    hears,
    is_heard,
    of_weapon,
)
from systems.defense.abilities.held import Held
from systems.defense.abilities.on_command import answer_now
from systems.defense.abilities.repertoires import repertoires_of
from systems.defense.events import Pressed
from systems.defense.map.grid import file_enemies
from systems.defense.vocabulary.events import Activated, number_of

_ACTIVATED = number_of(Activated)


@dataclass(frozen=True, slots=True)
class ActivateTower:
    tower: int


def on_button(world: World, config: Config, tower: Tower) -> dict[int, Held]:
    """The abilities that a tower's button sets off, by their places among its skills."""
    if not world.single(Book).heard[_ACTIVATED]:
        return {}
    rank = world.single(Armoury).weapons["rank"][tower.weapon]
    entries = enumerate(repertoires_of(world, config).towers[rank])
    acting = {place: each.held for place, each in entries if each.held and each.acts}
    return {place: held for place, held in acting.items() if isinstance(held.row.when, Activated)}


def why_not_activate(world: World, config: Config, command: ActivateTower) -> Refusal | None:
    """Why the button cannot be pressed. The abilities' own conditions are judged only later."""
    if (tower := world.find(command.tower, Tower)) is None:
        return Refusal("defense.no_tower", lasting=True)
    if not (abilities := on_button(world, config, tower)):
        return Refusal("defense.no_button")
    rows = world.pool(Holding)
    counts = {each.place: each for each in rows[rows["holder"] == tower.id]}
    waits = []
    for place, held in abilities.items():
        count, most = counts.get(place), getattr(held.row.when, "most_times", None)
        if count is None or not most or count.uses < most:
            waits.append(0 if count is None else int(count.ready_tick) - world.tick)
    if not waits:
        return Refusal("defense.used_up")
    seconds = -(-min(waits) // TICKS_PER_SECOND)
    return Refusal("defense.recharging", {"seconds": seconds}) if seconds > 0 else None


@checked(why_not_activate)
def activate_tower(world: World, config: Config, command: ActivateTower) -> None:
    world.single(Act).activated = command.tower
    answer_now(world, config, answer_button)
    tower = world.get(command.tower, Tower)
    world.emit(Pressed(tower.x, tower.y, has_acted=bool(world.single(Act).admitted)))


@only_if(hears(Activated))
@system
def answer_button(
    enemies: Records[Enemy],
    towers: Records[Tower],
    book: Book,
    armoury: Armoury,
    roll: Roll,
    seeds: Seeds,
    grid: Grid,
    act: Act,
    calls: Calls,
    clock: Clock,
) -> None:
    """Raise `activated` for a tower.

    It is listed in the tick only so that it is compiled with it.
    """
    if act.activated == NOBODY:
        return
    row, act.activated = recall_row(towers, act.activated, armoury.memo), NOBODY
    repertoire = of_weapon(book, armoury, towers[row].weapon)
    if is_heard(act, book, repertoire, _ACTIVATED):
        file_enemies(grid, enemies)
        as_tower(act, towers, row, towers[row].weapon, book.first_skills[repertoire], roll)
        by_chance(act, seeds.hit_seed ^ clock.tick, _ACTIVATED, act.holder)
        answer(calls, book)
