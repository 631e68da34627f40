"""The hero, and the delves into which the run sends them."""

from config.engine.abilities.holding import MOST_HELD
from config.engine.schema.fields import Whole
from config.engine.schema.progress import ProgressRow
from config.engine.schema.table import Section, listed, ranged
from config.schemas.sweep.abilities import OfHero


class Hero(Section):
    """The hero who fights in Sweep, and in the Expedition's delves."""

    max_hp: Whole = ranged("Full health.", 1, 999, "hp")
    atk: Whole = ranged(
        "The base attack. At 0, no percent bonus could ever raise it.", 1, 999, "hp"
    )
    level_heal_percent: Whole = ranged(
        "The share of full health that is regained between levels.", 0, 100, "%", 50
    )
    abilities: OfHero = listed("What the hero does in a fight besides striking.", 0, MOST_HELD)


class DelveRow(ProgressRow):
    """What a delve is and what it pays, in a mode with the `delving` feature."""

    sweep_level: Whole = ranged("The level of Sweep's tables that the delve uses.", 1, 1_000_000)
    sweep_depth: Whole = ranged(
        "The depth of Sweep's tables that it uses. The enemy's rank is the node's.", 0, 1_000_000
    )
    parts: Whole = ranged("The parts given for winning.", 0, 6, "parts")
    quality_rolls: Whole = ranged("Each part's quality is the best of this many rolls.", 1, 10)
    accessories: Whole = ranged("The accessories given for winning, if the mode has them.", 0, 2)
    most_upgrades: Whole = ranged(
        "Each perfect board raises a part's quality, up to this many times.", 0, 10
    )
