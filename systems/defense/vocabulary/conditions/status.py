"""Whether an enemy or a tower has a status."""

from components.defense.abilities import Status
from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Act, Bodies, Book
from config.engine.abilities.grammar import Setting, Subject
from config.engine.schema.fields import Whole
from config.engine.schema.table import about, ranged
from config.schemas.run.abilities import Role, StatusName
from ecs.calls import Terms, callee
from ecs.pool import NO_ROW
from ecs.records import Records
from systems.defense.abilities.statuses import count_doses
from systems.defense.abilities.words import BODIES, Call, Condition, number_in
from systems.defense.enemies.modifiers import flag_bits, on_enemy, on_tower
from systems.defense.vocabulary.actions.apply import why_not_count


class HasStatus(Condition):
    """The enemy or the tower has a status."""

    word, judges = "has_status", BODIES

    has_status: StatusName = about("A row of status.toml.")
    stacks: Whole | None = ranged("The fewest doses that it must have.", 1, 1000, default=None)

    def why_not(self, setting: Setting) -> str | None:
        return super().why_not(setting) or why_not_count(self.has_status, self.stacks, setting)

    def subject(self, setting: Setting) -> Subject | None:
        """Like the usual subject, but only among the roles that the status suits."""
        row = setting.tables.status[self.has_status]
        return self.subject_among(tuple(filter(row.suits, BODIES)), setting)

    def call(self, role: str, setting: Setting) -> Call:
        table = setting.tables.status
        terms = _Sought(
            status=number_in(table, self.has_status),
            stacks=self.stacks or 1,
            innate=flag_bits(table[self.has_status].flags) * table[self.has_status].is_only_flags,
            on_tower=role == Role.TOWER,
        )
        return Call(has_status, terms)


class _Sought(Terms):
    status: int
    stacks: int
    innate: int
    """The flags that show that a kind of enemy always has the status."""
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
        held = on_tower(bodies, act.subject)
        return count_doses(sought.status, held, doses, book) >= sought.stacks
    enemy = enemies[act.subject]
    if sought.status == book.burn:
        return enemy.burn_ticks > 0
    if sought.status in (book.slow, book.freeze):
        return enemy.slow_ticks > 0 and (enemy.slow == 0) == (sought.status == book.freeze)
    if sought.innate and table.kinds[enemy.kind].flag_set & sought.innate == sought.innate:
        return sought.stacks == 1
    return count_doses(sought.status, on_enemy(bodies, act.subject), doses, book) >= sought.stacks
