"""The cost of a no-guess board, against `sgt-mines --generate`, where that is installed."""

import os
import shutil
import subprocess
from time import perf_counter

from rich.table import Table

from ecs.errors import SessionError
from ecs.product import Product
from headless.engine.bench.benchmark import SPEED_UP, Benchmark, Result, side_by_side
from headless.engine.bench.timing import ROUNDS, compared
from headless.sweep.preview import custom_row
from systems.sweep.board.making import make_board

SIZES = {"9x9n10": 2000, "16x16n40": 400, "30x16n99": 120, "64x64n600": 16}
"""In the other program's notation, each with the boards of one round."""


def measure_boards(product: Product, size: str) -> Result:
    width, height, mines = map(int, size.replace("n", "x").split("x"))
    row = custom_row(product.tables.load(), width, height, mines / (width * height - 9), 0)
    program = shutil.which("sgt-mines", path=f"{os.environ.get('PATH')}{os.pathsep}/usr/games")
    count, ours, theirs = SIZES[size], [], []
    for first in range(0, (ROUNDS + 1) * count, count):
        start = perf_counter()
        passed = sum(make_board(row, None, seed).passed for seed in range(first, first + count))
        ours.append((perf_counter() - start) * 1e6 / count)
        if passed < count or row.mines != mines:
            raise SessionError(f"not every board of {size} was made as asked")
        if program:
            seconds = _seconds(program, size, count) - _seconds(program, "4x4n1", 1)
            theirs.append(seconds * 1e6 / count)
    return compared(ours[1:], theirs[1:])  # the first round loads the kernels


def show_boards(results: list[Result]) -> Table:
    rows = {"Tessera us": "{us:,.1f}", "sgt-mines us": "{baseline_us:,.0f}", **SPEED_UP}
    table = side_by_side("One board", rows, results)
    if results[0]["baseline_us"] is None:
        table.caption = "Install sgt-mines (Debian: sgt-puzzles) to compare."
    return table


BOARDS = Benchmark(measure_boards, show_boards, lambda _: SIZES)


def _seconds(program: str, size: str, count: int) -> float:
    start = perf_counter()
    done = subprocess.run([program, "--generate", str(count), size], capture_output=True)
    if done.returncode or done.stdout.count(b"\n") != count:
        raise SessionError(f"{program} did not generate {count} boards of {size}")
    return perf_counter() - start
