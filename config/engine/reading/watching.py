"""Notices when a folder's tables have been saved. A release run does not even import it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import Self

import watchfiles

from config.engine.reading.folder import is_litter

_SETTLE_SECONDS = 0.3
"""Editors save in steps, so the files must stay as they are for this long."""
_LOOK_ANYWAY_SECONDS = 0.5
"""A link, a network drive or a folder that was replaced whole sends no event."""


class Watcher:
    """Watches on a thread of its own, for as long as its `with` block lasts."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._seen = self._stamps()
        self._saved, self._stop = Event(), Event()
        self._thread = Thread(target=self._watch, name="watcher")

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop.set()
        self._thread.join()

    def saved(self, patience_seconds: float = 0) -> bool:
        """True once after each save."""
        if happened := self._saved.wait(patience_seconds):
            self._saved.clear()
        return happened

    def _watch(self) -> None:
        for _ in self._stirrings():
            changed = False
            while (stamps := self._stamps()) != self._seen and not self._stop.is_set():
                self._seen, changed = stamps, True
                self._stop.wait(_SETTLE_SECONDS)
            if changed:
                self._saved.set()

    def _stirrings(self) -> Iterator[object]:
        while not self._stop.is_set():
            try:
                yield from watchfiles.watch(
                    self._folder,
                    watch_filter=None,
                    recursive=False,
                    stop_event=self._stop,
                    rust_timeout=int(_LOOK_ANYWAY_SECONDS * 1000),
                    yield_on_timeout=True,
                )
            except (OSError, RuntimeError, ValueError):  # no such folder yet, or no watches left
                yield self._stop.wait(_LOOK_ANYWAY_SECONDS)

    def _stamps(self) -> dict[str, tuple[int, ...]]:
        stamps: dict[str, tuple[int, ...]] = {}
        with suppress(OSError):
            for path in self._folder.iterdir():
                if path.suffix.lower() == ".toml" and not is_litter(path.name):
                    with suppress(OSError):
                        status = path.stat()
                        stamps[path.name] = status.st_mtime_ns, status.st_size, status.st_ino
        return stamps
