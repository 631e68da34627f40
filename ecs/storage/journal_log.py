"""The file in which the autosave keeps a run's journal, so that its replay can be written."""

import json
import os
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from xxhash import xxh3_128_hexdigest

from ecs.errors import StateError
from ecs.game import Rules
from ecs.running.journal import Checkpoint, Entry
from ecs.session import Session
from ecs.state import codec
from ecs.state.snapshot import Snapshot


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
        """How many entries of the journal the file holds, and the offset at which they end."""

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
