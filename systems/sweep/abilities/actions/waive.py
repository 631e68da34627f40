"""The action `waive`."""

from typing import Annotated

from config.engine.abilities.words import Action
from config.engine.schema.fields import AnyCase
from config.engine.schema.table import about
from systems.sweep.abilities.events import Now
from systems.sweep.combat.stats import Waiver


class Waive(Action):
    """Frees the hero from a rule."""

    word, acts_on = "waive", ()

    rule: Annotated[Waiver, AnyCase] = about(
        "The rule to lift: the cap on damage A, armour's lessening of a blow, the immunity after "
        "a weakening, the loss of damage beyond a kill, or the fading of the hero's shield."
    )

    def act(self, now: Now, who: int) -> None:
        now.details["changes"].waived.add(self.rule)
