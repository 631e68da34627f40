"""The action `revive`."""

from components.sweep.fight import HERO
from components.sweep.log import Deed
from config.engine.abilities.grammar import Setting
from config.engine.abilities.words import Action
from config.engine.schema.fields import Number
from config.engine.schema.table import ranged
from config.schemas.sweep.enemy import MOST_STANDING
from systems.sweep.abilities.actions import credit
from systems.sweep.abilities.events import Death, HeroFalls, Now
from systems.sweep.combat.fighters import body, full_health, living, log_step


class Revive(Action):
    """Its fallen holder stands again, unless three other enemies stand. It needs a condition."""

    word, acts_on = "revive", ()

    share: Number = ranged("The share of full health that it regains; at least 1 point.", 0, 1)

    def why_not(self, setting: Setting) -> str | None:
        if not isinstance(setting.event, Death | HeroFalls):
            return "only one that has just fallen can revive; use the event death or hero_falls"
        if setting.ability.is_unconditional and setting.event.every == 1:
            return "it could never fall; add a condition, such as { times = 1 }"
        return None

    def act(self, now: Now, who: int) -> None:
        world, fallen = now.world, now.holder.who
        has_room = fallen == HERO or len(living(world)) < MOST_STANDING
        if has_room and not body(world, fallen).hp:
            hp = max(int(full_health(world, now.tables, fallen) * self.share + 0.5), 1)
            body(world, fallen).hp = hp
            log_step(world, now.details["cause"], Deed.REVIVE, fallen, hp, name=credit(now))
