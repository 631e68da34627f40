"""Checks for remote updates while the window is open.

Each check is `tessera mod update` in a process of its own. On a thread, the checking of the tables
would compete with the frames for Python's lock.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from config.engine.player.words import listed, words
from config.engine.remote.failure import UpdateError
from config.engine.remote.store import Store

MENU_SECONDS, PLAY_SECONDS = 60, 600
"""The wait between checks. It is shorter in the menu, where a run may start at any moment."""

_QUICK_TRIES = 3
"""After so many failures in a row, the menu checks as seldom as a run does."""
_NICENESS = 10


class News(NamedTuple):
    text: str
    is_good: bool


class UpdateChecks:
    def __init__(self, store: Store, command: Sequence[str]) -> None:
        """The command updates that store, and prints JSON."""
        self._store, self._command = store, command
        self._seconds_idle = float("inf")
        self._thread: Thread | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._is_closed = False
        self._answers = SimpleQueue[dict[str, Any]]()
        self._last_cause: str | None = None
        self._failures = 0

    @property
    def is_checking(self) -> bool:
        return self._thread is not None

    def update(self, seconds: float, in_menu: bool) -> News | None:
        """Called in each frame. It never waits."""
        if not self._answers.empty():
            self._thread = None
            return self._news_in(self._answers.get())
        if not self.is_checking:
            self._seconds_idle += seconds
            is_eager = in_menu and self._failures < _QUICK_TRIES
            if self._seconds_idle >= (MENU_SECONDS if is_eager else PLAY_SECONDS):
                self._seconds_idle = 0
                if self._store.is_subscribed:
                    self._thread = Thread(target=self._check, daemon=True)
                    self._thread.start()
        return None

    def close(self) -> None:
        """Kill any check that is running. An update loses nothing by that, at any point."""
        self._is_closed = True
        if self._process:
            self._process.kill()
        if self._thread:
            self._thread.join()

    def _news_in(self, answer: dict[str, Any]) -> News | None:
        """A failure is told once, and not at each check for as long as it lasts."""
        cause, last_cause = answer.get("cause"), self._last_cause
        self._last_cause, self._failures = cause, self._failures + 1 if cause else 0
        if cause and cause != last_cause:
            return News(str(UpdateError(cause, **answer["details"])), is_good=False)
        if not answer.get("changed"):
            return None
        if mods := listed(answer["arrived"]):
            return News(words("remote.updated", mods=mods), is_good=True)
        return News(words("remote.withdrawn"), is_good=True)

    def _check(self) -> None:
        try:
            answer = json.loads(self._run().splitlines()[-1])
        except (IndexError, OSError, ValueError):
            answer = {}
        is_understood = answer.get("ok") or answer.get("cause")
        self._answers.put(answer if is_understood else {"cause": "stopped", "details": {}})

    def _run(self) -> bytes:
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        with subprocess.Popen(
            self._command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=flags,
        ) as self._process:
            if self._is_closed:  # while it was starting
                self._process.kill()
            if sys.platform != "win32":
                with suppress(OSError):
                    os.setpriority(os.PRIO_PROCESS, self._process.pid, _NICENESS)
            return self._process.communicate()[0]
