"""The player's own folder, which holds the profile and the replays of its history."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from config.schemas import Config
from config.schemas.meta import Talent
from config.words import words
from ecs import codec
from ecs.errors import FileError, NewerFileError
from ecs.files import Format, failed_write, read_document, write_document
from ecs.replay import write_replay
from ecs.saves import blaming
from ecs.session import Session
from systems.profile import PastRun, Profile, learn, past_run, remember

PROFILE = Format("profile", version=1)

_LOCK_SECONDS = 2


def home_folder() -> Path:
    return Path(os.environ.get("TESSERA_HOME") or user_data_path("tessera", False))


def today() -> date:
    """The same all over the world, as the daily seed must be."""
    return datetime.now(UTC).date()


class Home:
    """Several copies of the game may share one. Each change is made to the file as it then is."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or home_folder()
        self.profile = Profile()
        self._trouble: tuple[str, object] | None = None
        self._path = self.folder / "profile.json"
        try:
            self.profile = self._read()
        except FileError as error:
            self._trouble = "profile.unread", error

    @property
    def trouble(self) -> str:
        """What last went wrong with its files, in words for the player."""
        return words(self._trouble[0], reason=self._trouble[1]) if self._trouble else ""

    def finish(self, session: Session[Config]) -> PastRun | None:
        """Put an ended run in the history. None if it was there already, or could not be kept."""
        run = past_run(session, today())
        try:
            with self._changing() as profile:
                run = replace(run, replay=self._keep_replay(session, run))
                return run if remember(profile, run) else None
        except FileError:
            return None

    def learn(self, talent: Talent) -> None:
        with suppress(FileError), self._changing() as profile:
            learn(profile, talent)

    def replay_of(self, run: PastRun) -> Path | None:
        return self.folder / "replays" / Path(run.replay).name if run.replay else None

    def _keep_replay(self, session: Session[Config], run: PastRun) -> str | None:
        path = self.folder / "replays" / f"{run.mode}-{run.seed}-{run.state_hash[:8]}.replay"
        try:
            path.parent.mkdir(exist_ok=True)
            if not path.exists():
                write_replay(path, session)
        except (OSError, FileError) as error:  # the tokens are still worth keeping
            self._trouble = "profile.no_replay", failed_write(error)
            return None
        return path.name

    @contextmanager
    def _changing(self) -> Iterator[Profile]:
        self._trouble = None
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "profile.lock", timeout=_LOCK_SECONDS):
                yield (profile := self._read())
                write_document(self._path, PROFILE, codec.encode(profile))
            self.profile = profile
        except (OSError, FileError) as error:
            is_held = isinstance(error, Timeout)
            self._trouble = "profile.held" if is_held else "profile.unchanged", failed_write(error)
            raise FileError(self.trouble) from None

    def _read(self) -> Profile:
        """A damaged file gives way to the one before it. A newer one is left for a newer game."""
        if not os.path.lexists(self._path):
            return Profile()
        try:
            return _profile_in(self._path)
        except NewerFileError:
            raise
        except FileError as error:
            self._trouble = "profile.fell_back", error
            with suppress(FileError):
                return _profile_in(self._path.with_name(f"{self._path.name}.bak"))
            raise FileError(f"{error}; move it away to start afresh") from None


def _profile_in(path: Path) -> Profile:
    with blaming(path):
        return codec.decode(Profile, read_document(path, PROFILE), "profile")
