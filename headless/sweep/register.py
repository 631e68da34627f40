"""What Sweep brings to the run without a window."""

from headless.run.registry import GameEntry

ENTRY = GameEntry(
    bots="headless.sweep.bots",
    notes="headless.sweep.notes:NOTES",
    benchmarks={"boards": "headless.sweep.bench:BOARDS"},
    preview="headless.sweep.preview:board",
    trace="headless.sweep.trace:SweepTracer",
)
