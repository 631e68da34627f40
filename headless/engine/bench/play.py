"""The cost of a tick in play whose load varies: a save, a new run or a plain scene.

A stretch of play is played once, by a bot if need be. Its moves are then made again from the same
state, and timed.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from xxhash import xxh3_64_hexdigest

from config.engine.loader import gc_paused
from ecs.errors import SessionError
from ecs.game import Pacing
from ecs.product import Bot, Product
from ecs.session import Session
from ecs.state.snapshot import Snapshot
from headless.engine.bench import timing
from headless.engine.bench.benchmark import Result, Round, Work
from headless.engine.bench.scenes import Census, bot_for, census_of
from headless.engine.bench.timing import ROUNDS, Times, advance_by_system, own_seconds, stopwatches
from headless.engine.driver import Driver

USUAL_TICKS = 3000
_MOST_CROWD, _MOST_SECONDS = 3_000_000, 1.0
"""A stretch of the usual length ends early once its crowds, or its seconds, add up to this."""


@dataclass(slots=True)
class Move:
    """One command, which in a turn-based game is also a tick, or else some ticks of the clock."""

    command: object | None
    ticks: int
    is_measured: bool

    def make(self, session: Session[Any]) -> float:
        """Make the move, and return the microseconds that it took."""
        start = own_seconds()
        if self.command is None:
            session.advance(self.ticks)
        else:
            session.send(self.command)
        return (own_seconds() - start) * 1e6


def moves_of(session: Session[Any], bot: Bot | None) -> Iterator[Move]:
    """Play a command or a tick at a time, until the run ends or comes to another game.

    A node's first and last ticks are not measured, since they set it up and pay it out.
    """
    if session.outcome:
        raise SessionError(
            f"there is nothing to measure: the run is already {session.outcome}; "
            "give a save of a run that is under way"
        )
    driver, world = Driver(session, bot), session.world
    game = under_way = None
    while game in (None, world.game) or session.pacing is Pacing.UNTIMED:
        schedule, before = session.schedule, world.tick
        if not driver.advance():
            break
        passed = world.tick - before
        move = Move(driver.sent, passed, passed > 0 and under_way is schedule is session.schedule)
        under_way = schedule if passed else under_way
        game = world.game if move.is_measured else game
        yield move
    if game is None:
        raise SessionError(
            "there is nothing to measure: the run ends with no tick but a node's first or last; "
            "give an earlier save, or a run that lasts longer"
        )


def measure_play(
    session: Session[Any], bot: Bot | None, census: Census, ticks: int | None, least_crowd: int = 0
) -> Result:
    """Time a stretch of play. It ends early if the crowd falls below `least_crowd`."""
    start = session.snapshot()
    moves, game = _watch(session, bot, census, ticks, least_crowd)
    ending, peak = session.state_hash(), timing.peak_megabytes()
    times, profiles = [], []
    for _ in range(ROUNDS):
        session.restore(start)
        times.append(_time_moves(session, moves) / census.ticks)
        session.restore(start)
        profiles.append(_profile_moves(session, moves))
    if session.state_hash() != ending:
        raise SessionError("the same moves, made again, led to another state")
    seed = session.world.rng.master_seed
    stretch = {"game": game, "seed": seed, "first_tick": start.tick, "ticks": census.ticks}
    return stretch | timing.tick_times(times, profiles) | census.result() | {"peak_mb": peak}


def play_rounds(
    session: Session[Any], bot: Bot | None, census: Census, ticks: int | None, least_crowd: int = 0
) -> Iterator[Round]:
    moves, game = _watch(session.clone(), bot, census, ticks, least_crowd)
    start = {"game": game, "seed": session.world.rng.master_seed, "first_tick": session.world.tick}
    work = start | {"ticks": census.ticks, census.CROWD: census.mean_crowd}
    while True:
        yield Round({"tick": _time_moves(session.clone(), moves) / census.ticks}, work)


def run_rounds(
    start: Snapshot, tables: Any, ticks: int | None, product: Product, case: str, earlier: Work
) -> Iterator[Round]:
    """The rounds of a save or a new run, which is sent to this process as a snapshot and tables."""
    session = Session(product.rules, product.rules.load_tables(tables), start)
    bot, census = bot_for(product, session), census_of(product)()
    digest = xxh3_64_hexdigest(json.dumps(tables, sort_keys=True).encode())
    for us, work in play_rounds(session, bot, census, ticks or ticks_of(earlier)):
        yield Round(us, {"tables": digest} | work)


def ticks_of(earlier: Work) -> int | None:
    """The length of an earlier stretch, which may have been cut short, so that a new one
    matches."""
    return earlier["ticks"] if earlier.get("ticks") in range(USUAL_TICKS + 1) else None


def _time_moves(session: Session[Any], moves: list[Move]) -> float:
    with gc_paused():
        return sum(move.make(session) * move.is_measured for move in moves)


def _watch(
    session: Session[Any], bot: Bot | None, census: Census, ticks: int | None, least_crowd: int
) -> tuple[list[Move], str]:
    """Play a stretch once.

    Returns its moves, with consecutive ticks joined, and its game's name.
    """
    moves: list[Move] = []
    world, game, crowd, seconds, since = session.world, "", 0, 0.0, perf_counter()
    for move in moves_of(session, bot):
        if moves and all(each.is_measured and each.command is None for each in (moves[-1], move)):
            moves[-1].ticks += move.ticks
        else:
            moves.append(move)
        if move.is_measured:
            census.take(world)
            game, now = world.game, census.crowd(world)
            crowd, seconds = crowd + now, seconds + perf_counter() - since
            is_enough = crowd >= _MOST_CROWD or seconds >= _MOST_SECONDS or now < least_crowd
            if census.ticks == (ticks or USUAL_TICKS) or (is_enough and not ticks):
                break
        since = perf_counter()
    return moves, game


def _profile_moves(session: Session[Any], moves: list[Move]) -> Times:
    totals = defaultdict[str, float](float)
    with gc_paused():
        for move in moves:
            if move.is_measured:
                for name, us in _profile(session, move).items():
                    totals[name] += us
            else:
                move.make(session)
    return totals


def _profile(session: Session[Any], move: Move) -> Times:
    """The microseconds of a move by system. The rest of a turn is put down to its handler."""
    if move.command is None:
        return advance_by_system(session, move.ticks)
    with stopwatches(session) as seconds:
        us = move.make(session)
    systems = {name: each * 1e6 for name, each in seconds.items()}
    handler = session.catalog.handlers[type(move.command)].__name__
    return systems | {f"{handler} (command)": us - sum(systems.values())}
