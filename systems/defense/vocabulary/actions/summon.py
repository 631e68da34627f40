"""Bring more enemies."""

from components.defense.abilities import Roll
from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Act, Bodies, Book
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Whole
from config.engine.schema.table import about, ranged
from config.schemas.defense.enemy import EnemyName
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.records import Records
from ecs.system import Emit, Read
from systems.defense.abilities.words import Action, Call, number_in
from systems.defense.events import SpawnOrder

MOST_ALIVE, MOST_SUMMONED = 1000, 100_000
"""The limits that stop summons from running away.

A summons that the tables cannot foresee brings nobody while MOST_ALIVE enemies are alive, or once
such summons have brought MOST_SUMMONED in the battle.
"""


class Summon(Action):
    """Brings enemies: around each enemy that it acts on, or else once at a gate."""

    word, acts_on = "summon", ()
    may_hasten = False

    enemy: EnemyName = about(
        "The kind to bring. Their health is scaled as their summoner's is, with any `grow`."
    )
    count: Whole = ranged("How many to bring.", 1, 100, default=1)

    @property
    def brood(self) -> tuple[str, int]:
        return self.enemy, self.count

    def call(self, setting: Setting) -> Call:
        summons = _Summons(
            kind=number_in(setting.tables.defense_enemy, self.enemy),
            count=self.count,
            has_parent=setting.reached == Role.ENEMY,
            is_foreseen=setting.holder == Role.ENEMY and setting.ability.is_foreseeable,
        )
        return Call(summon, summons)


class _Summons(Terms):
    kind: int
    count: int
    has_parent: bool
    is_foreseen: bool


@callee
def summon(
    summons: _Summons,
    act: Act,
    enemies: Records[Enemy],
    table: EnemyTable,
    book: Book,
    roll: Roll,
    bodies: Bodies,
    orders: Read[SpawnOrder],
    spawns: Emit[SpawnOrder],
) -> None:
    kind, count = summons.kind, summons.count
    for index in range(act.chosen if summons.has_parent else 1):
        if not summons.is_foreseen:
            is_crowded = len(enemies) + (len(orders) + index) * count >= MOST_ALIVE
            if is_crowded or roll.summoned >= MOST_SUMMONED:
                return
            roll.summoned += count
        if not summons.has_parent:
            spawns.add(SpawnOrder(kind=kind, count=count, hp_scale=book.hp_scale))
            return
        parent = enemies[bodies.chosen[index]]
        order = SpawnOrder(
            kind=kind,
            count=count,
            hp_scale=parent.full_hp / table.kinds[parent.kind].hp,
            cell=parent.cell,
            leg=parent.leg,
            dx=parent.dx,
            dy=parent.dy,
        )
        spawns.add(order)
