"""The action `remove`."""

from typing import Annotated

from components.sweep.fight import Status
from components.sweep.log import Deed
from config.engine.schema.fields import Name, RefersTo
from config.engine.schema.table import about
from systems.sweep.abilities.actions import FightAction
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import Cause, log_step


class Remove(FightAction):
    """Ends every stack of a status."""

    word = "remove"

    status: Annotated[Name, RefersTo("status_effect")] = about("The status to end.")

    def befall(self, now: Now, who: int, cause: Cause) -> None:
        world, name = now.world, now.tables.status_effect[self.status].display_name
        for entity, status in world.query(Status):
            if (status.owner, status.effect_id) == (who, self.status):
                world.despawn(entity)
                log_step(world, cause, Deed.EXPIRE, who, name=name)
