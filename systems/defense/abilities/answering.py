"""How an event is answered: every skill's conditions are judged, and then those that hold act.

To raise an event, ask `is_heard`, say who holds the skills with an `as_...` routine, fill in the
rest of the `Act`, and call `answer`.
"""

from collections.abc import Callable

from components.defense.abilities import NONE, Holding, Roll
from components.defense.enemies import Enemy
from components.defense.skills import EACH, SELF, TARGET, Act, Bodies, Book, Skill, Step
from components.defense.towers import Armoury, Tower
from config.schemas import Config
from ecs.calls import Calls, call, callee
from ecs.kernel import routine
from ecs.pool import NO_ROW, NOBODY
from ecs.records import Records
from ecs.system import Clock
from ecs.world import World
from systems.defense.abilities.words import Event
from systems.defense.vocabulary.events import number_of

BATTLE = 0
"""The number of the battle's own repertoire. The enemies' repertoires follow it."""
FIRST_VICTIM = 1
"""The `Act.key` of `after_hit` for the first enemy that a shot hits."""
_JUDGE, _PERFORM, _GIVE_BACK = range(3)
_APART = 1 << 40
"""Separates the indexes of draws that must differ. No count of ticks, hits or ids is as large."""
_SKILLS_APART, _ROWS_APART = 1 << 16, 1 << 22


def hears(*events: type[Event]) -> Callable[[World, Config], bool]:
    """A test for `only_if`: whether any ability in the battle answers one of these events."""
    return lambda world, config: any(world.single(Book).heard[number_of(each)] for each in events)


@routine
def is_heard(act: Act, book: Book, repertoire: int, event: int) -> bool:
    """Whether any skill of a repertoire answers an event. It also points `act` at those skills."""
    act.first_turn = book.first_turns[repertoire, event]
    act.end_turn = book.first_turns[repertoire, event + 1]
    return bool(act.first_turn < act.end_turn)


@routine
def of_enemy(enemy: Enemy) -> int:
    return BATTLE + 1 + enemy.kind


@routine
def of_weapon(book: Book, armoury: Armoury, weapon: int) -> int:
    return book.first_tower + armoury.weapons[weapon].rank


@routine
def as_battle(act: Act, roll: Roll) -> None:
    act.holder, act.row, act.phase, act.x, act.y = NOBODY, NO_ROW, 0, 0.0, 0.0
    act.first_skill, act.first_credit = 0, roll.first_credit
    act.key, act.target, act.dx, act.dy = NONE, NO_ROW, 0.0, 0.0


@routine
def as_enemy(act: Act, enemy: Enemy, row: int, roll: Roll) -> None:
    as_battle(act, roll)
    act.holder, act.row, act.phase = enemy.id, row, enemy.phases_begun
    act.x, act.y = enemy.x, enemy.y


@routine
def as_tower(
    act: Act, towers: Records[Tower], row: int, weapon: int, first_skill: int, roll: Roll
) -> None:
    """Make a tower the holder.

    `row` is NO_ROW for a sold tower whose shots are still in the air.
    """
    as_battle(act, roll)
    act.weapon = weapon
    if row != NO_ROW:
        tower = towers[row]
        act.holder, act.row, act.x, act.y = tower.id, row, tower.x, tower.y
        act.first_skill, act.first_credit = first_skill, tower.first_credit - first_skill


@routine
def at_enemy(act: Act, enemy: Enemy, row: int) -> None:
    act.target, act.target_x, act.target_y = row, enemy.x, enemy.y


@routine
def at_tower(act: Act, towers: Records[Tower], row: int) -> None:
    if row != NO_ROW:
        act.target, act.target_x, act.target_y = row, towers[row].x, towers[row].y


@routine
def by_chance(act: Act, seed: int, event: int, occasion: int) -> None:
    """Set up the event's random draws.

    `seed` must differ from tick to tick, and `occasion` among a tick's events of one kind.
    """
    act.seed, act.draw, act.draws_apart = seed ^ event * _APART, occasion, _APART


@routine
def own_draw(act: Act, row: int) -> int:
    """The index of a draw for one target of a skill. No other target, skill or event shares it."""
    return ((act.draw * _SKILLS_APART + act.credit) % _APART + 1) * _ROWS_APART + row


@routine
def judge(calls: Calls, book: Book) -> bool:
    """Check the conditions of the skills that hear the event. Returns whether any is to act."""
    return call(calls, _JUDGE, book.terms, 0)


