"""Whole bot runs: how many a second, where the time goes, and how the lab scales."""

from collections.abc import Callable
from statistics import median
from time import perf_counter
from typing import Any
from unittest.mock import patch

from components.defense.enemies import Enemy
from config.schemas import Config
from ecs.game import TICKS_PER_SECOND
from ecs.kernel import CalledKernel
from ecs.product import Bot
from ecs.running.schedule import Stretch
from ecs.session import UNLIMITED
from headless.defense.bench.scenes import SCENES, steady_battle
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.games import new_run

_ROUNDS = 7
_TICKS_OF_THE_SCENE = 15_000
_LEAST_SECONDS = 0.5
"""Of a round."""


def measure_runs(mode: str) -> dict[str, Any]:
    """Each round plays its seeds three times: timed, with stopwatches, and to count ticks."""
    config, bot = Config.load(), bot_named("expert")
    scene = steady_battle(SCENES["small"], _ROUNDS * _TICKS_OF_THE_SCENE)
    _play(config, mode, bot, range(1))
    count = max(round(_LEAST_SECONDS / _play(config, mode, bot, range(1))), 1)
    times, small_us, shares, ticks, busy = [], [], [], [], []
    for first in range(1, 1 + _ROUNDS * count, count):
        seeds, start = range(first, first + count), perf_counter()
        scene.advance(_TICKS_OF_THE_SCENE)
        small_us.append((perf_counter() - start) * 1e6 / _TICKS_OF_THE_SCENE)
        times.append(_play(config, mode, bot, seeds))
        shares.append(_shares(config, mode, bot, seeds))
        all_ticks, busy_ticks = _count_ticks(config, mode, bot, seeds)
        ticks.append(all_ticks)
        busy.append(busy_ticks)
    costs = [time * 1e6 / n for time, n in zip(times, busy, strict=True) if n]
    ratios = [cost / small for cost, small in zip(costs, small_us, strict=False)]
    return {
        "name": f"runs/{mode}",
        "us": sum(times) * 1e6 / (_ROUNDS * count),
        "runs_per_second": _ROUNDS * count / sum(times),
        "ticks_per_run": sum(ticks) / (_ROUNDS * count),
        "times_real_time": sum(ticks) / TICKS_PER_SECOND / sum(times),
        "shares": {name: sum(each[name] for each in shares) / _ROUNDS for name in shares[0]},
        "us_per_busy_tick": median(costs) if costs else None,
        "small_tick_us": median(small_us),
        "times_small_tick": median(ratios) if ratios else None,
    }


def _play(config: Config, mode: str, bot: Bot, seeds: range) -> float:
    start = perf_counter()
    for seed in seeds:
        driver = Driver(new_run(config, mode, seed), bot)
        while driver.advance(UNLIMITED):
            pass
    return perf_counter() - start


def _count_ticks(config: Config, mode: str, bot: Bot, seeds: range) -> tuple[int, int]:
    """All of them, and those with enemies."""
    ticks = busy = 0
    for seed in seeds:
        driver = Driver(new_run(config, mode, seed), bot)
        world = driver.session.world
        while driver.advance():
            busy += driver.sent is None and world.game == "defense" and len(world.pool(Enemy)) > 0
        ticks += world.tick
    return ticks, busy


class _Stopwatch:
    """Charges each moment to one account: that of the innermost call that it times."""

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
        """Returns the account that was running."""
        ended, now = self._account, perf_counter()
        self.seconds[ended] += now - self._since
        self._account, self._since = account, now
        return ended


def _shares(config: Config, mode: str, bot: Bot, seeds: range) -> dict[str, float]:
    """The compiled loop is a kernel, but the Python systems that it calls back are not."""
    watch = _Stopwatch()
    with (
        patch.object(CalledKernel, "__call__", watch.around(CalledKernel.__call__, "kernels")),
        patch.object(Stretch, "run", watch.around(Stretch.run, "systems")),
    ):
        _play(config, mode, watch.around(bot, "bot"), seeds)
        watch.switch("systems")
    return {name: each / sum(watch.seconds.values()) for name, each in watch.seconds.items()}
