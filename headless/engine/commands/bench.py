"""`tessera bench`."""

import json as jsonlib
import logging
from pathlib import Path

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
from config.engine.tools.printing import print_warning

_log = logging.getLogger("tessera")


def bench(
    kind: str | None = None,
    /,
    *,
    game: Game,
    scene: str | None = None,
    load: Path | None = None,
    tables: TableFlags = SHIPPED,
    mode: RowName = None,
    seed: WholeNumber = None,
    ticks: Ticks = None,
    json: bool = False,
) -> int:
    """Measure the tick of a scene, a save or a folder of tables, or another part of Tessera.

    Args:
        kind: tick, recording, memory, ecs, lab, or one of the game's own; a wrong name lists them.
            If left out: tick, and draw if the game has it.
        scene: One of the game's scenes, in place of those that the kind usually measures.
        load: For tick: measure the play that follows this save, in place of the scenes.
        mode: For tick: measure a new run of this mode, in place of the scenes.
        seed: Of that run; 1 if left out.
        ticks: How many ticks of the save or the run to measure; up to 3,000 if left out.
        json: Print the result, or the error, as JSON.
    """
    of_a_run = tables.given or any(each is not None for each in (load, mode, seed, ticks))
    if of_a_run and (scene is not None or kind not in (None, "tick")):
        raise UsageError(
            "--load, --data-root, --set, --mode, --seed and --ticks choose a run for bench tick, "
            f"and do not go with {f'bench {kind}' if scene is None else '--scene'}"
        )
    if ticks == 0:
        raise UsageError("there is nothing to measure in 0 ticks; give --ticks 1 or more")
    from rich.console import Console

    from headless.engine.bench.command import benchmark_asked, measure, measure_run
    from headless.engine.bench.scenes import USUAL_SEED
    from headless.engine.starting import begin, resume, terms_asked
    from render.engine.launch import NoWindowError

    first = "tick" if kind is None else kind
    if load:
        config = tables.load(game, print_warning).config if tables.given else None
        results = {first: [measure_run(game, resume(game, load, config, seed, mode=mode), ticks)]}
    elif of_a_run:
        database = tables.load(game, print_warning)
        terms = terms_asked(game, database.config, mode=mode)
        session = begin(game, database, USUAL_SEED if seed is None else seed, terms)
        results = {first: [measure_run(game, session, ticks)]}
    else:
        results = {first: measure(game, first, scene)}
    if kind is None and not of_a_run and "draw" in (game.benchmarks or ()):
        try:
            results["draw"] = measure(game, "draw", scene)
        except NoWindowError as error:
            _log.warning(f"left out the draw benchmark: {error}")
    if json:
        print(jsonlib.dumps({"results": [each for group in results.values() for each in group]}))
    else:
        Console().print(*(benchmark_asked(game, k, None).show(each) for k, each in results.items()))
    return DONE
