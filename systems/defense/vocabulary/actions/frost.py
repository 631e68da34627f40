"""Build frost on enemies, until it gives them a status."""

from components.defense.abilities import Status
from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Act, Bodies, Book
from components.defense.towers import Armoury
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Number, Whole
from config.engine.schema.table import ranged
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.game import TICKS_PER_SECOND
from ecs.records import Records
from ecs.system import Spawn
from systems.defense.abilities.statuses import afflict, exposure_to
from systems.defense.abilities.words import Call, number_in
from systems.defense.durations import whole_ticks
from systems.defense.vocabulary.actions.apply import OfStatus


class Frost(OfStatus):
    """Builds frost on an enemy. At 100% that is spent, and the enemy gets a status."""

    word, acts_on = "frost", (Role.ENEMY,)  # type: ignore[assignment]

    percent: Whole = ranged("The frost added each time.", 1, 100, "%")
    seconds: Number = ranged("How long the status lasts.", 0.001, 3600, "seconds")
    immune_seconds: Number = ranged(
        "While it lasts and for so long after, no frost builds and no push moves the enemy.",
        0,
        3600,
        "seconds",
        0.0,
    )

    @property
    def times(self) -> int:
        """How often it has to act to reach 100%."""
        return -(-100 // self.percent)

    def call(self, setting: Setting) -> Call:
        table = setting.tables.status
        frost = _Frost(
            percent=self.percent,
            status=number_in(table, self.status),
            per_tick=table[self.status].damage_per_second / TICKS_PER_SECOND,
            ticks=whole_ticks(self.seconds),
            immune_ticks=whole_ticks(self.immune_seconds),
        )
        return Call(add_frost, frost)


class _Frost(Terms):
    percent: int
    status: int
    per_tick: float
    ticks: int
    immune_ticks: int


@callee
def add_frost(
    frost: _Frost,
    act: Act,
    enemies: Records[Enemy],
    table: EnemyTable,
    book: Book,
    armoury: Armoury,
    bodies: Bodies,
    doses: Spawn[Status],
) -> None:
    for row in bodies.chosen[: act.chosen]:
        enemy, status = enemies[row], frost.status
        enemy.frost += frost.percent * (enemy.frost >= 0)
        if enemy.frost >= 100:
            enemy.frost = -(frost.ticks + frost.immune_ticks)
            damage = frost.per_tick * exposure_to(status, enemy, book, table)
            afflict(
                enemy, status, 1.0, damage, frost.ticks, act.credit, False, book, armoury, doses
            )
