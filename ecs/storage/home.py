"""The player's own folder, which holds the profile and the replays of its history."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from config.engine.player.words import words
from config.migrations import MIGRATIONS
from config.schemas import Config
from config.schemas.run.meta import Talent
from ecs.errors import FileError, NewerFileError
from ecs.replay import write_replay
from ecs.saves import blaming
from ecs.session import Session
from ecs.state import codec
from ecs.storage.files import Format, failed_write, read_document, write_document
from systems.profile import PastRun, Profile, learn, past_run, remember

PROFILE = Format("profile", tuple(filter(None, (m.files.get("profile") for m in MIGRATIONS))))

LOCK_SECONDS = 2
"""How long a change waits for another copy of the game to let go of the profile."""


def home_folder() -> Path:
    """Raises FileError for a user who has no home, as in some containers."""
    if chosen := os.environ.get("TESSERA_HOME"):
        return Path(chosen)
    with suppress(RuntimeError):
        folder = _mac_folder() if sys.platform == "darwin" else user_data_path("tessera", False)
        if folder.is_absolute():  # an older platformdirs leaves the "~" in
            return folder
    raise FileError("this user has no home folder; set TESSERA_HOME to a folder for your files")


def _mac_folder() -> Path:
    """Not from platformdirs, which heeds XDG_DATA_HOME on macOS only from its version 4.6.

    Tessera 0.1.0 may therefore have kept the player's files there, and then they stay there.
    """
    usual = Path.home() / "Library" / "Application Support" / "tessera"
    moved = Path(os.environ.get("XDG_DATA_HOME", "").strip()) / "tessera"
    if not (moved.is_absolute() and moved.is_dir()):
        return usual
    return max(moved, usual, key=lambda folder: any(folder.glob("profile.json*")))


def today() -> date:
    """The same all over the world, as the daily seed must be."""
    return datetime.now(UTC).date()


class Home:
    """Several copies of the game may share one. Each change is made to the file as it then is."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home_folder()
        self._use(Profile())
        self.is_unread = False
        """Whether there was a profile at the start that could not be read."""
        self._trouble: tuple[str, object] | None = None
        self._path = self.folder / "profile.json"
        try:
            self._use(self._read())
        except FileError as error:
            self.is_unread, self._trouble = True, ("profile.unread", error)

    @property
    def trouble(self) -> str:
        """What last went wrong with its files, in words for the player."""
        return words(self._trouble[0], reason=self._trouble[1]) if self._trouble else ""

    def finish(self, session: Session[Config]) -> PastRun | None:
        """Put an ended run in the history. None if it was there already, or could not be put.

        Call it again, for as long as the home does not yet `remember` the run.
        """
        run = past_run(session, today())
        try:
            with self._changing() as profile:
                is_new = remember(profile, run)
        except FileError:
            return None
        self._keep_replay(session, run)
        return run if is_new else None

    def remembers(self, session: Session[Config]) -> bool:
        """Whether an ended run is in the history, and its replay among the replays."""
        run = past_run(session, today())
        return self.profile.has(run) and os.path.isfile(self._replay_path(run))  # noqa: PTH113

    def is_best(self, run: PastRun) -> bool:
        return run is self.bests.get((run.mode, run.difficulty))

    def learn(self, talent: Talent) -> None:
        with suppress(FileError), self._changing() as profile:
            learn(profile, talent)

    def replay_of(self, run: PastRun) -> Path | None:
        return self._replay_path(run) if run.replay else None

    def _replay_path(self, run: PastRun) -> Path:
        return self.folder / "replays" / Path(run.replay or "").name

    def _keep_replay(self, session: Session[Config], run: PastRun) -> None:
        path = self._replay_path(run)
        try:
            path.parent.mkdir(exist_ok=True)
            if not path.exists():
                write_replay(path, session)
        except (OSError, FileError) as error:
            self._trouble = "profile.no_replay", failed_write(error)

    def _use(self, profile: Profile) -> None:
        self.profile, self.bests = profile, profile.bests()

    @contextmanager
    def _changing(self) -> Iterator[Profile]:
        self._trouble = None
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "profile.lock", timeout=LOCK_SECONDS):
                yield (profile := self._read())
                write_document(self._path, PROFILE, codec.encode(profile))
            self._use(profile)
        except (OSError, FileError) as error:
            is_held = isinstance(error, Timeout)
            self._trouble = "profile.held" if is_held else "profile.unchanged", failed_write(error)
            raise FileError(self.trouble) from None

    def _read(self) -> Profile:
        """A damaged or missing file gives way to the one before. A newer one is left alone."""
        backup = self._path.with_name(f"{self._path.name}.bak")
        is_missing = not os.path.lexists(self._path)
        if is_missing and not os.path.lexists(backup):
            return Profile()
        try:
            if is_missing:
                self._trouble = "profile.missing", backup
                return _profile_in(backup)
            return _profile_in(self._path)
        except NewerFileError:
            raise
        except FileError as error:
            self._trouble = "profile.fell_back", error
            with suppress(FileError):
                return _profile_in(backup)
            raise FileError(f"{error}; move it away to start afresh") from None


def _profile_in(path: Path) -> Profile:
    with blaming(path):
        return codec.decode(Profile, read_document(path, PROFILE), "profile")
