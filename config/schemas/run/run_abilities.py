"""The abilities of a whole run. Their words are in `systems/run/abilities`."""

from typing import Annotated

from config.engine.abilities.holding import HeldAs
from config.engine.abilities.words import Ability
from config.engine.schema.fields import Name, RefersTo

RUN = "run"
"""The only role for these abilities. Whichever row gives one, the run itself holds it."""

OfRun = Annotated[tuple[Name, ...], RefersTo("run_ability"), HeldAs((RUN,))]


class RunAbilityRow(Ability):
    """What happens along a run, between its games. A mode or a relic lists those that it holds."""

    vocabulary = "systems.run.abilities"
