"""The five qualities of a part: what each is worth, and how often each is found."""

from collections.abc import Iterator
from typing import ClassVar

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Label, Number, Whole
from config.engine.schema.progress import ProgressRow
from config.engine.schema.table import Row, about, ranged, rule, table_rule

WORST, BEST = 1, 5
QUALITIES = range(WORST, BEST + 1)

MOST_ACCESSORIES = 3

_HEAVIEST = 1_000_000


class ByQuality(Row):
    key_fields: ClassVar[tuple[str, ...]] = ("quality",)

    quality: Whole = ranged("From 1, the worst, to 5, the best.", WORST, BEST)

    @staticmethod
    @table_rule
    def _none_is_missing(rows: "list[ByQuality]", config: object) -> Iterator[Problem]:
        """Each quality has a row."""
        given = {row.quality for row in rows}
        if len(given) == len(rows) < len(QUALITIES):
            lacking = min(set(QUALITIES) - given)
            message = f"there is no row with quality = {lacking}; add one"
            yield Problem(Category.EMPTY_TABLE, (0,), message)


class QualityRow(ByQuality):
    """What quality does to a part's own stats, and to prices."""

    display_name: Label = about("The name that players see.")
    damage_multiplier: Number = ranged("Multiplies a muzzle's hits and burns.", 0.1, 100)
    range_multiplier: Number = ranged("Multiplies a bearing's range.", 0.25, 4)
    turn_rate_multiplier: Number = ranged("Multiplies a bearing's turn rate.", 0.1, 4)
    fire_rate_multiplier: Number = ranged("Multiplies a base's fire rate.", 0.1, 4)
    energy_percent: Whole = ranged("Scales the price of a tower of this quality.", 1, 10_000, "%")
    gold: Whole = ranged("A part's price in the shop, before its tags.", 0, 1_000_000, "gold")
    accessory_slots: Whole = ranged(
        "How many accessories a tower of this quality holds.", 0, MOST_ACCESSORIES, default=0
    )


class LootRow(ProgressRow):
    """The odds of each quality for a new part, by place in the run."""

    white: Whole = ranged("The weight of quality 1.", 0, _HEAVIEST, default=0)
    green: Whole = ranged("The weight of quality 2.", 0, _HEAVIEST, default=0)
    blue: Whole = ranged("The weight of quality 3.", 0, _HEAVIEST, default=0)
    purple: Whole = ranged("The weight of quality 4.", 0, _HEAVIEST, default=0)
    red: Whole = ranged("The weight of quality 5.", 0, _HEAVIEST, default=0)

    @property
    def weights(self) -> tuple[int, ...]:
        return self.white, self.green, self.blue, self.purple, self.red

    @rule
    def _something_is_found(self, config: object) -> Iterator[Problem]:
        """At least one weight is above 0."""
        if not any(self.weights):
            message = "every weight is 0, so no part could be made; raise one"
            yield Problem(Category.WEIGHT_SUM, (), message)
