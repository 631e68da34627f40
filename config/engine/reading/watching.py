"""Notices when tables or mods have been saved. A release run does not even import it."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import Self

import watchfiles

from config.engine.reading.folder import is_litter

_SETTLE_SECONDS = 0.3
"""Editors save in steps, so the files must stay as they are for this long."""


class Watcher:
    """Watches on a thread of its own, for as long as its `with` block lasts."""

    def __init__(self, folder: Path, mods: Sequence[Path] = ()) -> None:
        self._zips = {os.path.realpath(each) for each in mods if each.is_file()}
        in_mods = (inner for each in mods if not each.is_file() for inner in (each, each / "text"))
        self._folders = [folder, *in_mods]
        self._saved, self._begun, self._stop = Event(), Event(), Event()
        self._thread = Thread(target=self._keep_watching, name="watcher")

    def __enter__(self) -> Self:
        self._thread.start()
        self._begun.wait()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop.set()
        self._thread.join()

    def saved(self, patience_seconds: float = 0) -> bool:
        """True once after each save. It waits up to `patience_seconds` for one."""
        if happened := self._saved.wait(patience_seconds):
            self._saved.clear()
        return happened

    def is_set(self) -> bool:
        """watchfiles calls this to ask whether to stop, which also shows that it has started."""
        self._begun.set()
        return self._stop.is_set()

    def _keep_watching(self) -> None:
        is_unsettled = False
        while not self._stop.is_set():
            places = self._places()
            try:
                for changes in watchfiles.watch(
                    *places,
                    watch_filter=lambda _, path: path in self._zips or _is_table(Path(path)),
                    recursive=False,
                    stop_event=self,
                    rust_timeout=int(_SETTLE_SECONDS * 1000),
                    yield_on_timeout=True,
                ):
                    if is_unsettled and not changes:
                        self._saved.set()
                    is_unsettled = bool(changes)
                    if self._places() != places:
                        break
            except (OSError, RuntimeError, TypeError, ValueError):  # no folder, or no watches left
                self._begun.set()
                self._stop.wait(_SETTLE_SECONDS)
            is_unsettled |= self._places() != places

    def _places(self) -> dict[Path, int]:
        """The folders to watch, with their inode numbers, which change if a folder is replaced."""
        places = {Path(each).parent: 0 for each in self._zips}
        for folder in self._folders:
            with suppress(OSError, RuntimeError):
                tables = [each.resolve() for each in folder.iterdir() if _is_table(each)]
                folders = folder.resolve(), *(each.parent for each in tables)
                places |= {each: each.stat().st_ino for each in filter(os.path.isdir, folders)}
        return places


def _is_table(path: Path) -> bool:
    return path.suffix.lower() == ".toml" and not is_litter(path.name)
