"""What lies before the player in a node, and is cleared away on leaving it."""

from dataclasses import dataclass, field

from components.amounts import Amount
from components.run.inventory import Part


@dataclass(slots=True)
class Ware:
    part: Part
    price: Amount
    sold: bool = False


@dataclass(slots=True)
class Shop:
    wares: list[Ware]


@dataclass(slots=True)
class Event:
    event_id: str
    option: Amount | None = None
    """The one chosen, once there is one."""
    outcome: Amount = 0


@dataclass(slots=True)
class Spoils:
    """What a battle or an event has just given and taken. Only `choices` is still open."""

    gold: int = 0
    bonus_gold: Amount = 0
    energy: Amount = 0
    wear: Amount = 0
    parts: list[Part] = field(default_factory=list)
    drops: list[Part] = field(default_factory=list)
    worn_out: list[Part] = field(default_factory=list)
    choices: list[Part] = field(default_factory=list)
    taken: Amount | None = None
