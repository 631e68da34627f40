"""The cost of a no-guess board, against `sgt-mines --generate`, where that is installed."""

import os
import shutil
import subprocess
from statistics import median
from time import perf_counter

from config.schemas import Config
from ecs.errors import SessionError
from headless.engine.bench.summary import Result
from headless.sweep.preview import custom_row
from systems.sweep.board.making import make_board

SIZES = {"9x9n10": 2000, "16x16n40": 400, "30x16n99": 120, "64x64n600": 16}
"""In the other program's notation, each with the boards of one round."""

_ROUNDS = 7


def measure_boards(size: str) -> Result:
    width, height, mines = map(int, size.replace("n", "x").split("x"))
    row, count = (
        custom_row(Config.load(), width, height, mines / (width * height - 9), 0),
        SIZES[size],
    )
    program = shutil.which("sgt-mines", path=f"{os.environ.get('PATH')}{os.pathsep}/usr/games")
    ours, theirs = [], []
    for first in range(0, (_ROUNDS + 1) * count, count):
        start = perf_counter()
        passed = sum(make_board(row, None, seed).passed for seed in range(first, first + count))
        ours.append((perf_counter() - start) * 1e6 / count)
        if passed < count or row.mines != mines:
            raise SessionError(f"not every board of {size} was made as asked")
        if program:
            theirs.append(
                (_seconds(program, size, count) - _seconds(program, "4x4n1", 1)) * 1e6 / count
            )
    del ours[0], theirs[:1]  # the first round loads the kernels
    speedups = [other / own for own, other in zip(ours, theirs, strict=False)]
    return {
        "name": f"boards/{size}",
        "us": median(ours),
        "baseline_us": median(theirs) if theirs else None,
        "speedup": median(theirs) / median(ours) if theirs else None,
        "speedup_range": [min(speedups), max(speedups)] if theirs else None,
    }


def _seconds(program: str, size: str, count: int) -> float:
    start = perf_counter()
    done = subprocess.run(
        [program, "--generate", str(count), size], capture_output=True, check=False
    )
    if done.returncode or done.stdout.count(b"\n") != count:
        raise SessionError(f"{program} did not generate {count} boards of {size}")
    return perf_counter() - start
