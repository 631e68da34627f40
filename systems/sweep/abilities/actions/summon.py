"""The action `summon`."""

from typing import Annotated

from components.sweep.fight import Fight, Round
from components.sweep.log import Deed
from config.engine.abilities.grammar import Setting
from config.engine.abilities.words import Action
from config.engine.schema.fields import NameOrNone, RefersTo, Whole
from config.engine.schema.table import about, ranged
from config.schemas.sweep.abilities import Role
from config.schemas.sweep.enemy import MOST_FOUGHT, MOST_STANDING, Rank
from systems.sweep.abilities.actions import credit
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import foe_numbered, kind_of, living, log_step
from systems.sweep.combat.roster import new_foe


class Summon(Action):
    """Brings ordinary enemies, while fewer than three stand. They act from the next round."""

    word, acts_on = "summon", ()

    enemy: Annotated[NameOrNone, RefersTo("bestiary")] = about(
        "The enemy to bring; its holder's own kind if left out.", None
    )
    count: Whole = ranged("How many enemies to bring.", 1, MOST_STANDING, default=1)

    def why_not(self, setting: Setting) -> str | None:
        if self.enemy or setting.holder == Role.ENEMY:
            return None
        return "only an enemy can summon its own kind; name a row of bestiary.toml as enemy"

    def act(self, now: Now, who: int) -> None:
        for _ in range(self.count):
            self._bring_one(now)

    def _bring_one(self, now: Now) -> None:
        world, config, fight = now.world, now.tables, now.world.single(Fight)
        if len(living(world)) >= MOST_STANDING or len(fight.foes) >= MOST_FOUGHT:
            return
        row = (
            config.bestiary[self.enemy]
            if self.enemy
            else kind_of(world, config, foe_numbered(world, now.holder.who))
        )
        foe = new_foe(world, config, row, (fight.level_index, fight.node_depth), Rank.ORDINARY)
        foe.first_round = world.single(Round).number + 1
        fight.foes.append(world.spawn(foe))
        number, cause = len(fight.foes) - 1, now.details["cause"]
        log_step(world, cause, Deed.ARRIVE, number, name=credit(now), by=now.holder.who)
