"""The work that is sent out: some tables, a mode and a bot, to be played on one seed."""

import hashlib
import json
import re
import threading
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Protocol, Self

from components.defense.battle import Overtime
from config.schemas import Config
from ecs.errors import SessionError
from ecs.product import Bot
from ecs.session import UNLIMITED
from headless.engine.driver import Driver
from headless.engine.lab.errors import VersionError
from headless.engine.lab.record import RunRecord
from headless.engine.lab.version import code_version
from headless.run.bots import bot_named
from headless.run.ceilings import ceilings_of
from headless.run.notebook import Notebook
from systems.games import new_run

_VERSION = code_version()  # now, while the files are still those that were imported
_FOLDERS = re.compile(
    r"""(?<=['"])(?:[A-Za-z]:)?[/\\][^'"]*[/\\] | (?<![^\s(=])(?:[A-Za-z]:)?[/\\]\S*[/\\]""", re.X
)
"""Of an absolute path in a message, which may hold spaces if it is in quotes."""


@dataclass(frozen=True)
class Job:
    packed_tables: bytes
    mode: str
    bot: str | Bot
    name: str
    """Two jobs that are otherwise the same are both played."""
    version: str
    difficulty: str | None
    """None for the usual one."""
    difficulty_name: str
    ceilings: dict[str, int] = field(compare=False)

    @classmethod
    def of(
        cls,
        config: Config,
        mode: str,
        bot: str | Bot,
        name: str = "",
        difficulty: str | None = None,
    ) -> Self:
        packed = zlib.compress(json.dumps(config.to_data()).encode())
        named, ceilings = (
            difficulty or config.meta.usual_difficulty,
            ceilings_of(config, config.modes[mode]),
        )
        return cls(packed, mode, bot, name, _VERSION, difficulty, named, ceilings)

    def as_json(self) -> dict[str, Any]:
        """What is played. A bot that a program brought goes by the name "custom"."""
        return {
            "mode": self.mode,
            "difficulty": self.difficulty_name,
            "bot": self.bot if isinstance(self.bot, str) else "custom",
            "tables_hash": self.tables_digest,
        }

    @property
    def config(self) -> Config:
        return _unpacked(self.packed_tables)

    @cached_property
    def tables_digest(self) -> str:
        return hashlib.sha256(zlib.decompress(self.packed_tables)).hexdigest()[:32]


Task = tuple[Job, int]
"""With a seed."""


class Crew(Protocol):
    """Whatever plays the runs."""

    def play(self, tasks: Iterator[Task], stop: threading.Event) -> Iterator[tuple[Job, RunRecord]]:
        """In any order. It takes tasks only as it has room, and gives up once `stop` is set."""


class OneByOne:
    """The crew that is this process alone."""

    def play(self, tasks: Iterator[Task], stop: threading.Event) -> Iterator[tuple[Job, RunRecord]]:
        return ((job, play_run(job, seed)) for job, seed in tasks if not stop.is_set())


def play_run(job: Job, seed: int) -> RunRecord:
    if job.version != _VERSION:
        raise VersionError(_VERSION)
    try:
        return _play(job, seed)
    except SessionError as error:
        reason = str(error)
    except Exception as error:  # whatever it is, the other runs go on
        reason = f"{type(error).__name__}: {error}"
    return RunRecord(seed, error=_FOLDERS.sub("", reason))  # since results are sent on to others


def _play(job: Job, seed: int) -> RunRecord:
    session = new_run(job.config, job.mode, seed, difficulty=job.difficulty)
    driver = Driver(session, bot_named(job.bot) if isinstance(job.bot, str) else job.bot)
    notebook, world = Notebook(session), session.world
    game = world.game
    while driver.advance(UNLIMITED):
        if driver.sent is not None or world.game != game:
            notebook.look(driver.sent)
            game = world.game
        elif world.has(Overtime):
            notebook.note_victory()
    return notebook.record()


@lru_cache(maxsize=2)
def _unpacked(packed_tables: bytes) -> Config:
    return Config.from_data(json.loads(zlib.decompress(packed_tables)))
