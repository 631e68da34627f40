"""A run and many runs, behind a few calls that hide the session and the lab."""

import math
import operator
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from components.run.progress import Run
from config.engine.debug import DebugConfigDB
from config.engine.model import Tables
from config.engine.phrases import shown
from config.engine.player.words import explain
from config.engine.reading.names import normal_name
from config.engine.tools.flags import UsageError
from ecs.errors import SessionError
from ecs.game import Pacing
from ecs.product import Bot as Player
from ecs.product import Product
from ecs.records import Pooled
from ecs.rng import MAX_SEED
from ecs.runs import new_run
from ecs.saves import write_save
from ecs.session import UNLIMITED, Session
from ecs.waiting import Wait
from ecs.world import World
from headless.api.interrupts import deferring_interrupts
from headless.engine.driver import Driver
from headless.engine.finding import USUAL_GAME, find_product
from headless.engine.lab.commands import MOST_JOBS, MOST_RUNS
from headless.engine.lab.job import Job, OneByOne
from headless.engine.lab.ledger import Lab, Ledger
from headless.engine.lab.processes import Processes
from headless.engine.outputs import check_save
from headless.engine.report import run_report
from headless.engine.starting import bot_asked, terms_asked
from systems.defense.plans import battle_map
from systems.run.stages import Stage, stage_of

T = TypeVar("T")
Game = str | os.PathLike[str] | None
"""As for --game. None is our own."""
Integer = int | np.integer[Any]


class View:
    """A run as a bot sees it. All that it gives is a copy, so only commands change the run."""

    def __init__(self, product: Product, world: World, tables: Any) -> None:
        self._product, self._world = product, world
        self.tables = tables

    @property
    def tick(self) -> int:
        return self._world.tick

    @property
    def stage(self) -> str:
        """Such as map, shop or over; or the game being played: defense, sweep or dice."""
        if self._product.rules.outcome(self._world):
            return Stage.OVER.value
        stage = stage_of(self._world) if self._world.has(Run) else Stage.GAME
        return self._world.game if stage is Stage.GAME else stage.value

    @property
    def layout(self) -> tuple[str, ...]:
        """The lines of the battle's map."""
        return battle_map(self._world, self.tables).layout

    def has(self, kind: type) -> bool:
        """Whether there is at least one just now."""
        if issubclass(kind, Pooled):
            return len(self._world.pool(kind)) > 0
        return self._world.has(kind) or bool(self._world.query(kind))

    def read(self, kind: type[T]) -> T:
        """A component of which there is one. LookupError if there is none just now."""
        if not self._world.has(kind) and self.has(kind):
            raise LookupError(f"there can be more than one {kind.__name__}; use read_all")
        return deepcopy(self._world.single(kind))

    def read_all(self, kind: type[T]) -> dict[int, T]:
        """By entity. An enemy or a tower is a numpy record, with the fields of its class."""
        if issubclass(kind, Pooled):
            rows: Any = self._world.pool(kind)
            return dict(zip(rows["id"].tolist(), rows.copy(), strict=True))
        return {entity: deepcopy(each) for entity, each in self._world.query(kind)}

    def advice(self, bot: str | None = None) -> object | None:
        """What one of the game's own bots would send now."""
        if self.stage == Stage.OVER:
            return None
        answer = _bot(self._product, bot)(self._world, self.tables)
        return None if isinstance(answer, Wait) else answer


Bot = Callable[[View], object | None]
"""Gives the next command; or None to let a tick pass, or a `Wait` to let many."""


class Play(View):
    """A run, as `start` gives it."""

    def __init__(self, product: Product, session: Session[Any]) -> None:
        super().__init__(product, session.world, session.config)
        self._session = session

    def send(self, command: object) -> str | None:
        """None if it was accepted. If not, the reason, and nothing has changed."""
        with deferring_interrupts():
            refusal = self._session.send(_without_arrays(command))
        return explain(refusal, self.tables) if refusal else None

    def step(self, ticks: Integer = 1) -> int:
        """Returns how many passed, which is fewer once the run waits for a command."""
        session, first = self._session, self.tick
        last = first + math.ceil(min(ticks, UNLIMITED))
        with deferring_interrupts() as interrupted:
            while self.tick < last and session.pacing is Pacing.REAL_TIME and not interrupted:
                session.stride(last - self.tick)
        return self.tick - first

    def finish(self, bot: str | Bot | None = None) -> dict[str, Any]:
        """Let a bot play to the end, and give the report."""
        driver = Driver(self._session, _bot(self._product, bot))
        with deferring_interrupts() as interrupted:
            while not interrupted and driver.advance(UNLIMITED):
                pass
        return self.report()

    def report(self) -> dict[str, Any]:
        """As `tessera --headless --json` prints."""
        return run_report(self._session)

    def save(self, path: str | os.PathLike[str]) -> None:
        """For `tessera --load`. It replaces an earlier save, but no other kind of file."""
        check_save(Path(path))
        write_save(Path(path), self._session)


