"""Timers, with their warnings, and health that falls below a share."""

from components.defense.abilities import NONE, Holding, Roll
from components.defense.battle import Seeds, Waves
from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies, Book
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Tower
from config.schemas import Config
from ecs.calls import Calls
from ecs.game import only_if
from ecs.kernel import routine
from ecs.pool import NO_ROW, NOBODY, recall_row
from ecs.records import Records
from ecs.system import Clock, Emit, idle_without, system
from ecs.world import World
from systems.defense.abilities.answering import (
    BATTLE,
    answer,
    as_battle,
    as_enemy,
    as_tower,
    by_chance,
    judge,
    of_weapon,
    perform,
)
from systems.defense.enemies.modifiers import IDLE, on_enemy, on_tower
from systems.defense.events import Warned
from systems.defense.map.grid import file_enemies
from systems.defense.vocabulary.events import HealthFallsBelow, Timer, number_of

_TIMER, _FALLS = number_of(Timer), number_of(HealthFallsBelow)
_SEEDS_APART = 1 << 28
"""Separates the seeds of skills, so that two timers of one holder never share a draw."""


def _has_timers(world: World, config: Config) -> bool:
    turns = world.single(Book).first_turns
    return bool(turns[BATTLE, _TIMER] < turns[BATTLE, _TIMER + 1])


@only_if(_has_timers)
@system
def run_battle_timers(
    holdings: Records[Holding],
    enemies: Records[Enemy],
    waves: Waves,
    book: Book,
    roll: Roll,
    seeds: Seeds,
    grid: Grid,
    act: Act,
    calls: Calls,
    clock: Clock,
    warnings: Emit[Warned],
) -> None:
    """Run the battle's own timers. They come first, so the ground changes before anything moves."""
    for holding in holdings:
        if holding.holder != NOBODY or not waves.called:
            break
        if book.skills[holding.place].event == _TIMER and _runs_down(holding, holding.place, book):
            file_enemies(grid, enemies)
            as_battle(act, roll)
            _ring(holding, holding.place, seeds.hit_seed ^ clock.tick, act, book, calls, warnings)


@only_if(lambda world, config: world.single(Book).has_counts)
@idle_without(Holding)
@system
def run_timers(
    holdings: Records[Holding],
    enemies: Records[Enemy],
    towers: Records[Tower],
    book: Book,
    armoury: Armoury,
    roll: Roll,
    seeds: Seeds,
    grid: Grid,
    bodies: Bodies,
    act: Act,
    calls: Calls,
    clock: Clock,
    warnings: Emit[Warned],
) -> None:
    """Run the timers and health thresholds of towers and enemies.

    Drop the counts of any that left.
    """
    seed = seeds.hit_seed ^ clock.tick
    for holding in holdings:
        if holding.holder == NOBODY:
            continue
        if holding.on_tower:
            row = recall_row(towers, holding.holder, armoury.memo)
        else:
            row = recall_row(enemies, holding.holder, grid.memo)
        if row == NO_ROW:
            holding.gone = 1
            continue
        if holding.on_tower:
            first = book.first_skills[of_weapon(book, armoury, towers[row].weapon)]
            flags, health, phase = on_tower(bodies, row).flag_set, 1.0, 0
        else:
            first, enemy, flags = 0, enemies[row], on_enemy(bodies, row).flag_set
            health, phase = enemy.hp / enemy.full_hp, enemy.phases_begun
        number = first + holding.place
        if not _comes_due(holding, number, flags, health, phase, book):
            continue
        if holding.on_tower:
            as_tower(act, towers, row, towers[row].weapon, first, roll)
        else:
            as_enemy(act, enemies[row], row, roll)
        skill = book.skills[number]
        if skill.event == _TIMER:
            _ring(holding, number, seed, act, book, calls, warnings)
        else:
            holding.is_warned, act.first_turn, act.end_turn = True, skill.turn, skill.turn + 1
            by_chance(act, seed ^ number * _SEEDS_APART, _FALLS, act.holder)
            answer(calls, book)


@routine
def _comes_due(
    holding: Holding, number: int, flags: int, health: float, phase: int, book: Book
) -> bool:
    """Whether a timer runs down in this tick, or a threshold is crossed. `health` is a share."""
    skill = book.skills[number]
    if skill.turn == NONE or skill.phase not in (0, phase) or health <= 0:
        holding.is_coming = False
        return False
    if skill.event == _TIMER:
        return not flags & IDLE and _runs_down(holding, number, book)
    return skill.event == _FALLS and health < skill.health_share and not holding.is_warned


@routine
def _runs_down(holding: Holding, number: int, book: Book) -> bool:
    """Count a tick. Returns whether it is time to warn, or to act."""
    holding.ticks = max(holding.ticks - 1, 0)
    is_near = holding.ticks <= book.skills[number].warning_ticks
    return is_near and not (holding.is_warned and holding.ticks)


@routine
def _ring(
    holding: Holding,
    number: int,
    seed: int,
    act: Act,
    book: Book,
    calls: Calls,
    warnings: Emit[Warned],
) -> None:
    """Give a timer's warning, or let it act and start it again. Conditions are judged only once."""
    skill = book.skills[number]
    by_chance(act, seed ^ number * _SEEDS_APART, _TIMER, act.holder)
    if not holding.is_warned:
        act.first_turn, act.end_turn = skill.turn, skill.turn + 1
        holding.is_warned, holding.is_coming = True, judge(calls, book)
    if holding.is_coming:
        book.admitted[0], act.admitted, act.is_warning = number, 1, holding.ticks > 0
        perform(calls, book)
        if act.is_warning:
            warnings.add(Warned(ability=skill.ability, holder=act.holder, x=act.x, y=act.y))
        act.is_warning = False
    if not holding.ticks:
        holding.ticks, holding.is_warned, holding.is_coming = skill.ticks, False, False
