"""A replay: a journal with its tables, and the playback that checks it."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Generic, cast

from ecs.errors import SessionError, StateError
from ecs.game import C, Pacing, Rules
from ecs.running.journal import HASH_EVERY_TICKS, Checkpoint, Entry, Hashed, Reloaded, Sent
from ecs.saves import blaming, read_migrated, stored_tables
from ecs.session import Session
from ecs.state import codec
from ecs.state.snapshot import Snapshot
from ecs.storage.files import Format, write_document


def _from_format_1(replay: dict[str, Any]) -> None:
    replay.update(product=None, data_version=1, debug=False)
    replay.update(revision=None, ending=None, snapshot=None)


REPLAY = Format("replay", upgrades=((_from_format_1,),))


@dataclass(frozen=True, slots=True)
class _Replay:
    product: str | None
    data_version: int
    revision: int | None
    """Of the rules. None if the file is too old to say."""
    debug: bool
    ending: dict[str, Any] | None
    layouts: dict[str, str]
    tables: Any
    journal: list[Entry]
    snapshot: Snapshot | None
    """The state in which the journal ends."""


def write_replay(path: Path, session: Session[C]) -> None:
    """Write the journal of a session that has been `recording` since it began."""
    last = session.snapshot()
    journal = [*session.journal, session.hashed()]
    if not _is_unbroken(journal):
        raise ValueError("set `session.recording` before the first tick to write a replay")
    _write(path, session, journal, last)


def recorded(session: Session[C], hash_every: int) -> Session[C]:
    """Play its journal again while recording, so that only a run that is recorded pays for it."""
    first, *entries = session.journal
    again = Session(session.rules, session.first_config, cast(Checkpoint, first).snapshot)
    again.debug, again.hash_every, again.recording = session.debug, hash_every, True
    for entry in entries:
        again.advance(entry.tick - again.world.tick)
        if isinstance(entry, Sent):
            again.send(codec.decode(again.catalog.command(entry.command), entry.fields, "journal"))
    again.advance(session.world.tick - again.world.tick)
    if again.state_hash() != session.state_hash():
        raise SessionError("its commands, sent again, lead elsewhere; are the rules deterministic?")
    return again


def write_replay_of_failure(path: Path, session: Session[C]) -> None:
    """It goes on into the command or the tick that failed, and asks nothing of the broken state."""
    last = [session.unfinished] if session.unfinished else []
    journal: list[Entry] = []
    for entry in (*session.journal, *last, Hashed(session.world.tick + 1, "")):
        while journal and entry.tick - journal[-1].tick > HASH_EVERY_TICKS:  # it was not recording
            journal.append(Hashed(journal[-1].tick + HASH_EVERY_TICKS, ""))
        journal.append(entry)
    _write(path, session, journal, last=None)


def prepend_replay(path: Path, session: Session[C]) -> None:
    """Put a recording before the journal of a session that has just been loaded from its end."""
    replay, now = _read(path, session.rules), session.snapshot()
    journal = replay.journal
    if not (journal and isinstance(first := journal[0], Checkpoint) and _is_unbroken(journal)):
        return
    # An older version's hashes match nothing, so the end is known by its seed, tick and commands.
    commands = first.snapshot.commands + sum(isinstance(entry, Sent) for entry in journal)
    end = first.snapshot.rng.master_seed, journal[-1].tick, commands
    if end == (now.rng.master_seed, now.tick, now.commands):
        joint = [Checkpoint(now, rules_changed=True)] * _is_of_other_rules(replay, session)
        session.journal[:1] = [*journal, *joint]


def _write(path: Path, session: Session[C], journal: list[Entry], last: Snapshot | None) -> None:
    rules = session.rules
    replay = _Replay(
        product=rules.name,
        data_version=rules.data_version,
        revision=rules.revision,
        debug=session.debug,
        ending=_ending_of(session) if last else None,
        layouts=session.catalog.layouts,
        tables=rules.dump_tables(session.first_config),
        journal=journal,
        snapshot=last,
    )
    write_document(path, REPLAY, codec.encode(replay))


def _ending_of(session: Session[C]) -> dict[str, Any]:
    return session.figures | {"outcome": session.outcome}


def _read(path: Path, rules: Rules[C]) -> _Replay:
    with blaming(path):
        return codec.decode(_Replay, read_migrated(path, REPLAY, rules), "replay")


def read_replay(path: Path, rules: Rules[C]) -> "Playback[C]":
    with blaming(path):
        return Playback(rules, _read(path, rules))


class Playback(Generic[C]):
    """Plays a replay. Where play differs, it rejoins the recording at the next node or the end."""

    def __init__(self, rules: Rules[C], replay: _Replay) -> None:
        journal = self._journal = replay.journal
        if not journal or not isinstance(journal[0], Checkpoint) or not _is_unbroken(journal):
            raise StateError("its journal has gaps or is out of order")
        config = stored_tables(rules, replay.tables)
        self.session = Session(rules, config, journal[0].snapshot)
        self.session.debug = replay.debug
        self.ending = replay.ending
        """The outcome and the figures when it was recorded. None if the file does not say."""
        self.last_hash = cast(Hashed, journal[-1])
        self.simulated: tuple[int, dict[str, Any]] | None = None
        """The tick and the ending that today's rules came to, once it has finished."""
        self.first_difference: int | None = None
        """The first tick at which a hash differed or a command was refused."""
        self.differing: tuple[str, ...] = ()
        """The components that then differed, or the command."""
        self._last = replay.snapshot
        self._commands: dict[int, object] = {}
        self._configs: dict[int, C] = {0: config}
        self._hashes: dict[int, Hashed] = {}
        """Of each checkpoint's state, as it is hashed today."""
        for place, entry in enumerate(journal):  # refuse a bad entry now, not midway
            if isinstance(entry, Sent):
                kind = self.session.catalog.command(entry.command)
                self._commands[place] = codec.decode(kind, entry.fields, entry.command)
            elif isinstance(entry, Reloaded):
                config = self._configs[place] = stored_tables(rules, entry.tables)
            elif isinstance(entry, Checkpoint) and place:
                self._configs[place] = config
                self._hashes[place] = Session(rules, config, entry.snapshot).hashed()
        self._last_config = config
        is_hashed_alike = (
            not self._last
            or Session(rules, config, self._last).state_hash() == self.last_hash.state_hash
        )
        self.rules_changed = not is_hashed_alike or _is_of_other_rules(replay, self.session)
        """Whether the rules, the components or the hash differ from the recording's.

        Play is then not checked, and to differ is no fault.
        """
        self._next = 1

    @property
    def finished(self) -> bool:
        return self._next == len(self._journal)

    @property
    def is_faithful(self) -> bool:
        """Whether all that has been played is, as far as hashes tell, what was recorded."""
        return not self.rules_changed and self.first_difference is None

    @property
    def verified(self) -> bool:
        return self.finished and self.is_faithful

    @property
    def shows_recorded_state(self) -> bool:
        """False where the session holds only what today's rules made of the commands."""
        return self.is_faithful or (self.finished and self._last is not None)

    @property
    def checkpoints(self) -> dict[int, Snapshot]:
        """By their places in the journal."""
        return {n: e.snapshot for n, e in enumerate(self._journal) if isinstance(e, Checkpoint)}

    def seek(self, checkpoint: int) -> None:
        self.session.restore(self.checkpoints[checkpoint], self._configs[checkpoint])
        self._next, self.simulated = checkpoint + 1, None

    def advance(self, most_ticks: int = 1) -> bool:
        """Play one command, or up to so many ticks. Returns False once there is nothing left."""
        session = self.session
        while not self.finished:
            place, entry = self._next, self._journal[self._next]
            if session.world.tick < entry.tick and session.pacing is Pacing.REAL_TIME:
                session.stride(min(most_ticks, entry.tick - session.world.tick))
                return True
            self._next += 1
            if isinstance(entry, Sent):
                if not session.send(self._commands[place]):
                    return True
                self._differs(entry.tick, entry.command)
            elif isinstance(entry, Reloaded):
                try:
                    session.swap_tables(self._configs[place])
                except StateError:
                    self._differs(entry.tick)
                return True
            elif isinstance(entry, Checkpoint):
                if session.state_hash() != self._hashes[place].state_hash:
                    self._compare(self._hashes[place])
                    session.restore(entry.snapshot, self._configs[place])
            elif self.is_faithful and entry.state_hash not in ("", session.state_hash()):
                self._compare(entry)
            if self.finished:
                self._finish()
        return False

    def _finish(self) -> None:
        session = self.session
        self.simulated = session.world.tick, _ending_of(session)
        if self._last and not self.is_faithful:
            session.restore(self._last, self._last_config)

    def _compare(self, recorded: Hashed) -> None:
        """Note a difference, with the components that are not as they were recorded."""
        ours, theirs = self.session.hashed().components, recorded.components
        names = (name for name in theirs and ours | theirs if ours.get(name) != theirs.get(name))
        self._differs(recorded.tick, *names)

    def _differs(self, tick: int, *names: str) -> None:
        if self.is_faithful:
            self.first_difference, self.differing = tick, tuple(sorted(names))


def _is_of_other_rules(replay: _Replay, session: Session[C]) -> bool:
    rules = session.rules
    return (
        (replay.revision, replay.data_version) != (rules.revision, rules.data_version)
        or not replay.layouts.items() <= session.catalog.layouts.items()
        or any(isinstance(entry, Checkpoint) and entry.rules_changed for entry in replay.journal)
    )


def _is_unbroken(journal: list[Entry]) -> bool:
    """Also bounds the ticks that a file can ask for by its length."""
    in_step = all(0 <= b.tick - a.tick <= HASH_EVERY_TICKS for a, b in pairwise(journal))
    return in_step and isinstance(journal[-1], Hashed)
