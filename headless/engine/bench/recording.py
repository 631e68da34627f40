"""The slowest tick of a scene that is being recorded, against the median."""

from statistics import median
from time import perf_counter
from typing import Any

from rich.table import Table

from ecs.product import Product
from ecs.running.journal import HASH_EVERY_TICKS, Hashed
from ecs.session import Session
from headless.engine.bench.play import Move, moves_of
from headless.engine.bench.scenes import Census, census_of, start_scene
from headless.engine.bench.tables import Result, side_by_side
from headless.engine.bench.timing import LEAD_IN_TICKS

_PLAYS = 5
_TICKS = 3 * HASH_EVERY_TICKS


def measure_recording(product: Product, scene: str) -> Result:
    """Each tick counts at its least time in several plays, which leaves out the host's noise."""
    (session, bot), census = start_scene(product, scene, LEAD_IN_TICKS + _TICKS), census_of(product)
    start, moves, plays = session.snapshot(), [], []
    for move in moves_of(session, bot):
        moves.append(move)
        if move.is_measured and session.world.tick >= start.tick + LEAD_IN_TICKS + _TICKS:
            break
    session.recording = True
    for _ in range(_PLAYS):
        session.restore(start)
        plays.append(_time_ticks(session, moves))
    least = {tick: min(play[tick] for play in plays) for tick in list(plays[0])[-_TICKS:]}
    hashed = [least[e.tick] for e in session.journal if isinstance(e, Hashed) and e.tick in least]
    us, slowest = median(least.values()), max(least, key=least.__getitem__)
    return {
        census.CROWD: census.crowd(session.world),
        "ticks": len(least),
        "hashes": len(hashed),
        "us": us,
        "hash_tick_us": max(hashed, default=None),
        "slowest_us": least[slowest],
        "slowest_tick": slowest,
        "times_median": least[slowest] / us,
    }


def show_recordings(census: type[Census], results: list[Result]) -> Table:
    rows = {
        census.CROWD: f"{{{census.CROWD}:,}}",
        "ticks": "{ticks:,}",
        "hashes": "{hashes}",
        "median us": "{us:time}",
        "slowest with a hash us": "{hash_tick_us:time}",
        "slowest us": "{slowest_us:time}",
        "  at tick": "{slowest_tick:,}",
        "  times the median": "{times_median:.1f}x",
    }
    return side_by_side("Ticks while recording", rows, results)


def _time_ticks(session: Session[Any], moves: list[Move]) -> dict[int, float]:
    """Microseconds, by the tick that each move reached. The collector is on, as in the window."""
    times = {}
    for move in moves:
        start = perf_counter()
        session.step() if move.command is None else session.send(move.command)
        if move.is_measured:
            times[session.world.tick] = (perf_counter() - start) * 1e6
    return times
