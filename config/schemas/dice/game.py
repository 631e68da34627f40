"""The game around the dice: bets, the meter, and the harbour that the coins build."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

from config.engine.diagnostics import Category, KeyPath, Problem
from config.engine.phrases import shown, way_out
from config.engine.schema.fields import AnyCase, Flag, Label, Name, NameOrNone, RefersTo, Whole
from config.engine.schema.table import Row, about, listed, ranged, rule
from config.schemas.dice.charms import MOST_CHARMS
from config.schemas.dice.rules import MOST_COINS

if TYPE_CHECKING:
    from config.schemas import Config

MOST_BET, LONGEST_CHAIN = 100, 10
MOST_PLOTS = 6

_Bet = Annotated[Whole, ranged("A bet.", 1, MOST_BET, "rolls")]
_Price = Annotated[Whole, ranged("A level's price.", 1, 100 * MOST_COINS, "coins")]


class Perk(StrEnum):
    """The lasting bonuses, which add up.

    Each is a field of a building, and a charm can change it too.
    """

    REWARD_PERCENT = auto()
    LUCKY_PERCENT = auto()
    DISCOUNT_PERCENT = auto()
    SLAPS = auto()
    ALARMS = auto()
    METER_CUT = auto()
    CHAIN = auto()
    LEVEL_ROLLS = auto()
    CHARM_SLOTS = auto()
    CHOICES = auto()
    GUARD_PERCENT = auto()
    RIVAL_DELAY = auto()


class Outline(StrEnum):
    MARKET = auto()
    TAVERN = auto()
    WAREHOUSE = auto()
    SHIPYARD = auto()
    LIGHTHOUSE = auto()
    CHAPEL = auto()
    GUILDHALL = auto()
    FORT = auto()
    WINDMILL = auto()
    FERRY = auto()
    COVE = auto()
    OBSERVATORY = auto()


class BuildingRow(Row):
    """The harbour's buildings. What one grants comes with its last level, and perks add up."""

    key_fields = ("building_id",)

    building_id: Name = about("Its id, as dice_game.toml names it.")
    display_name: Label = about("The name that players see.")
    outline: Annotated[Outline, AnyCase] = about("How it is drawn.", Outline.WAREHOUSE)
    hue: Whole = ranged("The hue of its colour.", 0, 360, "degrees", default=200)
    prices: tuple[_Price, ...] = listed("The price of each level, in order.", 1, 5)
    rolls: Whole = ranged("The rolls that finishing it grants.", 0, 1000, "rolls", default=0)
    reward_percent: Whole = ranged("Added to what rules pay.", 0, 1000, "%", default=0)
    lucky_percent: Whole = ranged("Added to what lucky modes pay.", 0, 1000, "%", default=0)
    discount_percent: Whole = ranged("Taken off every price.", 0, 100, "%", default=0)
    slaps: Whole = ranged("Extra slaps in each Slap Down.", 0, 5, "slaps", default=0)
    alarms: Whole = ranged("Extra alarms that a heist survives.", 0, 5, "alarms", default=0)
    meter_cut: Whole = ranged("Throws taken off the meter's length.", 0, 100, "throws", default=0)
    chain: Whole = ranged("Added to the game's `bonus_cap`.", 0, LONGEST_CHAIN, default=0)
    level_rolls: Whole = ranged(
        "Rolls granted for each level that is built after it is finished.",
        0,
        100,
        "rolls",
        default=0,
    )
    charm_slots: Whole = ranged("Extra slots for charms.", 0, MOST_CHARMS, "charms", default=0)
    choices: Whole = ranged("Extra charms in each offer.", 0, 2, "charms", default=0)
    guard_percent: Whole = ranged(
        "Taken off the price of guards. Free guards repel every raid.", 0, 100, "%", default=0
    )
    rival_delay: Whole = ranged("Added to the rival's `build_rolls`.", 0, 100, "rolls", default=0)


