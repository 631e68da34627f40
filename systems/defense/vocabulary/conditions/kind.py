"""What sort of enemy it is."""

from enum import StrEnum, auto
from typing import Annotated

from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Act, Bodies
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import AnyCase
from config.engine.schema.table import about
from config.schemas.defense.enemy import EnemyName
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.pool import NO_ROW
from ecs.records import Records
from systems.defense.abilities.words import Call, Condition, number_in
from systems.defense.enemies.modifiers import FLYING, STILL, flags_of, on_enemy


class Kind(Condition):
    """The enemy is of one kind."""

    word, judges = "kind", (Role.ENEMY,)

    kind: EnemyName = about("A row of defense_enemy.toml.")

    def call(self, role: str, setting: Setting) -> Call:
        return Call(is_of_kind, _Sought(number=number_in(setting.tables.defense_enemy, self.kind)))


class TraitName(StrEnum):
    SLOWED = auto()
    STILL = auto()
    FLYING = auto()
    SHIELDED = auto()
    ARMOURED = auto()
    BOSS = auto()


class Trait(Condition):
    """The enemy has a trait, whatever gave it that."""

    word, judges = "trait", (Role.ENEMY,)

    trait: Annotated[TraitName, AnyCase] = about(
        "The trait to look for. An enemy that stands still counts as slowed, and any kind that "
        "has phases counts as a boss."
    )

    def call(self, role: str, setting: Setting) -> Call:
        return Call(has_trait, _Sought(number=list(TraitName).index(self.trait)))


class _Sought(Terms):
    number: int


@callee
def is_of_kind(sought: _Sought, act: Act, enemies: Records[Enemy]) -> bool:
    return act.subject != NO_ROW and enemies[act.subject].kind == sought.number


@callee
def has_trait(
    sought: _Sought, act: Act, enemies: Records[Enemy], table: EnemyTable, bodies: Bodies
) -> bool:
    if act.subject == NO_ROW:
        return False
    enemy, held = enemies[act.subject], on_enemy(bodies, act.subject)
    kind, flags = table.kinds[enemy.kind], flags_of(enemy, act.subject, table, bodies)
    is_still = enemy.slow == 0 or flags & STILL != 0
    traits = (  # as in `TraitName`
        is_still or enemy.slow_ticks > 0 or held.speed < 1,
        is_still,
        flags & FLYING != 0,
        enemy.shield_hits > 0,
        kind.armour * held.armour > 0,
        kind.phase_count > 0,
    )
    return traits[sought.number]
