"""How a tick's time and a battle's memory grow from 100,000 enemies to a million."""

from functools import partial
from statistics import median
from typing import Any

from components.defense.enemies import Enemy
from config.schemas import Config
from ecs.session import Session
from headless.defense.bench.scenes import SCENES, steady_battle
from headless.engine.bench.apart import measure_apart
from headless.engine.bench.memory import peak_megabytes
from headless.engine.bench.timing import LEAD_IN_TICKS, ROUNDS, us_each


def measure_scale(few: str = "huge", many: str = "million") -> dict[str, Any]:
    """Each scene is weighed as the first in a process. Then the two take turns in one."""
    baseline_mb = measure_apart(_weigh, few)["mb"]
    result = measure_apart(partial(_race, few), many)
    growth = result["mb"] / baseline_mb if baseline_mb else None
    return result | {"baseline_mb": baseline_mb, "memory_growth": growth}


def _weigh(scene: str) -> dict[str, Any]:
    return {"mb": _weighed_battle(scene)[1]}


def _race(few: str, many: str) -> dict[str, Any]:
    larger, megabytes = _weighed_battle(many)
    smaller, ticks = _battle(few), SCENES[many].ticks_per_round
    rounds = [
        (us_each(larger.advance, ticks), us_each(smaller.advance, ticks)) for _ in range(ROUNDS)
    ]
    us, baseline_us = map(median, zip(*rounds, strict=True))
    growths = [more / less for more, less in rounds]
    return {
        "name": f"scale/{many}",
        "enemies": len(larger.world.pool(Enemy)),
        "baseline_enemies": len(smaller.world.pool(Enemy)),
        "us": us,
        "baseline_us": baseline_us,
        "growth": us / baseline_us,
        "growth_range": [min(growths), max(growths)],
        "mb": megabytes,
    }


def _weighed_battle(scene: str) -> tuple[Session[Config], float | None]:
    """With what it adds to the peak of a process that has already played the small scene."""
    _battle("small")
    before, session, after = peak_megabytes(), _battle(scene), peak_megabytes()
    return session, after - before if before and after else None


def _battle(name: str) -> Session[Config]:
    scene = SCENES[name]
    return steady_battle(scene, ROUNDS * (LEAD_IN_TICKS + scene.ticks_per_round))
