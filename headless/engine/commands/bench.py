"""`tessera bench`."""

import json as jsonlib
import logging
from pathlib import Path
from typing import Any, Literal

from config.engine.tools.flags import (
    DONE,
    SHIPPED,
    Game,
    RowName,
    TableFlags,
    Ticks,
    UsageError,
    WholeNumber,
)
from headless.engine.terminal import progress

_log = logging.getLogger("tessera")
Benchmark = Literal[
    "tick", "ecs", "recording", "scale", "draw", "boards", "paths", "runs", "lab", "memory", "check"
]


def bench(
    kind: Benchmark | None = None,
    /,
    *,
    game: Game,
    scene: Literal["small", "medium", "large", "huge", "endless", "million"] | None = None,
    load: Path | None = None,
    tables: TableFlags = SHIPPED,
    mode: RowName = None,
    seed: WholeNumber = None,
    ticks: Ticks = None,
    json: bool = False,
) -> int:
    """Measure the tick of a scene, a save or a folder of tables, or another part of Tessera.

    Args:
        kind: What to measure; tick and draw if left out.
        scene: If left out: all but million for tick, medium for memory, large for the others.
        load: For tick: measure the play that follows this save, in place of the scenes.
        mode: For tick: measure a new run of this mode, in place of the scenes.
        seed: Of that run; 1 if left out.
        ticks: How many ticks of the save or the run to measure; up to 3,000 if left out.
        json: Print the result, or the error, as JSON.
    """
    of_a_run = tables.given or any(each is not None for each in (load, mode, seed, ticks))
    if scene and kind not in (None, "tick", "draw", "recording", "memory"):
        raise UsageError(f"bench {kind} has no scenes; leave out --scene")
    if of_a_run and (scene or kind not in (None, "tick")):
        raise UsageError(
            "--load, --data-root, --set, --mode, --seed and --ticks choose a run for bench tick, "
            f"and do not go with {'--scene' if scene else f'bench {kind}'}"
        )
    if ticks == 0:
        raise UsageError("there is nothing to measure in 0 ticks; give --ticks 1 or more")
    from headless.engine.bench.command import measure, measure_run, print_tables
    from render.engine.launch import NoWindowError

    if of_a_run:
        kind, results = "tick", [measure_run(game, tables, load, mode, seed, ticks)]
    else:
        results = [] if kind == "draw" else measure(kind or "tick", scene)
    try:
        if kind in (None, "draw"):
            results.append(_measure_draw(scene or "large"))
    except NoWindowError as error:
        if kind:
            raise
        _log.warning(f"left out the draw benchmark: {error}")
    print(jsonlib.dumps({"results": results})) if json else print_tables(results)
    return DONE


def _measure_draw(scene: str) -> dict[str, Any]:
    from headless.engine.finding import USUAL_GAME, find_product
    from render.engine.launch import open_window

    window = open_window(find_product(USUAL_GAME), on_screen=False)
    from headless.defense.bench.scenes import SCENES, steady_battle
    from render.defense.bench import TICKS_NEEDED, measure_draw

    with progress(f"Measuring draw/{scene}"):
        return measure_draw(window, steady_battle(SCENES[scene], TICKS_NEEDED), scene)
