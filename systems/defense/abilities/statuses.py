"""How a status is given, how doses join each other, and what they do in each tick."""

from components.defense.abilities import NONE, Credit, Status
from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Bodies, Book, Modifiers, StatusKind, Weighed
from components.defense.terrain import Grid
from components.defense.towers import Armoury, Tower
from config.schemas.run.abilities import ENEMY_STATS, TOWER_STATS
from ecs.game import only_if
from ecs.kernel import routine
from ecs.pool import NO_ROW, last_id, recall_row
from ecs.records import Records
from ecs.system import Spawn, idle_without, system
from systems.defense.enemies.health import deal_damage
from systems.defense.enemies.modifiers import on_enemy, on_tower

CHANGING_STATS = (*ENEMY_STATS, *TOWER_STATS)
"""The stats that a dose can change. `Status.stat` is an index into this."""
_SPEED, _ARMOUR, _DAMAGE_TAKEN, _DAMAGE, _FIRE_RATE, _REACH = range(len(CHANGING_STATS))
MOST_DOSES = 1000
"""The most doses on one holder. Further doses of a status that stacks separately are lost."""
MOST_TIMES = 100.0
"""No stat is multiplied by more, however many doses there are."""

_with_doses = only_if(lambda world, config: world.single(Book).has_doses)


@routine
def afflict(
    enemy: Enemy,
    status: int,
    strength: float,
    per_tick: float,
    ticks: int,
    credit: int,
    is_aura: bool,
    book: Book,
    armoury: Armoury,
    doses: Spawn[Status],
) -> None:
    """Give an enemy a status. `per_tick` is its damage, after the enemy's resistance."""
    if status == book.burn:
        if per_tick > 0:
            enemy.burn_ticks = max(enemy.burn_ticks, ticks)
            if per_tick >= enemy.burn_per_tick:
                enemy.burn_per_tick, enemy.burn_credit = per_tick, credit
    elif status == book.slow:
        if enemy.slow > 0:
            kept = _speed_kept(book.kinds[status].speed * strength, armoury)
            enemy.slow, enemy.slow_ticks = min(enemy.slow, kept), max(enemy.slow_ticks, ticks)
    elif status == book.freeze:
        enemy.slow_ticks = max(enemy.slow_ticks * (enemy.slow == 0), ticks)
        enemy.slow = 0.0
    else:
        dose = Status(
            holder=enemy.id,
            status=status,
            strength=strength,
            per_tick=per_tick,
            ticks=ticks + book.kinds[status].immune_ticks,
            credit=credit,
            first_hp=enemy.hp,
            is_aura=is_aura,
        )
        doses.add(dose)


@routine
def exposure_to(status: int, enemy: Enemy, book: Book, table: EnemyTable) -> float:
    """The share of a status's damage that an enemy does not resist."""
    element = book.kinds[status].element
    exposure: float = 1.0 if element == NONE else table.exposure[enemy.kind, element]
    return exposure


@routine
def _speed_kept(change: float, armoury: Armoury) -> float:
    return 1 - min(-change, 1 - armoury.slow_floor)


@routine
def tick_fields(enemy: Enemy, row: int, ledger: Records[Credit], bodies: Bodies) -> None:
    """Run one tick of the statuses that are fields of the enemy. One that dies keeps its burn."""
    if enemy.slow_ticks == 1:
        enemy.slow = 1.0
    enemy.slow_ticks = max(enemy.slow_ticks - 1, 0)
    enemy.frost += enemy.frost < 0
    if enemy.burn_ticks > 0:
        deal_damage(enemy, row, enemy.burn_per_tick, enemy.burn_credit, ledger, bodies)
        enemy.burn_ticks -= enemy.hp > 0
        if enemy.burn_ticks == 0:
            put_out(enemy)


@routine
def put_out(enemy: Enemy) -> None:
    enemy.burn_ticks, enemy.burn_per_tick, enemy.burn_credit = 0, 0.0, 0


@routine
def is_active(dose: Status, book: Book) -> bool:
    """Whether a dose still has its effect: it is not gone, nor in the immunity that follows."""
    return not dose.gone and dose.ticks > _immune_ticks(dose, book)


