"""Starting a run or many runs, behind a few calls that hide the session and the lab."""

import operator
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from config.engine.debug import DebugConfigDB
from config.engine.model import Tables
from config.engine.phrases import shown
from config.engine.reading.names import normal_name
from config.engine.scenarios import ScenarioFile
from config.engine.tools.flags import UsageError
from ecs.errors import SessionError
from ecs.product import Product
from ecs.rng import MAX_SEED
from ecs.runs import open_save
from headless.engine.finding import USUAL_GAME, find_product
from headless.engine.lab.commands import MOST_JOBS, MOST_RUNS
from headless.engine.lab.job import Job, OneByOne
from headless.engine.lab.ledger import Lab, Ledger
from headless.engine.lab.processes import Processes
from headless.engine.lab.report.sheet import Batch, sheet_of
from headless.engine.report import mods_report
from headless.engine.starting import bot_named, scenario_asked, start_run, terms_under
from headless.engine.view import Bot, Integer, Play, checked_seed

Place = str | os.PathLike[str]
Game = Place | None
"""A value of --game, or None for Tessera's own games."""


def load_tables(
    folder: Place | None = None,
    settings: Iterable[str] = (),
    *,
    mods: Place | Iterable[Place] = (),
    game: Game = None,
) -> Any:
    """Load a folder of tables, or the shipped ones, with any mods and --set values.

    Raises ConfigError for a mistake in any of them, including a bad setting.
    """
    settings = [settings] if isinstance(settings, str) else settings
    paths = [Path(mods)] if isinstance(mods, str | os.PathLike) else list(map(Path, mods))
    database = DebugConfigDB(_product(game).tables, settings=settings, mods=paths)
    return database.load_strictly(Path(folder) if folder else None)


def start(
    mode: str | None = None,
    seed: Integer = 1,
    *,
    tables: Tables | None = None,
    difficulty: str | None = None,
    kit: str | None = None,
    ladder: Integer | None = None,
    scenario: Place | None = None,
    game: Game = None,
) -> Play:
    """Start a run at its first moment, or at the point that a scenario file describes."""
    seed = checked_seed(seed)
    product, tables, terms, file = _checked(game, tables, mode, difficulty, kit, ladder, scenario)
    return Play(product, start_run(product, tables, seed, terms, file))


def load(path: Place, *, game: Game = None) -> Play:
    """Carry on from a save, on the tables that it holds."""
    product = _product(game)
    return Play(product, open_save(Path(path), product.rules))


def simulate(
    mode: str | None = None,
    runs: Integer = 200,
    *,
    bot: str | Bot | None = None,
    seed: Integer = 1,
    jobs: Integer = 1,
    tables: Tables | None = None,
    difficulty: str | None = None,
    kit: str | None = None,
    ladder: Integer | None = None,
    scenario: Place | None = None,
    game: Game = None,
    rows: bool = False,
) -> dict[str, Any]:
    """Let a bot play many runs, and return what `tessera sim --json` would print.

    With more than one job, other processes must be able to import the bot.
    `rows` adds a dict for each seed, whose keys are the columns of the lab's CSV.
    """
    runs, jobs = _within("runs", runs, 1, MOST_RUNS), _within("jobs", jobs, 1, MOST_JOBS)
    seed = _within("seed", seed, 0, MAX_SEED - runs + 1)
    product, tables, terms, file = _checked(game, tables, mode, difficulty, kit, ladder, scenario)
    with _raising(ValueError):
        player = bot if callable(bot) else bot_named(product, bot)
    job, seeds = Job.of(product, tables, terms, player, scenario=file), range(seed, seed + runs)
    if jobs > 1 and "<" in getattr(bot, "__qualname__", ""):
        raise ValueError("with more than one job, define the bot with def, at the top of a file")
    with Processes(jobs) as processes, Ledger(None, {}) as ledger:
        lab = Lab(processes if jobs > 1 else OneByOne(), ledger)
        lab.play([job], seeds)
        records = partial(ledger.records, job, seeds)
        batch = Batch(job, records, lab.tally(job, seeds), job.as_json() | mods_report(tables))
        summary = batch.played | {"seed": seed} | batch.tally.as_json()
        return summary | {"rows": list(sheet_of([batch])[1])} if rows else summary


def _checked(
    game: Game,
    tables: Tables | None,
    mode: str | None,
    difficulty: str | None,
    kit: str | None,
    ladder: Integer | None,
    scenario: Place | None,
) -> tuple[Product, Tables, dict[str, Any], ScenarioFile | None]:
    """The product, the tables, the terms with defaults filled in, and any scenario file."""
    product = _product(game)
    if not isinstance(tables, product.tables | None):
        raise TypeError(f"tables must be what load_tables gives for the game {product.name}")
    tables = tables or load_tables(game=game)
    names = {"mode": mode, "difficulty": difficulty, "kit": kit}
    flags: dict[str, Any] = {flag: name and normal_name(name) for flag, name in names.items()}
    flags["ladder"] = None if ladder is None else operator.index(ladder)
    with _raising(SessionError):
        file = scenario_asked(product, None if scenario is None else Path(scenario))
        terms = terms_under(file, product, tables, **flags)
    return product, tables, terms, file


def _within(name: str, number: Integer, least: int, most: int) -> int:
    if not least <= (whole := operator.index(number)) <= most:
        raise ValueError(f"{name} must be from {least} to {most:,}, not {shown(whole)}")
    return whole


def _product(game: Game) -> Product:
    with _raising(SessionError):
        return find_product(os.fspath(game or USUAL_GAME))


@contextmanager
def _raising(kind: type[Exception]) -> Iterator[None]:
    """Turn what the command line calls wrong usage into another kind of error."""
    try:
        yield
    except UsageError as error:
        raise kind(str(error)) from None
