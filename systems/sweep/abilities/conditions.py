"""What an ability of Sweep may ask of a fighter."""

from typing import Annotated

from config.engine.abilities.grammar import Setting, Subject
from config.engine.abilities.words import Condition
from config.engine.schema.fields import Name, Number, RefersTo
from config.engine.schema.table import about, ranged
from config.schemas.sweep.abilities import FIGHTERS
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import body, full_health
from systems.sweep.combat.statuses import statuses_of


class _OfFighter(Condition):
    """It is asked of the holder, unless `of` says, or the holder is a reward."""

    judges = FIGHTERS

    def subject(self, setting: Setting) -> Subject | None:
        is_own = not self.of and setting.holder in FIGHTERS
        return Subject.SELF if is_own else super().subject(setting)


class HealthBelow(_OfFighter):
    """A fighter is hurt."""

    word = "health_below"

    health_below: Number = ranged("This share of its full health.", 0, 1)

    def holds(self, now: Now, who: int) -> bool:
        return body(now.world, who).hp / full_health(now.world, now.tables, who) < self.health_below


class HasStatus(_OfFighter):
    """A fighter has a status."""

    word = "has_status"

    has_status: Annotated[Name, RefersTo("status_effect")] = about("This one.")

    def holds(self, now: Now, who: int) -> bool:
        return any(each.effect_id == self.has_status for each in statuses_of(now.world, who))