@routine
def _immune_ticks(dose: Status, book: Book) -> int:
    return 0 if dose.status == NONE else book.kinds[dose.status].immune_ticks


@routine
def dose_of(status: int, held: Modifiers, doses: Records[Status], book: Book) -> int:
    """The row of a holder's newest active dose of a status, or NONE."""
    row = held.first_dose
    while row != NONE and not (doses[row].status == status and is_active(doses[row], book)):
        row = doses[row].next_row
    return row


@routine
def count_doses(status: int, held: Modifiers, doses: Records[Status], book: Book) -> int:
    count, row = 0, held.first_dose
    while row != NONE:
        count += doses[row].status == status and is_active(doses[row], book)
        row = doses[row].next_row
    return count


@_with_doses
@idle_without(Status)
@system
def tick_doses(
    doses: Records[Status],
    enemies: Records[Enemy],
    ledger: Records[Credit],
    book: Book,
    grid: Grid,
    bodies: Bodies,
) -> None:
    """Deal each dose's damage, and count down its time.

    A dose that has just been given waits for the next tick. An enemy that dies keeps its doses.
    """
    for dose in doses:
        if dose.is_new or dose.gone:
            continue
        row = NO_ROW if dose.on_tower else recall_row(enemies, dose.holder, grid.memo)
        if row != NO_ROW and is_active(dose, book):
            deal_damage(enemies[row], row, dose.per_tick, dose.credit, ledger, bodies)
        if not dose.is_aura and (row == NO_ROW or enemies[row].hp > 0):
            dose.ticks = max(dose.ticks - 1, 0)
            dose.gone = dose.ticks == 0


@_with_doses
@system
def weigh_doses(
    doses: Records[Status],
    enemies: Records[Enemy],
    towers: Records[Tower],
    book: Book,
    armoury: Armoury,
    grid: Grid,
    bodies: Bodies,
    ledger: Records[Credit],
    weighed: Weighed,
) -> None:
    """Merge new doses with the old, and work out each holder's `Modifiers`."""
    rows, newest = len(enemies) + len(towers) + len(doses), max(last_id(enemies), last_id(towers))
    if (rows, newest) == (weighed.rows, weighed.newest) and not _any_begins_or_ends(doses, book):
        return
    weighed.rows, weighed.newest = rows, newest
    for held in bodies.enemies[: len(enemies)]:
        _clear(held)
    for held in bodies.towers[: len(towers)]:
        _clear(held)
    if not len(doses):
        return
    for number, dose in enumerate(doses):
        if dose.on_tower:
            row = recall_row(towers, dose.holder, armoury.memo)
        else:
            row = recall_row(enemies, dose.holder, grid.memo)
        if dose.gone or row == NO_ROW:
            dose.gone = 1
            continue
        held = on_tower(bodies, row) if dose.on_tower else on_enemy(bodies, row)
        if dose.is_new:
            dose.is_new, dose.gone = False, not _joins(dose, held, doses, book, ledger)
        if not dose.gone:
            dose.next_row, held.first_dose, held.doses = held.first_dose, number, held.doses + 1
    for held in bodies.enemies[: len(enemies)]:
        _add_up(held, doses, book, armoury)
    for held in bodies.towers[: len(towers)]:
        _add_up(held, doses, book, armoury)


@routine
def _any_begins_or_ends(doses: Records[Status], book: Book) -> bool:
    for dose in doses:
        if dose.is_new or dose.gone or dose.ticks == _immune_ticks(dose, book):
            return True
    return False


@routine
def _clear(held: Modifiers) -> None:
    if not held.doses:
        return
    held.first_dose, held.doses, held.flag_set = NONE, 0, 0
    held.speed = held.armour = held.damage_taken = held.damage = held.fire_rate = held.reach = 1.0


