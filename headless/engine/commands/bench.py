"""`tessera bench`."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter, Token

from config.engine.tools.flags import (
    BAD_DATA,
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

USUAL_TOLERANCE, MOST_TOLERANCE = 10, 1000
"""The default and the limit of --tolerance, in percent."""


def _percent(kind: type, tokens: Sequence[Token]) -> float:
    number = tokens[0].value.removesuffix("%")
    if not re.fullmatch(r"[0-9]+(\.[0-9]*)?|\.[0-9]+", number) or float(number) > MOST_TOLERANCE:
        raise ValueError(f"It must be a percentage from 0 to {MOST_TOLERANCE:,}.")
    return float(number)


def bench(
    kind: str | None = None,
    /,
    *,
    game: Game,
    scene: str | None = None,
    load: Path | None = None,
    scenario: Path | None = None,
    tables: TableFlags = SHIPPED,
    mode: RowName = None,
    seed: WholeNumber = None,
    ticks: Ticks = None,
    against: Path | None = None,
    tolerance: Annotated[float | None, Parameter(converter=_percent, metavar="PERCENT")] = None,
    json: bool = False,
) -> int:
    """Measure the tick of a scene, a save or a folder of tables, or another part of Tessera.

    Args:
        kind: tick, recording, memory, ecs, lab, clone, or one of the game's own; a wrong name
            lists them. If left out: tick, and draw if the game has it.
        scene: One of the game's scenes, in place of those that the kind usually measures.
        load: For tick: measure the play that follows this save, in place of the scenes.
        scenario: For tick: measure the play that follows this scenario.
        mode: For tick: measure a new run of this mode, in place of the scenes.
        seed: Of that run; 1 if left out.
        ticks: How many ticks of the save or the run to measure; up to 3,000 if left out.
        against: Compare with this earlier result of --json. The status is 1 if anything is slower.
        tolerance: By how many percent it may be slower; 10 if left out.
        json: Print the result, with its samples, or the error, as JSON.
    """
    of_a_run = tables.given or any(each is not None for each in (load, scenario, mode, seed, ticks))
    if of_a_run and (scene is not None or kind not in (None, "tick")):
        raise UsageError(
            "--load, --scenario, --data-root, --mod, --set, --mode, --seed and --ticks choose a "
            "run for bench tick, and do not go with "
            + (f"bench {kind}" if scene is None else "--scene")
        )
    if scenario and load:
        raise UsageError("--scenario and --load each say where to start; give one of them")
    if ticks == 0:
        raise UsageError("there is nothing to measure in 0 ticks; give --ticks 1 or more")
    if tolerance is not None and against is None:
        raise UsageError("--tolerance needs --against, with an earlier result of bench --json")
    from headless.engine.bench.command import case_of_run, cases_of
    from headless.engine.bench.gate import Gate
    from headless.engine.bench.origin import origin_of
    from headless.engine.bench.reporting import report_changes, report_json, report_tables
    from headless.engine.bench.scenes import USUAL_SEED
    from headless.engine.starting import begin, resume, scenario_asked, terms_under

    percent = USUAL_TOLERANCE if tolerance is None else tolerance
    gate = Gate.read(against, origin_of(game), percent) if against else None
    if load:
        config = tables.load(game, print_warning).config if tables.given else None
        cases = [case_of_run(game, resume(game, load, config, seed, mode=mode), ticks)]
    elif of_a_run:
        database = tables.load(game, print_warning)
        file = scenario_asked(game, scenario)
        terms = terms_under(file, game, database.config, mode=mode)
        session = begin(game, database, USUAL_SEED if seed is None else seed, terms, file)
        cases = [case_of_run(game, session, ticks, scenario.name if scenario else None)]
    else:
        cases = cases_of(game, "tick" if kind is None else kind, scene)
        if kind is None and "draw" in (game.benchmarks or ()):
            cases += [each._replace(is_optional=True) for each in cases_of(game, "draw", scene)]
    if json:
        passed = report_json(game, cases, gate)
    elif gate:
        passed = report_changes(game, cases, gate)
    else:
        report_tables(game, cases)
        passed = True
    return DONE if passed else BAD_DATA
