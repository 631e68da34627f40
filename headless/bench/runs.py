"""Whole bot runs: how many a second, where the time goes, and how the lab scales."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from statistics import median
from time import perf_counter
from typing import Any

from components.defense.enemies import Enemy
from config.loader import load_config
from config.schemas import Config
from ecs.game import TICKS_PER_SECOND
from ecs.kernel import all_kernels
from headless.bench.scenes import SCENES, steady_battle
from headless.bots import Bot, bot_named
from headless.driver import Driver
from systems.games import new_run

_ROUNDS = 7
_TICKS_OF_THE_SCENE = 15_000
_LEAST_SECONDS = 0.5
"""Of a round."""


def measure_runs(mode: str) -> dict[str, Any]:
    """Each round plays its seeds three times: timed, with stopwatches, and to count ticks."""
    config, bot = load_config(), bot_named("expert")
    scene = steady_battle(SCENES["small"], _ROUNDS * _TICKS_OF_THE_SCENE)
    _play(config, mode, bot, range(1))
    count = max(round(_LEAST_SECONDS / _play(config, mode, bot, range(1))), 1)
    times, small_us, shares, ticks, busy = [], [], [], [], []
    for first in range(1, 1 + _ROUNDS * count, count):
        seeds, start = range(first, first + count), perf_counter()
        for _ in range(_TICKS_OF_THE_SCENE):
            scene.step()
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
        while driver.advance():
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
    def __init__(self) -> None:
        self.seconds, self.calls = 0.0, 0

    def around(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def timed(*arguments: Any) -> Any:
            start = perf_counter()
            result = function(*arguments)
            self.seconds += perf_counter() - start
            self.calls += 1
            return result

        return timed


def _shares(config: Config, mode: str, bot: Bot, seeds: range) -> dict[str, float]:
    """A stopwatch costs as much as a small kernel, so its own time is measured and taken off."""
    kernels, thinking, in_thought = _Stopwatch(), _Stopwatch(), _Stopwatch()
    inside, whole = _overhead()
    timed_bot: Bot = thinking.around(bot)

    def watched_bot(world: Any, config: Config) -> object | None:
        seconds, calls = kernels.seconds, kernels.calls
        command = timed_bot(world, config)
        if kernels.calls != calls:
            in_thought.seconds += kernels.seconds - seconds
            in_thought.calls += kernels.calls - calls
        return command

    with _kernels_timed(kernels):
        total = _play(config, mode, watched_bot, seeds)
    total -= whole * (kernels.calls + 2 * thinking.calls)
    of_kernels = kernels.seconds - inside * kernels.calls
    of_bot = thinking.seconds - inside * thinking.calls
    of_bot -= in_thought.seconds + (whole - inside) * in_thought.calls
    return {
        "kernels": of_kernels / total,
        "systems": 1 - (of_kernels + of_bot) / total,
        "bot": of_bot / total,
    }


def _overhead(calls: int = 50_000) -> tuple[float, float]:
    """Of one timed call: what the stopwatch reads, and what it adds to the whole."""
    watch, start = _Stopwatch(), perf_counter()
    nothing = watch.around(tuple)
    for _ in range(calls):
        nothing()
    return watch.seconds / calls, (perf_counter() - start) / calls


@contextmanager
def _kernels_timed(watch: _Stopwatch) -> Iterator[None]:
    bare = {kernel: kernel.__call__ for kernel in all_kernels() if kernel.ready}
    for kernel, call in bare.items():
        kernel.__call__ = watch.around(call)
    try:
        yield
    finally:
        for kernel, call in bare.items():
            kernel.__call__ = call
