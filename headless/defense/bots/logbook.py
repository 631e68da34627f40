"""The results of trials, kept beside the compiled kernels so that no trial is played twice.

A trial depends only on the code and on some of the tables. Its logbook is named by a digest of
both, so an edit can never leave a stale result in use. Each line has a checksum, and a damaged
line's trial is played again. Several processes may add to one logbook at the same time.
"""

import json
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from xxhash import xxh3_64_hexdigest, xxh3_128

from config.schemas import Config
from ecs.cache_folder import cache_folder
from headless.defense.bots.proving_ground import ProvingGround, Showing, Trial
from headless.defense.bots.trial_tables import sources
from headless.engine.lab.version import code_version

_LOGBOOKS_KEPT = 32
_NO_CACHE = OSError, RuntimeError
"""With these, trials are played on each start. The second means that there is no home folder."""


class Logbook:
    """Answers from its file if it can, and otherwise plays the trial and writes it down."""

    def __init__(self, config: Config, name: str) -> None:
        self._config, self._name, self._entries = config, name, dict[bytes, bytes]()
        self._bytes_read = 0

    def play(self, trial: Trial) -> Showing:
        key = json.dumps(trial).encode()
        if key not in self._entries:
            self._read_on()
        if key not in self._entries:
            self._entries[key] = json.dumps(self._ground.play(trial)).encode()
            self._write(key + b"\t" + self._entries[key])
        return Showing(*json.loads(self._entries[key]))

    @cached_property
    def _ground(self) -> ProvingGround:
        return ProvingGround(self._config)

    def _read_on(self) -> None:
        """Reads the lines that have been added, such as those of the lab's other workers."""
        with suppress(*_NO_CACHE), (cache_folder() / self._name).open("rb") as file:
            file.seek(self._bytes_read)
            for line in file:
                entry, _, checksum = line.rstrip().rpartition(b"\t")
                if checksum == _checksum(entry):
                    key, _, showing = entry.partition(b"\t")
                    self._entries[key] = showing
            self._bytes_read = file.tell()

    def _write(self, entry: bytes) -> None:
        with suppress(*_NO_CACHE):
            path = cache_folder() / self._name
            if not path.exists():
                _make_room(path.parent)
            with path.open("ab") as file:
                file.write(entry + b"\t" + _checksum(entry) + b"\n")


def logbook_name(config: Config) -> str:
    """Tables that differ in nothing that a trial uses have the same name."""
    digest = xxh3_128(code_version().encode())
    for row in sources(config):
        digest.update(repr(row).encode())
    return f"trials/{digest.hexdigest()}"


def _checksum(entry: bytes) -> bytes:
    return xxh3_64_hexdigest(entry).encode()


def _make_room(folder: Path) -> None:
    """Every edit of an ability starts a new logbook, so the oldest are deleted."""
    folder.mkdir(parents=True, exist_ok=True)
    oldest_first = sorted(folder.iterdir(), key=lambda path: path.stat().st_mtime)
    for path in oldest_first[: 1 - _LOGBOOKS_KEPT]:
        path.unlink(missing_ok=True)
