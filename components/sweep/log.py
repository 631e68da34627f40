"""The combat log. It is state, so a replay's hashes compare it line for line."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

from annotated_types import Len

from components.amounts import Amount


class Segment(StrEnum):
    ACTION = auto()
    """Before the round is ended."""
    VERDICT = auto()
    HERO = auto()
    ENEMY = auto()
    UPKEEP = auto()


class Source(StrEnum):
    """The keys of `source_label_map`."""

    HERO_ATTACK = auto()
    ENEMY_ACTION = auto()
    REWARD = auto()
    ITEM = auto()
    MINE_HIT = auto()
    FLAG_HIT = auto()
    FLAG_MISS = auto()


class Deed(StrEnum):
    """After each, its `amount`, and then its `terms`."""

    BASE = auto()
    DAMAGE_A = auto()
    DAMAGE_B = auto()
    """Damage; the charge, the percent of offence and that of armour."""
    ATTACK = auto()
    CHARGE = auto()
    HEAVY = auto()
    GUARD = auto()
    BOOST = auto()
    HINDER = auto()
    SUMMON = auto()
    """Damage; the beat, the percents of output and defence, and the flat damage added."""
    FOIL = auto()
    """A weakened enemy's trick comes to nothing."""
    HURT = auto()
    SPILL = auto()
    """Damage that was left over from a kill."""
    HEAL = auto()
    REVIVE = auto()
    SHIELD = auto()
    """The shield gained."""
    ARRIVE = auto()
    REARM = auto()
    """An enemy's armour changes."""
    CHARGE_A = auto()
    CHARGE_B = auto()
    GOLD = auto()
    SAVE = auto()
    SPEND = auto()
    """Banked points that an ability gives, and takes."""
    PROMISE = auto()
    DEBT = auto()
    """Action points that the next round gains, and loses."""
    GAIN = auto()
    """The stacks of a status that there now are."""
    FIND = auto()
    LOCK = auto()
    """Flags; the damage B charged."""
    MISS = auto()
    MINE = auto()
    CLEAR = auto()
    PERFECT = auto()
    FALL = auto()
    BANK = auto()
    """Action points."""
    EXPIRE = auto()
    RAGE = auto()
    """The attack that a fighter now has."""
    RUSH = auto()
    DRAIN = auto()
    """Action points gained, and lost."""
    FOG = auto()
    LAVA = auto()
    ICE = auto()
    UNCOVER = auto()
    OPEN = auto()
    PLANT = auto()
    """The cells that an ability has covered, uncovered, opened or flagged."""


@dataclass(frozen=True, slots=True)
class Step:
    """Also an event."""

    round: Amount
    segment: Segment
    source: Source | None
    deed: Deed
    who: int
    """The number of the fighter that it befalls."""
    amount: Amount
    hp: Amount
    """Of that fighter, afterwards."""
    name: str = ""
    """Of the reward, item, status or ability."""
    by: int = -1
    """The number of the fighter that does it."""
    terms: Annotated[tuple[int, ...], Len(0, 4)] = ()
    blocked: Amount = 0
    """The part of the damage that a shield took."""


@dataclass(slots=True)
class Log:
    steps: list[Step] = field(default_factory=list)
    """The latest."""
