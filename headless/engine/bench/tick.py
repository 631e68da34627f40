"""The cost of a tick in a scene; in a steady one, against the same ticks in plain esper."""

from functools import partial
from statistics import median
from typing import Any

from rich.table import Table

from ecs.errors import SessionError
from ecs.product import Product
from ecs.session import Session
from headless.engine.bench.memory import peak_megabytes
from headless.engine.bench.play import measure_play
from headless.engine.bench.scenes import Census, SteadyScene, census_of, scenes_of, start_scene
from headless.engine.bench.tables import SPEED_UP, Result, add_section, row_for_each, side_by_side
from headless.engine.bench.timing import (
    LEAD_IN_TICKS,
    ROUNDS,
    advance_by_system,
    tick_times,
    us_each,
)


def measure_tick(product: Product, name: str) -> Result:
    """Run it in a fresh process, or the peak of memory is not this scene's."""
    if isinstance(scene := scenes_of(product)[name], SteadyScene):
        return _measure_steady(scene)
    (session, bot), census = start_scene(product, name, 0), census_of(product)()
    return measure_play(session, bot, census, None, census.crowd(session.world) // 2)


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
    add_section(table, row_for_each(results, "systems_us", "{} us", "time"), results)
    add_section(table, times | SPEED_UP, results)
    return table


def _measure_steady(scene: SteadyScene) -> Result:
    ticks, census = scene.ticks_per_round, scene.census()
    session, peak = scene.start(ROUNDS * (4 * ticks + 2 * LEAD_IN_TICKS)), peak_megabytes()
    times, baseline_times = _race(scene, session)
    steps, profiles = [], []
    for _ in range(ROUNDS):
        steps.append(us_each(partial(_step, session), ticks))
        profiles.append(advance_by_system(session, ticks))
        for _ in range(ticks):
            session.step()
            census.take(session.world)
    result = tick_times(times, profiles, baseline_times) | {"step_us": median(steps)}
    return result | census.result() | {"peak_mb": peak}


def _race(scene: SteadyScene, session: Session[Any]) -> tuple[list[float], list[float]]:
    """Our time in each round, and that of the baseline, if there is one."""
    baseline, ours, theirs = scene.baseline(session), [], []
    for _ in range(ROUNDS):
        ours.append(us_each(session.advance, scene.ticks_per_round))
        if baseline:
            theirs.append(us_each(baseline.run, scene.ticks_per_round))
    if baseline and (differences := baseline.differences(session.world)):
        raise SessionError(f"the baseline and the game disagree on: {', '.join(differences)}")
    return ours, theirs


def _step(session: Session[Any], ticks: int) -> None:
    for _ in range(ticks):
        session.step()
