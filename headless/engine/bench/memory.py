"""How much memory a battle takes, and whether that grows as it goes on."""

import sys
from pathlib import Path
from typing import Any

from headless.defense.bench.scenes import SCENES, steady_battle

_SOAK_TICKS = 100_000
_SAMPLES = 10


def peak_megabytes() -> float | None:
    """The most that this process has held so far. None on Windows."""
    if sys.platform == "linux":
        # getrusage would count the peak of the process that started this one.
        status = Path("/proc/self/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    if sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    return None


def measure_memory(scene: str) -> dict[str, Any]:
    session = steady_battle(SCENES[scene], _SOAK_TICKS)
    first_id, samples = session.world.next_id, []
    for sample in range(_SAMPLES + 1):
        session.advance(_SOAK_TICKS // _SAMPLES if sample else 0)
        samples.append(
            {
                "tick": sample * _SOAK_TICKS // _SAMPLES,
                "peak_mb": peak_megabytes(),
                "python_blocks": sys.getallocatedblocks(),
            }
        )
    spawned = session.world.next_id - first_id
    return {"name": f"memory/{scene}", "enemies_spawned": spawned, "samples": samples}
