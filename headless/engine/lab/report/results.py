"""The folder that gets an experiment's files, what in it may be replaced, and its CSV.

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
from config.engine.tools.output import Kind, Output, check_outputs, head_of, starts_with, write_csv
from ecs.errors import FileError
from ecs.storage.writing import write_file, writing_to
from headless.engine.lab.ledger import Ledger
from headless.engine.lab.record import WIN_RATE, RunRecord, Study, group_of
from headless.engine.lab.side import Played, Side

LEDGER, SHEET, REPORT = "runs.sqlite", "runs.csv", "report.html"
_NOTE = ".results.json"
_LARGEST_NOTE_BYTES = 1 << 20
_SHEET_HEAD = re.compile(b"(side,)?seed,(mode,)?bot,outcome,won,")
_OF_EVERY_RUN = ("seed", "outcome", "state_hash", "error")

_LEDGER_KIND = Kind("the lab's store of runs", starts_with(b"SQLite format 3"))
_KINDS = {
    SHEET: Kind("the lab's CSV", lambda path: bool(_SHEET_HEAD.match(head_of(path)))),
    REPORT: Kind("the lab's report", lambda path: b"balance report</title>" in head_of(path)),
    _NOTE: Kind("the lab's note", starts_with(b'{"experiment"')),
}


class Results:
    def __init__(
        self, folder: Path, terms: Mapping[str, str], sides: Sequence[Side], is_search: bool = False
    ) -> None:
        """`terms` tell this experiment from others, each under the words for one that differs."""
        self.folder = folder
        self._terms, self._is_search = terms, is_search
        self._copies = [self._copy_of(side) for side in sides if is_search or side.tables.given]
        game = sides[0].job.product
        self._model, files = game.tables, list(map(file_of, game.tables.schemas()))
        self._inputs = [side.tables.root(game) / file for side in sides for file in files]
        self._tables = [copy / file for copy in self._copies for file in files]
        self._results = [folder / REPORT, folder / SHEET, *self._tables]

    def check_ledger(self) -> Path:
        """Only before it is opened, since reading it would give up this process's lock on it."""
        check_outputs([Output("--out", self.folder / LEDGER, _LEDGER_KIND)], in_folder=True)
        with writing_to(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        return self.folder / LEDGER

    def check(self) -> None:
        """Before the runs are played, and again before each write, as that may be hours later."""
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
        """Write a copy, so that later edits to its own folder cannot spoil its runs."""
        self.check()
        tables = side.variant.files()
        self._write_note(list(map(_digest, tables.values())))
        side.copy = self._copy_of(side)
        write_tables(self._model, side.copy, tables)

    def make_way(self) -> None:
        """For a new CSV and report. An earlier report must not be left beside a later CSV."""
        self.check()
        self._write_note([])
        with writing_to(self.folder / REPORT):
            (self.folder / REPORT).unlink(missing_ok=True)

    def withdraw(self) -> bool:
        """Remove what this search found before, as it now finds nothing. Says if there was any."""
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
        """One that is missing or damaged vouches for nothing."""
        path = self.folder / _NOTE
        with suppress(OSError, ValueError, RecursionError):
            if path.is_file() and path.stat().st_size <= _LARGEST_NOTE_BYTES:
                match json.loads(path.read_bytes()):
                    case {"experiment": dict(), "tables": list()} as note:
                        return dict(note)
        return {"experiment": {}, "tables": []}

    def _write_note(self, coming: list[str]) -> None:
        """It goes first, and covers old tables and new, so that a kill leaves none unvouched."""
        with writing_to(self.folder):
            present = [_digest_of_file(path) for path in self._tables if path.exists()]
        note = {"experiment": dict(self._terms), "tables": sorted({*present, *coming})}
        write_file(self.folder / _NOTE, json.dumps(note).encode())


@contextmanager
def new_folder(stem: str) -> Iterator[Path]:
    """Made at once, so that no other command takes the name. It is removed if it stays empty."""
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


def write_sheet(path: Path, ledger: Ledger, sides: list[Played]) -> None:
    """The CSV has a row for each run, and the columns that some run has a value for."""
    job, tallies = sides[0].side.job, [each.tally for each in sides]
    study, shown = job.study, {name for tally in tallies for name in tally.figures} - {WIN_RATE}
    figures = [name for name in job.figures | sides[-1].side.job.figures if name in shown]
    amounts = {
        count.prefix + thing: (name, thing)
        for name, count in study.counts.items()
        if count.prefix is not None
        for thing in sorted({thing for tally in tallies for thing in tally.counts[name]})
    }
    groups = {group_of(thing) for _, thing in amounts.values()}
    nodes = {name: {n for tally in tallies for n in tally.series[name]} for name in study.series}
    columns = [
        *["side"] * (len(sides) > 1),
        *("seed", *{"mode"} & job.terms.keys(), "bot", "outcome", "won", *figures),
        *["last_node"] * bool(study.progress),
        *(top for each in study.counts.values() for top in each.tops if each.tops[top] in groups),
        *(f"{name}_{node}" for name in nodes for node in sorted(nodes[name])),
        *amounts,
        *{"difficulty"} & job.terms.keys(),
        *("data_root", "settings", "tables_hash", "state_hash", "error"),
    ]

    def rows() -> Iterator[list[object]]:
        yield list(columns)
        for side, seeds, _ in sides:
            played = side.as_json() | {"side": side.name}
            played["settings"] = "; ".join(played["settings"])
            for record in ledger.records(side.job, seeds):
                cells = played | {name: getattr(record, name) for name in _OF_EVERY_RUN}
                if not record.failed:
                    cells |= {name: record.figure(name) for name in figures}
                    for column, (name, thing) in amounts.items():
                        cells[column] = record.counts[name].get(thing, 0)
                    cells |= _story(study, side, record)
                yield [cells.get(column, "") for column in columns]

    write_csv(path, rows())


def _story(study: Study, side: Side, record: RunRecord) -> Iterator[tuple[str, object]]:
    yield "won", int(record.won)
    if record.route:
        yield "last_node", record.route[-1]
    for name, values in record.series.items():
        yield from ((f"{name}_{node}", value) for node, value in values.items())
    for name, amounts in record.counts.items():
        for column, group in study.counts[name].tops.items():
            if things := [thing for thing in amounts if group_of(thing) == group]:
                yield column, study.name_of(side.config, max(things, key=amounts.__getitem__))
