"""The mods in a player's folder, and which of them a new run gets.

A faulty mod never stops the game. It is marked as broken, and left out.
"""

import os
import shutil
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum, auto
from pathlib import Path

from config.engine.collector import Collector
from config.engine.diagnostics import Category, ConfigError, Diagnostic, Severity
from config.engine.loader import T
from config.engine.model import Tables
from config.engine.mods.files import TEXT_FOLDER
from config.engine.mods.mod import Mod, read_mod
from config.engine.mods.stack import Stack, apply_mods
from config.engine.reading.folder import is_litter
from config.engine.remote.store import Store
from ecs.errors import FileError
from ecs.product import Product
from ecs.storage.home import player_folder
from ecs.storage.writing import write_file, writing_to

_OFF = "off"
"""A folder that holds an empty file for each mod that is turned off."""


class Status(StrEnum):
    ON = auto()
    OFF = auto()
    WAITING = auto()
    """It is on, and has not started yet."""
    ENDED = auto()
    BROKEN = auto()


@dataclass(frozen=True, slots=True)
class Installed:
    path: Path
    mod: Mod | None
    """The mod, or None if it cannot be read."""
    status: Status
    fault: Diagnostic | None = None
    """Why it is broken."""

    @property
    def mod_id(self) -> str:
        return self.mod.mod_id if self.mod else self.path.name.removesuffix(".zip")

    @property
    def moment(self) -> datetime | None:
        """When a waiting mod starts, or else when it ends."""
        if not self.mod or self.status in (Status.OFF, Status.BROKEN):
            return None
        return self.mod.manifest.starts if self.status is Status.WAITING else self.mod.manifest.ends


def now() -> datetime:
    return datetime.now(UTC)


