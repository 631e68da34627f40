"""Raise enemies' health and full health."""

from components.defense.abilities import Credit
from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies
from components.defense.towers import Armoury
from config.engine.abilities.grammar import Setting
from config.schemas.run.abilities import Role
from ecs.calls import callee
from ecs.records import Records
from systems.defense.abilities.amounts import Amount, OfHealth, size_of
from systems.defense.abilities.words import Call

MOST_GROWN = 1e12
"""The full health past which nothing grows."""


class Grow(OfHealth):
    """Adds to a living enemy's health and its full health alike. The ledger counts it as healed."""

    word, acts_on = "grow", (Role.ENEMY,)  # type: ignore[assignment]
    may_hasten = False

    def call(self, setting: Setting) -> Call:
        return Call(grow, self.terms())


@callee
def grow(
    terms: Amount,
    act: Act,
    enemies: Records[Enemy],
    ledger: Records[Credit],
    armoury: Armoury,
    bodies: Bodies,
) -> None:
    for row in bodies.chosen[: act.chosen]:
        enemy = enemies[row]
        if not enemy.gone and enemy.full_hp < MOST_GROWN:
            gain = size_of(terms, enemy.hp, enemy.full_hp, act, enemies, armoury, bodies)
            gain = min(gain, MOST_GROWN - enemy.full_hp)
            enemy.hp, enemy.full_hp = enemy.hp + gain, enemy.full_hp + gain
            ledger[act.credit].healed += gain
