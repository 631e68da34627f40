"""How the time of `config check` grows with a table's rows."""

import gc
import statistics
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w

from config.engine.diagnostics import ConfigError
from config.engine.schema.table import file_of
from config.schemas import Config
from ecs.product import Product
from headless.engine.bench.benchmark import Benchmark, Result, Round, Work, side_by_side
from headless.engine.bench.timing import own_seconds

_FEW, _MANY = 2_000, 20_000
_ROUNDS = 5


def measure_check(product: Product, case: str) -> Result:
    """Time the check at two sizes. In the faulty case, each row has a bad name and a bad number."""
    with TemporaryDirectory() as scratch:
        folders = [_folder(Path(scratch, str(rows)), rows, case) for rows in (_FEW, _MANY)]
        rounds = [[_microseconds(each) for each in folders] for _ in range(_ROUNDS + 1)][1:]
    fewer, more = zip(*rounds, strict=True)
    few, many = statistics.median(fewer), statistics.median(more)
    baseline = {"baseline_rows": _FEW, "baseline_us": few, "baseline_samples_us": fewer}
    return {"rows": _MANY, "us": many, "samples_us": more, **baseline, "growth": many / few}


def check_rounds(product: Product, case: str, earlier: Work) -> Iterator[Round]:
    with TemporaryDirectory() as scratch:
        folder = _folder(Path(scratch, "tables"), _FEW, case)
        while True:
            yield Round({"check": _microseconds(folder)}, {"rows": _FEW})


_TIMES = {f"{_FEW:,} rows us": "{baseline_us:,.0f}", f"{_MANY:,} rows us": "{us:,.0f}"}
_show = partial(side_by_side, "Checking the tables", _TIMES | {"growth": "{growth:.1f}x"})
CHECK = Benchmark(
    measure_check, _show, lambda _: ["sound", "faulty"], needs_kernels=False, rounds=check_rounds
)


def _folder(folder: Path, rows: int, case: str) -> Path:
    tables = Config.load().to_data()
    rewards = tables["reward"]["rows"]
    for number in range(rows - len(rewards)):
        faults = {"effect_id": f"absent_{number}", "tier": 0} if case == "faulty" else {}
        rewards.append(rewards[0] | {"reward_id": f"copy_{number}"} | faults)
    folder.mkdir()
    for name, table in tables.items():
        (folder / file_of(name)).write_text(tomli_w.dumps(table), encoding="utf-8")
    return folder


def _microseconds(folder: Path) -> float:
    gc.collect()
    start = own_seconds()
    with suppress(ConfigError):
        Config.load(folder)
    return (own_seconds() - start) * 1e6
