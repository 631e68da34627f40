"""The run's own benchmarks, with the scenes and benchmarks that its games register."""

from config.schemas import registered
from headless.run.registry import of_each_game

SCENES = {name: scene for own in of_each_game("scenes").values() for name, scene in own.items()}
BENCHMARKS = {"runs": "headless.run.bench.runs:RUNS", "check": "headless.run.bench.check:CHECK"}
for entry in registered("headless").values():
    BENCHMARKS |= entry.benchmarks
