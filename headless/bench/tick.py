"""The cost of a tick, against the same ticks in plain esper."""

import gc
from collections import Counter, defaultdict
from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import Any

from components.defense.enemies import Enemy
from components.defense.towers import Tower
from config.schemas import Config
from ecs.errors import SessionError
from ecs.records import Record
from ecs.session import Session
from headless.bench.baseline.battle import PlainBattle
from headless.bench.memory import peak_megabytes
from headless.bench.scenes import SCENES, steady_battle
from systems.defense.events import Fired, Hit, Killed, Leaked

_ROUNDS = 7
_LEAD_IN_TICKS = 3  # untimed, on both sides: each has just pushed the other out of the caches
_COUNTED: dict[str, type[Record]] = {"shots": Fired, "hits": Hit, "deaths": Killed, "leaks": Leaked}


def measure_tick(scene: str) -> dict[str, Any]:
    """Run it in a fresh process, or the peak of memory is not this scene's."""
    ticks = SCENES[scene].ticks_per_round
    session = steady_battle(SCENES[scene], _ROUNDS * (3 * ticks + _LEAD_IN_TICKS))
    peak = peak_megabytes()
    baseline = PlainBattle(session.world, session.config)

    run = session.advance
    rounds = [(_us_per_tick(run, ticks), _us_per_tick(baseline.run, ticks)) for _ in range(_ROUNDS)]
    if differences := baseline.differences(session.world):
        raise SessionError(f"the baseline and the game disagree on: {', '.join(differences)}")
    us, baseline_us = map(median, zip(*rounds, strict=True))
    speedups = [theirs / ours for ours, theirs in rounds]
    profiles = [_profile(session, ticks) for _ in range(_ROUNDS)]
    systems_us, counts = (
        {name: median(each[name] for each in part) for name in part[0]}
        for part in zip(*profiles, strict=True)
    )
    return {
        "name": f"tick/{scene}",
        "us": us,
        "baseline_us": baseline_us,
        "speedup": baseline_us / us,
        "speedup_range": [min(speedups), max(speedups)],
        "systems_us": systems_us,
        "enemies": counts.pop("enemies"),
        "towers": len(session.world.pool(Tower)),
        **{f"{name}_per_tick": rate for name, rate in counts.items()},
        "peak_mb": peak,
    }


def _us_per_tick(run: Callable[[int], object], ticks: int) -> float:
    """With the collector off, as timeit has it. That favours the baseline, which allocates more."""
    gc.disable()
    run(_LEAD_IN_TICKS)
    start = perf_counter()
    run(ticks)
    elapsed = perf_counter() - start
    gc.enable()
    return elapsed * 1e6 / ticks


def _profile(session: Session[Config], ticks: int) -> tuple[dict[str, float], dict[str, float]]:
    """Per tick, the time of each system and the count of each thing that happens."""
    world, counts = session.world, Counter[str]()
    session.schedule.seconds = seconds = defaultdict[str, float](float)
    session.advance(ticks)
    session.schedule.seconds = None
    for _ in range(ticks):
        session.step()
        counts["enemies"] += len(world.pool(Enemy))
        counts.update({name: len(world.events.rows(kind)) for name, kind in _COUNTED.items()})
    times = {name: each * 1e6 / ticks for name, each in seconds.items()}
    return times, {name: count / ticks for name, count in counts.items()}
