"""The cost of a tick in a scene, against the same ticks in plain esper."""

from collections import Counter
from functools import partial
from statistics import median
from typing import Any

from components.defense.enemies import Enemy
from components.defense.towers import Tower
from config.schemas import Config
from ecs.errors import SessionError
from ecs.records import Record
from ecs.session import Session
from ecs.world import World
from headless.defense.bench.baseline.battle import PlainBattle
from headless.defense.bench.scenes import SCENES, steady_battle
from headless.engine.bench.memory import peak_megabytes
from headless.engine.bench.timing import (
    LEAD_IN_TICKS,
    ROUNDS,
    advance_by_system,
    share_out,
    us_each,
)
from systems.defense.events import Fired, Hit, Killed, Leaked

NO_BASELINE = {"baseline_us": None, "speedup": None, "speedup_range": None}

_COUNTED: dict[str, type[Record]] = {"shots": Fired, "hits": Hit, "deaths": Killed, "leaks": Leaked}


class Census:
    """What the average tick holds. Outside Defense, every count is 0."""

    def __init__(self) -> None:
        self.ticks = 0
        self.totals = Counter[str]()

    def count(self, world: World) -> None:
        """Call it after each tick."""
        self.ticks += 1
        self.totals.update(enemies=len(world.pool(Enemy)), towers=len(world.pool(Tower)))
        for name, kind in _COUNTED.items():
            self.totals[f"{name}_per_tick"] += len(world.events.rows(kind))

    def means(self) -> dict[str, float]:
        means = {name: total / self.ticks for name, total in self.totals.items()}
        return means | {"towers": round(means["towers"])}


def measure_tick(name: str) -> dict[str, Any]:
    """Run it in a fresh process, or the peak of memory is not this scene's."""
    scene = SCENES[name]
    ticks = scene.ticks_per_round
    session = steady_battle(scene, ROUNDS * (4 * ticks + 2 * LEAD_IN_TICKS))
    peak = peak_megabytes()
    if scene.has_baseline:
        times, comparison = _race(session, ticks)
    else:
        times, comparison = [us_each(session.advance, ticks) for _ in range(ROUNDS)], NO_BASELINE
    steps, profiles, census = [], [], Census()
    for _ in range(ROUNDS):
        steps.append(us_each(partial(_step, session), ticks))
        profiles.append(advance_by_system(session, ticks))
        for _ in range(ticks):
            session.step()
            census.count(session.world)
    return {
        "name": f"tick/{name}",
        "us": median(times),
        "us_range": [min(times), max(times)],
        "step_us": median(steps),
        **comparison,
        "systems_us": share_out(median(times), profiles),
        **census.means(),
        "peak_mb": peak,
    }


def _race(session: Session[Config], ticks: int) -> tuple[list[float], dict[str, Any]]:
    """Our time in each round, and how plain esper compares."""
    baseline = PlainBattle(session.world, session.config)
    rounds = [
        (us_each(session.advance, ticks), us_each(baseline.run, ticks)) for _ in range(ROUNDS)
    ]
    if differences := baseline.differences(session.world):
        raise SessionError(f"the baseline and the game disagree on: {', '.join(differences)}")
    us, baseline_us = map(median, zip(*rounds, strict=True))
    speedups = [theirs / ours for ours, theirs in rounds]
    return [ours for ours, _ in rounds], {
        "baseline_us": baseline_us,
        "speedup": baseline_us / us,
        "speedup_range": [min(speedups), max(speedups)],
    }


def _step(session: Session[Config], ticks: int) -> None:
    for _ in range(ticks):
        session.step()
