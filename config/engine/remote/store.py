"""A player's subscription, and the last good update, in `remote/` within the player's folder.

One file names the zips in force, and is replaced in one step after they are all on the disk.
So an update that stops at any point leaves the one before it whole.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ValidationError

from config.engine.remote.failure import UpdateError
from config.engine.remote.index import Entry, Index, StrictModel
from ecs.errors import FileError, NewerFileError
from ecs.storage.files import Format, read_document, write_document
from ecs.storage.writing import write_file, writing_to

LOCK_SECONDS = 10
"""How long a change waits for another command, which holds the lock only while it writes."""

_FORMAT = Format("subscription")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Every change to a store or a site is made inside this. It makes the folder."""
    with writing_to(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(folder / ".lock", timeout=LOCK_SECONDS):
                yield
        except Timeout:
            raise FileError(f"another command is changing {folder}; try again") from None


class Subscription(StrictModel):
    site: str
    """Its address, which ends in a slash."""
    public_key: str
    index: Index | None = None
    """The index of the update that is in force."""
    signed_by: str | None = None
    """The key that signed that index. After a change of key, it is the old one until an update."""

    @property
    def mods(self) -> list[Entry]:
        return self.index.mods if self.index else []


class Store:
    def __init__(self, player_folder: Path) -> None:
        self.folder = player_folder / "remote"
        self._path = self.folder / "subscription.json"

    @property
    def is_subscribed(self) -> bool:
        return os.path.lexists(self._path)

    def read(self) -> Subscription | None:
        if not self.is_subscribed:
            return None
        try:
            return Subscription.model_validate(read_document(self._path, _FORMAT))
        except NewerFileError:
            raise
        except (FileError, ValidationError) as error:
            fault = error if isinstance(error, FileError) else f"{self._path} is damaged"
            raise FileError(f"{fault}; run tessera mod subscribe again") from None

    def zips(self) -> list[Path]:
        """The zips of the update that is in force, whatever their mods' dates."""
        subscription = self.read()
        return [self.folder / each.file for each in subscription.mods] if subscription else []

    def subscribe(self, site: str, public_key: str) -> Subscription | None:
        """Returns the subscription that it replaces, whose mods stay until there is an update."""
        with locked(self.folder):
            before = self._read_unless_damaged()
            index, signer = (before.index, before.signed_by) if before else (None, None)
            self._write(
                Subscription(site=site, public_key=public_key, index=index, signed_by=signer)
            )
        return before

    def unsubscribe(self) -> None:
        with locked(self.folder):
            self._path.unlink(missing_ok=True)
            self._tidy([])
            for backup in self.folder.glob(f"{self._path.name}.*"):
                backup.unlink()

    def put_in_force(
        self, before: Subscription, after: Subscription, zips: dict[str, bytes]
    ) -> None:
        """Install an update. The old zips stay until the next, since a game may be reading them."""
        with locked(self.folder):
            if self.read() not in (before, after):  # another window may have made the same update
                raise UpdateError("overtaken")
            for name, data in zips.items():
                write_file(self.folder / name, data)
            self._write(after)
            self._tidy(before.mods + after.mods)

    def _write(self, subscription: Subscription) -> None:
        write_document(self._path, _FORMAT, subscription.model_dump())

    def _tidy(self, kept: list[Entry]) -> None:
        """Remove every other zip, and any temporary file that a killed update left."""
        names = {each.file for each in kept}
        for path in [*self.folder.glob("*.zip"), *self.folder.glob(".*.tmp")]:
            if path.name not in names:
                with suppress(OSError):  # Windows keeps a file that a game is reading
                    path.unlink()

    def _read_unless_damaged(self) -> Subscription | None:
        try:
            return self.read()
        except NewerFileError:
            raise
        except FileError:
            return None
