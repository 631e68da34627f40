"""A boss changes as its health falls: by one phase a tick, and never back."""

from components.defense.abilities import Roll
from components.defense.battle import Seeds
from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Act, Book
from ecs.calls import Calls
from ecs.game import only_if
from ecs.records import Records
from ecs.system import Clock, Emit, system
from systems.defense.abilities.answering import answer, as_enemy, by_chance, is_heard, of_enemy
from systems.defense.events import PhaseBegan
from systems.defense.vocabulary.events import PhaseBegins, number_of

_PHASE_BEGINS = number_of(PhaseBegins)


@only_if(lambda world, config: world.single(Book).has_phases)
@system
def begin_phases(
    enemies: Records[Enemy],
    table: EnemyTable,
    book: Book,
    roll: Roll,
    seeds: Seeds,
    act: Act,
    calls: Calls,
    clock: Clock,
    began: Emit[PhaseBegan],
) -> None:
    for row, enemy in enumerate(enemies):
        kind = table.kinds[enemy.kind]
        if enemy.phases_begun >= kind.phase_count:
            continue
        phase = table.phases[kind.first_phase + enemy.phases_begun]
        if 0 < enemy.hp <= enemy.full_hp * phase.hp_share:
            enemy.phases_begun += 1
            enemy.pace = phase.pace
            enemy.shield_hits += phase.shield_hits
            began.add(PhaseBegan(kind=enemy.kind, x=enemy.x, y=enemy.y))
            if is_heard(act, book, of_enemy(enemy), _PHASE_BEGINS):
                as_enemy(act, enemy, row, roll)
                by_chance(act, seeds.hit_seed ^ clock.tick, _PHASE_BEGINS, enemy.id)
                answer(calls, book)
