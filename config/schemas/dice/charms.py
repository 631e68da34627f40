"""Charms, and the abilities that they hold. Their words are in `systems/dice/abilities`."""

from typing import Annotated

from config.engine.abilities.holding import MOST_HELD, HeldAs
from config.engine.abilities.words import Ability
from config.engine.schema.fields import Label, Name, RefersTo
from config.engine.schema.table import Row, about, listed

CHARM = "charm"
"""The one role in Dice."""
MOST_CHARMS = 12


class DiceAbilityRow(Ability):
    """What charms do. They act after a throw's rule, and add to it."""

    vocabulary = "systems.dice.abilities"


class CharmRow(Row):
    """Charms, which a game of Dice can start with."""

    key_fields = ("charm_id",)
    may_be_empty = True

    charm_id: Name = about("What games call it.")
    display_name: Label = about("What the player sees.")
    abilities: Annotated[tuple[Name, ...], RefersTo("dice_ability"), HeldAs((CHARM,))] = listed(
        "What it does.", 1, MOST_HELD
    )
