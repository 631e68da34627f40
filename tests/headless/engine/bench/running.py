"""What the benchmarks' tests share."""

import io
import json
from contextlib import redirect_stdout
from unittest.mock import patch

from rich.console import Console

from headless.engine.bench import command, play, sampling
from systems.product import PRODUCT
from tests.commands import status_of

TICK_KEYS = {
    *("us", "baseline_us", "speedup", "speedup_range", "systems_us", "enemies", "towers"),
    *("peak_mb", "shots_per_tick", "hits_per_tick", "deaths_per_tick", "leaks_per_tick"),
}


def bench(*flags, game=PRODUCT):
    """Gives the command's status and its JSON, with one sample of each case."""
    with patch.object(command, "MOST_PROCESSES", 1):
        status, output = bench_here(*flags, "--json", game=game)
    return status, json.loads(output)


def bench_here(*flags, game=PRODUCT):
    """Runs the command in this process, with one round, and gives its status and its output."""
    with (
        patch.object(play, "ROUNDS", 1),
        patch.multiple(sampling, _LEAST_ROUNDS=1, _LEAST_SECONDS=0, _ROUND_TO_REFERENCE=1e9),
        patch.object(command, "measure_apart", lambda measure, *case: measure(*case)),
        redirect_stdout(io.StringIO()) as output,
    ):
        status = status_of("bench", *flags, game=game)
    return status, output.getvalue()


def printed(kind, result, game=PRODUCT):
    console = Console(file=io.StringIO(), width=80)
    console.print(command.benchmark_asked(game, kind, None).show([{"name": "a/case"} | result]))
    return console.file.getvalue()
