"""How a tick's time and a battle's memory grow from 100,000 enemies to a million."""

from functools import partial
from statistics import median

from rich.table import Table

from components.defense.enemies import Enemy
from config.schemas import Config
from ecs.product import Product
from ecs.session import Session
from headless.defense.bench.scenes import SCENES
from headless.engine.bench.benchmark import Benchmark, Result, cell, measure_apart, plain_table
from headless.engine.bench.tick import tick_rounds
from headless.engine.bench.timing import LEAD_IN_TICKS, ROUNDS, peak_megabytes, us_a_tick


def measure_scale(product: Product, many: str, few: str = "huge") -> Result:
    """Measure each scene's memory in a fresh process, and then time the two in turns in one."""
    baseline_mb = measure_apart(_weigh, product, few)
    result = measure_apart(partial(_race, few), product, many)
    growth = result["mb"] / baseline_mb if baseline_mb else None
    return result | {"baseline_mb": baseline_mb, "memory_growth": growth}


def show_scale(results: list[Result]) -> Table:
    table = plain_table("A battle ten times over", "", "once", "ten times", "growth")
    for row in (
        ("enemies", "{baseline_enemies:,}", "{enemies:,}"),
        ("a tick us", "{baseline_us:time}", "{us:time}", "{growth:.1f}x"),
        ("  in single rounds", "", "", "{growth_range[0]:.1f}-{growth_range[1]:.1f}"),
        ("the battle's MB", "{baseline_mb:,.1f}", "{mb:,.1f}", "{memory_growth:.1f}x"),
    ):
        table.add_row(*(cell(each, results[0]) for each in row))
    return table


SCALE = Benchmark(
    measure_scale, show_scale, lambda _: ["million"], is_apart=False, rounds=tick_rounds
)


def _weigh(product: Product, scene: str) -> float | None:
    return _weighed_battle(scene)[1]


def _race(few: str, product: Product, many: str) -> Result:
    larger, megabytes = _weighed_battle(many)
    smaller, ticks = _battle(few), SCENES[many].ticks_per_round
    rounds = [[us_a_tick(each, ticks) for each in (larger, smaller)] for _ in range(ROUNDS)]
    samples, baseline_samples = zip(*rounds, strict=True)
    us, baseline_us = median(samples), median(baseline_samples)
    growths = [more / less for more, less in rounds]
    return {
        "enemies": len(larger.world.pool(Enemy)),
        "baseline_enemies": len(smaller.world.pool(Enemy)),
        "us": us,
        "baseline_us": baseline_us,
        "growth": us / baseline_us,
        "growth_range": [min(growths), max(growths)],
        "samples_us": samples,
        "baseline_samples_us": baseline_samples,
        "mb": megabytes,
    }


def _weighed_battle(scene: str) -> tuple[Session[Config], float | None]:
    """A scene's battle, and the MB that it adds to the process's peak after the small scene."""
    _battle("small")
    before, session, after = peak_megabytes(), _battle(scene), peak_megabytes()
    return session, after - before if before and after else None


def _battle(name: str) -> Session[Config]:
    return SCENES[name].start(ROUNDS * (LEAD_IN_TICKS + SCENES[name].ticks_per_round))
