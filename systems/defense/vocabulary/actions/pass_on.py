"""Pass a status on from the event's enemy to others."""

from components.defense.abilities import NONE, Status
from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Act, Bodies, Book
from components.defense.towers import Armoury
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Number
from config.engine.schema.table import ranged
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.records import Records
from ecs.system import Spawn
from systems.defense.abilities.statuses import afflict, dose_of, exposure_to
from systems.defense.abilities.words import Call, number_in
from systems.defense.durations import whole_ticks
from systems.defense.enemies.modifiers import on_enemy
from systems.defense.vocabulary.actions.apply import OfStatus


class PassOn(OfStatus):
    """Gives enemies a status, if the event's enemy has it, and as strong as that one has it."""

    word, acts_on = "pass_on", (Role.ENEMY,)  # type: ignore[assignment]

    seconds: Number = ranged("How long it lasts.", 0.001, 3600, "seconds")

    def why_not(self, setting: Setting) -> str | None:
        if Role.ENEMY not in (setting.holder, setting.event.target):
            return f"the event {setting.event.word} has no enemy from which to pass it on"
        return super().why_not(setting)

    def call(self, setting: Setting) -> Call:
        passing = _Passing(
            status=number_in(setting.tables.status, self.status),
            ticks=whole_ticks(self.seconds),
            is_from_target=setting.event.target == Role.ENEMY,
        )
        return Call(pass_on, passing)


class _Passing(Terms):
    status: int
    ticks: int
    is_from_target: bool


@callee
def pass_on(
    passing: _Passing,
    act: Act,
    enemies: Records[Enemy],
    old_doses: Records[Status],
    table: EnemyTable,
    book: Book,
    armoury: Armoury,
    bodies: Bodies,
    doses: Spawn[Status],
) -> None:
    source, status = act.target if passing.is_from_target else act.row, passing.status
    carrier, strength, per_tick = enemies[source], 1.0, 0.0
    if status == book.burn:
        has_it, per_tick = carrier.burn_ticks > 0, carrier.burn_per_tick
    elif status == book.slow:
        has_it, strength = 0 < carrier.slow < 1, (carrier.slow - 1) / book.kinds[status].speed
    elif status == book.freeze:
        has_it = carrier.slow == 0
    else:
        dose = dose_of(status, on_enemy(bodies, source), old_doses, book)
        has_it = dose != NONE
        if has_it:
            strength, per_tick = old_doses[dose].strength, old_doses[dose].per_tick
    own = exposure_to(status, carrier, book, table)
    for row in bodies.chosen[: act.chosen * has_it]:
        enemy = enemies[row]
        damage = (per_tick / own if own else 0.0) * exposure_to(status, enemy, book, table)
        afflict(
            enemy, status, strength, damage, passing.ticks, act.credit, False, book, armoury, doses
        )
