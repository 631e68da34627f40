"""`--trace FILE`: a line of JSON for each roll, appended once the roll has paid."""

import json
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from components.dice.mini_games import Entry
from components.dice.trace import Trace
from config.engine.tools.output import Kind, starts_with
from config.schemas import Config
from ecs.errors import FileError
from ecs.state import codec
from ecs.storage.writing import writing_to
from ecs.world import World
from systems.dice.events import Collected
from systems.dice.roll.tracing import roll_id


def as_json(trace: Trace, seed: int) -> dict[str, Any]:
    fields = codec.encode(trace)
    del fields["roll_number"]
    return {"roll_session_id": roll_id(trace, seed), **fields}


class TraceFile(AbstractContextManager["TraceFile"]):
    """Its `take_events` is a last system. A failed write stops the tracing, and not the game."""

    KIND = Kind("a trace", starts_with(b'{"roll_session_id"'), streams=True, appends=True)

    def __init__(self, path: Path) -> None:
        self._path = path
        self._failure: FileError | None = None
        self._held: Trace | None = None
        """Until its mini-game pays, or the run stops."""
        self._seed = 0
        with writing_to(path):
            self._file = path.open("a", encoding="utf-8", buffering=1)

    def __exit__(self, kind: type | None, *details: object) -> None:
        self._write_held()
        with suppress(OSError):  # closing only tries a failed write again
            self._file.close()
        if self._failure and not kind:
            raise self._failure

    def take_events(self, world: World, config: Config) -> None:
        if world.events.of(Trace):
            self._write_held()  # of a run that was given up for a new one
        elif not world.events.of(Collected):
            return
        self._held, self._seed = world.single(Trace), world.rng.master_seed
        if not world.has(Entry):
            self._write_held()

    def _write_held(self) -> None:
        trace, self._held = self._held, None
        if trace and not self._failure:
            try:
                with writing_to(self._path):
                    self._file.write(f"{json.dumps(as_json(trace, self._seed))}\n")
            except FileError as error:
                self._failure = error
