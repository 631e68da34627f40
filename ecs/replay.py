"""A replay: a journal with its tables, and the playback that checks it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, Generic, cast

from ecs.errors import FileError, SessionError, StateError
from ecs.game import C, Pacing, Rules
from ecs.running.journal import (
    HASH_EVERY_TICKS,
    OUTSIDE_COMPONENTS,
    Changed,
    Checkpoint,
    Entry,
    Hashed,
    Reloaded,
    Sent,
    hash_at,
    hashes_agree,
)
from ecs.saves import blaming, read_migrated, stored_tables
from ecs.session import Session
from ecs.state import codec
from ecs.state.differences import Findings, compare_snapshots
from ecs.state.snapshot import Snapshot
from ecs.storage.files import Format, write_document


def _from_format_1(replay: dict[str, Any]) -> None:
    replay.update(product=None, data_version=1, debug=False)
    replay.update(revision=None, ending=None, snapshot=None)


REPLAY = Format("replay", upgrades=((_from_format_1,),))


@dataclass(frozen=True, slots=True)
class Replay:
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
    run_id: str | None = None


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
    replay, now = read_recording(path, session.rules), session.snapshot()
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
    replay = Replay(
        product=rules.name,
        data_version=rules.data_version,
        revision=rules.revision,
        debug=session.debug,
        ending=_ending_of(session) if last else None,
        layouts=session.catalog.layouts,
        tables=rules.dump_tables(session.first_config),
        journal=journal,
        snapshot=last,
        run_id=session.run_id,
    )
    _write_what_fits(path, replay, rules.warn)


def _write_what_fits(path: Path, replay: Replay, warn: Callable[[str], None]) -> None:
    """Rather than lose a recording, leave out the later half of its finer hashes, and again."""
    journal = replay.journal
    fine = [place for place, entry in enumerate(journal) if isinstance(entry, Changed)]
    kept, failure = len(fine), None
    while True:
        cut = fine[kept] if kept < len(fine) else len(journal)
        rest = [entry for entry in journal[cut:] if not isinstance(entry, Changed)]
        try:
            write_document(
                path, REPLAY, codec.encode(replace(replay, journal=journal[:cut] + rest))
            )
            break
        except FileError as error:
            if not kept:
                raise
            kept, failure = kept // 2, failure or error
    if failure:
        warn(
            f"{failure}. It is written without the finer hashes from tick {journal[cut].tick:,} on"
        )


def _ending_of(session: Session[C]) -> dict[str, Any]:
    return session.figures | {"outcome": session.outcome}


def read_recording(path: Path, rules: Rules[C]) -> Replay:
    """What the file holds. A `Playback` of it checks the rest."""
    with blaming(path):
        return codec.decode(Replay, read_migrated(path, REPLAY, rules), "replay")


def read_replay(path: Path, rules: Rules[C]) -> "Playback[C]":
    with blaming(path):
        return Playback(rules, read_recording(path, rules))


class Playback(Generic[C]):
    """Plays a replay. Where play differs, it rejoins the recording at the next node or the end."""

    def __init__(self, rules: Rules[C], replay: Replay) -> None:
        journal = self._journal = replay.journal
        if not journal or not isinstance(journal[0], Checkpoint) or not _is_unbroken(journal):
            raise StateError("its journal has gaps or is out of order")
        config = stored_tables(rules, replay.tables)
        self.session = Session(rules, config, journal[0].snapshot)
        self.session.debug, self.session.run_id = replay.debug, replay.run_id
        self.ending = replay.ending
        """The outcome and the figures when it was recorded. None if the file does not say."""
        self.last_hash = cast(Hashed, journal[-1])
        self.simulated: tuple[int, dict[str, Any]] | None = None
        """The tick and the ending that today's rules came to, once it has finished."""
        self.stop_tick: int | None = None
        """It stops as soon as this tick has run, before the commands that were sent at it."""
        self.agreed_tick = journal[0].tick
        """The last tick at which play was seen to be as recorded, before any difference."""
        self.first_difference: int | None = None
        """The first tick at which a hash differed or a command was refused.

        Play may have parted from the recording at any time since `agreed_tick`.
        """
        self.differing: tuple[str, ...] = ()
        """The components that then differed, or the command."""
        self.findings = Findings()
        """The fields that then differed, if a snapshot was recorded there. Its values are `a`."""
        self.sent: object | None = None
        """The command that the last `advance` had accepted, if any."""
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
        self.is_hashed_as_today = (
            is_hashed_alike
            and replay.revision is not None
            and replay.layouts.items() <= self.session.catalog.layouts.items()
        )
        self.rules_changed = not is_hashed_alike or _is_of_other_rules(replay, self.session)
        """Whether the rules, the components or the hash differ from the recording's.

        Play is then not checked, and to differ is no fault.
        """
        self._next = 1

    @property
    def finished(self) -> bool:
        """Whether it has come to its end, or to `stop_tick` and the checks that stand there."""
        if self._next == len(self._journal):
            return True
        entry = self._journal[self._next]
        is_input = isinstance(entry, Sent | Reloaded)
        return self._is_at_stop and (is_input or entry.tick != self.session.world.tick)

    @property
    def _is_at_stop(self) -> bool:
        return self.stop_tick is not None and self.session.world.tick >= self.stop_tick

    @property
    def is_faithful(self) -> bool:
        """Whether all that has been played is, as far as hashes tell, what was recorded."""
        return not self.rules_changed and self.first_difference is None

    @property
    def verified(self) -> bool:
        return self.simulated is not None and self.is_faithful

    @property
    def shows_recorded_state(self) -> bool:
        """False where the session holds only what today's rules made of the commands."""
        return self.is_faithful or (self.simulated is not None and self._last is not None)

    @property
    def checkpoints(self) -> dict[int, Snapshot]:
        """By their places in the journal. Those that lie past `stop_tick` are left out."""
        stop = self.stop_tick
        return {
            place: entry.snapshot
            for place, entry in enumerate(self._journal)
            if isinstance(entry, Checkpoint) and (not place or stop is None or entry.tick < stop)
        }

    def seek(self, checkpoint: int) -> None:
        self.session.restore(self.checkpoints[checkpoint], self._configs[checkpoint])
        self._next, self.simulated = checkpoint + 1, None

    def advance(self, most_ticks: int = 1) -> bool:
        """Play one command, or up to so many ticks. Returns False once there is nothing left."""
        session, self.sent = self.session, None
        while not self.finished:
            place, entry = self._next, self._journal[self._next]
            if session.world.tick < entry.tick and session.pacing is Pacing.REAL_TIME:
                until = entry.tick if self.stop_tick is None else min(entry.tick, self.stop_tick)
                session.stride(min(most_ticks, until - session.world.tick))
                return True
            self._next += 1
            if isinstance(entry, Sent):
                if not session.send(self._commands[place]):
                    self.sent = self._commands[place]
                    return True
                self._differs(entry.tick, entry.command)
            elif isinstance(entry, Reloaded):
                try:
                    session.swap_tables(self._configs[place])
                except StateError:
                    self._differs(entry.tick)
                return True
            elif isinstance(entry, Checkpoint):
                if not self._check(place, self._hashes[place]) and not self._is_at_stop:
                    session.restore(entry.snapshot, self._configs[place])
            elif self.is_faithful and entry.state_hash:
                self._check(place, entry)
            if self._next == len(self._journal) and (self.is_faithful or not self._is_at_stop):
                self._finish()
        return False

    def _finish(self) -> None:
        session = self.session
        self.simulated = session.world.tick, _ending_of(session)
        if self._last and not self.is_faithful:
            session.restore(self._last, self._last_config)

    def _check(self, place: int, recorded: Hashed | Changed) -> bool:
        """Whether play agrees with the hash of the entry at this place. If not, it notes how."""
        session = self.session
        agrees = hashes_agree(ours := session.hashed(), recorded)
        if self.is_faithful and agrees:
            self.agreed_tick = max(self.agreed_tick, recorded.tick)
        elif self.is_faithful:
            whole = recorded if isinstance(recorded, Hashed) else hash_at(self._journal, place)
            self._differs(recorded.tick, *ours.differing(whole) or OUTSIDE_COMPONENTS)
            if snapshot := self._snapshot_beside(place):
                self.findings = compare_snapshots(snapshot, session.snapshot(), session.catalog)
        return agrees

    def _snapshot_beside(self, place: int) -> Snapshot | None:
        """One that was recorded of the same moment as the entry at this place."""
        tick = self._journal[place].tick
        for entry in self._journal[place:]:
            if entry.tick != tick or isinstance(entry, Sent | Reloaded):
                return None
            if isinstance(entry, Checkpoint):
                return entry.snapshot
        return self._last

    def _differs(self, tick: int, *names: str) -> None:
        if self.is_faithful:
            self.first_difference, self.differing = tick, tuple(sorted(names))


def _is_of_other_rules(replay: Replay, session: Session[C]) -> bool:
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
