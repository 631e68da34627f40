"""The action `give_points`."""

from components.sweep.fight import Round
from components.sweep.log import Deed
from config.engine.abilities.grammar import Setting
from config.engine.schema.fields import Flag, Whole
from config.engine.schema.table import about, ranged
from config.schemas.sweep.abilities import Role
from systems.sweep.abilities.actions import FightAction, credit
from systems.sweep.abilities.events import FightEvent, Now
from systems.sweep.combat.fighters import Cause, log_step


class GivePoints(FightAction):
    """Changes the hero's action points for this round, or the next."""

    word, acts_on = "give_points", (Role.HERO,)

    amount: Whole = ranged(
        "The points to add. A negative number takes points away.", -32, 32, "points"
    )
    next_round: Flag = about("Whether it is the next round that gains or loses them.", False)

    def why_not(self, setting: Setting) -> str | None:
        is_late = isinstance(setting.event, FightEvent) and not setting.event.leaves_time_to_act
        if is_late and not self.next_round:
            return (
                f"the event {setting.event.word} can come when the round is over, too late for "
                "points; write next_round = true, or use another, such as round_starts"
            )
        return super().why_not(setting)

    def befall(self, now: Now, who: int, cause: Cause) -> None:
        this_round = now.world.single(Round)
        if self.next_round:
            change, deed = self.amount, Deed.PROMISE if self.amount > 0 else Deed.DEBT
            this_round.points_owed += change
        else:
            change = max(self.amount, -this_round.action_points)
            deed = Deed.RUSH if self.amount > 0 else Deed.DRAIN
            this_round.action_points += change
        log_step(now.world, cause, deed, who, abs(change), name=credit(now))
