"""Whether an enemy or a tower has a status."""

from components.defense.abilities import NONE, Status
from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Act, Bodies, Book
from config.engine.abilities.grammar import Setting, Subject
from config.engine.schema.table import about
from config.schemas.run.abilities import Role, StatusName
from ecs.calls import Terms, callee
from ecs.pool import NO_ROW
from ecs.records import Records
from systems.defense.abilities.statuses import dose_of
from systems.defense.abilities.words import BODIES, Call, Condition, number_in
from systems.defense.enemies.modifiers import flag_bits, on_enemy, on_tower


class HasStatus(Condition):
    """The enemy or the tower has a status."""

    word, judges = "has_status", BODIES

    has_status: StatusName = about("Which.")

    def subject(self, setting: Setting) -> Subject | None:
        """Only of those whom the status suits."""
        row = setting.tables.status[self.has_status]
        return self.subject_among(tuple(filter(row.suits, BODIES)), setting)

    def call(self, role: str, setting: Setting) -> Call:
        table = setting.tables.status
        terms = _Sought(
            status=number_in(table, self.has_status),
            innate=flag_bits(table[self.has_status].flags) * table[self.has_status].is_only_flags,
            on_tower=role == Role.TOWER,
        )
        return Call(has_status, terms)


class _Sought(Terms):
    status: int
    innate: int
    """The flags by which a kind of enemy shows that it always has it."""
    on_tower: bool


@callee
def has_status(
    sought: _Sought,
    act: Act,
    enemies: Records[Enemy],
    doses: Records[Status],
    table: EnemyTable,
    book: Book,
    bodies: Bodies,
) -> bool:
    if act.subject == NO_ROW:
        return False
    if sought.on_tower:
        return dose_of(sought.status, on_tower(bodies, act.subject), doses, book) != NONE
    enemy = enemies[act.subject]
    if sought.status == book.burn:
        return enemy.burn_ticks > 0
    if sought.status in (book.slow, book.freeze):
        return enemy.slow_ticks > 0 and (enemy.slow == 0) == (sought.status == book.freeze)
    if sought.innate and table.kinds[enemy.kind].flag_set & sought.innate == sought.innate:
        return True
    return dose_of(sought.status, on_enemy(bodies, act.subject), doses, book) != NONE
