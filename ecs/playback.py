"""Playing a replay, and checking as it goes that play agrees with the recording."""

from typing import Any, Generic, cast

from ecs.errors import StateError
from ecs.game import C, Pacing, Rules
from ecs.running.journal import (
    OUTSIDE_COMPONENTS,
    Changed,
    Checkpoint,
    Hashed,
    Reloaded,
    Sent,
    hash_at,
    hashes_agree,
)
from ecs.running.recording import Replay, ending_of, is_of_other_rules, is_unbroken
from ecs.saves import stored_tables
from ecs.session import Session
from ecs.state import codec
from ecs.state.differences import Findings, compare_snapshots
from ecs.state.snapshot import Snapshot


class Playback(Generic[C]):
    """Plays a replay. Where play differs, it rejoins the recording at the next node or the end."""

    def __init__(self, rules: Rules[C], replay: Replay) -> None:
        journal = self._journal = replay.journal
        if not journal or not isinstance(journal[0], Checkpoint) or not is_unbroken(journal):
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
        """If set, play stops once this tick has run, before any commands that were sent at it."""
        self.agreed_tick = journal[0].tick
        """The last tick at which play was seen to be as recorded, before any difference."""
        self.first_difference: int | None = None
        """The first tick at which a hash differed or a command was refused.

        Play may have parted from the recording at any time since `agreed_tick`.
        """
        self.differing: tuple[str, ...] = ()
        """The components that differed at `first_difference`, or the command that was refused."""
        self.findings = Findings()
        """The fields that differed there, if a snapshot was recorded. Side `a` is the recording."""
        self.sent: object | None = None
        """The command that the last `advance` had accepted, if any."""
        self._last = replay.snapshot
        self._commands: dict[int, object] = {}
        self._configs: dict[int, C] = {0: config}
        self._hashes: dict[int, Hashed] = {}
        """The hash of each checkpoint's state, taken in today's way."""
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
        self.rules_changed = not is_hashed_alike or is_of_other_rules(replay, self.session)
        """Whether the rules, the components or the way of hashing have changed since recording.

        If so, play is not checked, and a difference is not an error.
        """
        self._next = 1

    @property
    def finished(self) -> bool:
        """Whether it has reached its end, or has reached `stop_tick` and made that tick's
        checks."""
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
        """False while the session holds only what today's rules made of the recorded commands."""
        return self.is_faithful or (self.simulated is not None and self._last is not None)

    @property
    def checkpoints(self) -> dict[int, Snapshot]:
        """The snapshots, by their index in the journal. Those past `stop_tick` are left out."""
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
        self.simulated = session.world.tick, ending_of(session)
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
        """A snapshot that was recorded at the same moment as the entry at this index, if any."""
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
