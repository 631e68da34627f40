"""The numbers that hold in every battle."""

from collections.abc import Iterator
from itertools import pairwise

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Flag, Label, Number, Whole
from config.engine.schema.table import Section, about, listed, ranged, rule
from config.schemas.run.abilities import OfTowers, ability_list
from config.schemas.run.features import MOST_CHOICES


class Upgrade(Section):
    """One level above the first. Its multipliers apply to the first level's stats."""

    price_percent: Whole = ranged("Its price, against the tower's first copy.", 0, 10_000, "%")
    damage_multiplier: Number = ranged("For hits and burns.", 0.1, 100)
    range_multiplier: Number = ranged("For range.", 0.1, 4, default=1.0)
    fire_rate_multiplier: Number = ranged("For shots a second.", 0.1, 4, default=1.0)
    abilities: OfTowers = ability_list("A tower has them from this level on.")


class Tier(Section):
    display_name: Label = about("What the player sees.")
    health_percent: Whole = ranged("The least of its health that the base has kept.", 0, 100, "%")
    gold_percent: Whole = ranged("Added to the battle's gold.", 0, 1000, "%", default=0)
    choices: Whole = ranged(
        "The player takes one of this many.", 0, MOST_CHOICES, "parts", default=0
    )
    extra_wear: Whole = ranged("Added to the battle's wear.", 0, 10_000, default=0)


class DefenseRules(Section):
    """The numbers that hold in every Defense battle."""

    copy_price_percent: Whole = ranged("Added to a tower's price per copy standing.", 0, 1000, "%")
    refund_percent: Whole = ranged("Of all spent on a tower, what selling returns.", 0, 100, "%")
    early_energy_per_second: Number = ranged("Paid for calling a wave early.", 0, 1000, "energy")
    auto_start: Flag = about("Whether waves start by themselves, until the player says otherwise.")
    armour_floor_share: Number = ranged("The least share of a hit that passes armour.", 0, 1)
    slow_floor_share: Number = ranged("The least share of its speed that an enemy keeps.", 0.05, 1)
    heal_pulse_seconds: Number = ranged("From one `pulse` event to the next.", 0.1, 600, "seconds")
    lane_spread_cells: Number = ranged("How far off a road's middle enemies walk.", 0, 0.4, "cells")
    brood_gap_cells: Number = ranged("Between enemies that appear together.", 0, 1, "cells")
    upgrades: tuple[Upgrade, ...] = listed("The levels above the first.", 0, 4)
    most_drops: Whole = ranged("That the kills of one battle can give.", 0, 6, "parts")
    wear: Whole = ranged("Durability that each carried part loses in a battle.", 0, 10_000)
    tiers: tuple[Tier, ...] = listed("How a won battle is graded: the first that holds.", 1, 6)

    @rule
    def _every_win_has_one_tier(self, config: object) -> Iterator[Problem]:
        """Each tier's `health_percent` is below the one before, and the last is 0."""
        percents = [tier.health_percent for tier in self.tiers]
        for index, (earlier, later) in enumerate(pairwise(percents), start=1):
            if later >= earlier:
                message = f"health_percent must be below the last tier's, {earlier}; lower it"
                yield Problem(Category.CROSS_FIELD, ("tiers", index, "health_percent"), message)
                return
        if percents[-1]:
            message = "a win with less health than this would have no tier; lower it to 0"
            where = ("tiers", len(percents) - 1, "health_percent")
            yield Problem(Category.CROSS_FIELD, where, message)
