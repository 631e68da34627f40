"""The cost of a tick in real play, from a save or from the start of a run on any tables.

The expert plays a stretch once. Its moves are then made again from the same state, without it.
"""

from collections import defaultdict
from dataclasses import dataclass
from statistics import median
from time import perf_counter
from typing import Any

from components.run.progress import Run
from config.schemas import Config
from ecs.errors import SessionError
from ecs.game import Pacing
from ecs.runs import kernels_needed
from ecs.session import Session
from headless.engine.bench.memory import peak_megabytes
from headless.engine.bench.tick import NO_BASELINE, Census
from headless.engine.bench.timing import (
    ROUNDS,
    Times,
    advance_by_system,
    collector_off,
    share_out,
    stopwatches,
)
from headless.engine.driver import Driver
from headless.engine.terminal import compile_kernels, progress
from headless.run.bots import bot_named

USUAL_TICKS = 3000
_MOST_ENEMY_TICKS = 3_000_000
"""A stretch of the usual length ends early at this sum of each tick's enemies."""


@dataclass(slots=True)
class _Move:
    """A command, which in a turn-based game is a tick too; or else so many ticks of the clock."""

    command: object | None
    ticks: int
    is_measured: bool


def measure_play(session: Session[Config], ticks: int | None = None) -> dict[str, Any]:
    start, mode = session.snapshot(), session.world.single(Run).mode
    if outcome := session.world.single(Run).outcome:
        raise SessionError(
            f"there is nothing to measure: the run is already {outcome}; "
            "give a save of a run that is under way"
        )
    compile_kernels(kernels_needed(session))
    with progress("Measuring real play"):
        moves, census, game = _watch_expert(session, ticks)
        ending, peak = session.state_hash(), peak_megabytes()
        times, profiles = [], []
        for _ in range(ROUNDS):
            session.restore(start)
            times.append(_time_moves(session, moves) / census.ticks)
            session.restore(start)
            profiles.append(_profile_moves(session, moves))
    if session.state_hash() != ending:
        raise SessionError("the expert's moves, made again, led to another state")
    return {
        "name": f"tick/{mode}",
        "game": game,
        "seed": session.world.rng.master_seed,
        "first_tick": start.tick,
        "ticks": census.ticks,
        "us": median(times),
        "us_range": [min(times), max(times)],
        "step_us": None,
        **NO_BASELINE,
        "systems_us": share_out(median(times), profiles),
        **census.means(),
        "peak_mb": peak,
    }


def _watch_expert(session: Session[Config], ticks: int | None) -> tuple[list[_Move], Census, str]:
    """Its moves, what the measured ticks held, and the one game that they are all of.

    A node's first and last ticks are not measured, since they set it up and pay it out.
    """
    driver, world, census = Driver(session, bot_named("expert")), session.world, Census()
    moves: list[_Move] = []
    game = under_way = None
    while census.ticks < (ticks or USUAL_TICKS) and not driver.finished:
        is_another_game = game not in (None, world.game) and session.pacing is not Pacing.UNTIMED
        if is_another_game or (not ticks and census.totals["enemies"] >= _MOST_ENEMY_TICKS):
            break
        schedule, before = session.schedule, world.tick
        driver.advance()
        passed = world.tick - before
        move = _Move(driver.sent, passed, passed > 0 and under_way is schedule is session.schedule)
        if passed:
            under_way = schedule
        if move.is_measured:
            game = world.game
            census.count(world)
        if moves and _runs_on(moves[-1]) and _runs_on(move):
            moves[-1].ticks += passed
        else:
            moves.append(move)
    if game is None:
        raise SessionError(
            "there is nothing to measure: the run ends with no tick but a node's first or last; "
            "give an earlier save, or a mode with battles, delves or dens"
        )
    return moves, census, game


def _runs_on(move: _Move) -> bool:
    return move.is_measured and move.command is None


def _make(session: Session[Config], move: _Move) -> float:
    """Returns the microseconds that it took."""
    start = perf_counter()
    if move.command is None:
        session.advance(move.ticks)
    else:
        session.send(move.command)
    return (perf_counter() - start) * 1e6


def _time_moves(session: Session[Config], moves: list[_Move]) -> float:
    with collector_off():
        return sum(_make(session, move) * move.is_measured for move in moves)


def _profile_moves(session: Session[Config], moves: list[_Move]) -> Times:
    totals = defaultdict[str, float](float)
    with collector_off():
        for move in moves:
            if move.is_measured:
                for name, us in _profile(session, move).items():
                    totals[name] += us
            else:
                _make(session, move)
    return totals


def _profile(session: Session[Config], move: _Move) -> Times:
    """What a turn takes outside its systems is put down to its command's handler."""
    if move.command is None:
        return advance_by_system(session, move.ticks)
    with stopwatches(session) as seconds:
        us = _make(session, move)
    systems = {name: each * 1e6 for name, each in seconds.items()}
    handler = session.catalog.handlers[type(move.command)].__name__
    return systems | {f"{handler} (command)": us - sum(systems.values())}
