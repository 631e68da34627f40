"""A slot: the files of one run under way, and the lock by which a copy of the game holds them."""

import itertools
import json
import os
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from xxhash import xxh3_128_hexdigest

from ecs.errors import FileError, StateError
from ecs.game import Rules
from ecs.replay import prepend_replay
from ecs.running.journal import Checkpoint, Entry
from ecs.runs import open_save
from ecs.saves import Save, capture_save, write_captured
from ecs.session import Session
from ecs.state import codec
from ecs.state.snapshot import Snapshot
from ecs.storage.writing import write_file

MOST_TRIES = 16
"""How many unused slots are tried for a new run. Where locks do not work, all seem to be held."""

_ENDINGS = (".save.bak", ".save.old", ".replay", ".replay.bak", ".journal", ".save")
"""In the order of their removal. The save goes last, since it alone makes a slot a used one."""


class Slot:
    """Its methods raise OSError or FileError."""

    def __init__(self, path: Path, rules: Rules[Any]) -> None:
        self.path, self._rules = path, rules
        self._lock = FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)
        self._log = JournalLog(path.with_suffix(".journal"), rules)
        self._known = self._stamp()

    @classmethod
    def used(cls, folder: Path, rules: Rules[Any]) -> "list[Slot]":
        """The latest first."""
        slots = (cls(path, rules) for path in folder.glob("auto-*.save"))
        return sorted(slots, key=lambda slot: slot._known or (), reverse=True)

    @classmethod
    def vacant(cls, folder: Path, rules: Rules[Any]) -> "Slot":
        """An unused one, claimed."""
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
        """False if another copy of the game holds it, or has changed it."""
        if self._lock.is_locked:
            return True
        try:
            self._lock.acquire()
        except Timeout:
            return False
        if not self.is_unchanged:
            self.release()
            return False
        for litter in self.path.parent.glob(f".{self.path.stem}.*.tmp"):  # of a killed copy
            with suppress(OSError):
                litter.unlink()
        return True

    def release(self) -> None:
        with suppress(OSError):  # the lock then ends with the process
            self._lock.release()

    def read(self, *, backup: bool = False) -> Session[Any]:
        """Without its journal, a run's replay begins where it was continued."""
        session = open_save(self.path.with_suffix(".save" + ".bak" * backup), self._rules)
        session.recording = True
        if not (session.debug or self._log.restore(session)):
            with suppress(FileError):  # Tessera 0.1.0 kept the journal as a replay
                prepend_replay(self.path.with_suffix(".replay"), session)
        return session

    def write(self, save: Save, journal: list[Entry] | None) -> None:
        """It touches no session, so any thread may call it."""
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
        """Put a damaged save aside, and the one before it, if that is sound, in its place."""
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


@dataclass(frozen=True, slots=True)
class _Line:
    data_version: int
    revision: int
    digest: str
    entries: list[Entry]


class JournalLog:
    """The journal of a run under way, in a file that is only added to, so that saving stays cheap.

    Each save adds a line: a checksum, a digest of the saved snapshot, and the entries since the
    line before. A line that was cut short, or whose save was never written, is written over.
    """

    def __init__(self, path: Path, rules: Rules[Any]) -> None:
        self._path, self._rules = path, rules
        self._entries = self._bytes = 0
        """How much of the journal is in the file, and where that ends."""

    def extend(self, journal: list[Entry], snapshot: Snapshot) -> None:
        """Bring the file up to date with a journal that leads to this snapshot."""
        rules, entries = self._rules, journal[self._entries :]
        new = _Line(rules.data_version, rules.revision, _digest(snapshot), entries)
        text = json.dumps(codec.encode(new)).encode()
        line = b"%s %s\n" % (_checksum(text), text)
        try:
            with self._path.open("ab") as file:
                file.truncate(self._bytes)
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            error.filename = self._path
            raise
        self._entries, self._bytes = len(journal), self._bytes + len(line)

    def restore(self, session: Session[Any]) -> bool:
        """Give a session that has just been loaded the journal that led to it, if that is here."""
        digest, entries, size = _digest(session.snapshot()), [], 0
        with suppress(OSError, ValueError, StateError), self._path.open("rb") as file:
            for raw in file:
                checksum, _, text = raw[:-1].partition(b" ")
                if checksum != _checksum(text):
                    break
                line = codec.decode(_Line, json.loads(text), "journal")
                if line.data_version != self._rules.data_version:
                    break
                entries += line.entries
                size += len(raw)
                if line.digest == digest:
                    joint = Checkpoint(session.snapshot(), rules_changed=True)
                    session.journal[:] = entries + [joint] * (line.revision != self._rules.revision)
                    self._entries, self._bytes = len(entries), size
                    return True
        return False


def _checksum(text: bytes) -> bytes:
    return b"%08x" % zlib.crc32(text)


def _digest(snapshot: Snapshot) -> str:
    return xxh3_128_hexdigest(codec.compact(snapshot))
