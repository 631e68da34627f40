"""Finds replays, and plays each again to take the notes that the lab takes of a bot's run."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event
from typing import Any

from config.engine.diagnostics import ConfigError
from config.engine.scenarios import ScenarioFile
from config.engine.tools.flags import UsageError
from ecs.errors import FileError, SessionError
from ecs.playback import Playback
from ecs.product import Product
from ecs.replay import REPLAY
from ecs.runs import open_replay, outcome_in, terms_of
from ecs.session import UNLIMITED, Session
from ecs.storage.files import kind_of
from ecs.storage.writing import reason_of
from headless.engine.lab.errors import StoppedError
from headless.engine.lab.job import Job, reason_for, take_notes
from headless.engine.lab.record import RunRecord, Skipped
from headless.engine.starting import start_run

MOST_REPLAYS = 20_000
PLAYERS = "players"
"""The name that results give in place of a bot's."""
_BACKUPS = (".bak", ".old")
_OTHER_TABLES = "played on other tables"


class UncountedError(SessionError):
    """Why a replay that could be read cannot be counted."""


def find_replays(paths: Iterable[Path]) -> tuple[list[Path], list[Skipped]]:
    """The replay files at these paths, each once, and the folders that cannot be read."""
    found: dict[str, Path] = {}
    unread: list[Skipped] = []
    for path in paths:
        if not os.path.lexists(path):
            raise UsageError(f"there is no file or folder {path}")
        for file in _within(path, unread) if os.path.isdir(path) else [path]:  # noqa: PTH112
            found.setdefault(os.path.realpath(file), file)
            if len(found) > MOST_REPLAYS:
                raise UsageError(f"a report takes at most {MOST_REPLAYS:,} replays; name fewer")
    return list(found.values()), unread


def _within(folder: Path, unread: list[Skipped]) -> Iterator[Path]:
    """The files in a folder, at any depth, that look like replays, except backups and hidden
    ones."""

    def note(error: OSError) -> None:
        unread.append(Skipped(Path(error.filename), reason_of(error)))

    for parent, folders, names in os.walk(folder, onerror=note):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for file in (Path(parent, name) for name in sorted(names)):
            is_passed_over = file.name.startswith(".") or file.suffix in _BACKUPS
            if not is_passed_over and (
                file.suffix.lower() == ".replay" or kind_of(file) == REPLAY.name
            ):
                yield file


@dataclass(slots=True)
class Group:
    """Runs of one mode, difficulty, kit and step of the ladder, on the same tables."""

    job: Job
    _runs: dict[tuple[int, str], bytes] = field(default_factory=dict)
    """Packed records, by seed and state hash."""

    def __len__(self) -> int:
        return len(self._runs)

    @property
    def seeds(self) -> list[int]:
        """The seed of each run, in order."""
        return sorted(seed for seed, _ in self._runs)

    def add(self, record: RunRecord) -> None:
        if twin := self._runs.get(key := (record.seed, record.state_hash)):
            raise UncountedError(
                f"it is the same run as {Path(RunRecord.unpack(twin).replay).name}"
            )
        self._runs[key] = record.pack()

    def records(self) -> Iterator[RunRecord]:
        """The runs' records, in order of seed."""
        return (RunRecord.unpack(self._runs[key]) for key in sorted(self._runs))


@dataclass(slots=True)
class Reading:
    """Sorts replays into groups, since runs under other terms or tables are never mixed."""

    product: Product
    terms: dict[str, Any]
    """The terms that a replay must have in order to count."""
    config: Any
    """The tables that it must have been played on, or None for any."""
    scenario: ScenarioFile | None
    stop: Event
    groups: dict[tuple[str, ...], Group] = field(default_factory=dict)
    skipped: list[Skipped] = field(default_factory=list)
    left_out: list[Skipped] = field(default_factory=list)
    """The replays that have nothing wrong with them, but are of other terms or tables."""

    def read(self, path: Path) -> None:
        try:
            self._count(path, open_replay(path, self.product.rules))
        except StoppedError:
            raise
        except Exception as error:  # whatever it is, the other replays go on
            told = str(error).removeprefix(f"cannot read {path}: ")
            reason = reason_for(FileError(told) if isinstance(error, FileError) else error)
            self.skipped.append(Skipped(path, reason))

    def choose(self) -> Group | None:
        """The largest group. The others are left out."""
        chosen = max(self.groups.values(), key=len, default=None)
        for group in self.groups.values():
            if chosen is not None and group is not chosen:
                reason = _unlike(group.job.terms, chosen.job.terms) or _OTHER_TABLES
                self.left_out += [Skipped(Path(each.replay), reason) for each in group.records()]
        return chosen or None

    def _count(self, path: Path, playback: Playback[Any]) -> None:
        session = playback.session
        if playback.rules_changed:
            raise UncountedError("the rules have changed since it was recorded")
        if outcome_in(playback.ending) not in ("won", "lost"):
            raise UncountedError("its run was not played to the end")
        is_on_other_tables = self.config is not None and session.config != self.config
        if reason := _unlike(terms_of(session), self.terms) or _OTHER_TABLES * is_on_other_tables:
            self.left_out.append(Skipped(path, reason))
            return
        self._require_start(session)
        group = self._group_of(session)
        record = take_notes(group.job, session, self._steps(playback))
        group.add(replace(record, replay=str(path)))

    def _require_start(self, session: Session[Any]) -> None:
        """Refuse a replay that begins in the middle of a run, since its figures would be short."""
        seed, terms = session.world.rng.master_seed, terms_of(session)
        try:
            start = start_run(self.product, session.config, seed, terms, self.scenario)
        except ConfigError:
            raise UncountedError("its tables do not have what the scenario names") from None
        if start.state_hash() != session.state_hash():
            hint = ", but from a save or a scenario" * (not self.scenario)
            where = "where the scenario does" if self.scenario else "at the start of a run"
            raise UncountedError(f"it does not begin {where}{hint}")

    def _group_of(self, session: Session[Any]) -> Group:
        modes, config = self.product.rules.modes, session.config
        own = terms_of(session)
        terms = {name: own[name] for name in (modes.choices(config) if modes else ())}
        options = modes.options(config, terms.get("mode", "")) if modes else {}
        terms |= {name: own.get(name, each[0]) for name, each in options.items() if any(each)}
        job = Job.of(self.product, config, terms, PLAYERS, scenario=self.scenario)
        return self.groups.setdefault((job.tables_digest, *terms.values()), Group(job))

    def _steps(self, playback: Playback[Any]) -> Iterator[object]:
        session, world = playback.session, playback.session.world
        while playback.advance(UNLIMITED) and playback.is_faithful:
            if self.stop.is_set():
                raise StoppedError("stopped before every replay had been read")
            if session.world is not world:
                raise UncountedError("its tables were changed in the middle of the run")
            yield playback.sent
        if not playback.verified:
            seen = f"play differs from it at tick {playback.first_difference:,}"
            raise UncountedError(f"today's rules do not reproduce it: {seen}")


def _unlike(terms: dict[str, Any], wanted: dict[str, Any]) -> str:
    terms = {"ladder": 0} | terms
    others = [f"--{name} {terms.get(name)}" for name in wanted if terms.get(name) != wanted[name]]
    return f"played with {' '.join(others)}" * bool(others)
