"""What a shop sells: parts, items for one use, and accessories for towers."""

from collections.abc import Iterator

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Flag, Label, Name, Number, Whole
from config.engine.schema.table import Row, Section, about, ranged, rule

MOST_STOCK = 6


class ShopRules(Section):
    """The shop. A part's price begins with the `gold` of its quality."""

    stock: Whole = ranged("How many parts are for sale.", 1, MOST_STOCK, "parts")
    quality_rolls: Whole = ranged("Each part's quality is the best of this many.", 1, 10)
    gold_per_tag: Whole = ranged("Added to the price for each rolled tag.", 0, 1_000_000, "gold")


class GoodRow(Row):
    display_name: Label = about("What the player sees.")
    sides: Whole = ranged("Of its polygon; 2 or fewer is a circle.", 0, 12, default=4)
    hue: Whole = ranged("Of its colour.", 0, 360, "degrees", default=200)
    gold: Whole = ranged("Its price in a shop.", 0, 1_000_000, "gold")


class ItemRow(GoodRow):
    """Items, each used up at once in a battle. One may have any mix of effects."""

    key_fields = ("item_id",)

    item_id: Name = about("What --set calls it.")
    damage_percent: Whole = ranged("Of the health that each enemy has left.", 0, 99, "%", 0)
    freeze_seconds: Number = ranged("For every enemy.", 0, 60, "seconds", 0.0)
    strips_shields: Flag = about("Of every enemy.", False)
    energy: Whole = ranged("Gained.", 0, 1_000_000, "energy", 0)
    base_health: Whole = ranged("Regained.", 0, 1_000_000, "health", 0)

    @property
    def affects_enemies(self) -> bool:
        return bool(self.damage_percent or self.freeze_seconds or self.strips_shields)

    @rule
    def _does_something(self, config: object) -> Iterator[Problem]:
        """It has an effect."""
        if not (self.affects_enemies or self.energy or self.base_health):
            message = "this item does nothing; give it an effect, such as energy"
            yield Problem(Category.MISSING_FIELD, (), message)


class AccessoryRow(GoodRow):
    """Accessories, for the slots that a tower's quality gives it. Their effects multiply."""

    key_fields = ("accessory_id",)

    accessory_id: Name = about("What --set calls it.")
    damage_percent: Whole = ranged("Added to hits and burns.", -50, 100, "%", 0)
    fire_rate_percent: Whole = ranged("Added to the fire rate.", -50, 100, "%", 0)
    range_percent: Whole = ranged("Added to the range.", -50, 100, "%", 0)
    turn_percent: Whole = ranged("Added to the turn rate.", -50, 400, "%", 0)
    price_percent: Whole = ranged("Added to the tower's price.", -50, 100, "%", 0)
    armour_piercing: Number = ranged("Added to the share of armour ignored.", 0, 1, default=0.0)
    stored_shots: Whole = ranged("Added to those saved up while idle.", 0, 100, "shots", 0)
