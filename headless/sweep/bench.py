"""The cost of a no-guess board, against `sgt-mines --generate`, where that is installed."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from time import perf_counter

from rich.table import Table

from config.schemas.sweep.board import BoardGenRow
from ecs.errors import SessionError
from ecs.product import Product
from headless.engine.bench.benchmark import SPEED_UP, Benchmark, Result, Round, Work, side_by_side
from headless.engine.bench.timing import ROUNDS, compared, own_seconds
from headless.sweep.preview import custom_row
from systems.sweep.board.layouts import make_board

SIZES = {"9x9n10": 2000, "16x16n40": 400, "30x16n99": 120, "64x64n600": 16}
"""Each size in the notation of sgt-mines, with how many boards one round of timing makes."""


def measure_boards(product: Product, size: str) -> Result:
    row = _row(product, size)
    program = shutil.which("sgt-mines", path=f"{os.environ.get('PATH')}{os.pathsep}/usr/games")
    count, ours, theirs = SIZES[size], [], []
    for first in range(0, (ROUNDS + 1) * count, count):
        ours.append(_us_a_board(row, size, first))
        if program:
            seconds = _seconds(program, size, count) - _seconds(program, "4x4n1", 1)
            theirs.append(seconds * 1e6 / count)
    return compared(ours[1:], theirs[1:])  # the first round loads the kernels


def board_rounds(product: Product, size: str, earlier: Work) -> Iterator[Round]:
    row = _row(product, size)
    while True:
        yield Round({"board": _us_a_board(row, size, 0)}, {"boards": SIZES[size]})


def show_boards(results: list[Result]) -> Table:
    rows = {"Tessera us": "{us:,.1f}", "sgt-mines us": "{baseline_us:,.0f}", **SPEED_UP}
    table = side_by_side("One board", rows, results)
    if results[0]["baseline_us"] is None:
        table.caption = "Install sgt-mines (Debian: sgt-puzzles) to compare."
    return table


BOARDS = Benchmark(measure_boards, show_boards, lambda _: SIZES, rounds=board_rounds)


def _row(product: Product, size: str) -> BoardGenRow:
    width, height, mines = map(int, size.replace("n", "x").split("x"))
    return custom_row(product.tables.load(), width, height, mines / (width * height - 9), 0)


def _us_a_board(row: BoardGenRow, size: str, first_seed: int) -> float:
    seeds, start = range(first_seed, first_seed + SIZES[size]), own_seconds()
    passed = sum(make_board(row, (), seed).passed for seed in seeds)
    seconds = own_seconds() - start
    if passed < len(seeds) or not size.endswith(f"n{row.mines}"):
        raise SessionError(f"not every board of {size} was made as asked")
    return seconds * 1e6 / len(seeds)


def _seconds(program: str, size: str, count: int) -> float:
    start = perf_counter()
    done = subprocess.run([program, "--generate", str(count), size], capture_output=True)
    if done.returncode or done.stdout.count(b"\n") != count:
        raise SessionError(f"{program} did not generate {count} boards of {size}")
    return perf_counter() - start
