"""Rivals, who build a harbour across the bay, and raid yours."""

from collections.abc import Iterator

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Label, Name, Whole
from config.engine.schema.table import Row, about, ranged, rule
from config.schemas.dice.rules import MOST_COINS
from config.schemas.run.pictures import Picture, pictured

MOST_RIVAL_LEVELS, LONGEST_TURN = 30, 1000


class RivalRow(Row):
    """Rivals, who take turns as you spend rolls. The more one has built, the more it raids."""

    key_fields = ("rival_id",)
    may_be_empty = True

    rival_id: Name = about("Its id, as dice_game.toml names it.")
    display_name: Label = about("The name that players see.")
    picture: Picture = pictured()
    hue: Whole = ranged("The hue of its harbour and its sails.", 0, 360, "degrees", default=350)
    levels: Whole = ranged(
        "How many levels its finished harbour has.", 1, MOST_RIVAL_LEVELS, "levels"
    )
    build_rolls: Whole = ranged(
        "Each time that you have spent this many rolls, it has a turn and builds a level.",
        1,
        LONGEST_TURN,
        "rolls",
    )
    raid_percent: Whole = ranged(
        "The chance of a raid on its turn, for each level that it has built.", 0, 100, "%"
    )
    revenge_percent: Whole = ranged("The chance of a raid after a Slap Down.", 0, 100, "%", 0)
    warning_rolls: Whole = ranged(
        "The rolls that you can still spend before a raid lands.", 0, 100, "rolls"
    )
    steals_percent: Whole = ranged("The share of your coins that a raid takes.", 0, 100, "%", 0)
    steals_rolls: Whole = ranged("The rolls that a raid takes.", 0, 1000, "rolls", default=0)
    wrecks: Whole = ranged(
        "The levels that a raid knocks off your tallest unfinished building.", 0, 4, "levels", 0
    )
    guard_coins: Whole = ranged("The price of guards, who repel one raid.", 0, MOST_COINS, "coins")
    guard_coins_per_level: Whole = ranged(
        "Added to the price of guards for each level that it has built.",
        0,
        MOST_COINS,
        "coins",
        default=0,
    )

    @rule
    def _raids_take_something(self, config: object) -> Iterator[Problem]:
        """One that raids has `steals_percent`, `steals_rolls` or `wrecks`."""
        raids = self.raid_percent or self.revenge_percent
        if raids and not (self.steals_percent or self.steals_rolls or self.wrecks):
            message = "its raids take nothing; give it steals_percent, steals_rolls or wrecks"
            yield Problem(Category.CROSS_FIELD, ("raid_percent",), message)
