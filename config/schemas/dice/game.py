"""The game around the dice: bets, the meter, and the harbour that the coins build."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.phrases import shown, way_out
from config.engine.schema.fields import AnyCase, Flag, Label, Name, NameOrNone, RefersTo, Whole
from config.engine.schema.table import Row, about, listed, ranged, rule
from config.schemas.dice.charms import MOST_CHARMS
from config.schemas.dice.rules import MOST_COINS

if TYPE_CHECKING:
    from config.schemas import Config

MOST_BET, LONGEST_CHAIN = 100, 10
PERKS = ("rolls", "reward_percent", "lucky_percent", "discount_percent", "slaps")

_Bet = Annotated[Whole, ranged("A bet.", 1, MOST_BET, "rolls")]
_Price = Annotated[Whole, ranged("A level's price.", 1, 100 * MOST_COINS, "coins")]


class Outline(StrEnum):
    MARKET = auto()
    TAVERN = auto()
    WAREHOUSE = auto()
    SHIPYARD = auto()
    LIGHTHOUSE = auto()


class BuildingRow(Row):
    """The harbour's buildings. What one grants comes with its last level, and perks add up."""

    key_fields = ("building_id",)

    building_id: Name = about("What games call it.")
    display_name: Label = about("What the player sees.")
    outline: Annotated[Outline, AnyCase] = about("How it is drawn.", Outline.WAREHOUSE)
    hue: Whole = ranged("Of its colour.", 0, 360, "degrees", default=200)
    prices: tuple[_Price, ...] = listed("Of each level, in order.", 1, 5)
    rolls: Whole = ranged("Granted once.", 0, 1000, "rolls", default=0)
    reward_percent: Whole = ranged("Added to what rules pay.", 0, 1000, "%", default=0)
    lucky_percent: Whole = ranged("Added to what lucky modes pay.", 0, 1000, "%", default=0)
    discount_percent: Whole = ranged("Taken off every price.", 0, 100, "%", default=0)
    slaps: Whole = ranged("Added to each Slap Down.", 0, 5, "slaps", default=0)


class DiceGameRow(Row):
    """A game of Dice, which a mode names."""

    key_fields = ("game_id",)

    game_id: Name = about("What modes call it.")
    dice_set: Annotated[Name, RefersTo("dice_set")] = about("What is thrown.")
    lucky_set: Annotated[Name, RefersTo("lucky_set")] = about("What Lucky Dice throws.")
    buildings: Annotated[tuple[Name, ...], RefersTo("dice_building")] = listed(
        "Finish them all to win. With none it is a den, which is left at will.", 0, 6
    )
    price_percent: Whole = ranged("Of the buildings' own prices.", 1, 10_000, "%", 100)
    coins_per_gold: Whole = ranged("What a den pays for its coins.", 1, MOST_COINS, "coins", 1)
    rolls: Whole = ranged("At the start.", 1, 10_000, "rolls")
    bets: tuple[_Bet, ...] = listed("Each spends that many rolls, and multiplies the take.", 1, 5)
    bonus_cap: Whole = ranged("The most extra times that a roll can count.", 0, LONGEST_CHAIN)
    meter_throws: Whole = ranged(
        "So many without Lucky Dice start one, at their mean bet; 0 is no meter.", 0, 100, "throws"
    )
    fallback_coins: Whole = ranged(
        "Paid, by the multiplier, when Lucky Dice leads nowhere.", 0, MOST_COINS, "coins"
    )
    activity: NameOrNone = about("Brings in its rows of lucky_weight.toml.", None)
    tutorial: Flag = about("Whether it begins with its lucky set's tutorial.", False)
    charms: Annotated[tuple[Name, ...], RefersTo("dice_charm")] = listed(
        "Held from the start. They act in this order.", 0, MOST_CHARMS
    )

    @rule
    def _nothing_repeats(self, config: object) -> Iterator[Problem]:
        """No building, bet or charm is given twice."""
        yield from self.once_each("buildings")
        yield from self.once_each("bets")
        yield from self.once_each("charms")

    @rule
    def _can_be_begun(self, config: object) -> Iterator[Problem]:
        """`rolls` covers the lowest bet."""
        if self.rolls < min(self.bets):
            message = (
                f"the lowest bet takes {min(self.bets)} rolls; raise rolls, or add a lower bet"
            )
            yield Problem(Category.CROSS_FIELD, ("rolls",), message)

    @rule
    def _activity_is_known(self, config: "Config") -> Iterator[Problem]:
        """Some row of lucky_weight.toml has its `activity`."""
        known = dict.fromkeys(row.activity for row in config.lucky_weight.values() if row.activity)
        if self.activity and self.activity not in known and not config.lucky_weight.lacks_rows:
            advice = way_out(self.activity, known) if known else "add one that has"
            message = f"no row of lucky_weight.toml has the activity {shown(self.activity)}"
            yield Problem(Category.DANGLING_REFERENCE, ("activity",), f"{message}; {advice}")
