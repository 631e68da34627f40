"""The cost of a tick in a scene. A steady scene is also timed in plain esper, as a baseline.

A second benchmark compares the slowest tick of a scene that is being recorded with the median.
"""

from collections.abc import Iterator
from itertools import islice
from statistics import median
from time import perf_counter
from typing import Any

from rich.table import Table

from ecs.errors import SessionError
from ecs.product import Product
from ecs.running.journal import HASH_EVERY_TICKS, Hashed
from ecs.session import Session
from headless.engine.bench import benchmark, timing
from headless.engine.bench.benchmark import SPEED_UP, Result, Round, Work, side_by_side
from headless.engine.bench.play import Move, measure_play, moves_of, play_rounds, ticks_of
from headless.engine.bench.scenes import Census, SteadyScene, census_of, scenes_of, start_scene
from headless.engine.bench.timing import (
    LEAD_IN_TICKS,
    ROUNDS,
    peak_megabytes,
    us_a_call,
    us_a_tick,
    us_each,
)

_RECORDINGS = 5
_RECORDED_TICKS = 3 * HASH_EVERY_TICKS


def measure_tick(product: Product, name: str) -> Result:
    """Time a scene's tick. Run it in a fresh process, so that the peak memory is this scene's."""
    if isinstance(scene := scenes_of(product)[name], SteadyScene):
        return _measure_steady(scene)
    (session, bot), census = start_scene(product, name, 0), census_of(product)()
    return measure_play(session, bot, census, None, census.crowd(session.world) // 2)


def tick_rounds(product: Product, name: str, earlier: Work) -> Iterator[Round]:
    """Every round plays the same ticks, and as many as the earlier sample did."""
    scene, census = scenes_of(product)[name], census_of(product)()
    if isinstance(scene, SteadyScene):
        session = scene.start(LEAD_IN_TICKS + (ticks := scene.ticks_per_round))
        work = {"ticks": ticks, census.CROWD: float(census.crowd(session.world))}
        while True:
            yield Round({"tick": us_a_tick(session.clone(), ticks)}, work)
    session, bot = start_scene(product, name, 0)
    least_crowd = census.crowd(session.world) // 2
    yield from play_rounds(session, bot, census, ticks_of(earlier), least_crowd)


def show_ticks(census: type[Census], results: list[Result]) -> Table:
    stretch = {
        "game": "{game}",
        "seed": "{seed}",
        "from tick": "{first_tick:,}",
        "ticks measured": "{ticks:,}",
        **census.rows(results),
        "peak MB": "{peak_mb:,.1f}",
    }
    times = {
        "Tessera us": "{us:time}",
        "  in single rounds": "{us_range[0]:time}-{us_range[1]:time}",
        "by session.step() us": "{step_us:time}",
        "plain esper us": "{baseline_us:time}",
    }
    table = side_by_side("One tick", stretch, results)
    systems = benchmark.row_for_each(results, "systems_us", "{} us", "time")
    benchmark.add_section(table, systems, results)
    benchmark.add_section(table, times | SPEED_UP, results)
    return table


def _measure_steady(scene: SteadyScene) -> Result:
    ticks, census = scene.ticks_per_round, scene.census()
    session, peak = scene.start(ROUNDS * (4 * ticks + 2 * LEAD_IN_TICKS)), peak_megabytes()
    times, baseline_times = _race(scene, session)
    steps, profiles = [], []
    for _ in range(ROUNDS):
        steps.append(us_a_call(session.step, ticks, LEAD_IN_TICKS))
        profiles.append(timing.advance_by_system(session, ticks))
        for _ in range(ticks):
            session.step()
            census.take(session.world)
    result = timing.tick_times(times, profiles, baseline_times) | {"step_us": median(steps)}
    return result | census.result() | {"peak_mb": peak}


def _race(scene: SteadyScene, session: Session[Any]) -> tuple[list[float], list[float]]:
    """Our time in each round, and that of the baseline, if there is one."""
    baseline, ours, theirs = scene.baseline(session), [], []
    for _ in range(ROUNDS):
        ours.append(us_a_tick(session, scene.ticks_per_round))
        if baseline:
            theirs.append(us_each(baseline.run, scene.ticks_per_round))
    if baseline and (differences := baseline.differences(session.world)):
        raise SessionError(f"the baseline and the game disagree on: {', '.join(differences)}")
    return ours, theirs


def measure_recording(product: Product, scene: str) -> Result:
    """Time each recorded tick. Its least time over several plays counts, to leave out noise."""
    recordings, census = _recordings(product, scene), census_of(product)
    session, first = next(recordings)
    plays = [first, *(times for _, times in islice(recordings, _RECORDINGS - 1))]
    least = {tick: min(play[tick] for play in plays) for tick in plays[0]}
    hashed = _with_a_hash(session, least)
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
        "samples_us": [median(play.values()) for play in plays],
    }


def recording_rounds(product: Product, scene: str, earlier: Work) -> Iterator[Round]:
    census = census_of(product)
    for session, times in _recordings(product, scene):
        hashed = _with_a_hash(session, times)
        us = {"tick": median(times.values())} | ({"tick and hash": min(hashed)} if hashed else {})
        yield Round(us, {"ticks": len(times), census.CROWD: float(census.crowd(session.world))})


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


def _with_a_hash(session: Session[Any], times: dict[int, float]) -> list[float]:
    """The times of those ticks at which the session recorded a whole hash."""
    return [times[e.tick] for e in session.journal if isinstance(e, Hashed) and e.tick in times]


def _recordings(product: Product, scene: str) -> Iterator[tuple[Session[Any], dict[int, float]]]:
    """The same ticks, recorded again and again: the session after them, and the time of each."""
    ticks = LEAD_IN_TICKS + _RECORDED_TICKS
    start, bot = start_scene(product, scene, ticks)
    session, moves = start.clone(), []
    for move in moves_of(session, bot):
        moves.append(move)
        if move.is_measured and session.world.tick >= start.world.tick + ticks:
            break
    start.recording = True
    while True:
        times = _time_ticks(session := start.clone(), moves)
        yield session, dict(list(times.items())[-_RECORDED_TICKS:])


def _time_ticks(session: Session[Any], moves: list[Move]) -> dict[int, float]:
    """The microseconds of each tick. The garbage collector stays on, as it is in the window."""
    times = {}
    for move in moves:
        start = perf_counter()
        if move.command is None:
            session.step()
        else:
            session.send(move.command)
        if move.is_measured:
            times[session.world.tick] = (perf_counter() - start) * 1e6
    return times
