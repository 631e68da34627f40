"""Charms, and the abilities that they hold. Their words are in `systems/dice/abilities`."""

from typing import Annotated

from config.engine.abilities.holding import MOST_HELD, HeldAs
from config.engine.abilities.words import Ability
from config.engine.schema.fields import Name, RefersTo, Whole
from config.engine.schema.table import about, listed, ranged
from config.schemas.run.unlocks import Unlockable

CHARM = "charm"
"""The only role that can hold an ability in Dice."""
MOST_CHARMS = 12


class DiceAbilityRow(Ability):
    """What charms do. They shape the dice, and add to what a throw's rule does."""

    vocabulary = "systems.dice.abilities"


class CharmRow(Unlockable):
    """Charms, which building a level offers. Those that are held act in the order of this table."""

    key_fields = ("charm_id",)
    may_be_empty = True

    charm_id: Name = about("Its id, by which other tables name it.")
    abilities: Annotated[tuple[Name, ...], RefersTo("dice_ability"), HeldAs((CHARM,))] = listed(
        "What it does.", 1, MOST_HELD
    )
    weight: Whole = ranged(
        "Its weight in the draw for an offer. At 0 it is never offered.", 0, 1000, default=0
    )
    games: Annotated[tuple[Name, ...], RefersTo("dice_game")] = listed(
        "The games of Dice that offer it; all if left out.", 0, 100
    )

    def is_offered_in(self, game_id: str) -> bool:
        return bool(self.weight) and (not self.games or game_id in self.games)
