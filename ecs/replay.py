"""A replay: a journal with its tables, and the playback that checks it."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Generic

from ecs import codec
from ecs.errors import StateError
from ecs.files import Format, read_document, write_document
from ecs.game import C, Pacing, Rules
from ecs.journal import HASH_EVERY_TICKS, Checkpoint, Entry, Hashed, Reloaded, Sent
from ecs.saves import blaming, stored_tables
from ecs.session import Session
from ecs.snapshot import Snapshot

REPLAY = Format("replay", version=1)


@dataclass(frozen=True, slots=True)
class _Replay:
    tables: Any
    layouts: dict[str, str]
    journal: list[Entry]


def write_replay(path: Path, session: Session[C]) -> None:
    """Write the journal of a session that has been `recording` since it began."""
    journal = [*session.journal, Hashed.of(session.snapshot())]
    if not _is_unbroken(journal):
        raise ValueError("set `session.recording` before the first tick to write a replay")
    _write(path, session, journal)


def write_replay_of_failure(path: Path, session: Session[C]) -> None:
    """It goes on into the command or the tick that failed, and asks nothing of the broken state."""
    last = [session.unfinished] if session.unfinished else []
    journal: list[Entry] = []
    for entry in (*session.journal, *last, Hashed(session.world.tick + 1, "")):
        while journal and entry.tick - journal[-1].tick > HASH_EVERY_TICKS:  # it was not recording
            journal.append(Hashed(journal[-1].tick + HASH_EVERY_TICKS, ""))
        journal.append(entry)
    _write(path, session, journal)


def prepend_replay(path: Path, session: Session[C]) -> None:
    """Put a recording before the journal of a session that has just been loaded from its end."""
    with blaming(path):
        journal = codec.decode(_Replay, read_document(path, REPLAY), "replay").journal
    if journal[-1:] == [Hashed.of(session.snapshot())] and _is_unbroken(journal):
        session.journal[:1] = journal


def _write(path: Path, session: Session[C], journal: list[Entry]) -> None:
    tables = session.rules.dump_tables(session.first_config)
    write_document(path, REPLAY, codec.encode(_Replay(tables, session.catalog.layouts, journal)))


def read_replay(path: Path, rules: Rules[C]) -> "Playback[C]":
    with blaming(path):
        return Playback(rules, codec.decode(_Replay, read_document(path, REPLAY), "replay"))


class Playback(Generic[C]):
    """Plays a replay. Where the rules now give another result, it rejoins at the next node."""

    def __init__(self, rules: Rules[C], replay: _Replay) -> None:
        journal = self._journal = replay.journal
        if not journal or not isinstance(journal[0], Checkpoint) or not _is_unbroken(journal):
            raise StateError("its journal has gaps or is out of order")
        config = stored_tables(rules, replay.tables)
        self.session = Session(rules, config, journal[0].snapshot)
        catalog = self.session.catalog
        self.comparable = replay.layouts.items() <= catalog.layouts.items()
        """False if the components have changed since it was recorded, and so the hashes."""
        self.first_difference: int | None = None
        """The first tick at which a hash differed or a command was refused."""
        self.differing: tuple[str, ...] = ()
        """The components that then differed, or the command."""
        self._commands: dict[int, object] = {}
        self._configs: dict[int, C] = {0: config}
        for place, entry in enumerate(journal):
            if isinstance(entry, Sent):
                kind = catalog.command(entry.command)
                self._commands[place] = codec.decode(kind, entry.fields, entry.command)
            elif isinstance(entry, Reloaded):
                config = self._configs[place] = stored_tables(rules, entry.tables)
            elif isinstance(entry, Checkpoint) and place:
                self._configs[place] = config
                Session(rules, config, entry.snapshot)  # refuse it now, not midway
        self._next = 1

    @property
    def finished(self) -> bool:
        return self._next == len(self._journal)

    @property
    def verified(self) -> bool:
        return self.finished and self.comparable and self.first_difference is None

    @property
    def checkpoints(self) -> dict[int, Snapshot]:
        """By their places in the journal."""
        return {n: e.snapshot for n, e in enumerate(self._journal) if isinstance(e, Checkpoint)}

    def seek(self, checkpoint: int) -> None:
        self.session.restore(self.checkpoints[checkpoint], self._configs[checkpoint])
        self._next = checkpoint + 1

    def advance(self) -> bool:
        """Play one tick or one command. Returns False once there is nothing left."""
        session = self.session
        while not self.finished:
            entry = self._journal[self._next]
            if session.world.tick < entry.tick and session.pacing is Pacing.REAL_TIME:
                session.step()
                return True
            self._next += 1
            if isinstance(entry, Sent):
                if session.send(self._commands[self._next - 1]):
                    self._differs(entry.tick, entry.command)
                return True
            if isinstance(entry, Reloaded):
                try:
                    session.swap_tables(self._configs[self._next - 1])
                except StateError:
                    self._differs(entry.tick)
                return True
            expected = entry if isinstance(entry, Hashed) else Hashed.of(entry.snapshot)
            if expected.state_hash and session.state_hash() != expected.state_hash:
                ours, theirs = session.snapshot().digests(), expected.components
                self._differs(
                    entry.tick,
                    *(n for n in theirs and ours | theirs if ours.get(n) != theirs.get(n)),
                )
                if isinstance(entry, Checkpoint):
                    session.restore(entry.snapshot, self._configs[self._next - 1])
        return False

    def _differs(self, tick: int, *names: str) -> None:
        if self.comparable and self.first_difference is None:
            self.first_difference, self.differing = tick, tuple(sorted(names))


def _is_unbroken(journal: list[Entry]) -> bool:
    """Also bounds the ticks that a file can ask for by its length."""
    in_step = all(0 <= b.tick - a.tick <= HASH_EVERY_TICKS for a, b in pairwise(journal))
    return in_step and isinstance(journal[-1], Hashed)
