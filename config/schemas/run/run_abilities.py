"""The abilities of a whole run. Their words are in `systems/run/abilities`."""

from typing import Annotated

from config.engine.abilities.holding import HeldAs
from config.engine.abilities.words import Ability
from config.engine.schema.fields import Name, RefersTo

RUN = "run"
"""The one role: whatever gives such an ability, the run holds it."""

OfRun = Annotated[tuple[Name, ...], RefersTo("run_ability"), HeldAs((RUN,))]


class RunAbilityRow(Ability):
    """What happens along a run, between its games. A mode or a relic lists those that it holds."""

    vocabulary = "systems.run.abilities"
