"""The action `change_perk`."""

from typing import Annotated

from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import AnyCase, Whole
from config.engine.schema.table import about, ranged
from config.schemas.dice.game import Perk
from systems.dice.abilities.actions import Lasting
from systems.dice.outfit import Outfit, Power


class ChangePerk(Lasting):
    """Adds to a perk, as a finished building does, or takes from it."""

    word = "change_perk"

    perk: Annotated[Perk, AnyCase] = about("The perk, which is a field of dice_building.toml.")
    amount: Whole = ranged("What is added, in that field's unit.", -1000, 1000)

    def why_not(self, setting: Setting) -> str | None:
        return super().why_not(setting) if self.amount else "it changes nothing; give it an amount"

    def change(self, outfit: Outfit, by: Power) -> None:
        outfit.perks[self.perk] += self.amount