def load_tables(
    folder: str | os.PathLike[str] | None = None, settings: Iterable[str] = (), *, game: Game = None
) -> Any:
    """The shipped ones by default. Settings are as for --set, but a bad one is a ConfigError."""
    settings = [settings] if isinstance(settings, str) else settings
    database = DebugConfigDB(_product(game).tables, settings=settings)
    return database.load_strictly(Path(folder) if folder else None)


def start(
    mode: str | None = None,
    seed: Integer = 1,
    *,
    tables: Tables | None = None,
    difficulty: str | None = None,
    game: Game = None,
) -> Play:
    """At the first moment of a run."""
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer) or seed < 0:
        raise SessionError(f"a seed is a whole number from 0 to {MAX_SEED}, not {seed!r}")
    product, tables, terms = _checked(game, tables, mode, difficulty)
    return Play(product, new_run(product.rules, tables, int(seed), **terms))


def simulate(
    mode: str | None = None,
    runs: Integer = 200,
    *,
    bot: str | Bot | None = None,
    seed: Integer = 1,
    jobs: Integer = 1,
    tables: Tables | None = None,
    difficulty: str | None = None,
    game: Game = None,
) -> dict[str, Any]:
    """As `tessera sim --json` has it. With more than one job, other processes import the bot."""
    runs, jobs = _within("runs", runs, 1, MOST_RUNS), _within("jobs", jobs, 1, MOST_JOBS)
    seed = _within("seed", seed, 0, MAX_SEED - runs + 1)
    product, tables, terms = _checked(game, tables, mode, difficulty)
    with _raising(ValueError):
        player = _bot(product, bot) if callable(bot) else bot_asked(product, bot)[0]
    job, seeds = Job.of(product, tables, terms, player), range(seed, seed + runs)
    if jobs > 1 and "<" in getattr(bot, "__qualname__", ""):
        raise ValueError("with more than one job, define the bot with def, at the top of a file")
    with Processes(jobs) as processes, Ledger(None, {}) as ledger:
        lab = Lab(processes if jobs > 1 else OneByOne(), ledger)
        lab.play([job], seeds)
        return job.as_json() | {"seed": seed} | lab.tally(job, seeds).as_json()


@dataclass(frozen=True, slots=True)
class _Viewing:
    game: str
    """Where the product is found, since other processes get a copy of this."""
    bot: Bot

    def __call__(self, world: World, config: Any) -> object | None:
        return _without_arrays(self.bot(View(find_product(self.game), world, config)))


def _checked(
    game: Game, tables: Tables | None, mode: str | None, difficulty: str | None
) -> tuple[Product, Tables, dict[str, str]]:
    """The product, its tables and the terms of a run, with the usual ones for those left out."""
    product = _product(game)
    if not isinstance(tables, product.tables | None):
        raise TypeError(f"tables must be what load_tables gives for the game {product.name}")
    tables = tables or load_tables(game=game)
    mode, difficulty = mode and normal_name(mode), difficulty and normal_name(difficulty)
    with _raising(SessionError):
        return product, tables, terms_asked(product, tables, mode=mode, difficulty=difficulty)


def _within(name: str, number: Integer, least: int, most: int) -> int:
    if not least <= (whole := operator.index(number)) <= most:
        raise ValueError(f"{name} must be from {least} to {most:,}, not {shown(whole)}")
    return whole


def _without_arrays(command: object) -> object:
    """The command with a tuple for each numpy array, such as a cell from `np.argwhere`."""
    if not is_dataclass(command) or isinstance(command, type):
        return command
    values = {field.name: getattr(command, field.name) for field in fields(command)}
    arrays = {name: tuple(v.tolist()) for name, v in values.items() if isinstance(v, np.ndarray)}
    return replace(command, **arrays) if arrays else command


def _product(game: Game) -> Product:
    with _raising(SessionError):
        return find_product(os.fspath(game or USUAL_GAME))


def _bot(product: Product, bot: str | Bot | None) -> Player:
    if callable(bot):
        return _Viewing(product.found_at, bot)
    with _raising(ValueError):
        return bot_asked(product, bot)[1]


@contextmanager
def _raising(kind: type[Exception]) -> Iterator[None]:
    """In place of what the command line calls wrong usage."""
    try:
        yield
    except UsageError as error:
        raise kind(str(error)) from None
