"""The action `ambush`."""

from config.schemas.sweep.abilities import Role
from config.schemas.sweep.settlement import AMBUSH
from systems.sweep.abilities.actions import FightAction
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import Cause, foe_numbered, kind_of
from systems.sweep.combat.statuses import add_status


class Ambush(FightAction):
    """Gives an enemy a stack of ambush, up to its `advantage_per_round_cap`."""

    word, acts_on = "ambush", (Role.ENEMY,)

    def befall(self, now: Now, who: int, cause: Cause) -> None:
        foe = foe_numbered(now.world, who)
        if foe.ambushes < kind_of(now.world, now.tables, foe).advantage_per_round_cap:
            foe.ambushes += 1
            add_status(now.world, cause, who, now.tables.status_effect[AMBUSH])
