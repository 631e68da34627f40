"""A condition that holds at random."""

from components.defense.skills import Act
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Number
from config.engine.schema.table import ranged
from ecs import splitmix
from ecs.calls import Terms, callee
from systems.defense.abilities.words import Call, Condition

_NEXT_CHANCE = 1 << 58
"""The gap between the indexes of the draws, if one ability has several chances."""


class Chance(Condition):
    """It holds at random. With `of = "each"`, each one that is found has a chance of its own."""

    word, judges = "chance", ()

    chance: Number = ranged("The chance that it holds, where 1 is always.", 0, 1)

    @property
    def is_certain(self) -> bool:
        return self.chance == (0 if self.unless else 1)

    def call(self, role: str, setting: Setting) -> Call:
        return Call(is_lucky, _Odds(share=self.chance))


class _Odds(Terms):
    share: float


@callee
def is_lucky(odds: _Odds, act: Act) -> bool:
    is_so = splitmix.chance(act.seed, act.skill_draw) < odds.share
    act.skill_draw += _NEXT_CHANCE
    return is_so
