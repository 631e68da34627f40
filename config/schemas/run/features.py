"""The optional rules that a mode can switch on, and the numbers of each."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import AnyCase, Number, Whole
from config.engine.schema.table import Section, about, ranged, rule
from config.schemas.run.abilities import Lent, ability_list

MOST_ITEMS, MOST_CHOICES, MOST_AFFIXES = 5, 4, 2
_MOST = 1_000_000


class Feature(StrEnum):
    BLOCKING = auto()
    ENDLESS = auto()
    TRADING = auto()
    ITEMS = auto()
    ACCESSORIES = auto()
    WEAR = auto()
    MORE_TAGS = auto()
    DELVING = auto()
    TALENTS = auto()
    WOUNDS = auto()


Needs = Annotated[Feature | None, AnyCase]


class Elite(Section):
    hp_multiplier: Number = ranged("Multiplies its enemies' health.", 0.01, 100)
    gold_percent: Whole = ranged("Added to the battle's gold.", 0, 1000, "%")
    accessories: Whole = ranged("The accessories given for winning, if the mode has them.", 0, 2)
    affixes: Whole = ranged(
        "How many affixes it has beyond those of the battle's row.", 0, MOST_AFFIXES, default=0
    )
    abilities: Lent = ability_list("Abilities for the battle, or for every tower or enemy in it.")


class Blocking(Section):
    barricade_price: Whole = ranged(
        "A barricade's price. Selling one refunds `refund_percent`.", 0, _MOST, "energy"
    )


class Endless(Section):
    count_growth: Number = ranged("Each extra wave is this many times as large as the last.", 1, 10)
    hp_growth: Number = ranged("Each extra wave has this many times the health of the last.", 1, 10)
    gold_percent: Whole = ranged(
        "The share of the battle's gold that each extra wave pays.", 0, 1000, "%"
    )
    waves_per_part: Whole = ranged("How many extra waves earn a part.", 1, 1000, "waves")
    most_parts: Whole = ranged(
        "The most parts that one battle's extra waves can earn.", 0, 3, "parts"
    )


class Trading(Section):
    sell_percent: Whole = ranged(
        "The share of its price that an unworn part sells for. Wear lowers it.", 0, 100, "%"
    )
    tower_bonus_percent: Whole = ranged("The bonus for selling a whole tower.", 0, 100, "%")
    reroll_gold: Whole = ranged(
        "The price of new stock, the first time in a shop.", 0, _MOST, "gold"
    )
    reroll_rise: Whole = ranged("Added to that price each time.", 1, _MOST, "gold")

    @rule
    def _reselling_never_pays(self, config: object) -> Iterator[Problem]:
        """With the bonus, selling returns no more than the price."""
        if self.sell_percent > (most := 100 * 100 // (100 + self.tower_bonus_percent)):
            message = f"buying a tower to sell it would pay; lower sell_percent to {most} or less"
            yield Problem(Category.CROSS_FIELD, ("sell_percent",), message)


class Items(Section):
    slots: Whole = ranged("How many items can be held.", 1, MOST_ITEMS, "items")
    in_shop: Whole = ranged("How many items a shop has.", 0, 2, "items")
    find_percent: Whole = ranged("The chance that a won battle gives one.", 0, 100, "%")


class Accessories(Section):
    in_shop: Whole = ranged("How many accessories a shop has.", 0, 2, "accessories")


class Wear(Section):
    loss_percent: Whole = ranged(
        "The share of its stats that a part has lost at durability 0.", 0, 90, "%"
    )


class Wounds(Section):
    health_per_point: Whole = ranged(
        "What the hero loses for each point that the base has lost in a won battle.",
        0,
        999,
        "hp",
        2,
    )
    least_base_percent: Whole = ranged(
        "However hurt the hero is, a base starts with this share of its health.", 1, 100, "%", 25
    )


class Craft(StrEnum):
    """Something that a forge does for gold."""

    REPAIR = auto()
    MERGE = auto()
    MOVE_TAG = auto()


class Forging(Section):
    price_percent: Whole = ranged(
        "Repairing a part from 0 costs this share of its price.", 0, 1000, "%"
    )
    repair_all_percent: Whole = ranged(
        "Repairing all the towers at once costs this share of the single repairs.", 0, 100, "%", 100
    )
    merge_percent: Whole | None = ranged(
        "A merge costs this share of the new quality's `gold`. Without it, no forge merges.",
        0,
        1000,
        "%",
        None,
    )
    move_tag_percent: Whole | None = ranged(
        "Moving a tag to a part costs this share of its quality's `gold`. Without it, none moves.",
        0,
        1000,
        "%",
        None,
    )

    @property
    def crafts(self) -> tuple[Craft, ...]:
        """The crafts that a forge offers, which are those that have a price."""
        prices = self.price_percent, self.merge_percent, self.move_tag_percent
        return tuple(each for each, price in zip(Craft, prices, strict=True) if price is not None)


class Offers(Section):
    choices: Whole = ranged("How many there are to choose from.", 1, MOST_CHOICES, default=3)
    common: Whole = ranged("The weight of each common relic.", 0, 1000, default=6)
    uncommon: Whole = ranged("The weight of each uncommon relic.", 0, 1000, default=4)
    rare: Whole = ranged("The weight of each rare relic.", 0, 1000, default=2)


class FeatureRules(Section):
    """The numbers of what a mode switches on with `features`, and of elites and forges."""

    elite: Elite = about("A harder battle.")
    forge: Forging = about("A node that repairs parts, merges them and moves their tags.")
    blocking: Blocking = about("Towers and barricades stand on open ground, and reroute enemies.")
    endless: Endless = about("Growing waves after the last, for as long as the player dares.")
    trading: Trading = about("A shop buys parts, and rerolls its stock.")
    items: Items = about("The rows of item.toml are sold and found.")
    accessories: Accessories = about("The rows of accessory.toml are sold and found.")
    wear: Wear = about("Stats fall with durability, and a part left at 0 is destroyed.")
    wounds: Wounds = about("Leaks hurt the hero, and a hurt hero has a weaker base.", Wounds())
    offers: Offers = about("Relics and charms, of which the player takes one or none.", Offers())
