"""The combat log. It is state, so a replay's hashes compare it line for line."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated

from annotated_types import Len

from components.amounts import Amount


class Segment(StrEnum):
    """The part of a round in which something happens."""

    ACTION = auto()
    """The player's turn, before they end the round."""
    VERDICT = auto()
    HERO = auto()
    ENEMY = auto()
    UPKEEP = auto()


class Source(StrEnum):
    """What set a step off. These are the keys of `source_label_map` in settlement.toml."""

    HERO_ATTACK = auto()
    ENEMY_ACTION = auto()
    REWARD = auto()
    ITEM = auto()
    MINE_HIT = auto()
    FLAG_HIT = auto()
    FLAG_MISS = auto()


class Deed(StrEnum):
    """What a step of the log reports.

    A note below a group of deeds says what their `amount` is, and then what their `terms` are.
    """

    BASE = auto()
    DAMAGE_A = auto()
    DAMAGE_B = auto()
    """The damage. The terms are the charge, the percent of offence and the percent of armour."""
    ATTACK = auto()
    CHARGE = auto()
    HEAVY = auto()
    GUARD = auto()
    BOOST = auto()
    HINDER = auto()
    SUMMON = auto()
    """The damage.

    The terms are the beat's own, the percents of output and defence, and the flat bonus.
    """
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
    """The banked points that an ability gives, or takes."""
    PROMISE = auto()
    DEBT = auto()
    """The action points that the next round gains, or loses."""
    GAIN = auto()
    """How many stacks of the status the fighter now has."""
    FIND = auto()
    LOCK = auto()
    """How many flags were judged right. The one term is the damage B that they charged."""
    MISS = auto()
    MINE = auto()
    CLEAR = auto()
    PERFECT = auto()
    FALL = auto()
    BANK = auto()
    """The unspent action points that were banked."""
    EXPIRE = auto()
    RAGE = auto()
    """The attack that a fighter now has."""
    RUSH = auto()
    DRAIN = auto()
    """The action points that this round gains, or loses."""
    FOG = auto()
    LAVA = auto()
    ICE = auto()
    UNCOVER = auto()
    OPEN = auto()
    PLANT = auto()
    """The cells that an ability has covered, uncovered, opened or flagged."""


@dataclass(frozen=True, slots=True)
class Step:
    """One line of the combat log. Each is emitted as an event too."""

    round: Amount
    segment: Segment
    source: Source | None
    deed: Deed
    who: int
    """The number of the fighter that it happens to."""
    amount: Amount
    hp: Amount
    """That fighter's health afterwards."""
    name: str = ""
    """The display name of the reward, item, status or ability that is involved."""
    by: int = -1
    """The number of the fighter that does it."""
    terms: Annotated[tuple[int, ...], Len(0, 4)] = ()
    """The numbers from which the amount was worked out. `Deed` lists them."""
    blocked: Amount = 0
    """The part of the damage that a shield took."""


@dataclass(slots=True)
class Log:
    steps: list[Step] = field(default_factory=list)
    """The latest steps, oldest first."""
