"""Give the player energy, or take it."""

from components.defense.battle import Energy
from components.defense.skills import Act
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Flag, Whole
from config.engine.schema.table import about, ranged
from ecs.calls import Terms, callee
from systems.defense.abilities.words import Action, Call


class GiveEnergy(Action):
    """Gives the player energy, or takes it, down to 0."""

    word, acts_on = "energy", ()
    may_hasten = False

    amount: Whole = ranged(
        "The energy to give. A negative number takes it.", -1_000_000, 1_000_000, "energy"
    )
    for_each: Flag = about("Whether that is for each one that `to` finds, rather than once.", False)

    def call(self, setting: Setting) -> Call:
        return Call(give_energy, _Gift(amount=self.amount, is_for_each=self.for_each))


class _Gift(Terms):
    amount: int
    is_for_each: bool


@callee
def give_energy(gift: _Gift, act: Act, energy: Energy) -> None:
    energy.amount = max(energy.amount + gift.amount * (act.chosen if gift.is_for_each else 1), 0)
