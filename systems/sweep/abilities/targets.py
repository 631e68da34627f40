"""Whom an ability of Sweep acts on."""

from components.sweep.fight import HERO
from config.engine.abilities.words import Target
from config.engine.schema.fields import Flag
from config.engine.schema.table import about
from config.schemas.sweep.abilities import Role
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import body, living


class TheHero(Target):
    """The hero."""

    word, finds = "hero", Role.HERO

    def find(self, now: Now) -> list[int]:
        return [HERO]


class Enemies(Target):
    """Each enemy that lives."""

    word, finds = "enemies", Role.ENEMY

    others: Flag = about("Whether it leaves out its holder.", False)

    def find(self, now: Now) -> list[int]:
        return [who for who in living(now.world) if not (self.others and who == now.holder.who)]


class FirstEnemy(Target):
    """The first enemy that lives, from the left."""

    word, finds = "first_enemy", Role.ENEMY

    def find(self, now: Now) -> list[int]:
        return living(now.world)[:1]


class WeakestEnemy(Target):
    """The living enemy with the least health; of several, the first."""

    word, finds = "weakest_enemy", Role.ENEMY

    def find(self, now: Now) -> list[int]:
        return sorted(living(now.world), key=lambda who: body(now.world, who).hp)[:1]
