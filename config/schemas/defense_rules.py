"""The numbers that hold in every battle."""

from config.schemas.fields import Flag, Number, Whole, about, listed, ranged
from config.schemas.table import Section


class Upgrade(Section):
    """One level above the first. Its multipliers apply to the first level's stats."""

    price_percent: Whole = ranged("Its price, against the tower's first copy.", 0, 10_000, "%")
    damage_multiplier: Number = ranged("For hits and burns.", 0.1, 100)
    range_multiplier: Number = ranged("For range.", 0.1, 4, default=1.0)
    fire_rate_multiplier: Number = ranged("For shots a second.", 0.1, 4, default=1.0)


class DefenseRules(Section):
    """The numbers that hold in every Defense battle."""

    copy_price_percent: Whole = ranged("Added to a tower's price per copy standing.", 0, 1000, "%")
    refund_percent: Whole = ranged("Of all spent on a tower, what selling returns.", 0, 100, "%")
    early_energy_per_second: Number = ranged("Paid for calling a wave early.", 0, 1000, "energy")
    auto_start: Flag = about("Whether waves start by themselves, until the player says otherwise.")
    armour_floor_share: Number = ranged("The least share of a hit that passes armour.", 0, 1)
    slow_floor_share: Number = ranged("The least share of its speed that an enemy keeps.", 0.05, 1)
    heal_pulse_seconds: Number = ranged("The time between healers' pulses.", 0.1, 600, "seconds")
    lane_spread_cells: Number = ranged("How far off a road's middle enemies walk.", 0, 0.4, "cells")
    brood_gap_cells: Number = ranged("Between enemies that appear together.", 0, 1, "cells")
    upgrades: tuple[Upgrade, ...] = listed("The levels above the first.", 0, 4)
