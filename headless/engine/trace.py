"""`--trace FILE`: a line of JSON for each decision and each outcome, in any game.

The engine writes a run's start, its commands and its end. A product's `trace` adds its own events.
"""

import hashlib
import json
import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from config.engine.tools.output import Kind, starts_with
from ecs.errors import FileError
from ecs.product import Product
from ecs.running.journal import Sent
from ecs.runs import is_under_way, terms_of
from ecs.session import Session
from ecs.storage.writing import writing_to
from ecs.world import World
from headless.engine.report import mods_report

TRACE = Kind(
    "a trace", starts_with(b'{"run_id"', b'{"roll_session_id"'), streams=True, appends=True
)
"""The kind of file that --trace appends to. A trace of 0.1.0 begins with "roll_session_id"."""
_ID_LENGTH = 16

Line = dict[str, Any]
"""One line of a trace. It needs an `event`, and the engine adds the keys that every line has."""


class Tracer:
    """What a product adds to the trace of one run. This one adds nothing."""

    def __init__(self, world: World, config: Any) -> None:
        """Begin tracing a run, which may be under way already."""

    def context(self, world: World, config: Any) -> Line:
        """Further keys for every line of this moment."""
        return {}

    def lines(self, world: World, config: Any) -> Iterator[Line]:
        """What came of the tick or the command that has just run."""
        return iter(())

    def last_lines(self) -> Iterator[Line]:
        """Any lines that it was still holding back when play stopped."""
        return iter(())


class TraceFile(AbstractContextManager["TraceFile"]):
    """An open trace. A failed write stops the tracing at once, and is raised when the game ends."""

    def __init__(self, path: Path, product: Product, player: str | None) -> None:
        """`player` names a bot or a replay, which always plays the same way. A person is None."""
        self._path, self._product, self._player = path, product, player
        self._failure: FileError | None = None
        self._run: _TracedRun | None = None
        with writing_to(path):
            is_cut_short = path.is_file() and not _ends_a_line(path)
            self._file = path.open("a", encoding="utf-8", buffering=1)
            self._file.write("\n" * is_cut_short)

    def __exit__(self, kind: type | None, *details: object) -> None:
        self._leave_run()
        with suppress(OSError):  # closing only tries a failed write again
            self._file.close()
        if self._failure and not kind:
            raise self._failure

    def follow(self, session: Session[Any]) -> None:
        """Trace this run from now on, in place of any other."""
        self._leave_run()
        session.run_id = session.run_id or _new_id(session, self._player)
        self._run = _TracedRun(session, self._product.trace or Tracer, self._write)
        session.observe(self._run.observe)

    def _leave_run(self) -> None:
        if self._run:
            self._run.leave()

    def _write(self, line: Line) -> None:
        if not self._failure:
            try:
                with writing_to(self._path):
                    self._file.write(f"{json.dumps(line)}\n")
            except FileError as error:
                self._failure = error


class _TracedRun:
    """The tracing of one run. It writes nothing until something happens, as a menu may drop it."""

    def __init__(
        self, session: Session[Any], tracer: type[Tracer], write: Callable[[Line], None]
    ) -> None:
        self._session, self._write = session, write
        self._is_left = False
        self._world, self._entries = session.world, len(session.journal)
        self._tracer = tracer(session.world, session.config)
        self._opening: Line | None = self._filled(self._first_line())

    def observe(self, world: World, config: Any) -> None:
        if self._is_left:
            return
        if self._opening:
            self._write(self._opening)
            self._opening = None
        if world is not self._world:  # other tables, or another place in a replay
            self._tell(*self._tracer.last_lines())
            self._world, self._entries = world, len(self._session.journal)
            self._tracer = type(self._tracer)(world, config)
        session = self._session
        if latest := next((e for e in session.journal[self._entries :] if type(e) is Sent), None):
            decision = {"event": "command", "tick": latest.tick, "command": latest.command}
            self._tell(decision | {"fields": latest.fields})
        self._entries = len(session.journal)
        self._tell(*self._tracer.lines(world, config))
        if outcome := session.outcome:
            self._tell({"event": "run_ended", "outcome": outcome, "figures": session.figures})

    def leave(self) -> None:
        self._tell(*self._tracer.last_lines())
        self._is_left = True

    def _first_line(self) -> Line:
        session = self._session
        event = "run_resumed" if is_under_way(session) else "run_started"
        facts = {"event": event, "game": session.rules.name, "seed": session.world.rng.master_seed}
        return facts | terms_of(session) | {"debug": session.debug} | mods_report(session.config)

    def _tell(self, *lines: Line) -> None:
        for line in lines:
            self._write(self._filled(line))

    def _filled(self, line: Line) -> Line:
        world, run_id = self._world, self._session.run_id
        common = {"run_id": run_id, "event": None, "tick": world.tick, "step": world.commands}
        return common | self._tracer.context(world, self._session.config) | line


def _new_id(session: Session[Any], player: str | None) -> str:
    """A run's id.

    A bot's is the same each time, but a person's is random, as two may play a seed.
    """
    if player is None:
        return secrets.token_hex(_ID_LENGTH // 2)
    makings = [player, session.state_hash(), session.rules.dump_tables(session.config)]
    return hashlib.sha256(json.dumps(makings).encode()).hexdigest()[:_ID_LENGTH]


def _ends_a_line(path: Path) -> bool:
    """Whether a file ends in a newline. A kill or a full disk may have left half a line."""
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - 1, 0))
        return file.read() in (b"", b"\n")
