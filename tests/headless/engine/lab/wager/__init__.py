"""An outside game with no modes, ticks or compiled code: bet on a coin, and end in profit."""

import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from config.api import Section, Tables, Whole, ranged
from ecs.api import Game, Outcome, Pacing, Product, Rules, Stream, World

STAKE = 1000


class BettingTable(Section):
    bets: Whole = ranged("In a run.", 1, 1_000_000)
    prize: Whole = ranged("For a bet that is won.", 0, 1_000_000)


class Config(Tables):
    table: BettingTable


@dataclass(slots=True)
class Purse:
    bets: int = 0
    profit: int = 0
    outcome: Outcome | None = None


@dataclass(frozen=True)
class Bet:
    pass


def bet(world: World, config: Config, command: Bet) -> None:
    purse = world.single(Purse)
    with world.rng.open_stream("coin") as draws:
        purse.profit += draws.choice([config.table.prize, -STAKE])
    purse.bets += 1
    if purse.bets == config.table.bets:
        purse.outcome = Outcome.WON if purse.profit > 0 else Outcome.LOST


def steady(world: World, config: Config) -> Bet:
    """While a test holds it up, no seed from 45 on is played."""
    while world.rng.master_seed >= 45 and Path(os.environ["TESSERA_HOME"], "held").exists():
        time.sleep(0.02)
    return Bet()


WAGER = Game(
    name="wager",
    components=sys.modules[__name__],
    setup=lambda world, config: world.put(Purse()),
    commands=(bet,),
    pacing=Pacing.UNTIMED,
    systems=(),
)
RULES = Rules(
    games=(WAGER,),
    streams=(Stream("coin", salt=1),),
    ending=Purse,
    figures=lambda world, config: {"net_profit": world.single(Purse).profit, "loans": 0},
)
PRODUCT = Product(name="wager", rules=RULES, tables=Config, bots={"steady": steady, "twin": steady})
