"""The shop's stock and prices."""

from config.engine.schema.fields import Whole, ranged
from config.engine.schema.table import Section

MOST_STOCK = 6


class ShopRules(Section):
    """The shop. A part's price begins with the `gold` of its quality."""

    stock: Whole = ranged("How many parts are for sale.", 1, MOST_STOCK, "parts")
    quality_rolls: Whole = ranged("Each part's quality is the best of this many.", 1, 10)
    gold_per_tag: Whole = ranged("Added to the price for each rolled tag.", 0, 1_000_000, "gold")
