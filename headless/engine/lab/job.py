"""A job is what workers are sent: a game, its tables and terms, and a bot, to play on any seed."""

import hashlib
import json
import math
import re
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any, Protocol, Self

from config.engine.scenarios import ScenarioFile
from config.engine.tools.flags import UsageError
from ecs.errors import SessionError
from ecs.game import Outcome, Pacing
from ecs.product import Product
from ecs.session import UNLIMITED, Session
from headless.engine.bot_files import BotFile
from headless.engine.driver import Driver
from headless.engine.finding import find_product
from headless.engine.lab.errors import LabError, VersionError
from headless.engine.lab.record import WIN_RATE, Figure, RunRecord, Study
from headless.engine.lab.tally import Tally
from headless.engine.lab.version import code_version, version_of
from headless.engine.stalling import MOST_COMMANDS, MOST_TICKS
from headless.engine.starting import start_run
from headless.engine.view import Bot, player_for

code_version()  # now, while the files are still those that were imported
_FOLDERS = re.compile(
    r"""(?<=['"])(?:[A-Za-z]:)?[/\\][^'"]*[/\\]
      | (?<![^\s(=])(?:[A-Za-z]:)?[/\\]+[^\s/\\]\S*[/\\]""",
    re.X,
)
"""Matches the folders of an absolute path in a message. In quotes, they may hold spaces."""
_PLAYED = {"side", "bot", "bot_hash", "data_root", "settings", "tables_hash"}
_TAKEN = {WIN_RATE, "won", "error", "replay", "scenario", "scenario_hash", *_PLAYED}
"""Names that no figure may have, since the lab uses them for its own columns."""
_PLACES_IN_A_RUN = 10
"""Without nodes, a whole run may take what the driver allows for this many places."""
_FINDING = threading.Lock()  # a worker's threads must not import a game at once


@dataclass(frozen=True)
class Job:
    game: str
    """The product's name."""
    found_at: str
    version: str
    packed_tables: bytes
    bot: str | Bot
    name: str
    """The name of its side. It keeps two jobs apart that are otherwise the same."""
    terms: dict[str, Any] = field(hash=False)
    """The mode and the difficulty, if the product has them, and any kit or ladder."""
    figures: dict[str, Figure] = field(hash=False)
    scenario: ScenarioFile | None = None

    @classmethod
    def of(
        cls,
        product: Product,
        config: Any,
        terms: dict[str, str],
        bot: str | Bot,
        name: str = "",
        scenario: ScenarioFile | None = None,
    ) -> Self:
        if not product.rules.ending:
            raise LabError(f"no run of {product.name} ever ends; give its Rules an `ending`")
        packed = zlib.compress(json.dumps(config.to_data()).encode())
        version, figures = version_of(product), _figures(product, config, terms, scenario)
        return cls(
            product.name, product.found_at, version, packed, bot, name, terms, figures, scenario
        )

    def as_json(self) -> dict[str, Any]:
        """What is played. A bot that was given as a Python function is called "custom"."""
        bot = {"bot": str(self.bot) if isinstance(self.bot, str | BotFile) else "custom"}
        bot |= {"bot_hash": self.bot_digest} if self.bot_digest else {}
        file = self.scenario
        start = {"scenario": file.path.name, "scenario_hash": file.digest} if file else {}
        return self.terms | start | bot | {"tables_hash": self.tables_digest}

    def tally(self, records: Iterable[RunRecord]) -> Tally:
        return Tally(records, self.figures, self.study.progress, self.study.breakdowns)

    @property
    def bot_digest(self) -> str:
        """The digest of a bot from a file.

        It is empty for a game's own bot, which `version` covers.
        """
        return self.bot.digest if isinstance(self.bot, BotFile) else ""

    @property
    def config(self) -> Any:
        return _unpacked(self.product, self.packed_tables)

    @property
    def product(self) -> Product:
        with _FINDING:
            return _find(self.found_at, self.game)

    @property
    def study(self) -> Study:
        return self.product.lab or Study()

    @cached_property
    def tables_digest(self) -> str:
        return hashlib.sha256(zlib.decompress(self.packed_tables)).hexdigest()[:32]


