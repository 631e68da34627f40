"""Shows that `bench --against` passes unchanged code and fails a slower tick: python -m tests.gate

It takes timings, for some minutes, so it is no part of the test suite.
"""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.processes import PROJECT, TESSERA

UNCHANGED, SLOWED, SLOWDOWN = 20, 5, 0.3
BENCH = [*TESSERA, "bench", "tick", "--scene", "small"]


def run(command, steps=0):
    environment = os.environ | {"EXTRA_STEPS": str(steps)}
    done = subprocess.run(command, env=environment, cwd=PROJECT, capture_output=True, text=True)
    if done.stderr:
        sys.exit(done.stderr)
    return done


def calibrated_steps():
    """What the extra work costs moves a little with the host's load, so it takes a median."""
    trial = 700
    ratios = [float(run([sys.executable, "-m", "tests.slowed"], trial).stdout) for _ in range(3)]
    print(
        f"{trial} extra steps make the tick", *(f"{each - 1:+.1%}" for each in ratios), flush=True
    )
    if min(ratios) < 1.05:
        sys.exit("the extra work does not slow the tick")
    return round(trial * SLOWDOWN / (median(ratios) - 1))


def status(earlier, steps):
    game = ["--game", "tests.slowed:PRODUCT"] if steps else []
    done = run([*BENCH, *game, "--against", earlier], steps)
    [row] = [line for line in done.stdout.splitlines() if "tick/small" in line]
    print(f"{'slowed' if steps else 'unchanged':9}{row} status {done.returncode}", flush=True)
    return done.returncode


def main():
    steps, unchanged, slowed = calibrated_steps(), [], []
    with TemporaryDirectory() as folder:
        earlier = Path(folder, "earlier.json")
        earlier.write_text(run([*BENCH, "--json"]).stdout)
        for _ in range(SLOWED):
            unchanged += [status(earlier, 0) for _ in range(UNCHANGED // SLOWED)]
            slowed.append(status(earlier, steps))
    passed, failed = unchanged.count(0), slowed.count(1)
    print(f"Unchanged: {passed} of {UNCHANGED} passed. Slowed: {failed} of {SLOWED} failed.")
    return passed < UNCHANGED - 1 or failed < SLOWED


if __name__ == "__main__":
    sys.exit(main())
