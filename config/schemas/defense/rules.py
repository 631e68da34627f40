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

    price_percent: Whole = ranged(
        "Its price, as a percent of the price of the tower's first copy.", 0, 10_000, "%"
    )
    damage_multiplier: Number = ranged("Multiplies hits and burns.", 0.1, 100)
    range_multiplier: Number = ranged("Multiplies range.", 0.1, 4, default=1.0)
    fire_rate_multiplier: Number = ranged("Multiplies the fire rate.", 0.1, 4, default=1.0)
    abilities: OfTowers = ability_list("Abilities that a tower has from this level on.")


class Tier(Section):
    display_name: Label = about("The name that players see.")
    health_percent: Whole = ranged(
        "The least share of its health that the base must have kept.", 0, 100, "%"
    )
    gold_percent: Whole = ranged("Added to the battle's gold.", 0, 1000, "%", default=0)
    choices: Whole = ranged(
        "How many parts are offered, of which the player takes one.",
        0,
        MOST_CHOICES,
        "parts",
        default=0,
    )
    extra_wear: Whole = ranged("Added to the battle's wear.", 0, 10_000, default=0)


class DefenseRules(Section):
    """The numbers that hold in every Defense battle."""

    copy_price_percent: Whole = ranged(
        "Added to a tower's price for each copy of it that is standing.", 0, 1000, "%"
    )
    refund_percent: Whole = ranged(
        "The share of all that was spent on a tower that selling returns.", 0, 100, "%"
    )
    early_energy_per_second: Number = ranged(
        "Paid for each second by which a wave is called early.", 0, 1000, "energy"
    )
    auto_start: Flag = about("Whether waves start by themselves, until the player says otherwise.")
    armour_floor_share: Number = ranged("The least share of a hit that passes armour.", 0, 1)
    slow_floor_share: Number = ranged("The least share of its speed that an enemy keeps.", 0.05, 1)
    heal_pulse_seconds: Number = ranged(
        "The time from one `pulse` event to the next.", 0.1, 600, "seconds"
    )
    lane_spread_cells: Number = ranged("How far off a road's middle enemies walk.", 0, 0.4, "cells")
    brood_gap_cells: Number = ranged(
        "The distance between enemies that appear together.", 0, 1, "cells"
    )
    upgrades: tuple[Upgrade, ...] = listed("The levels above the first.", 0, 4)
    most_drops: Whole = ranged(
        "The most parts that the kills of one battle can give.", 0, 6, "parts"
    )
    wear: Whole = ranged("Durability that each carried part loses in a battle.", 0, 10_000)
    tiers: tuple[Tier, ...] = listed(
        "The grades of a won battle. The first whose health is met applies.", 1, 6
    )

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
