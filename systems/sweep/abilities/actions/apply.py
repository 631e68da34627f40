"""The action `apply`."""

from typing import Annotated

from config.engine.abilities.grammar import Setting, a_or_an
from config.engine.schema.fields import Name, RefersTo
from config.engine.schema.table import about
from systems.sweep.abilities.actions import FightAction
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import Cause
from systems.sweep.combat.statuses import add_status


class Apply(FightAction):
    """Gives a stack of a status, which must be of that fighter's side."""

    word = "apply"

    status: Annotated[Name, RefersTo("status_effect")] = about("The status to give.")

    def why_not(self, setting: Setting) -> str | None:
        side = setting.tables.status_effect[self.status].target_side
        if side == setting.reached:
            return None
        return (
            f"{self.status} is a status of {a_or_an(side)}, and not of {a_or_an(setting.reached)}; "
            "say whom it is for with `to`"
        )

    def befall(self, now: Now, who: int, cause: Cause) -> None:
        add_status(now.world, cause, who, now.tables.status_effect[self.status])
