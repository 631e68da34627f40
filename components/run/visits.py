"""What lies before the player in a node, and is cleared away on leaving it."""

from dataclasses import dataclass, field
from typing import Literal

from components.amounts import Amount
from components.run.inventory import Part


@dataclass(slots=True)
class Ware:
    part: Part
    price: Amount
    sold: bool = False


@dataclass(frozen=True, slots=True)
class Good:
    table: Literal["item", "accessory", "relic", "reward"]
    kind: str


@dataclass(slots=True)
class Offer:
    good: Good
    price: Amount
    sold: bool = False


@dataclass(slots=True)
class Shop:
    wares: list[Ware]
    shelf: list[Offer] = field(default_factory=list)
    rerolls: Amount = 0


@dataclass(frozen=True, slots=True)
class Forge:
    pass


@dataclass(slots=True)
class Event:
    event_id: str
    option: Amount | None = None
    """The one chosen, once there is one."""
    outcome: Amount = 0


@dataclass(slots=True)
class Spoils:
    """What a node has just given and taken. Choices, relics and reworks are still open."""

    gold: int = 0
    bonus_gold: Amount = 0
    energy: Amount = 0
    wear: Amount = 0
    parts: list[Part] = field(default_factory=list)
    drops: list[Part] = field(default_factory=list)
    worn_out: list[Part] = field(default_factory=list)
    choices: list[Part] = field(default_factory=list)
    taken: Amount | None = None
    goods: list[Good] = field(default_factory=list)
    items_left: Amount = 0
    """Behind, for want of room."""
    rolls: Amount = 0
    repair: Amount = 0
    healed: Amount = 0
    lost: list[Part] = field(default_factory=list)
    """Destroyed by wear, or dropped in a retreat."""
    upgrades: Amount = 0
    rerolls: Amount = 0
    reworked: list[Part] = field(default_factory=list)
    """As those two have left them."""
    relics: list[str] = field(default_factory=list)
    """On offer. Those that were simply given are among the goods."""
    relic_taken: Amount | None = None
    hurt: Amount = 0
