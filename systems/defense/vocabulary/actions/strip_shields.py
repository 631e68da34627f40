"""Take enemies' shields away."""

from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies
from config.engine.abilities.grammar import Setting
from config.schemas.run.abilities import Role
from ecs.calls import callee
from ecs.records import Records
from systems.defense.abilities.words import Action, Call


class StripShields(Action):
    """Takes an enemy's whole shield away."""

    word, acts_on = "strip_shields", (Role.ENEMY,)
    may_hasten = False

    def call(self, setting: Setting) -> Call:
        return Call(strip_shields)


@callee
def strip_shields(act: Act, enemies: Records[Enemy], bodies: Bodies) -> None:
    for row in bodies.chosen[: act.chosen]:
        enemies[row].shield_hits = 0
