"""A slot: the files of one run under way, and the lock by which a copy of the game holds them."""

import itertools
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ecs.errors import FileError
from ecs.game import Rules
from ecs.replay import prepend_replay
from ecs.running.journal import Entry
from ecs.runs import open_save
from ecs.saves import Save, capture_save, write_captured
from ecs.session import Session
from ecs.storage.journal_log import JournalLog
from ecs.storage.writing import write_file

MOST_TRIES = 16
"""How many unused slots are tried for a new run. Where locks do not work, all seem to be held."""

_ENDINGS = (".save.bak", ".save.old", ".replay", ".replay.bak", ".journal", ".save")
"""A slot's files, in the order of removal. The save goes last, since it marks the slot as used."""


class Slot:
    """One autosave's files. Any method may raise OSError or FileError."""

    def __init__(self, path: Path, rules: Rules[Any]) -> None:
        self.path, self._rules = path, rules
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)
        self._log = JournalLog(path.with_suffix(".journal"), rules)
        self._known = self._stamp()

    @classmethod
    def used(cls, folder: Path, rules: Rules[Any]) -> "list[Slot]":
        """The slots in a folder that hold a save, latest first."""
        slots = (cls(path, rules) for path in folder.glob("auto-*.save"))
        return sorted(slots, key=lambda slot: slot._known or (), reverse=True)

    @classmethod
    def vacant(cls, folder: Path, rules: Rules[Any]) -> "Slot":
        """Find an unused slot, and claim it."""
        folder.mkdir(parents=True, exist_ok=True)
        slots = (cls(folder / f"auto-{number}.save", rules) for number in itertools.count(1))
        for slot in itertools.islice((each for each in slots if not each._known), MOST_TRIES):
            if slot.claim():
                slot.clear()  # what is left there is of another run
                return slot
        raise FileError(f"cannot lock a file in {folder}; set TESSERA_HOME to another folder")

    @property
    def is_used(self) -> bool:
        return self._known is not None

    @property
    def is_unchanged(self) -> bool:
        """Whether its save is as this copy of the game last saw it."""
        return self._known == self._stamp()

    def claim(self) -> bool:
        """Lock the slot. Returns False if another copy of the game holds it, or has changed it."""
        if self._lock.is_locked:
            return True
        try:
            self._lock.acquire()
        except Timeout:
            return False
        if not self.is_unchanged:
            self.release()
            return False
        for litter in self.path.parent.glob(f".{self.path.stem}.*.tmp"):  # left by a killed game
            with suppress(OSError):
                litter.unlink()
        return True

    def release(self) -> None:
        with suppress(OSError):  # the lock then ends with the process
            self._lock.release()

    def read(self, *, backup: bool = False) -> Session[Any]:
        """Load the run with its journal. If that is lost, the run's replay begins at this point."""
        session = open_save(self.path.with_suffix(".save" + ".bak" * backup), self._rules)
        session.recording = True
        if not (session.debug or self._log.restore(session)):
            with suppress(FileError):  # Tessera 0.1.0 kept the journal as a replay
                prepend_replay(self.path.with_suffix(".replay"), session)
        return session

    def write(self, save: Save, journal: list[Entry] | None) -> None:
        """Write a captured save and its journal.

        It touches no session, so any thread may call it.
        """
        try:
            if journal:
                self._log.extend(journal, save.snapshot)
            write_captured(self.path, save)
        finally:
            self._known = self._stamp()

    def has_sound_backup(self) -> bool:
        with suppress(FileError):
            return bool(open_save(self.path.with_suffix(".save.bak"), self._rules))
        return False

    def recover(self) -> tuple[Path, Session[Any] | None]:
        """Set a damaged save aside and restore its backup. Returns the new path and any session."""
        names = (self.path.with_suffix(f".save.damaged-{n}") for n in itertools.count(1))
        aside = next(name for name in names if not name.exists())
        write_file(aside, self.path.read_bytes())
        try:
            session = self.read(backup=True)
        except FileError:
            self.clear()
            return aside, None
        self.write(capture_save(session), None)
        return aside, session

    def clear(self) -> None:
        for ending in _ENDINGS:
            self.path.with_suffix(ending).unlink(missing_ok=True)
        self._known = None

    def _stamp(self) -> tuple[int, int, int] | None:
        try:
            found = self.path.stat()
        except FileNotFoundError:
            return None
        return found.st_mtime_ns, found.st_size, found.st_ino
