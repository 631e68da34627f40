"""The slowest tick of a battle that is being recorded, against the median."""

from statistics import median
from time import perf_counter
from typing import Any

from components.defense.enemies import Enemy
from config.schemas import Config
from ecs.running.journal import HASH_EVERY_TICKS, Hashed
from ecs.session import Session
from headless.defense.bench.scenes import SCENES, steady_battle
from headless.engine.bench.timing import LEAD_IN_TICKS

_PLAYS = 5
_TICKS = 3 * HASH_EVERY_TICKS


def measure_recording(scene: str) -> dict[str, Any]:
    """Each tick counts at its least time in several plays, which leaves out the host's noise."""
    session = steady_battle(SCENES[scene], LEAD_IN_TICKS + _TICKS)
    start, plays = session.snapshot(), []
    session.recording = True
    for _ in range(_PLAYS):
        session.restore(start)
        session.advance(LEAD_IN_TICKS)
        plays.append(_time_ticks(session))
    least = {tick: min(play[tick] for play in plays) for tick in plays[0]}
    hashed = [least[entry.tick] for entry in session.journal if isinstance(entry, Hashed)]
    us, slowest = median(least.values()), max(least, key=least.__getitem__)
    return {
        "name": f"recording/{scene}",
        "enemies": len(session.world.pool(Enemy)),
        "ticks": len(least),
        "hashes": len(hashed),
        "us": us,
        "hash_tick_us": max(hashed),
        "slowest_us": least[slowest],
        "slowest_tick": slowest,
        "times_median": least[slowest] / us,
    }


def _time_ticks(session: Session[Config]) -> dict[int, float]:
    """Microseconds, by the tick that each step reached. The collector is on, as in the window."""
    times = {}
    for _ in range(_TICKS):
        start = perf_counter()
        session.step()
        times[session.world.tick] = (perf_counter() - start) * 1e6
    return times
