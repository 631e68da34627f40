"""Measures what abilities cost: unused rows in the table, and an aura with many holders."""

from collections.abc import Iterator
from statistics import median
from typing import Any

import numpy as np
from rich.table import Table

from components.defense.enemies import Enemy
from components.defense.terrain import FlowField
from config.schemas import Config
from ecs.product import Product
from ecs.session import Session
from headless.defense.bench.scenes import SCENES
from headless.engine.bench.benchmark import Benchmark, Result, cell, plain_table
from headless.engine.bench.scenes import USUAL_SEED
from headless.engine.bench.tick import tick_rounds
from headless.engine.bench.timing import LEAD_IN_TICKS, ROUNDS, us_a_tick
from systems.defense.plans import battle_plan, kind_numbers
from systems.games import new_run
from systems.product import PRODUCT
from systems.run.nodes import EnterNode

_UNUSED_ROWS, _FEW_HOLDERS = 1000, 1000
_ENDLESS_LEG = 1e9
"""With no heading, and this far to the next cell, an enemy stays in place at any pace."""
_TICKS = {"unused": SCENES["small"].ticks_per_round, "aura": 20}
_AURA = {
    "when": {"event": "always"},
    "to": {"who": "enemies", "within_cells": 2},
    "do": [{"action": "change", "stat": "damage_taken", "percent": -20}],
}
_TITLES = {"unused": "1,000 unused rows", "aura": "10,000 holders of an aura, against 1,000"}


def measure_abilities(product: Product, case: str) -> Result:
    """Time a case against its smaller counterpart. The two take turns in one process."""
    less, more = _with_unused_rows() if case == "unused" else _crowds()
    rounds = [[us_a_tick(each, _TICKS[case]) for each in (more, less)] for _ in range(ROUNDS)]
    samples, baseline_samples = zip(*rounds, strict=True)
    return {
        "title": _TITLES[case],
        "us": median(samples),
        "baseline_us": median(baseline_samples),
        "growth": median(ours / theirs for ours, theirs in rounds),
        "samples_us": samples,
        "baseline_samples_us": baseline_samples,
    }


def _with_unused_rows() -> Iterator[Session[Config]]:
    """The small scene, first as it is and then with the unused rows added."""
    plain = SCENES["small"].start(ROUNDS * (LEAD_IN_TICKS + _TICKS["unused"]))
    rows = (_AURA | {"ability_id": f"unused_{number}"} for number in range(_UNUSED_ROWS))
    for config in (plain.config, plain.config.replacing(_adding(plain.config, *rows))):
        yield Session(PRODUCT.rules, config, plain.snapshot())


def _crowds() -> Iterator[Session[Config]]:
    """Two crowds of aura holders along the first map's road. The larger is ten times as dense."""
    shipped = Config.load()
    enemies = shipped.to_data()["defense_enemy"]
    enemies["rows"] = [row | {"abilities": ["aura"]} for row in enemies["rows"]]
    tables = _adding(shipped, _AURA | {"ability_id": "aura"}) | {"defense_enemy": enemies}
    config = shipped.replacing(tables)
    for count in (_FEW_HOLDERS, 10 * _FEW_HOLDERS):
        session = new_run(config, "defense", USUAL_SEED)
        session.send(EnterNode())
        field, first = session.world.single(FlowField), battle_plan(session.world, config).waves[0]
        cells = np.resize(np.flatnonzero(field.distances > 0), count)
        y, x = np.divmod(cells, field.width)
        place: dict[str, Any] = {"x": x + 0.5, "y": y + 0.5, "cell": cells}
        place |= {"leg": _ENDLESS_LEG, "dx": 0.0, "dy": 0.0}
        kind = kind_numbers(config)[first.squads[0].enemy]
        session.world.spawn_many(Enemy, kind=kind, hp=1.0, full_hp=1.0, pace=0.0, **place)
        yield session


def _adding(config: Config, *rows: dict[str, Any]) -> dict[str, Any]:
    return {"ability": {"rows": [*config.to_data()["ability"]["rows"], *rows]}}


def show_abilities(results: list[Result]) -> Table:
    table = plain_table("A tick, in us", "", "without", "with", "growth")
    for result in results:
        row = "{title}", "{baseline_us:time}", "{us:time}", "{growth:.2f}x"
        table.add_row(*(cell(each, result) for each in row))
    return table


ABILITIES = Benchmark(measure_abilities, show_abilities, lambda _: [*_TICKS], rounds=tick_rounds)
