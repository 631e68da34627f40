"""Give the player a share of what towers have cost, or take it."""

from components.defense.battle import Energy
from components.defense.skills import Act, Bodies
from components.defense.towers import Tower
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Number
from config.engine.schema.table import ranged
from config.schemas.run.abilities import Role
from ecs.calls import Terms, callee
from ecs.records import Records
from systems.defense.abilities.words import Action, Call


class Refund(Action):
    """Gives the player a share of the energy that was spent on a tower, or takes it, down to 0."""

    word, acts_on = "refund", (Role.TOWER,)
    may_hasten = False

    share: Number = ranged(
        "The share to give, in whole energy. A negative share is taken.", -10, 10, "times"
    )

    def call(self, setting: Setting) -> Call:
        return Call(refund_towers, _Refund(share=self.share))


class _Refund(Terms):
    share: float


@callee
def refund_towers(
    terms: _Refund, act: Act, towers: Records[Tower], energy: Energy, bodies: Bodies
) -> None:
    for row in bodies.chosen[: act.chosen]:
        energy.amount = max(energy.amount + int(terms.share * towers[row].spent), 0)
