"""Add hits to enemies' shields."""

from components.defense.enemies import Enemy
from components.defense.skills import Act, Bodies
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Whole
from config.engine.schema.table import ranged
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.records import Records
from systems.defense.abilities.words import Action, Call


class Shield(Action):
    """Adds to an enemy's shield, each hit of which stops one pellet whole."""

    word, acts_on = "shield", (Role.ENEMY,)
    may_hasten = False

    hits: Whole = ranged(
        "The hits to add. A negative number takes them away.", -10_000, 10_000, "hits"
    )
    up_to: Whole | None = ranged("It raises no shield above this.", 1, 10_000, "hits", None)

    def call(self, setting: Setting) -> Call:
        return Call(add_to_shields, _Shield(hits=self.hits, most=self.up_to or 0))


class _Shield(Terms):
    hits: int
    most: int


@callee
def add_to_shields(shield: _Shield, act: Act, enemies: Records[Enemy], bodies: Bodies) -> None:
    for row in bodies.chosen[: act.chosen]:
        before = enemies[row].shield_hits
        after = max(before + shield.hits, 0)
        enemies[row].shield_hits = min(after, max(shield.most, before)) if shield.most else after