@routine
def _joins(
    new: Status, held: Modifiers, doses: Records[Status], book: Book, ledger: Records[Credit]
) -> bool:
    """Whether a new dose stays as a row of its own. It may change or remove older ones."""
    is_change = new.status == NONE
    is_separate = not (is_change or new.is_aura) and book.kinds[new.status].is_separate
    if is_separate and new.ticks:
        if held.doses >= MOST_DOSES:
            return False
        if not book.kinds[new.status].is_exclusive:
            return True
    alike, stacks, row = NONE, 0, held.first_dose
    while row != NONE:
        old = doses[row]
        if not old.gone and _is_alike(new, old, ledger):
            if not new.ticks and not 0 < new.strength <= stacks:
                old.gone = is_active(old, book)
            alike, stacks = row, stacks + 1
        elif new.ticks and is_active(old, book) and _replaces(old, new, book):
            return False
        row = old.next_row
    if not new.ticks or (stacks and not is_change and book.kinds[new.status].immune_ticks):
        return False
    row = held.first_dose
    while row != NONE:
        doses[row].gone |= _replaces(new, doses[row], book)
        row = doses[row].next_row
    if is_separate:
        return not 0 < book.kinds[new.status].most_stacks <= stacks
    return alike == NONE or _outlasts(new, doses[alike])


@routine
def _is_alike(new: Status, old: Status, ledger: Records[Credit]) -> bool:
    """Whether two doses are of one status, or are the same change by the same ability."""
    if new.status != NONE or old.status != NONE:
        return new.status == old.status
    return new.stat == old.stat and ledger[new.credit].ability == ledger[old.credit].ability


@routine
def _replaces(one: Status, other: Status, book: Book) -> bool:
    if one.status == NONE:
        return False
    kind, replaces = book.kinds[one.status], False
    for status in book.replaced[kind.first_replaced : kind.end_replaced]:
        replaces |= status == other.status
    return replaces


@routine
def _outlasts(new: Status, old: Status) -> bool:
    """Merge a new dose with an older one of its kind. Returns whether the new row stays.

    An aura's dose gives way to a dose that has a time of its own.
    """
    if new.is_aura != old.is_aura:
        old.gone = old.is_aura
        return not new.is_aura
    old.ticks = max(old.ticks, new.ticks)
    if (new.per_tick, abs(new.strength)) >= (old.per_tick, abs(old.strength)):
        old.strength, old.per_tick, old.credit = new.strength, new.per_tick, new.credit
    return False


@routine
def _add_up(held: Modifiers, doses: Records[Status], book: Book, armoury: Armoury) -> None:
    row = held.first_dose
    while row != NONE:
        dose, row = doses[row], doses[row].next_row
        if not is_active(dose, book):
            continue
        if dose.status != NONE:
            _add_status(held, book.kinds[dose.status], dose.strength, armoury)
        elif dose.stat == _SPEED:
            held.speed = _times(held.speed, dose.strength)
        elif dose.stat == _ARMOUR:
            held.armour = _times(held.armour, dose.strength)
        elif dose.stat == _DAMAGE_TAKEN:
            held.damage_taken = _times(held.damage_taken, dose.strength)
        elif dose.stat == _DAMAGE:
            held.damage = _times(held.damage, dose.strength)
        elif dose.stat == _FIRE_RATE:
            held.fire_rate = _times(held.fire_rate, dose.strength)
        elif dose.stat == _REACH:
            held.reach = _times(held.reach, dose.strength)


@routine
def _add_status(held: Modifiers, kind: StatusKind, strength: float, armoury: Armoury) -> None:
    held.flag_set |= kind.flag_set
    slowed = max(held.speed * _speed_kept(kind.speed * strength, armoury), armoury.slow_floor)
    held.speed = min(slowed, MOST_TIMES) if kind.speed else held.speed
    held.armour = _times(held.armour, kind.armour * strength)
    held.damage_taken = _times(held.damage_taken, kind.damage_taken * strength)
    held.damage = _times(held.damage, kind.damage * strength)
    held.fire_rate = _times(held.fire_rate, kind.fire_rate * strength)
    held.reach = _times(held.reach, kind.reach * strength)


@routine
def _times(multiplier: float, share: float) -> float:
    return min(multiplier * max(1 + share, 0.0), MOST_TIMES)
