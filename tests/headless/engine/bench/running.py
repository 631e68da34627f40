"""What the benchmarks' tests share."""

import io
import json
from contextlib import redirect_stdout
from unittest.mock import patch

from rich.console import Console

from headless.engine.bench import command, play
from headless.engine.commands.dispatch import run_command, status_of
from systems.product import PRODUCT

TICK_KEYS = {
    *("us", "baseline_us", "speedup", "speedup_range", "systems_us", "enemies", "towers"),
    *("peak_mb", "shots_per_tick", "hits_per_tick", "deaths_per_tick", "leaks_per_tick"),
}


def bench(*flags, game=PRODUCT):
    """Runs the command in this process, with one round, and gives its status and its JSON."""
    words = ["bench", *map(str, flags), "--json"]
    with (
        patch.object(play, "ROUNDS", 1),
        patch.object(command, "measure_apart", lambda measure, *case: measure(*case)),
        redirect_stdout(io.StringIO()) as output,
    ):
        status = status_of(lambda: run_command(game, words), as_json=True)
    return status, json.loads(output.getvalue())


def printed(kind, result, game=PRODUCT):
    console = Console(file=io.StringIO(), width=80)
    console.print(command.benchmark_asked(game, kind, None).show([{"name": "a/case"} | result]))
    return console.file.getvalue()
