"""Enemies leave the battle here, once each: killed, or else through the base."""

from components.defense.abilities import NONE, Credit, Roll, Status
from components.defense.battle import Base, BattleStats, Energy, Seeds
from components.defense.enemies import Cohort, Enemy, EnemyTable, Kind
from components.defense.skills import Act, Bodies, Book
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Tower
from ecs.calls import Calls
from ecs.game import only_if
from ecs.kernel import routine
from ecs.pool import NO_ROW, recall_row
from ecs.records import Records
from ecs.system import Clock, Dropped, Emit, system
from systems.defense.abilities.answering import (
    answer,
    as_enemy,
    as_tower,
    at_enemy,
    at_tower,
    by_chance,
    hears,
    is_heard,
    of_enemy,
    of_weapon,
)
from systems.defense.abilities.statuses import dose_of
from systems.defense.abilities.witnesses import tell_witnesses
from systems.defense.enemies.cohorts import count_out
from systems.defense.enemies.health import ROWS_A_WORD, take_next
from systems.defense.enemies.modifiers import on_enemy
from systems.defense.events import Killed, Leaked
from systems.defense.vocabulary.events import Death, DeathWith, Kill, Leak, number_of
from systems.defense.waves.spawning import Draw, enemy_chance

MOST_ROUNDS = 32
"""The limit on a chain of deaths in one tick. Each round goes through the enemies by id."""
_KILL, _DEATH_WITH = number_of(Kill), number_of(DeathWith)
_DEATH, _LEAK = number_of(Death), number_of(Leak)


@only_if(hears(Kill, DeathWith))
@system
def answer_kills(
    enemies: Records[Enemy],
    towers: Records[Tower],
    doses: Records[Status],
    ledger: Records[Credit],
    book: Book,
    armoury: Armoury,
    bodies: Bodies,
    roll: Roll,
    seeds: Seeds,
    act: Act,
    calls: Calls,
    clock: Clock,
) -> None:
    for _ in range(MOST_ROUNDS):
        row = take_next(bodies.unclaimed, 0, len(enemies))
        if row == NO_ROW:
            return
        while row != NO_ROW:
            dead = enemies[row]
            # The first turn is the killer's, and each other is for one status that it may carry.
            for turn in range(1 + len(book.watched) if dead.hp <= 0 else 0):
                event, status = (_DEATH_WITH, book.watched[turn - 1]) if turn else (_KILL, NONE)
                credit = _giver(status, dead, row, doses, book, bodies)
                tower = _tower_of(credit, ledger, towers, armoury)
                if tower == NO_ROW:
                    continue
                weapon = towers[tower].weapon
                repertoire = of_weapon(book, armoury, weapon)
                if is_heard(act, book, repertoire, event):
                    as_tower(act, towers, tower, weapon, book.first_skills[repertoire], roll)
                    at_enemy(act, dead, row)
                    act.key = status
                    by_chance(act, seeds.hit_seed ^ clock.tick, event, dead.id)
                    answer(calls, book)
            row = take_next(bodies.unclaimed, row + 1, len(enemies))


@routine
def _giver(
    status: int, dead: Enemy, row: int, doses: Records[Status], book: Book, bodies: Bodies
) -> int:
    """The row of the ledger that gave a dead enemy a status, or NONE.

    If `status` is NONE, it is the row that killed the enemy.
    """
    if status == NONE:
        killer: int = bodies.killers[row]
        return killer
    if status == book.burn:
        return dead.burn_credit if dead.burn_ticks else NONE
    dose = dose_of(status, on_enemy(bodies, row), doses, book)
    return NONE if dose == NONE else doses[dose].credit


@routine
def _tower_of(
    credit: int, ledger: Records[Credit], towers: Records[Tower], armoury: Armoury
) -> int:
    return NO_ROW if credit == NONE else recall_row(towers, ledger[credit].tower, armoury.memo)


@system
def see_off(
    enemies: Records[Enemy],
    towers: Records[Tower],
    ledger: Records[Credit],
    book: Book,
    armoury: Armoury,
    bodies: Bodies,
    roll: Roll,
    seeds: Seeds,
    grid: Grid,
    act: Act,
    calls: Calls,
    clock: Clock,
) -> None:
    """Count each tower's kills, and let those who are leaving answer their death or their leak."""
    rounds, row = 0, take_next(bodies.leaving, 0, len(enemies))
    has_any, seed = row != NO_ROW, seeds.hit_seed ^ clock.tick
    while row != NO_ROW:
        enemy, killer = enemies[row], _tower_of(bodies.killers[row], ledger, towers, armoury)
        if killer != NO_ROW:
            towers[killer].kills += 1
        event = _LEAK if enemy.hp > 0 else _DEATH
        if rounds < MOST_ROUNDS and is_heard(act, book, of_enemy(enemy), event):
            as_enemy(act, enemy, row, roll)
            at_tower(act, towers, killer)
            by_chance(act, seed, event, enemy.id)
            answer(calls, book)
        if rounds < MOST_ROUNDS and event == _DEATH:
            tell_witnesses(
                row, seed, enemies, towers, book, armoury, grid, bodies, roll, act, calls
            )
        row = take_next(bodies.leaving, row + 1, len(enemies))
        if row == NO_ROW:
            rounds, row = rounds + 1, take_next(bodies.leaving, 0, len(enemies))
    if has_any:  # rows are about to move
        for word in range(len(enemies) // ROWS_A_WORD + 1):
            bodies.unclaimed[word] = 0


@routine
def toll_of(kind: Kind, base: Base) -> int:
    """The health that the base would lose if such an enemy arrived now. A boss takes it all."""
    return base.health if kind.is_boss else min(kind.base_damage, base.health)


@system
def collect_kills_and_leaks(
    leaving: Dropped[Enemy],
    table: EnemyTable,
    seeds: Seeds,
    energy: Energy,
    base: Base,
    stats: BattleStats,
    cohorts: Records[Cohort],
    clock: Clock,
    killed: Emit[Killed],
    leaked: Emit[Leaked],
) -> None:
    for enemy in leaving:
        kind, x, y = table.kinds[enemy.kind], enemy.x, enemy.y
        base_damage = toll_of(kind, base) if enemy.hp > 0 else 0
        count_out(enemy, base_damage, clock.tick, cohorts)
        if enemy.hp > 0:
            base.health -= base_damage
            leaked.add(Leaked(enemy=enemy.id, kind=enemy.kind, x=x, y=y, hp=enemy.hp))
            continue
        is_lucky = enemy_chance(seeds.enemy_seed, enemy.id, Draw.DROP) < kind.drop_chance
        dropped = is_lucky and stats.drops < stats.most_drops
        stats.drops += dropped
        stats.kills += 1
        energy.amount += kind.bounty
        killed.add(Killed(enemy=enemy.id, kind=enemy.kind, x=x, y=y, dropped=dropped))
