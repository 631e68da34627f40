"""Whole bot runs: how many a second, and where the time goes."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any
from unittest.mock import patch

from config.schemas import Config
from ecs.game import TICKS_PER_SECOND, Pacing
from ecs.kernel import CalledKernel
from ecs.product import Bot, Product
from ecs.running.schedule import Stretch
from ecs.session import UNLIMITED
from headless.engine.bench.benchmark import Benchmark, Result, Round, Work, side_by_side
from headless.engine.bench.scenes import Census, census_of, start_scene
from headless.engine.bench.timing import ROUNDS, own_seconds, us_a_tick
from headless.engine.driver import Driver
from headless.engine.starting import bot_asked
from systems.games import new_run

_TICKS_OF_THE_SCENE = 15_000
_LEAST_SECONDS = 0.5
"""The least time that one round takes."""


def measure_runs(product: Product, mode: str) -> Result:
    """Each round plays its seeds three times: timed, with stopwatches, and to count ticks."""
    config, bot = product.tables.load(), bot_asked(product, "expert")[1]
    scene, _ = start_scene(product, "small", ROUNDS * _TICKS_OF_THE_SCENE)
    _play(config, mode, bot, range(1))
    count = max(round(_LEAST_SECONDS / _play(config, mode, bot, range(1))), 1)
    times, small_us, shares, costs, ticks = [], [], [], [], 0
    for first in range(1, 1 + ROUNDS * count, count):
        seeds = range(first, first + count)
        small_us.append(us_a_tick(scene, _TICKS_OF_THE_SCENE, lead_in=0))
        times.append(_play(config, mode, bot, seeds))
        shares.append(_shares(config, mode, bot, seeds))
        all_ticks, busy_ticks = _count_ticks(config, mode, bot, seeds, census_of(product))
        ticks += all_ticks
        costs += [times[-1] * 1e6 / busy_ticks] if busy_ticks else []
    ratios = [cost / small for cost, small in zip(costs, small_us, strict=False)]
    return {
        "us": sum(times) * 1e6 / (ROUNDS * count),
        "samples_us": [each * 1e6 / count for each in times],
        "runs_per_second": ROUNDS * count / sum(times),
        "ticks_per_run": ticks / (ROUNDS * count),
        "times_real_time": ticks / TICKS_PER_SECOND / sum(times),
        "shares": {name: sum(each[name] for each in shares) / ROUNDS for name in shares[0]},
        "us_per_busy_tick": median(costs) if costs else None,
        "small_tick_us": median(small_us),
        "times_small_tick": median(ratios) if ratios else None,
    }


def run_rounds(product: Product, mode: str, earlier: Work) -> Iterator[Round]:
    config, bot = product.tables.load(), bot_asked(product, "expert")[1]
    ticks, _ = _count_ticks(config, mode, bot, range(1, 2), census_of(product))
    while True:
        yield Round({"run": _play(config, mode, bot, range(1, 2)) * 1e6}, {"ticks": float(ticks)})


_ROWS = {
    "runs a second": "{runs_per_second:,.2f}",
    "ticks a run": "{ticks_per_run:,.0f}",
    "times real time": "{times_real_time:,.0f}x",
    "in kernels": "{shares[kernels]:.0%}",
    "in Python systems": "{shares[systems]:.0%}",
    "in the bot": "{shares[bot]:.0%}",
    "the small scene's tick us": "{small_tick_us:,.2f}",
    "a tick with enemies us": "{us_per_busy_tick:.2f}",
    "  times": "{times_small_tick:.2f}",
}
_show = partial(side_by_side, "Whole runs of the expert bot", _ROWS)
RUNS = Benchmark(
    measure_runs, _show, lambda product: product.tables.load().modes, rounds=run_rounds
)


def _play(config: Config, mode: str, bot: Bot, seeds: range) -> float:
    start = own_seconds()
    for seed in seeds:
        driver = Driver(new_run(config, mode, seed), bot)
        while driver.advance(UNLIMITED):
            pass
    return own_seconds() - start


def _count_ticks(
    config: Config, mode: str, bot: Bot, seeds: range, census: type[Census]
) -> tuple[int, int]:
    """Count all the ticks of some runs, and those on which a battle had enemies."""
    ticks = busy = 0
    for seed in seeds:
        driver = Driver(session := new_run(config, mode, seed), bot)
        while driver.advance():
            is_battle = driver.sent is None and session.game.pacing is Pacing.REAL_TIME
            busy += is_battle and census.crowd(session.world) > 0
        ticks += session.world.tick
    return ticks, busy


class _Stopwatch:
    """Adds up time in accounts. Each moment goes to the account of the innermost timed call."""

    def __init__(self) -> None:
        self.seconds = {"kernels": 0.0, "systems": 0.0, "bot": 0.0}
        self._account, self._since = "systems", perf_counter()

    def around(self, function: Callable[..., Any], account: str) -> Callable[..., Any]:
        def timed(*arguments: Any) -> Any:
            outer = self.switch(account)
            result = function(*arguments)
            self.switch(outer)
            return result

        return timed

    def switch(self, account: str) -> str:
        """Start charging another account, and return the one that was being charged."""
        ended, now = self._account, perf_counter()
        self.seconds[ended] += now - self._since
        self._account, self._since = account, now
        return ended


def _shares(config: Config, mode: str, bot: Bot, seeds: range) -> dict[str, float]:
    """Each account's share of the time. Python systems that a kernel calls count as systems."""
    watch = _Stopwatch()
    kernel = watch.around(CalledKernel.__call__, "kernels")
    stretch = watch.around(Stretch.run, "systems")
    with patch.object(CalledKernel, "__call__", kernel), patch.object(Stretch, "run", stretch):
        _play(config, mode, watch.around(bot, "bot"), seeds)
        watch.switch("systems")
    return {name: each / sum(watch.seconds.values()) for name, each in watch.seconds.items()}
