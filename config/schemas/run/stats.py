"""The numbers that a kit, a relic or a step of a ladder can change."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import AnyCase, Whole
from config.engine.schema.table import Section, about, ranged, rule

MOST_ADDED = 999


class Stat(StrEnum):
    """A number that a run can change. `systems.holdings.stat` works out its present value.

    Its name for players is under `run_ability.stat` in the language files.
    """

    MAX_HP = auto()
    ATTACK = auto()
    HEALING = auto()
    GOLD_WON = auto()
    PRICES = auto()
    CHOICES = auto()
    ENEMY_HEALTH = auto()
    ENEMY_ATTACK = auto()
    """This and `ENEMY_HEALTH` are for Sweep's enemies, as percents of what they would have."""
    ROLLS = auto()
    WAVE_HEALTH = auto()
    """The health of the enemies in a battle, as a percent of what they would have."""
    STARTING_ENERGY = auto()
    BASE_HEALTH = auto()
    COPY_PRICE = auto()
    REFUND = auto()
    """This and `COPY_PRICE` are `refund_percent` and `copy_price_percent` of defense_rules.toml."""
    EARLY_ENERGY = auto()
    """What calling a wave early pays, as a percent of the usual."""


OF_BATTLES = (
    Stat.WAVE_HEALTH,
    Stat.STARTING_ENERGY,
    Stat.BASE_HEALTH,
    Stat.COPY_PRICE,
    Stat.REFUND,
    Stat.EARLY_ENERGY,
)
_BURDENS = Stat.PRICES, Stat.ENEMY_HEALTH, Stat.ENEMY_ATTACK, Stat.WAVE_HEALTH, Stat.COPY_PRICE
"""The numbers of which the player wants less."""


class Gain(Section):
    """A number that is changed for the rest of the run."""

    stat: Annotated[Stat, AnyCase] = about("The number to change.")
    add: Whole = ranged("What is added. A negative number lowers it.", -MOST_ADDED, MOST_ADDED)

    @property
    def is_harmful(self) -> bool:
        return (self.add > 0) == (self.stat in _BURDENS)


class StatChange(Section):
    """A holding's change to a stat. Every `add` counts first, and then the sum of the percents."""

    stat: Annotated[Stat, AnyCase] = about("The number to change.")
    add: Whole = ranged(
        "What is added. A negative number lowers it.", -MOST_ADDED, MOST_ADDED, default=0
    )
    percent: Whole = ranged(
        "The percent that is added, after all the flat amounts.", -100, 1000, "%", 0
    )

    @rule
    def _changes_something(self, config: object) -> Iterator[Problem]:
        """Each change to a stat has an `add` or a `percent`."""
        if not (self.add or self.percent):
            message = "this changes nothing; give it an add or a percent, or remove it"
            yield Problem(Category.CROSS_FIELD, ("stat",), message)
