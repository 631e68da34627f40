"""The autosave: each run under way is kept in a slot on disk until it is given up or credited.

To credit a run is to add its result to the player's profile. An ended run is saved, then credited,
then removed. Crediting twice changes nothing, so if that sequence is cut short, the next start can
simply repeat it.
"""

import math
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from ecs.errors import FileError, NewerFileError, UnfitFileError
from ecs.running.journal import Entry
from ecs.runs import is_under_way, terms_of
from ecs.saves import Save, capture_save
from ecs.session import Session
from ecs.storage.home import Home, Trouble
from ecs.storage.slot import Slot
from ecs.storage.writing import failed_write

EVERY_SECONDS = 3
"""The longest that a change waits to be saved."""


@dataclass(slots=True, eq=False)
class KeptRun:
    """A session, with the slot in which it is saved."""

    session: Session[Any]
    slot: Slot | None = None
    saved: object = None
    """The session's `_progress` when it was last saved."""
    credit: Any = None
    """What the run earned, once it has been credited."""

    @property
    def mode(self) -> str | None:
        return terms_of(self.session).get("mode")

    @property
    def is_saved(self) -> bool:
        return self.saved == _progress(self.session) or not is_under_way(self.session)


class Autosave:
    """Keeps the runs of one window. File errors never raise here, but are listed in `troubles`."""

    def __init__(self, home: Home, session: Session[Any], *, debug: bool = False) -> None:
        """`session` is the window's first session. A `debug` window sees only debug runs."""
        self._home, self._folder, self._is_debug = home, home.folder / "saves", debug
        self.troubles: list[Trouble] = []
        """The file errors so far, for the caller to show and then clear."""
        self.current = KeptRun(session, saved=_progress(session))
        self._others: list[KeptRun] = []
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] | None = None
        self._is_failing = False
        self._place, self._waited_seconds = _place(session), math.inf
        self.look_around()
        if is_under_way(session):
            self._join_twin()

    @property
    def runs(self) -> list[KeptRun]:
        """The runs that can be continued, latest first, with real runs before debug runs."""
        runs = (self.current, *self._others)
        unfinished = (r for r in runs if is_under_way(r.session) and not r.session.outcome)
        return sorted(unfinished, key=lambda run: run.session.debug)

    def note(self, session: Session[Any], seconds: float = 0) -> None:
        """Save in the background if due. Call it every frame, with the seconds since the last."""
        self._follow(session)
        self._waited_seconds += seconds
        has_moved = _place(session) != self._place
        if self.current.session.outcome:
            if has_moved:
                self._place = _place(session)
                self._secure(self.current)
        elif not self._writing or self._writing.done():
            self.wait()
            if (has_moved or self._waited_seconds >= EVERY_SECONDS) and not self.current.is_saved:
                self._place, self._waited_seconds = _place(session), 0
                self._writing = self._writer.submit(self._write, *self._capture(self.current))

    def wait(self) -> None:
        """Wait for the background write.

        Of several failures in a row, only the first is reported.
        """
        writing, self._writing = self._writing, None
        if writing:
            was_failing, self._is_failing = self._is_failing, True
            with self._reporting("" if was_failing else "autosave.failed"):
                writing.result()
                self._is_failing = False

    def keep(self, session: Session[Any]) -> None:
        """Save the session now, and retry whatever failed before."""
        self._follow(session)
        self._place = _place(session)
        for run in (self.current, *self._others):
            self._secure(run)

    def close(self, session: Session[Any]) -> None:
        self.keep(session)
        self._writer.shutdown()
        for run in (self.current, *self._others):
            if run.slot:
                run.slot.release()

    def look_around(self) -> None:
        """Find the runs that no other copy of the game is playing, and credit any ended ones."""
        self.wait()
        self._others = [run for run in self._others if not run.is_saved or _is_free(run.slot)]
        known = {run.slot.path for run in (self.current, *self._others) if run.slot}
        with self._reporting("autosave.unread"):
            for slot in Slot.used(self._folder, self.current.session.rules):
                session = None if slot.path in known else self._read(slot)
                if session and (session.debug or not self._is_debug):
                    self._others.append(run := KeptRun(session, slot, _progress(session)))
                    self._secure(run)
                else:
                    slot.release()

    def resume(self, run: KeptRun) -> Session[Any] | None:
        """The session to play. None if another copy of the game has taken the run meanwhile."""
        if run is not self.current:
            if not self._take(run):
                return None
            run.session = _copy(run.session)  # without the observers of an earlier sitting
            self._turn_to(run)
        return run.session

    def give_up(self, run: KeptRun) -> None:
        """Remove a run. If it is the current one, the caller must go on to another session."""
        self.wait()
        if self._take(run):
            self._remove(run)
            if run is self.current:
                run.saved = _progress(run.session)

    def _follow(self, session: Session[Any]) -> None:
        if session is not self.current.session:
            self._turn_to(KeptRun(session))

    def _turn_to(self, run: KeptRun) -> None:
        self.wait()
        last, self.current = self.current, run
        self._others = [each for each in self._others if each is not run]
        self._place, self._waited_seconds = None, math.inf
        if last.slot or not last.is_saved:
            self._others.insert(0, last)
            self._secure(last)

    def _join_twin(self) -> None:
        """Take over the slot of an autosave that is the same state as the session just loaded.

        A run that was played with --save is also autosaved, and should not be listed twice.
        """
        session = self.current.session
        for run in self.runs:
            twin = run.session
            is_same = twin.debug == session.debug and twin.state_hash() == session.state_hash()
            is_twin = run in self._others and is_same and twin.config == session.config
            if is_twin and self._take(run):
                self._others.remove(run)
                self.current.slot, session.journal[:] = run.slot, twin.journal
                self.current.saved = _progress(session)
                return

    def _take(self, run: KeptRun) -> bool:
        """Claim a run's slot.

        False if another copy of the game has it, but not if it is read-only.
        """
        with self._reporting("autosave.read_only"):
            if run.slot and not run.slot.claim() and run in self._others and run.is_saved:
                self.troubles.append(Trouble("autosave.taken", {}))
                self.look_around()
                return False
        return True

    def _secure(self, run: KeptRun) -> None:
        """Save a run if it has changed, credit it if it has ended, and unlock it if not in play."""
        self.wait()
        if not run.is_saved:
            with self._reporting("autosave.failed"):
                self._write(*self._capture(run))
        if run.session.outcome and (run.slot or not run.is_saved):
            self._settle(run)
        if run.slot and run.is_saved and run is not self.current:
            run.slot.release()

    def _settle(self, run: KeptRun) -> None:
        """Credit an ended run, and remove its slot once the profile and the replay are written."""
        if not run.is_saved and run.slot and run.slot.is_used:
            return  # its earlier save could be played to another ending, and credited again
        if not run.session.debug:
            run.credit = self._home.finish(run.session) or run.credit
            if self._home.trouble:
                self.troubles.append(self._home.trouble)
            if not self._home.remembers(run.session):
                if run.is_saved:
                    self.troubles.append(Trouble("autosave.uncredited", {}))
                return
        run.saved = _progress(run.session)
        self._remove(run)

    def _remove(self, run: KeptRun) -> None:
        with self._reporting("autosave.not_removed"):
            if run.slot and run.slot.claim():
                run.slot.clear()
                run.slot.release()
            run.slot = None
            self._others = [each for each in self._others if each is not run]

    def _capture(self, run: KeptRun) -> tuple[KeptRun, object, Save, list[Entry] | None]:
        """The arguments of `_write`, copied so that the session can go on changing meanwhile."""
        session = run.session
        if session.unfinished:
            raise RuntimeError(f"{session.unfinished.command} failed, and left half a change")
        if session.debug and not run.slot:
            self._inherit_slot(run)
        journal = list(session.journal) if session.recording and not session.debug else None
        return run, _progress(session), capture_save(session), journal

    def _inherit_slot(self, run: KeptRun) -> None:
        """Reuse the slot of this mode's last debug run, so that a designer's trials do not
        pile up."""
        for other in self._others:
            is_rival = other.session.debug and other.mode == run.mode
            if is_rival and _is_free(other.slot):
                run.slot = other.slot
                self._others = [each for each in self._others if each is not other]
                return

    def _write(
        self, run: KeptRun, progress: object, save: Save, journal: list[Entry] | None
    ) -> None:
        if not (run.slot and run.slot.claim()):
            run.slot = Slot.vacant(self._folder, run.session.rules)
        run.slot.write(save, journal)
        run.saved = progress

    def _read(self, slot: Slot) -> Session[Any] | None:
        """The session in a slot, or None if it is locked or lost.

        A damaged save falls back to .bak.
        """
        is_held = False
        with self._reporting("autosave.read_only"):
            if not (is_held := slot.claim()):
                return None
        with self._reporting("autosave.unread"):
            try:
                return slot.read()
            except FileError as error:
                if isinstance(error, NewerFileError) or not is_held:
                    raise
                if isinstance(error, UnfitFileError) and not slot.has_sound_backup():
                    raise  # a migration may yet bring it back
            aside, session = slot.recover()
            text = "autosave.fell_back" if session else "autosave.lost"
            self.troubles.append(Trouble(text, {"aside": aside}))
            return session
        return None

    @contextmanager
    def _reporting(self, text: str) -> Iterator[None]:
        """End the block on a file error, and add it to `troubles` under this text key, if any."""
        try:
            yield
        except (OSError, FileError) as error:
            if text:
                self.troubles.append(Trouble(text, {"reason": failed_write(error)}))


def _is_free(slot: Slot | None) -> bool:
    """Whether a slot is unchanged since it was read, and no other copy of the game holds it."""
    with suppress(OSError):
        if slot and slot.claim():
            slot.release()
            return True
    return False


def _copy(session: Session[Any]) -> Session[Any]:
    copy = Session(session.rules, session.config, session.snapshot())
    copy.journal[:], copy.recording, copy.debug = session.journal, True, session.debug
    copy.run_id = session.run_id
    return copy


def _progress(session: Session[Any]) -> object:
    """A value that changes with every command, tick and reload of the tables."""
    return session.world.tick, session.world.commands, len(session.journal)


def _place(session: Session[Any]) -> object:
    return session.rules.place(session.world), session.outcome
