"""What lasts from one roll to the next."""

from dataclasses import dataclass, field
from typing import Annotated

from annotated_types import Interval, Len

from components.amounts import Amount, Positive
from config.engine.abilities.runner import Tally
from config.schemas.dice.game import LONGEST_CHAIN, MOST_BET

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
