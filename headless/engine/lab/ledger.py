"""Finished runs on disk, each kept as it comes in. So memory stays flat, and work can resume."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Self

from headless.engine.lab.errors import LabError
from headless.engine.lab.job import Job
from headless.engine.lab.record import RunRecord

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


class Ledger:
    def __init__(self, path: Path | None, terms: Mapping[str, str]) -> None:
        """It refuses a file that holds runs made on other `terms`. With no path, none is kept."""
        self.path = path
        with self._guarded():
            self._database = sqlite3.connect(path or "", timeout=0, isolation_level=None)
        try:
            with self._guarded():
                self._database.execute("PRAGMA locking_mode = EXCLUSIVE")
                if self._database.execute(_FOREIGN).fetchone():
                    raise LabError(
                        f"{path} is not the lab's store of runs; give --out a new folder"
                    )
                self._database.executescript(_LAYOUT)
                self._agree(terms)
        except LabError:
            self._database.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._database.close()

    def add(self, job: Job, record: RunRecord) -> None:
        row = _key(job), record.seed, record.failed, json.dumps(asdict(record))
        with self._guarded():
            self._database.execute("REPLACE INTO runs VALUES (?, ?, ?, ?)", row)

    def has(self, job: Job, seed: int) -> bool:
        """A run that failed is worth another try: it may have been the machine's fault."""
        return bool(self.count(job, range(seed, seed + 1)))

    def count(self, job: Job, seeds: range) -> int:
        """Of those that did not fail."""
        with self._guarded():
            return int(self._select("count(*)", job, seeds, "AND NOT failed").fetchone()[0])

    def records(self, job: Job, seeds: range) -> Iterator[RunRecord]:
        """In order of seed."""
        with self._guarded():
            for (text,) in self._select("record", job, seeds, "ORDER BY seed"):
                yield RunRecord(**json.loads(text))

    def _select(self, what: str, job: Job, seeds: range, more: str) -> sqlite3.Cursor:
        query = f"SELECT {what} FROM runs WHERE job = ? AND seed BETWEEN ? AND ? {more}"
        return self._database.execute(query, (_key(job), seeds[0], seeds[-1]))

    def _agree(self, terms: Mapping[str, str]) -> None:
        if self._database.execute("SELECT 1 FROM runs").fetchone():
            before = dict(self._database.execute("SELECT name, value FROM terms"))
            for name, value in terms.items():
                if before.get(name) != value:
                    folder = self.path and self.path.parent
                    raise LabError(
                        f"{folder} holds runs made with {name}, and results are never mixed; "
                        "give --out a new folder"
                    )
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