Task = tuple[Job, int]
"""One run to play: a job and a seed."""


class Crew(Protocol):
    """Whatever plays the runs: this process, several processes, or a cluster."""

    def play(self, tasks: Iterator[Task], stop: threading.Event) -> Iterator[tuple[Job, RunRecord]]:
        """Yield the runs' records in any order.

        Take tasks only as there is room, and heed `stop`.
        """


class OneByOne:
    """The crew that is this process alone."""

    def play(self, tasks: Iterator[Task], stop: threading.Event) -> Iterator[tuple[Job, RunRecord]]:
        return ((job, play_run(job, seed)) for job, seed in tasks if not stop.is_set())


def play_run(job: Job, seed: int) -> RunRecord:
    if (version := version_of(job.product)) != job.version:
        raise VersionError(f"has {job.game} at version {version}, and not {job.version}")
    try:
        session = start_run(job.product, job.config, seed, job.terms, job.scenario)
        return take_notes(job, session, _steps(job, session))
    except Exception as error:  # whatever it is, the other runs go on
        return RunRecord(seed, error=reason_for(error))


def reason_for(error: Exception) -> str:
    """An error's message without the folders of any path, since results are shared with others."""
    reason = str(error) if isinstance(error, SessionError) else f"{type(error).__name__}: {error}"
    return _FOLDERS.sub("", reason)


def _steps(job: Job, session: Session[Any]) -> Iterator[object]:
    driver, world = Driver(session, player_for(job.product, job.bot)), session.world
    has_nodes = bool(job.study.progress)
    while driver.advance(UNLIMITED):
        yield driver.sent
        spent = max(world.tick / MOST_TICKS, world.commands / MOST_COMMANDS)
        if spent > _PLACES_IN_A_RUN and not has_nodes:
            raise SessionError(
                f"the run had not ended after {world.tick:,} ticks and {world.commands:,} "
                "commands; can anything in these tables end it?"
            )


def take_notes(job: Job, session: Session[Any], steps: Iterable[object]) -> RunRecord:
    """The record of a run. `steps` plays it to its end, yielding each command or None for ticks."""
    study, world = job.study, session.world
    record = RunRecord(world.rng.master_seed, counts={name: {} for name in study.counts})
    look = study.notebook(session, record) if study.notebook else lambda command: None
    for command in steps:
        look(command)
    figures = {WIN_RATE: int(session.outcome == Outcome.WON), "ticks": world.tick}
    figures |= session.figures | record.figures
    record.figures = {name: figures[name] for name in job.figures if figures.get(name)}
    record.outcome, record.state_hash = str(session.outcome), session.state_hash()
    return record


def _figures(
    product: Product, config: Any, terms: dict[str, str], scenario: ScenarioFile | None
) -> dict[str, Figure]:
    """The figures of a job: the win rate, the rules' own, ticks, and then the study's."""
    own = start_run(product, config, 0, terms, scenario).figures
    if taken := own.keys() & _TAKEN:
        raise LabError(f"the lab has a {min(taken)} of its own; give your figure another name")
    figures = {WIN_RATE: Figure("Win rate", most=1, is_always_shown=True)}
    for name in own:
        label = name[:1].upper() + name[1:].replace("_", " ")
        figures[name] = Figure(label, least=-math.inf, is_always_shown=True, chart=label)
    has_ticks = any(game.pacing is not Pacing.UNTIMED for game in product.rules.games)
    figures["ticks"] = Figure("Ticks", chart="Ticks" * has_ticks)
    return figures | (product.lab or Study()).figures(config, terms)


@cache
def _find(found_at: str, name: str) -> Product:
    """Find a product by its path, or else by its name, as another machine may have it installed."""
    try:
        return find_product(found_at)
    except (UsageError, SessionError) as error:
        with suppress(UsageError, SessionError):
            return find_product(name)
        reason = "it is neither installed there nor in the same folder"
        reason = reason if isinstance(error, UsageError) else str(error)
        raise VersionError(f"cannot load the game {name} ({reason})") from None


@lru_cache(maxsize=2)
def _unpacked(product: Product, packed_tables: bytes) -> Any:
    return product.tables.from_data(json.loads(zlib.decompress(packed_tables)))
