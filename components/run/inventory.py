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
    """A row of its slot's table."""
    quality: Annotated[int, Interval(ge=WORST, le=BEST)]
    tags: tuple[str, ...]
    """Those that it rolled. Its kind may add one."""
    durability: Amount


@dataclass(frozen=True, slots=True)
class Accessory:
    """An entity."""

    kind: str


@dataclass(slots=True)
class Satchel:
    items: Annotated[list[str], Len(0, MOST_ITEMS)] = field(default_factory=list)
    """Rows of the item table."""


@dataclass(frozen=True, slots=True)
class Conditions:
    """What bears on every tower's stats."""

    wear: bool = False
    heat: Annotated[int, Interval(ge=0, le=2)] = 0
    """How many times a part's `heat_percent` counts."""
    abilities: tuple[str, ...] = ()
    """Those that the run's kit, ladder and relics give to every tower."""


@dataclass(frozen=True, slots=True)
class Fitted:
    """On a part or an accessory that sits in a tower."""

    bench: Amount


@dataclass(slots=True)
class Loadout:
    carried: Annotated[list[bool], Len(1, MOST_BENCHES)]
    """By bench, whether its tower goes into battle when it is fit to."""


@dataclass(slots=True)
class Purse:
    gold: Amount
    energy: Amount = 0
    """For the start of the next battle."""
    rolls: Amount = 0
    """For the next den."""


@dataclass(frozen=True, slots=True)
class Pouch:
    """The charms that go from one den to the next. It is there only while it holds any."""

    charms: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Assembly:
    """A whole tower. A battle places copies of it."""

    muzzle: Part
    bearing: Part
    base: Part
    accessories: tuple[str, ...] = ()
    """Only as many count as its quality has slots for."""
    conditions: Conditions = Conditions()
    masteries: tuple[str, ...] = ()
    """Those of its tags that the carried towers, between them, have enough of to master."""

    @property
    def parts(self) -> tuple[Part, Part, Part]:
        return self.muzzle, self.bearing, self.base


@dataclass(frozen=True, slots=True)
class Sortie:
    """What was taken into the latest battle. The workshop cannot change it afterwards."""

    towers: Annotated[tuple[Assembly, ...], Len(1, MOST_BENCHES)]
    energy: Amount
    elite: bool = False
