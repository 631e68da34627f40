"""What lies before the player in a node, and is cleared away on leaving it."""

from dataclasses import dataclass, field
from typing import Literal

from components.amounts import Amount
from components.run.inventory import Part


@dataclass(slots=True)
class Ware:
    """A part on sale."""

    part: Part
    price: Amount
    sold: bool = False


@dataclass(frozen=True, slots=True)
class Good:
    """Anything but a part that can be bought or found, named by its table and its row's id."""

    table: Literal["item", "accessory", "relic", "reward"]
    kind: str


@dataclass(slots=True)
class Offer:
    """A good on sale."""

    good: Good
    price: Amount
    sold: bool = False


@dataclass(slots=True)
class Shop:
    wares: list[Ware]
    shelf: list[Offer] = field(default_factory=list)
    rerolls: Amount = 0
    """How many times the stock has been replaced."""


@dataclass(frozen=True, slots=True)
class Forge:
    """It is present while the run is at a forge."""


@dataclass(slots=True)
class Event:
    event_id: str
    option: Amount | None = None
    """The index of the option that was chosen, or None until one is."""
    outcome: Amount = 0


@dataclass(slots=True)
class Spoils:
    """What a node has just given and taken, and any choices that it still leaves the player."""

    gold: int = 0
    bonus_gold: Amount = 0
    energy: Amount = 0
    wear: Amount = 0
    parts: list[Part] = field(default_factory=list)
    drops: list[Part] = field(default_factory=list)
    worn_out: list[Part] = field(default_factory=list)
    choices: list[Part] = field(default_factory=list)
    taken: Amount | None = None
    """The index of the part that was taken from `choices`."""
    goods: list[Good] = field(default_factory=list)
    items_left: Amount = 0
    """How many items were left behind because the satchel was full."""
    rolls: Amount = 0
    repair: Amount = 0
    healed: Amount = 0
    lost: list[Part] = field(default_factory=list)
    """The parts that wear destroyed, or that were dropped in a retreat."""
    upgrades: Amount = 0
    rerolls: Amount = 0
    reworked: list[Part] = field(default_factory=list)
    """The parts on which `upgrades` and `rerolls` have been used, as they came out."""
    relics: list[str] = field(default_factory=list)
    """The relics on offer. A relic that was simply given is in `goods` instead."""
    relic_taken: Amount | None = None
    hurt: Amount = 0
