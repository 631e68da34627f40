"""Take health from enemies, or from the base."""

from typing import Annotated

from components.defense.abilities import NONE, Credit
from components.defense.battle import Base
from components.defense.enemies import Enemy, EnemyTable
from components.defense.skills import Act, Bodies
from components.defense.towers import Armoury
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import AnyCase, Flag
from config.engine.schema.table import about
from config.schemas.run.abilities import Element, Role
from ecs.calls import callee
from ecs.records import Records
from systems.defense.abilities.amounts import Amount, Measure, OfHealth, size_of
from systems.defense.abilities.words import Call
from systems.defense.enemies.health import deal_damage, is_shielded, past_defences


class Damage(OfHealth):
    """Takes health, ignoring shield and armour. The base loses only whole points."""

    word = "damage"
    may_hasten = False

    element: Annotated[Element | None, AnyCase] = about(
        "The element whose resistance reduces it.", None
    )
    as_hit: Flag = about(
        "If true, it lands once for each of the tower's pellets, and meets shield, armour and "
        "resistance as they do.",
        False,
    )

    def why_not(self, setting: Setting) -> str | None:
        if self.as_hit and (setting.holder != Role.TOWER or self.element):
            return "as_hit is for a tower, and has that tower's element; remove it, or element"
        if setting.reached == Role.BASE and (self.as_hit or self.element):
            return "the base has no armour or resistance; remove as_hit and element"
        return super().why_not(setting)

    @property
    def is_toll(self) -> bool:
        """Whether it only takes a share of the health that is left, which has a shorter text."""
        return self.of is Measure.HEALTH and not (self.amount or self.element or self.as_hit)

    def call(self, setting: Setting) -> Call:
        element = list(Element).index(self.element) if self.element else NONE
        effect = damage_base if setting.reached == Role.BASE else damage_enemies
        return Call(effect, self.terms(element, self.as_hit))


@callee
def damage_enemies(
    terms: Amount,
    act: Act,
    enemies: Records[Enemy],
    ledger: Records[Credit],
    armoury: Armoury,
    table: EnemyTable,
    bodies: Bodies,
) -> None:
    for row in bodies.chosen[: act.chosen]:
        enemy = enemies[row]
        damage = size_of(terms, enemy.hp, enemy.full_hp, act, enemies, armoury, bodies)
        if terms.element != NONE:
            damage *= table.exposure[enemy.kind, terms.element]
        if not terms.is_hit:
            deal_damage(enemy, row, damage, act.credit, ledger, bodies)
            continue
        weapon = armoury.weapons[act.weapon]
        damage = past_defences(damage, enemy, row, weapon, armoury, table, bodies)
        for _ in range(weapon.pellets):
            if not is_shielded(enemy, weapon):
                deal_damage(enemy, row, damage, act.credit, ledger, bodies)


@callee
def damage_base(
    terms: Amount, act: Act, base: Base, enemies: Records[Enemy], armoury: Armoury, bodies: Bodies
) -> None:
    health = float(base.health)
    damage = size_of(terms, health, float(base.full_health), act, enemies, armoury, bodies)
    base.health -= int(min(damage + 0.5, health))