@routine
def perform(calls: Calls, book: Book) -> None:
    call(calls, _PERFORM, book.terms, 0)


@routine
def answer(calls: Calls, book: Book) -> None:
    if judge(calls, book):
        perform(calls, book)


@callee
def judge_skills(
    act: Act, book: Book, calls: Calls, holdings: Records[Holding], clock: Clock
) -> bool:
    act.admitted = draws = 0
    for turn in range(act.first_turn, act.end_turn):
        number = book.turns[turn]
        skill, act.skill_draw = book.skills[number], act.draw + draws * act.draws_apart
        draws += act.draws_apart == 1 or skill.first_deed > skill.first_step
        is_meant = skill.key in (NONE, act.key) and skill.phase in (0, act.phase)
        if not (is_meant and _holds(skill, act, book, calls)):
            continue
        if not skill.has_counts or _is_due(skill, number, act, holdings, clock.tick):
            book.admitted[act.admitted] = number
            act.admitted += 1
    return act.admitted > 0


@routine
def _holds(skill: Skill, act: Act, book: Book, calls: Calls) -> bool:
    for step in book.steps[skill.first_step : skill.first_deed]:
        act.subject = act.row if step.subject == SELF else act.target
        if call(calls, step.callee, book.terms, step.terms) == bool(step.unless):
            return False
    return True


@routine
def _holding_of(number: int, act: Act, holdings: Records[Holding]) -> int:
    """The row that has the holder's counts for a skill, or NO_ROW."""
    place, low, high = number - act.first_skill, 0, len(holdings)
    while low < high:
        middle = (low + high) >> 1
        if (holdings[middle].holder, holdings[middle].place) < (act.holder, place):
            low = middle + 1
        else:
            high = middle
    if low == len(holdings) or (holdings[low].holder, holdings[low].place) != (act.holder, place):
        return NO_ROW
    return low


@routine
def _is_due(skill: Skill, number: int, act: Act, holdings: Records[Holding], tick: int) -> bool:
    """Count this occasion, and say whether it is one on which the skill acts."""
    row = _holding_of(number, act, holdings)
    if row == NO_ROW:
        return False
    holding = holdings[row]
    if tick < holding.ready_tick or 0 < skill.most_uses <= holding.uses:
        return False
    holding.occasions += 1
    if holding.occasions % skill.every:
        return False
    holding.uses, holding.ready_tick = holding.uses + 1, tick + skill.cooldown_ticks
    return True


@callee
def perform_skills(act: Act, book: Book, calls: Calls, bodies: Bodies) -> None:
    """Run the admitted skills. Afterwards `act.admitted` is how many of them found a target."""
    for number in book.admitted[: act.admitted]:
        skill = book.skills[number]
        if skill.aim == EACH and act.reach_left <= 0:
            continue
        act.ability, act.credit = skill.ability, act.first_credit + number
        bodies.chosen[0] = act.target if skill.aim == TARGET else act.row
        act.chosen = bodies.chosen[0] != NO_ROW
        for step in book.steps[skill.first_deed : skill.end_step]:
            if step.subject == EACH:
                _sift(step, act, book, calls, bodies)
            elif step.foretells or not act.is_warning:
                call(calls, step.callee, book.terms, step.terms)
            act.reach_left -= act.chosen
            if skill.aim == EACH and not act.chosen:
                act.admitted -= 1
                if skill.has_counts and not act.is_warning:
                    call(calls, _GIVE_BACK, book.terms, 0)
                break


@callee
def give_use_back(act: Act, holdings: Records[Holding]) -> None:
    """Undo the use and the cooldown of a skill that found no target."""
    holding = holdings[_holding_of(act.credit - act.first_credit, act, holdings)]
    holding.uses, holding.ready_tick = holding.uses - 1, 0


@routine
def _sift(step: Step, act: Act, book: Book, calls: Calls, bodies: Bodies) -> None:
    """Remove from `bodies.chosen` the rows for which a condition does not hold."""
    kept = 0
    for index in range(act.chosen):
        act.subject = bodies.chosen[kept] = bodies.chosen[index]
        act.skill_draw = own_draw(act, act.subject)
        kept += call(calls, step.callee, book.terms, step.terms) != bool(step.unless)
    act.chosen = kept


CALLEES = judge_skills, perform_skills, give_use_back
