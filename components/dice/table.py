"""What lasts from one roll to the next."""

from dataclasses import dataclass, field
from typing import Annotated

from annotated_types import Interval, Len

from components.amounts import Amount, Positive
from config.engine.abilities.runner import Tally
from config.schemas.dice.charms import MOST_CHARMS
from config.schemas.dice.game import LONGEST_CHAIN, MOST_BET
from config.schemas.dice.rival import LONGEST_TURN

Bet = Annotated[int, Interval(ge=1, le=MOST_BET)]


@dataclass(slots=True)
class Sitting:
    level_index: Positive
    node_depth: Amount
    game_id: str
    throws: Amount = 0
    lucky_dice: Amount = 0
    """How many have been started."""
    coins_won: Amount = 0
    rerolls: Amount = 0
    items: Amount = 0
    left: bool = False
    """These three are a den's."""
    charms: tuple[str, ...] = ()
    """In the order of their table."""
    activity: str | None = None
    offers_met: Amount = 0
    """Those of charms that have been taken or declined."""


class CharmTally(Tally):
    """It starts afresh with each sitting."""


@dataclass(slots=True)
class Wallet:
    rolls: Amount
    coins: Amount = 0


@dataclass(slots=True)
class Die:
    """An entity. Dice lie in the order of their ids."""

    face: str


@dataclass(frozen=True, slots=True)
class Held:
    """Dice that sit out the next throw, unless its bet is higher than the one that held them."""

    dice: tuple[Amount, ...]
    """By place, from the left."""
    bet: Bet


@dataclass(frozen=True, slots=True)
class CharmOffer:
    charms: Annotated[tuple[str, ...], Len(1, MOST_CHARMS)]


@dataclass(slots=True)
class Bonus:
    bets: Annotated[list[Bet], Len(0, LONGEST_CHAIN)] = field(default_factory=list)
    """For each extra time that the next roll counts, the bet that earned it."""


@dataclass(slots=True)
class Meter:
    """Since the last Lucky Dice."""

    throws: Amount = 0
    staked: Amount = 0


@dataclass(slots=True)
class Cooldowns:
    waits: dict[str, Positive] = field(default_factory=dict)
    """By result, the Lucky Dice that it must still sit out."""


@dataclass(slots=True)
class Harbour:
    levels: dict[str, Amount]
    """Built so far, by building."""


@dataclass(slots=True)
class Rival:
    rival_id: str
    levels: Amount = 0
    work: Annotated[int, Interval(ge=0, le=LONGEST_TURN)] = 0
    """The rolls that you have spent since its last turn."""
    raid_in: Amount | None = None
    """The rolls that can still be spent before a raid lands, if one is on its way."""
    guarded: bool = False
