"""The run under way, kept on disk. Each running copy of the game holds a slot of its own."""

import itertools
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from components.run.progress import Run
from config.schemas import Config
from config.words import words
from ecs.errors import FileError, NewerFileError
from ecs.files import failed_write
from ecs.replay import prepend_replay, write_replay
from ecs.saves import write_save
from ecs.session import Session
from systems.games import is_under_way, read_run_save
from systems.run.stages import stage_of


class Autosave:
    """Nothing here raises: play goes on, and `trouble` says what went wrong."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "saves"
        self._path: Path | None = None
        self._lock: BaseFileLock | None = None
        self._kept: object = None
        self.trouble = ""

    def resume(self) -> Session[Config] | None:
        """The latest run that no other copy is playing."""
        saves: list[Path] = []
        with suppress(OSError):
            saves = sorted(self._folder.glob("auto-*.save"), key=lambda p: -p.stat().st_mtime_ns)
        for path in saves:
            session = None
            try:
                session = self._load(path) if self._claim(path) else None
            except OSError as error:  # a run in a read-only folder can still be played on
                self.trouble = words("autosave.read_only", reason=failed_write(error))
                with suppress(FileError):
                    session = read_run_save(path)
            if session:
                session.recording, self._kept = True, _moment(session)
                with suppress(FileError):  # the history's replay then begins here
                    prepend_replay(path.with_suffix(".replay"), session)
                return session
            self.release()
        return None

    def note(self, session: Session[Config]) -> None:
        """Call it often. It writes when the run comes to another node, or another part of one."""
        if _moment(session) != self._kept:
            self.keep(session)

    def keep(self, session: Session[Config], *, with_replay: bool = False) -> None:
        self._kept = _moment(session)
        try:
            if session.world.single(Run).outcome:
                self._discard()
            elif is_under_way(session.world):
                path = self._path or self._new_slot()
                write_save(path, session)
                if with_replay and session.recording:
                    write_replay(path.with_suffix(".replay"), session)
        except (OSError, FileError) as error:
            self.trouble = words("autosave.failed", reason=failed_write(error))

    def release(self) -> None:
        if self._lock:
            self._lock.release()
        self._path = self._lock = None

    def _load(self, path: Path) -> Session[Config] | None:
        try:
            return read_run_save(path)
        except NewerFileError as error:
            self.trouble = words("autosave.newer", reason=error)
            return None
        except FileError:
            names = (path.with_name(f"{path.name}.damaged-{n}") for n in itertools.count(1))
            aside = path.rename(next(name for name in names if not name.exists()))
        self.trouble = words("autosave.lost", aside=aside)
        with suppress(FileError):
            session = read_run_save(path.with_name(f"{path.name}.bak"))
            self.trouble = words("autosave.fell_back", aside=aside)
            write_save(path, session)
            return session
        return None

    def _new_slot(self) -> Path:
        self._folder.mkdir(parents=True, exist_ok=True)
        paths = (self._folder / f"auto-{number}.save" for number in itertools.count(1))
        for path in paths:
            if self._claim(path) and not path.exists():
                break
            self.release()
        return path

    def _claim(self, path: Path) -> bool:
        lock = FileLock(path.with_suffix(".lock"), timeout=0)
        try:
            lock.acquire()
        except Timeout:
            return False
        self._path, self._lock = path, lock
        for litter in self._folder.glob(f".{path.stem}.*.tmp"):  # of a copy that was killed
            litter.unlink()
        return True

    def _discard(self) -> None:
        if self._path:
            for ending in (".save", ".save.bak", ".replay", ".replay.bak"):
                self._path.with_suffix(ending).unlink(missing_ok=True)


def _moment(session: Session[Config]) -> object:
    world = session.world
    return world, is_under_way(world), world.single(Run).nodes_cleared, stage_of(world)