class DiceGameRow(Row):
    """A game of Dice, which a mode names."""

    key_fields = ("game_id",)

    game_id: Name = about("Its id, as a mode's `dice_game` names it.")
    dice_set: Annotated[Name, RefersTo("dice_set")] = about("The normal dice.")
    lucky_set: Annotated[Name, RefersTo("lucky_set")] = about("The dice that Lucky Dice throws.")
    buildings: Annotated[tuple[Name, ...], RefersTo("dice_building")] = listed(
        "The buildings to finish in order to win. With none the game is a den, which the player "
        "leaves at will.",
        0,
        100,
    )
    dealt: Whole = ranged(
        "How many of `buildings` a harbour is dealt; 0 means all.",
        0,
        MOST_PLOTS,
        "buildings",
        default=0,
    )
    rivals: Annotated[tuple[Name, ...], RefersTo("dice_rival")] = listed(
        "The rivals, of which one is dealt.", 0, 100
    )
    price_percent: Whole = ranged("Scales the buildings' own prices.", 1, 10_000, "%", 100)
    coins_per_gold: Whole = ranged(
        "How many coins a den changes into one gold.", 1, MOST_COINS, "coins", 1
    )
    rolls: Whole = ranged("The rolls that the player starts with.", 1, 10_000, "rolls")
    bets: tuple[_Bet, ...] = listed(
        "The bets on offer. Each spends that many rolls, and multiplies what is won.", 1, 5
    )
    bonus_cap: Whole = ranged("The most extra times that a roll can count.", 0, LONGEST_CHAIN)
    meter_throws: Whole = ranged(
        "After this many throws without Lucky Dice, the meter starts it at their mean bet; 0 "
        "means no meter.",
        0,
        100,
        "throws",
    )
    fallback_coins: Whole = ranged(
        "The coins paid, times the multiplier, when Lucky Dice has no result.",
        0,
        MOST_COINS,
        "coins",
    )
    activity: NameOrNone = about("The activity whose rows of lucky_weight.toml apply.", None)
    activities: tuple[Name, ...] = listed(
        "If there is no `activity`, one of these is dealt.", 0, 100
    )
    tutorial: Flag = about("Whether it begins with its lucky set's tutorial.", False)
    charms: Annotated[tuple[Name, ...], RefersTo("dice_charm")] = listed(
        "The charms that are held from the start.", 0, MOST_CHARMS
    )
    charm_slots: Whole = ranged(
        "How many charms can be held. If above 0, charms are offered for each level that is "
        "built, and on entering a den.",
        0,
        MOST_CHARMS,
        "charms",
        default=0,
    )

    @property
    def plots(self) -> int:
        """How many buildings a harbour has in this game."""
        return min(self.dealt or len(self.buildings), len(self.buildings))

    @rule
    def _nothing_repeats(self, config: object) -> Iterator[Problem]:
        """No building, rival, bet, activity or charm is given twice."""
        for field in ("buildings", "rivals", "bets", "activities", "charms"):
            yield from self.once_each(field)

    @rule
    def _fits_the_waterfront(self, config: object) -> Iterator[Problem]:
        """A harbour has at most six buildings."""
        if self.plots > MOST_PLOTS:
            message = f"a harbour has room for {MOST_PLOTS} buildings; set dealt, or list fewer"
            yield Problem(Category.CROSS_FIELD, ("buildings",), message)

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
        """Some row of lucky_weight.toml has each activity that it names."""
        known = dict.fromkeys(row.activity for row in config.lucky_weight.values() if row.activity)
        named: dict[KeyPath, str | None] = {("activity",): self.activity}
        named |= {("activities", place): each for place, each in enumerate(self.activities)}
        for path, activity in named.items():
            if activity and activity not in known and not config.lucky_weight.lacks_rows:
                advice = way_out(activity, known) if known else "add one that has"
                message = f"no row of lucky_weight.toml has the activity {shown(activity)}"
                yield Problem(Category.DANGLING_REFERENCE, path, f"{message}; {advice}")
