"""What a shop sells: parts, items for one use, and accessories for towers."""

from types import MappingProxyType
from typing import TYPE_CHECKING

from config.engine.schema.fields import Label, Name, Whole
from config.engine.schema.table import Row, Section, about, ranged
from config.schemas.run.abilities import OfItems, OfTowers, ability_list

MOST_STOCK, MOST_ON_SHELF = 6, 4


class ShopRules(Section):
    """The shop. A part's price begins with the `gold` of its quality."""

    stock: Whole = ranged("How many parts are for sale.", 1, MOST_STOCK, "parts")
    quality_rolls: Whole = ranged("Each part's quality is the best of this many.", 1, 10)
    gold_per_tag: Whole = ranged("Added to the price for each rolled tag.", 0, 1_000_000, "gold")


class GoodRow(Row):
    display_name: Label = about("The name that players see.")
    sides: Whole = ranged("The sides of its polygon; 2 or fewer is a circle.", 0, 12, default=4)
    hue: Whole = ranged("The hue of its colour.", 0, 360, "degrees", default=200)
    gold: Whole = ranged("Its price in a shop.", 0, 1_000_000, "gold")
    if TYPE_CHECKING:  # each sort of good has its own
        abilities: tuple[str, ...]


class ItemRow(GoodRow):
    """Items, each used up at once in a battle."""

    key_fields = ("item_id",)
    retired = MappingProxyType(
        {
            "damage_percent": "set ability.{item_id}_damage.do.0.share, from 0 to 1",
            "freeze_seconds": "set ability.{item_id}_freeze.do.0.seconds",
            "strips_shields": 'give it an ability with the action "strip_shields"',
            "energy": "set ability.{item_id}_energy.do.0.amount",
            "base_health": "set ability.{item_id}_repair.do.0.amount",
        }
    )

    item_id: Name = about("Its id, as --set and scenarios name it.")
    abilities: OfItems = ability_list("What it does, at the event `used`.", 1)


_ADDED = "armour_piercing", "stored_shots"
_SCALED = "damage", "fire_rate", "range", "turn", "price"


class AccessoryRow(GoodRow):
    """Accessories, for the slots that a tower's quality gives it."""

    key_fields = ("accessory_id",)
    retired = MappingProxyType(
        {f"{each}_percent": f"set ability.{{accessory_id}}_{each}.do.0.percent" for each in _SCALED}
        | {each: f"set ability.{{accessory_id}}_{each}.do.0.add" for each in _ADDED}
    )

    accessory_id: Name = about("Its id, as --set and scenarios name it.")
    abilities: OfTowers = ability_list("The abilities that it gives to its tower.")
