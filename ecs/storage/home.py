"""The player's own folder, which holds their profile and the replays of their ended runs."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from ecs.errors import FileError, NewerFileError
from ecs.product import Product
from ecs.replay import write_replay
from ecs.runs import terms_of
from ecs.saves import naming_file
from ecs.session import Session
from ecs.state import codec
from ecs.storage.files import Format, read_document, write_document
from ecs.storage.writing import failed_write

LOCK_SECONDS = 2
"""How long a change waits for another copy of the game to let go of the profile."""


def player_folder(product: Product) -> Path:
    inside = product.player_folder
    return home_folder() / (f"games/{product.name}" if inside is None else inside)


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
    """The folder on macOS. It is not left to platformdirs, whose answer changed in version 4.6.

    From that version it heeds XDG_DATA_HOME. If Tessera 0.1.0 therefore kept the player's files
    there, they stay there.
    """
    usual = Path.home() / "Library" / "Application Support" / "tessera"
    moved = Path(os.environ.get("XDG_DATA_HOME", "").strip()) / "tessera"
    if not (moved.is_absolute() and moved.is_dir()):
        return usual
    return max(moved, usual, key=lambda folder: any(folder.glob("profile.json*")))


class Trouble(NamedTuple):
    """What went wrong with a file: the key of a text for the player, and what it mentions."""

    key: str
    details: Mapping[str, object]


@dataclass(slots=True)
class PlainProfile:
    """The profile of a product that declares none. A product's own needs these three methods."""

    endings: list[str] = field(default_factory=list)

    def has(self, state_hash: str) -> bool:
        """Whether the run that ended on this hash has been credited."""
        return state_hash in self.endings

    def credit(self, session: Session[Any], replay: str) -> object:
        """Take in an ended run, with the name of its replay. Returns what it has earned."""
        self.endings.append(session.state_hash())
        return None

    def terms(self, config: Any) -> dict[str, Any]:
        """The terms that the profile adds to a new run, beside its mode and difficulty."""
        return {}


class Home:
    """The player's profile and replays.

    Several copies of the game may share them, so each change rereads the profile under a lock.
    """

    def __init__(self, product: Product, folder: Path | None = None) -> None:
        self.folder = folder or player_folder(product)
        self._kind = product.profile or PlainProfile
        steps = (each.files.get("profile") for each in product.tables.migrations)
        self._format = Format("profile", tuple(filter(None, steps)))
        self.profile: Any = self._kind()
        self.is_unread = False
        """Whether there was a profile at the start that could not be read."""
        self.trouble: Trouble | None = None
        """What last went wrong with its files."""
        self._path = self.folder / "profile.json"
        try:
            self.profile = self._read()
        except FileError as error:
            self.is_unread = True
            self._note("unread", error)

    def finish(self, session: Session[Any]) -> object:
        """Credit an ended run, unless it has been, and keep its replay. Returns what it earned.

        It can fail halfway, so call it again until `remembers` is true for the run.
        """
        path, earned = self.replay_named(_replay_name(session)), None
        try:
            with self.changing() as profile:
                if not profile.has(session.state_hash()):  # as when one save is loaded twice
                    earned = profile.credit(session, path.name)
        except FileError:
            return None
        try:
            path.parent.mkdir(exist_ok=True)
            if not path.exists():
                write_replay(path, session)
        except (OSError, FileError) as error:
            self._note("no_replay", failed_write(error))
        return earned

    def remembers(self, session: Session[Any]) -> bool:
        """Whether an ended run has been credited, and its replay is among the replays."""
        replay = self.replay_named(_replay_name(session))
        return self.profile.has(session.state_hash()) and os.path.isfile(replay)  # noqa: PTH113

    def replay_named(self, name: str) -> Path:
        return self.folder / "replays" / Path(name).name

    @contextmanager
    def changing(self) -> Iterator[Any]:
        """Yield the profile, then write it back. On a FileError, `trouble` says what is wrong."""
        self.trouble = None
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "profile.lock", timeout=LOCK_SECONDS):
                yield (profile := self._read())
                write_document(self._path, self._format, codec.encode(profile))
            self.profile = profile
        except (OSError, FileError) as error:
            self._note("held" if isinstance(error, Timeout) else "unchanged", failed_write(error))
            raise FileError(failed_write(error)) from None

    def _note(self, name: str, reason: object) -> None:
        self.trouble = Trouble(f"profile.{name}", {"reason": reason})

    def _read(self) -> Any:
        """Read the profile, or its backup if it is damaged or missing. A newer one is an error."""
        backup = self._path.with_name(f"{self._path.name}.bak")
        is_missing = not os.path.lexists(self._path)
        if is_missing and not os.path.lexists(backup):
            return self._kind()
        try:
            if is_missing:
                self._note("missing", backup)
            return self._profile_in(backup if is_missing else self._path)
        except NewerFileError:
            raise
        except FileError as error:
            self._note("fell_back", error)
            with suppress(FileError):
                return self._profile_in(backup)
            raise FileError(f"{error}; move it away to start afresh") from None

    def _profile_in(self, path: Path) -> Any:
        with naming_file(path):
            return codec.decode(self._kind, read_document(path, self._format), "profile")


def _replay_name(session: Session[Any]) -> str:
    mode = terms_of(session).get("mode", session.rules.name)
    return f"{mode}-{session.world.rng.master_seed}-{session.state_hash()[:8]}.replay"
