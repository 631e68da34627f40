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
    """One game of Dice, at a harbour or in a den."""

    level_index: Positive
    node_depth: Amount
    game_id: str
    throws: Amount = 0
    lucky_dice: Amount = 0
    """How many times Lucky Dice has been started."""
    coins_won: Amount = 0
    rerolls: Amount = 0
    """The rerolls of a part's tags that have been won in a den."""
    items: Amount = 0
    """The battle items that have been won in a den."""
    left: bool = False
    """Whether the player has chosen to leave a den."""
    charms: tuple[str, ...] = ()
    """The charms that are held, in the order of their table."""
    activity: str | None = None
    offers_met: Amount = 0
    """How many offers of charms have been taken or declined."""


class CharmTally(Tally):
    """How often each ability has been set off. It starts afresh with each sitting."""


@dataclass(slots=True)
class Wallet:
    rolls: Amount
    coins: Amount = 0


@dataclass(slots=True)
class Die:
    """One die on the table. Each is an entity, and they lie in the order of their ids."""

    face: str


@dataclass(frozen=True, slots=True)
class Held:
    """Dice that sit out the next throw, unless its bet is higher than the one that held them."""

    dice: tuple[Amount, ...]
    """Their places, counted from the left."""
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
    """The throws since the last Lucky Dice, and the sum of their bets."""

    throws: Amount = 0
    staked: Amount = 0


@dataclass(slots=True)
class Cooldowns:
    waits: dict[str, Positive] = field(default_factory=dict)
    """For each resting result, how many more Lucky Dice it must sit out."""


@dataclass(slots=True)
class Harbour:
    levels: dict[str, Amount]
    """How many levels of each building have been built. A den has no buildings."""


@dataclass(slots=True)
class Rival:
    rival_id: str
    levels: Amount = 0
    work: Annotated[int, Interval(ge=0, le=LONGEST_TURN)] = 0
    """The rolls that the player has spent since the rival's last turn."""
    raid_in: Amount | None = None
    """The rolls that can still be spent before a raid lands, if one is on its way."""
    guarded: bool = False
