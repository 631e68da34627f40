"""How much memory a scene takes, and whether that grows as it goes on."""

import sys

from rich.console import Group

from ecs.product import Product
from ecs.session import UNLIMITED
from headless.engine.bench.benchmark import Result, cell, plain_table
from headless.engine.bench.scenes import Census, census_of, start_scene
from headless.engine.bench.timing import peak_megabytes
from headless.engine.driver import Driver

_SOAK_TICKS = 100_000
_SAMPLES = 10


def measure_memory(product: Product, scene: str) -> Result:
    """Sample the memory as a scene plays on, until the ticks are used up or the run ends."""
    session, bot = start_scene(product, scene, _SOAK_TICKS)
    world, samples = session.world, []
    first_id, first_tick = world.next_id, world.tick
    for number in range(_SAMPLES + 1):
        driver = Driver(session, bot, _SOAK_TICKS // _SAMPLES if number else 0)
        while driver.advance(UNLIMITED):
            pass
        sizes = {"peak_mb": peak_megabytes(), "python_blocks": sys.getallocatedblocks()}
        samples.append({"tick": world.tick - first_tick, **sizes})
        if session.outcome:
            break
    return {f"{census_of(product).CROWD}_spawned": world.next_id - first_id, "samples": samples}


def show_memory(census: type[Census], results: list[Result]) -> Group:
    tables, cells = [], ("{tick:,}", "{peak_mb:,.1f}", "{python_blocks:,}")
    for result in results:
        title = f"{result['name']}: {result[f'{census.CROWD}_spawned']:,} {census.CROWD}"
        tables.append(table := plain_table(title, "tick", "peak MB", "Python blocks"))
        for sample in result["samples"]:
            table.add_row(*(cell(each, sample) for each in cells))
    return Group(*tables)
