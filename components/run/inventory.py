"""What the player owns. Each part owned is an entity."""

from dataclasses import dataclass, field
from typing import Annotated

from annotated_types import Interval, Len

from components.amounts import Amount
from config.schemas.run.features import MOST_ITEMS
from config.schemas.run.modes import MOST_BENCHES
from config.schemas.run.parts import Slot
from config.schemas.run.quality import BEST, WORST


@dataclass(frozen=True, slots=True)
class Part:
    slot: Slot
    kind: str
    """The id of its row in the table of muzzles, bearings or bases."""
    quality: Annotated[int, Interval(ge=WORST, le=BEST)]
    tags: tuple[str, ...]
    """The tags that it rolled. Its kind may have one more, which is not listed here."""
    durability: Amount


@dataclass(frozen=True, slots=True)
class Accessory:
    """An accessory that the player owns. Like a part, it is an entity."""

    kind: str


@dataclass(slots=True)
class Satchel:
    items: Annotated[list[str], Len(0, MOST_ITEMS)] = field(default_factory=list)
    """The items for use in battles, each as its id in item.toml."""


@dataclass(frozen=True, slots=True)
class Conditions:
    """The circumstances of the run that affect every tower's stats."""

    wear: bool = False
    heat: Annotated[int, Interval(ge=0, le=2)] = 0
    """How many times a part's `heat_percent` counts: once in a hot land, and twice on lava."""
    abilities: tuple[str, ...] = ()
    """The abilities that the run's kit, ladder and relics give to every tower."""


@dataclass(frozen=True, slots=True)
class Fitted:
    """Marks a part or an accessory as being in the tower on one of the workshop's benches."""

    bench: Amount


@dataclass(slots=True)
class Loadout:
    carried: Annotated[list[bool], Len(1, MOST_BENCHES)]
    """For each bench, whether its tower goes into battle, provided that it is whole and sound."""


@dataclass(slots=True)
class Purse:
    gold: Amount
    energy: Amount = 0
    """Extra energy for the start of the next battle."""
    rolls: Amount = 0
    """Extra rolls for the next den."""


@dataclass(frozen=True, slots=True)
class Pouch:
    """The charms that go from one den to the next. A run with no charms has no pouch."""

    charms: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Assembly:
    """A whole tower. A battle places copies of it."""

    muzzle: Part
    bearing: Part
    base: Part
    accessories: tuple[str, ...] = ()
    """Its accessories. Only as many are in effect as its quality has slots for."""
    conditions: Conditions = Conditions()
    masteries: tuple[str, ...] = ()
    """Its mastered tags, which are those that enough parts of the carried towers have."""

    @property
    def parts(self) -> tuple[Part, Part, Part]:
        return self.muzzle, self.bearing, self.base


@dataclass(frozen=True, slots=True)
class Sortie:
    """What was taken into the latest battle. The workshop cannot change it afterwards."""

    towers: Annotated[tuple[Assembly, ...], Len(1, MOST_BENCHES)]
    energy: Amount
    elite: bool = False
