"""The action `give_item`."""

from typing import Annotated

from config.engine.abilities.grammar import Setting
from config.engine.abilities.words import Action
from config.engine.schema.fields import Name, RefersTo
from config.engine.schema.table import about
from systems.sweep.abilities.events import Now
from systems.sweep.combat.rewards import pack_item


class GiveItem(Action):
    """Puts an item in the hero's pack."""

    word, acts_on = "give_item", ()

    item: Annotated[Name, RefersTo("reward")] = about("The item to give.")

    def why_not(self, setting: Setting) -> str | None:
        if setting.tables.reward[self.item].is_item:
            return None
        return f"{self.item} acts at once, and cannot be carried; name a damage_item or a heal_pack"

    def act(self, now: Now, who: int) -> None:
        pack_item(now.world, now.details["cause"], now.tables.reward[self.item])
