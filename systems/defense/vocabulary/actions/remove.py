"""Take a status off enemies or towers."""

from components.defense.abilities import Status
from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies, Book
from components.defense.towers import Tower
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.records import Records
from ecs.system import Spawn
from systems.defense.abilities.statuses import put_out
from systems.defense.abilities.words import Call, number_in
from systems.defense.vocabulary.actions.apply import OfStatus, why_not_count


class Remove(OfStatus):
    """Takes a status off an enemy or a tower. An aura puts its own back at once."""

    word = "remove"

    stacks: Whole | None = ranged(
        "If given, only this many doses are removed, the newest first.", 1, 100, default=None
    )

    def why_not(self, setting: Setting) -> str | None:
        return super().why_not(setting) or why_not_count(self.status, self.stacks, setting)

    def call(self, setting: Setting) -> Call:
        cure = _Cure(
            status=number_in(setting.tables.status, self.status),
            stacks=self.stacks or 0,
            on_tower=setting.reached == Role.TOWER,
        )
        return Call(remove_status, cure)


class _Cure(Terms):
    status: int
    stacks: int
    on_tower: bool


@callee
def remove_status(
    cure: _Cure,
    act: Act,
    enemies: Records[Enemy],
    towers: Records[Tower],
    book: Book,
    bodies: Bodies,
    doses: Spawn[Status],
) -> None:
    for row in bodies.chosen[: act.chosen]:
        if cure.status == book.burn:
            put_out(enemies[row])
        elif cure.status in (book.slow, book.freeze):
            if (enemies[row].slow == 0) == (cure.status == book.freeze):
                enemies[row].slow, enemies[row].slow_ticks = 1.0, 0
        else:
            holder, status = towers[row].id if cure.on_tower else enemies[row].id, cure.status
            removal = Status(
                holder=holder,
                on_tower=cure.on_tower,
                status=status,
                strength=cure.stacks,
                ticks=0,
                credit=act.credit,
            )
            doses.add(removal)
