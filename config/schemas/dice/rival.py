"""Rivals, who build a harbour across the bay, and raid yours."""

from collections.abc import Iterator

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Label, Name, Whole
from config.engine.schema.table import Row, about, ranged, rule
from config.schemas.dice.rules import MOST_COINS
from config.schemas.run.pictures import Picture, pictured

MOST_RIVAL_LEVELS, LONGEST_TURN = 30, 1000


class RivalRow(Row):
    """A rival's clock is the rolls that you spend. The more it has built, the more it raids."""

    key_fields = ("rival_id",)
    may_be_empty = True

    rival_id: Name = about("What games call it.")
    display_name: Label = about("What the player sees.")
    picture: Picture = pictured()
    hue: Whole = ranged("Of its harbour and its sails.", 0, 360, "degrees", default=350)
    levels: Whole = ranged("Of its finished harbour.", 1, MOST_RIVAL_LEVELS, "levels")
    build_rolls: Whole = ranged(
        "It has a turn, and builds a level, every so many.", 1, LONGEST_TURN, "rolls"
    )
    raid_percent: Whole = ranged("The chance of a raid on its turn, for each level.", 0, 100, "%")
    revenge_percent: Whole = ranged("The chance of a raid after a Slap Down.", 0, 100, "%", 0)
    warning_rolls: Whole = ranged("That can still be spent before a raid lands.", 0, 100, "rolls")
    steals_percent: Whole = ranged("What a raid takes of the coins in hand.", 0, 100, "%", 0)
    steals_rolls: Whole = ranged("The rolls that it takes.", 0, 1000, "rolls", default=0)
    wrecks: Whole = ranged(
        "What it knocks off the unfinished building that stands highest.", 0, 4, "levels", 0
    )
    guard_coins: Whole = ranged("The price of guards, who repel one raid.", 0, MOST_COINS, "coins")
    guard_coins_per_level: Whole = ranged(
        "Added to that by each of its levels.", 0, MOST_COINS, "coins", default=0
    )

    @rule
    def _raids_take_something(self, config: object) -> Iterator[Problem]:
        """One that raids has `steals_percent`, `steals_rolls` or `wrecks`."""
        raids = self.raid_percent or self.revenge_percent
        if raids and not (self.steals_percent or self.steals_rolls or self.wrecks):
            message = "its raids take nothing; give it steals_percent, steals_rolls or wrecks"
            yield Problem(Category.CROSS_FIELD, ("raid_percent",), message)
