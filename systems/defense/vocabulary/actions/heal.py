"""Give health back to enemies, or to the base."""

from components.defense.abilities import Credit
from components.defense.battle import Base
from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies
from components.defense.towers import Armoury
from config.engine.abilities.grammar import Setting
from config.schemas.run.abilities import Role
from ecs.calls import callee
from ecs.records import Records
from systems.defense.abilities.amounts import Amount, OfHealth, size_of
from systems.defense.abilities.words import Call


class Heal(OfHealth):
    """Gives health back to the living, up to their full health. The base gains whole points."""

    word = "heal"
    may_hasten = False

    def call(self, setting: Setting) -> Call:
        return Call(heal_base if setting.reached == Role.BASE else heal_enemies, self.terms())


@callee
def heal_enemies(
    terms: Amount,
    act: Act,
    enemies: Records[Enemy],
    ledger: Records[Credit],
    armoury: Armoury,
    bodies: Bodies,
) -> None:
    for row in bodies.chosen[: act.chosen]:
        enemy = enemies[row]
        if 0 < enemy.hp < enemy.full_hp:
            health = size_of(terms, enemy.hp, enemy.full_hp, act, enemies, armoury, bodies)
            before, enemy.hp = enemy.hp, min(enemy.hp + health, enemy.full_hp)
            ledger[act.credit].healed += enemy.hp - before


@callee
def heal_base(
    terms: Amount, act: Act, base: Base, enemies: Records[Enemy], armoury: Armoury, bodies: Bodies
) -> None:
    health, full = float(base.health), float(base.full_health)
    if health:
        gain = size_of(terms, health, full, act, enemies, armoury, bodies)
        base.health += int(min(gain + 0.5, max(full - health, 0.0)))
