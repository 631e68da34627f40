"""How much health an enemy, or the base, has left."""

from components.defense.battle import Base
from components.defense.enemies import Enemy
from components.defense.skills import Act
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Number
from config.engine.schema.table import ranged
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.pool import NO_ROW
from ecs.records import Records
from systems.defense.abilities.words import Call, Condition


class HealthBelow(Condition):
    """The enemy has less than a share of its full health."""

    word, judges = "health_below", (Role.ENEMY,)

    health_below: Number = ranged("A share of full health, where 1 is all.", 0, 1)

    def call(self, role: str, setting: Setting) -> Call:
        return Call(compare_health, _Level(share=self.health_below, is_above=False))


class HealthAbove(Condition):
    """The enemy has more than a share of its full health."""

    word, judges = "health_above", (Role.ENEMY,)

    health_above: Number = ranged("A share of full health, where 1 is all.", 0, 1)

    def call(self, role: str, setting: Setting) -> Call:
        return Call(compare_health, _Level(share=self.health_above, is_above=True))


class BaseBelow(Condition):
    """The base has less than a share of its full health."""

    word, judges = "base_below", ()

    base_below: Number = ranged("A share of full health, where 1 is all.", 0, 1)

    def call(self, role: str, setting: Setting) -> Call:
        return Call(is_base_below, _Level(share=self.base_below, is_above=False))


class _Level(Terms):
    share: float
    is_above: bool


@callee
def compare_health(level: _Level, act: Act, enemies: Records[Enemy]) -> bool:
    if act.subject == NO_ROW:
        return False
    enemy = enemies[act.subject]
    limit = enemy.full_hp * level.share
    return enemy.hp > limit if level.is_above else enemy.hp < limit


@callee
def is_base_below(level: _Level, base: Base) -> bool:
    return base.health < base.full_health * level.share