class InstalledMods:
    def __init__(self, model: type[Tables], folder: Path) -> None:
        self.model, self.folder = model, folder
        self.updates = Store(folder.parent)
        """The mods from any site that the player follows, which are kept beside `folder`."""
        self.entries: list[Installed] = []
        """The mods as the last `apply` found them."""
        self._applied_at: Hashable = None

    @classmethod
    def of(cls, product: Product) -> "InstalledMods":
        return cls(product.tables, player_folder(product) / "mods")

    def paths(self) -> list[Path]:
        """Every mod's path. A site's come first, so that they win over a copy with the same id."""
        with suppress(FileError):  # the check for updates reports it
            return self.updates.zips() + self._own_paths()
        return self._own_paths()

    def is_subscribed(self, entry: Installed) -> bool:
        return entry.path.parent == self.updates.folder

    def _own_paths(self) -> list[Path]:
        """Every zip and folder that lies there, whether it was installed or put there by hand."""
        with suppress(OSError):
            found = (path for path in sorted(self.folder.iterdir()) if not is_litter(path.name))
            return [
                path
                for path in found
                if path.name not in (_OFF, "__MACOSX")
                and (path.suffix.lower() == ".zip" or os.path.isdir(path))  # noqa: PTH112
            ]
        return []

    def read(self) -> list[Installed]:
        """Read every mod: a site's first, then the player's own, each group in order of id.

        One that is on may yet prove broken when it is applied.
        """
        entries = map(self._read, self.paths())
        return sorted(entries, key=lambda each: (not self.is_subscribed(each), each.mod_id))

    def apply(
        self, base: T, given: Sequence[Mod] = (), collector: Collector | None = None
    ) -> Stack[T]:
        """Apply the mods that are on and due, and then the `given` ones.

        Only a given mod can raise an error. It takes the place of an installed one with the same
        id.
        """
        files, self.entries = self._files(), self.read()
        self._applied_at = files, self._dates()
        replaced = {each.mod_id for each in given}
        on = (each.mod for each in self.entries if each.status is Status.ON)
        mods = [mod for mod in on if mod and mod.mod_id not in replaced]
        while mods:
            try:
                return apply_mods(base, [*mods, *given], collector)
            except ConfigError as error:
                errors = [each for each in error.diagnostics if each.severity is Severity.ERROR]
            except Exception as error:  # a game's own rule may trip over what a mod gives it
                errors = [_tripped(_first_to_trip(base, mods), error)]
            faults = {mod: each for each in errors[::-1] for mod in mods if mod.is_named_by(each)}
            if not faults:  # a given mod is at fault, or does not fit with these
                raise ConfigError(errors)
            self._mark_broken(faults)
            mods = [mod for mod in mods if mod not in faults]
        return apply_mods(base, given, collector) if given else Stack(base, [], [], {})

    def check(self, mods: Sequence[Mod]) -> Stack[Tables]:
        """Apply these to the shipped tables, with only those installed mods that they need."""
        spare = {each.mod_id: each.mod for each in self.read() if each.mod}
        chosen = list(mods)
        for mod in chosen:  # the list grows until every need that can be met is met
            lacking = {each.mod_id for each in mod.manifest.needs} - {m.mod_id for m in chosen}
            chosen += [each for name, each in spare.items() if name in lacking]
        return apply_mods(self.model.load(), chosen)

    def has_changed(self) -> bool:
        """Whether a file has changed, or a date has passed, since the last `apply`."""
        return self._applied_at != (self._files(), self._dates())

    def install(self, mod: Mod) -> Path:
        """Copy a mod into the folder, in place of any other version. Raises FileError."""
        path = self.folder / f"{mod.mod_id}.zip"
        with writing_to(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        for entry in self.read():
            if (
                entry.mod_id == mod.mod_id
                and entry.path.parent == self.folder
                and entry.path != path
            ):
                raise FileError(
                    f"{mod.mod_id} was put in {entry.path} by hand, and is left alone; "
                    f"take it away first, with tessera mod remove {mod.mod_id}"
                )
        write_file(path, mod.zipped())
        return path

    def remove(self, entry: Installed) -> None:
        with writing_to(entry.path):
            if entry.path.is_dir() and not entry.path.is_symlink():
                shutil.rmtree(entry.path)
            else:
                entry.path.unlink()
        self.turn(entry.mod_id, on=True)

    def turn(self, mod_id: str, *, on: bool) -> None:
        """Turn a mod on or off. Raises FileError."""
        with writing_to(mark := self.folder / _OFF / mod_id):
            if on:
                mark.unlink(missing_ok=True)
            else:
                mark.parent.mkdir(parents=True, exist_ok=True)
                mark.touch()

    def _read(self, path: Path) -> Installed:
        try:
            mod = read_mod(self.model, path)
            entry = Installed(path, mod, _status_by_date(mod))
        except ConfigError as error:
            entry = Installed(path, None, Status.BROKEN, error.diagnostics[0])
        is_off = os.path.lexists(self.folder / _OFF / entry.mod_id)
        return replace(entry, status=Status.OFF) if is_off else entry

    def _mark_broken(self, faults: dict[Mod, Diagnostic]) -> None:
        for index, entry in enumerate(self.entries):
            if entry.mod in faults:
                self.entries[index] = replace(entry, status=Status.BROKEN, fault=faults[entry.mod])

    def _dates(self) -> Hashable:
        return tuple(_status_by_date(each.mod) for each in self.entries if each.mod)

    def _files(self) -> Hashable:
        """A value that differs once any mod's file has been changed."""
        marks = []
        for path in (*self.paths(), self.folder / _OFF):
            with suppress(OSError):
                for file in (path, *path.glob("*"), *path.glob(f"{TEXT_FOLDER}/*")):
                    status = file.stat()
                    marks.append((file, status.st_mtime_ns, status.st_size, status.st_ino))
        return frozenset(marks)


def _status_by_date(mod: Mod) -> Status:
    moment, starts = now(), mod.manifest.starts
    if mod.manifest.is_due(moment):
        return Status.ON
    return Status.WAITING if starts and moment < starts else Status.ENDED


def _first_to_trip(base: Tables, mods: list[Mod]) -> Mod:
    """The first mod with which the game's own rules raise an unexpected error."""
    for count, mod in enumerate(mods[:-1], start=1):
        try:
            with suppress(ConfigError):
                apply_mods(base, mods[:count])
        except Exception:
            return mod
    return mods[-1]


def _tripped(mod: Mod, error: Exception) -> Diagnostic:
    message = f"the game's check of the tables failed with this mod: {error!r:.200}"
    return Diagnostic(Category.CROSS_FIELD, str(mod.place), message)
