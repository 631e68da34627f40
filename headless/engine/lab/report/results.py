"""The folder that gets an experiment's files, and what in it may be replaced.

A hidden note in it says which experiment its results are of, and holds a digest of each table that
was written. So the same experiment may write there again, but no other, and not over an edit.
"""

import hashlib
import itertools
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from config.engine.schema.table import file_of
from config.engine.tools.authoring import table_outputs, write_tables
from config.engine.tools.output import Kind, Output, check_outputs, head_of, starts_with
from ecs.errors import FileError
from ecs.product import Product
from ecs.storage.writing import write_file, writing_to
from headless.engine.lab.side import Side

LEDGER, SHEET, REPORT = "runs.sqlite", "runs.csv", "report.html"
BREAKDOWNS = "breakdowns.csv"
_NOTE = ".results.json"
_LARGEST_NOTE_BYTES = 1 << 20
_SHEET_HEAD = re.compile(b"(side,)?seed,(mode,)?bot,outcome,won,")

_LEDGER_KIND = Kind("the lab's store of runs", starts_with(b"SQLite format 3"))
_KINDS = {
    SHEET: Kind("the lab's CSV", lambda path: bool(_SHEET_HEAD.match(head_of(path)))),
    BREAKDOWNS: Kind("the lab's CSV", starts_with(b"seed,by,key,", b"side,seed,by,key,")),
    REPORT: Kind("the lab's report", lambda path: b"balance report</title>" in head_of(path)),
    _NOTE: Kind("the lab's note", starts_with(b'{"experiment"')),
}


class Results:
    def __init__(
        self,
        folder: Path,
        terms: Mapping[str, str],
        game: Product,
        sides: Sequence[Side],
        is_search: bool = False,
    ) -> None:
        """`terms` identify the experiment.

        Each key says how a message describes one that differs.
        """
        self.folder = folder
        self._terms, self._is_search = terms, is_search
        self._copies = [self._copy_of(side) for side in sides if is_search or side.tables.given]
        self._model, files = game.tables, list(map(file_of, game.tables.schemas()))
        self._inputs = [side.tables.root(game) / file for side in sides for file in files]
        self._tables = [copy / file for copy in self._copies for file in files]
        self._results = [folder / REPORT, folder / SHEET, folder / BREAKDOWNS, *self._tables]

    def check_ledger(self) -> Path:
        """Check the ledger's file.

        Call it before opening that, as a later read would drop its lock.
        """
        check_outputs([Output("--out", self.folder / LEDGER, _LEDGER_KIND)], in_folder=True)
        self.make_folder()
        return self.folder / LEDGER

    def make_folder(self) -> None:
        with writing_to(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)

    def check(self) -> None:
        """Refuse a folder that holds other work.

        Call it before playing, and again before each write.
        """
        with writing_to(self.folder):
            if self.folder.exists() and not self.folder.is_dir():
                raise FileError(f"{self.folder} is a file; give --out a folder")
            note = self._note()
            check_outputs(self._outputs(note["tables"]), self._inputs, in_folder=True)
            has_results = any(path.exists() for path in self._results)
        unlike = [key for key, term in self._terms.items() if note["experiment"].get(key) != term]
        if has_results and unlike:
            other = unlike[0] if note["experiment"] else "another experiment"
            raise FileError(f"{self.folder} holds the results of {other}; give --out a new folder")

    def keep_tables(self, side: Side) -> None:
        """Write a copy of a side's tables, so that its runs can be watched even after later
        edits."""
        self.check()
        tables = side.variant.files()
        self._write_note(list(map(_digest, tables.values())))
        side.copy = self._copy_of(side)
        write_tables(self._model, side.copy, tables)

    def make_way(self) -> None:
        """Remove the old report before a new CSV is written, so that the two can never disagree."""
        self.check()
        self._write_note([])
        for path in (self.folder / REPORT, self.folder / BREAKDOWNS):
            with writing_to(path):
                path.unlink(missing_ok=True)

    def withdraw(self) -> bool:
        """Remove this search's earlier result, as it now finds nothing.

        Returns whether there was one.
        """
        self.check()
        with writing_to(self.folder):
            earlier = [path for path in self._results if path.exists()]
            for path in earlier:
                path.unlink()
        return bool(earlier)

    def _copy_of(self, side: Side) -> Path:
        return self.folder if self._is_search else self.folder / f"tables-{side.name or 'played'}"

    def _outputs(self, digests: list[str]) -> Iterator[Output]:
        unedited = Kind("as the lab wrote it", lambda path: _digest_of_file(path) in digests)
        for name, kind in _KINDS.items():
            yield Output("--out", self.folder / name, kind)
        for copy in self._copies:
            yield from table_outputs(self._model, "--out", copy, unedited)

    def _note(self) -> dict[str, Any]:
        """The folder's note.

        A missing or damaged one is read as empty, so nothing may be replaced.
        """
        path = self.folder / _NOTE
        with suppress(OSError, ValueError, RecursionError):
            if path.is_file() and path.stat().st_size <= _LARGEST_NOTE_BYTES:
                match json.loads(path.read_bytes()):
                    case {"experiment": dict(), "tables": list()} as note:
                        return dict(note)
        return {"experiment": {}, "tables": []}

    def _write_note(self, coming: list[str]) -> None:
        """Write the note before the tables, with digests of old and new, in case of an
        interruption."""
        with writing_to(self.folder):
            present = [_digest_of_file(path) for path in self._tables if path.exists()]
        note = {"experiment": dict(self._terms), "tables": sorted({*present, *coming})}
        write_file(self.folder / _NOTE, json.dumps(note).encode())


@contextmanager
def new_folder(stem: str) -> Iterator[Path]:
    """Make a folder with an unused name. It is removed afterwards if it is still empty."""
    for number in itertools.count(1):
        folder = Path(stem if number == 1 else f"{stem}-{number}")
        with writing_to(folder), suppress(FileExistsError):
            folder.mkdir()
            break
    try:
        yield folder
    finally:
        with suppress(OSError):
            folder.rmdir()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _digest_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
