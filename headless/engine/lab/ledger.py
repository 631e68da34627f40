"""The ledger keeps finished runs on disk, and the lab plays those that it does not have yet.

Each run is stored as it comes in, so memory stays flat and an interrupted experiment can resume.
"""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event

from headless.engine.lab.errors import LabError
from headless.engine.lab.job import Crew, Job
from headless.engine.lab.record import RunRecord
from headless.engine.lab.tally import Tally
from headless.engine.terminal import progress

_LAYOUT = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    BEGIN EXCLUSIVE;
    CREATE TABLE IF NOT EXISTS terms (name TEXT PRIMARY KEY, value TEXT);
    CREATE TABLE IF NOT EXISTS runs (
        job TEXT, seed INTEGER, failed INTEGER, record TEXT, PRIMARY KEY (job, seed));
    COMMIT;
"""
_FOREIGN = """
    SELECT 1 FROM sqlite_master WHERE tbl_name NOT IN ('terms', 'runs')
    OR NOT EXISTS (SELECT 1 FROM sqlite_master WHERE name = 'terms')
"""


class Ledger(AbstractContextManager["Ledger"]):
    def __init__(self, path: Path | None, terms: Mapping[str, str]) -> None:
        """Refuses a file that holds runs made on other `terms`. With no path, it is temporary."""
        self.path = path
        with self._guarded():
            self._database = sqlite3.connect(path or "", timeout=0, isolation_level=None)
        try:
            with self._guarded():
                self._database.execute("PRAGMA locking_mode = EXCLUSIVE")
                self._agree(terms)
        except LabError:
            self._database.close()
            raise

    def __exit__(self, *exception: object) -> None:
        self._database.close()

    def add(self, job: Job, record: RunRecord) -> None:
        row = _key(job), record.seed, record.failed, json.dumps(record.as_data())
        with self._guarded():
            self._database.execute("REPLACE INTO runs VALUES (?, ?, ?, ?)", row)

    def has(self, job: Job, seed: int) -> bool:
        """Whether a run is stored and did not fail.

        A failed one is tried again, in case of bad luck.
        """
        return bool(self.count(job, range(seed, seed + 1)))

    def count(self, job: Job, seeds: range) -> int:
        """How many of these runs are stored and did not fail."""
        with self._guarded():
            return int(self._select("count(*)", job, seeds, "AND NOT failed").fetchone()[0])

    def records(self, job: Job, seeds: range) -> Iterator[RunRecord]:
        """The stored runs of these seeds, in order of seed."""
        with self._guarded():
            for (text,) in self._select("record", job, seeds, "ORDER BY seed"):
                yield RunRecord(**json.loads(text))

    def _select(self, what: str, job: Job, seeds: range, more: str) -> sqlite3.Cursor:
        query = f"SELECT {what} FROM runs WHERE job = ? AND seed BETWEEN ? AND ? {more}"
        return self._database.execute(query, (_key(job), seeds[0], seeds[-1]))

    def _agree(self, terms: Mapping[str, str]) -> None:
        if self._database.execute(_FOREIGN).fetchone():
            raise LabError(f"{self.path} is not the lab's store of runs; give --out a new folder")
        self._database.executescript(_LAYOUT)
        if self._database.execute("SELECT 1 FROM runs").fetchone():
            before = dict(self._database.execute("SELECT name, value FROM terms"))
            for name, value in terms.items():
                if before.get(name) != value:
                    fault = f"{self.path and self.path.parent} holds runs made with {name}"
                    raise LabError(f"{fault}, and results are never mixed; give --out a new folder")
        self._database.executemany("REPLACE INTO terms VALUES (?, ?)", terms.items())

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, json.JSONDecodeError) as error:
            reason = str(error)
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                reason = "another command is using it; wait, or give --out a new folder"
            where = self.path or "a temporary file"
            raise LabError(f"cannot keep the runs in {where}: {reason}") from None


def _key(job: Job) -> str:
    return f"{job.name}:{job.tables_digest}"


@dataclass(slots=True)
class Lab:
    """A crew and a ledger: it plays whatever has not been played yet."""

    crew: Crew
    ledger: Ledger
    stop: Event = field(default_factory=Event)
    resumed: int = 0
    """How many runs an earlier command had left in the ledger, and were not played again."""
    _next_seeds: dict[Job, int] = field(default_factory=dict)
    """By job, the first seed after those that this command has asked for."""

    @property
    def how_to_resume(self) -> str:
        if self.ledger.path:
            return "The finished runs are kept, and the same command carries on."
        return "Give --out a folder to have finished runs kept."

    def play(self, jobs: Sequence[Job], seeds: range, label: str = "Playing") -> None:
        """Play the missing runs. The jobs take turns, so that they are level if it is stopped."""
        kept = sum(self.ledger.count(job, seeds) for job in jobs)
        for job in jobs:  # a search asks for the same seeds again, and for those that follow
            if new := range(max(seeds.start, self._next_seeds.get(job, 0)), seeds.stop):
                self.resumed += self.ledger.count(job, new)
                self._next_seeds[job] = seeds.stop
        tasks = ((job, seed) for seed in seeds for job in jobs if not self.ledger.has(job, seed))
        with progress(label, kept, len(jobs) * len(seeds)) as advance:
            for job, record in self.crew.play(tasks, self.stop):
                self.ledger.add(job, record)
                advance()

    def tally(self, job: Job, seeds: range) -> Tally:
        return job.tally(self.ledger.records(job, seeds))
