"""What an ability of Sweep may ask of a fighter, or of the fight."""

from typing import Annotated

from components.sweep.fight import FightTally
from config.engine.abilities.grammar import Setting, Subject
from config.engine.abilities.words import Condition
from config.engine.schema.fields import AnyCase, Name, Number, RefersTo, Whole
from config.engine.schema.table import about, ranged
from config.schemas.sweep.abilities import FIGHTERS
from systems.sweep.abilities.counts import COUNTERS, Count
from systems.sweep.abilities.events import Now
from systems.sweep.combat.fighters import body, full_health
from systems.sweep.combat.statuses import statuses_of


class _OfFighter(Condition):
    """A condition about a fighter: the holder, unless `of` names another or the holder is a
    reward."""

    judges = FIGHTERS

    def subject(self, setting: Setting) -> Subject | None:
        is_own = not self.of and setting.holder in FIGHTERS
        return Subject.SELF if is_own else super().subject(setting)


class HealthBelow(_OfFighter):
    """A fighter is hurt."""

    word = "health_below"

    health_below: Number = ranged("It has less than this share of its full health.", 0, 1)

    def holds(self, now: Now, who: int) -> bool:
        return body(now.world, who).hp / full_health(now.world, now.tables, who) < self.health_below


class HasStatus(_OfFighter):
    """A fighter has a status."""

    word = "has_status"

    has_status: Annotated[Name, RefersTo("status_effect")] = about("The status to look for.")

    def holds(self, now: Now, who: int) -> bool:
        return any(each.effect_id == self.has_status for each in statuses_of(now.world, who))


class Enough(Condition):
    """There is at least a given number of something."""

    word, judges = "count", ()

    count: Annotated[Count, AnyCase] = about(
        "What is counted: flags locked, cells opened or points left in this round; the hero's "
        "banked points, items or shield; living enemies; the fight's rounds or cleared boards."
    )
    at_least: Whole = ranged("The least that the count must be.", 1, 999, default=1)

    def holds(self, now: Now, who: int) -> bool:
        return COUNTERS[self.count](now.world) >= self.at_least


class Times(Condition):
    """The ability has not been used up in this fight. It comes last among the conditions."""

    word, judges = "times", ()

    times: Whole = ranged("How many times it can act in a fight.", 1, 999)

    def why_not(self, setting: Setting) -> str | None:
        if setting.ability.only_if[-1].word != self.word:
            return "times would be used up even when a later condition fails; put it last"
        return super().why_not(setting)

    def holds(self, now: Now, who: int) -> bool:
        if not now.world.has(FightTally):
            now.world.put(FightTally())
        counts, holder = now.world.single(FightTally).counts, now.holder
        key = f"{holder.who}/{holder.source}/{now.ability.key}/{self.word}"
        counts[key] = counts.get(key, 0) + 1
        return counts[key] <= self.times
