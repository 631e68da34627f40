"""A site as its designer has it: a folder of zips and their index, ready to be served."""

import logging
import os
from contextlib import suppress
from functools import partial
from pathlib import Path

from config.engine.mods import installed
from config.engine.mods.files import MANIFEST_FILE
from config.engine.mods.mod import Mod, read_mod, read_zipped_mod
from config.engine.phrases import byte_size, shown, way_out
from config.engine.remote.calendar import check_every_date
from config.engine.remote.failure import UpdateError
from config.engine.remote.index import (
    FORMAT,
    INDEX_FILE,
    LARGEST_INDEX_BYTES,
    LARGEST_SITE_BYTES,
    LAST_SERIAL,
    MOST_MODS,
    Entry,
    Index,
    signed,
    verified,
)
from config.engine.remote.keys import LARGEST_KEY_BYTES, holds_key, public_key_of, read_key
from config.engine.remote.store import locked
from config.engine.review import review_mods
from config.engine.tools.flags import UsageError
from config.engine.tools.output import head_of
from config.engine.tools.printing import print_diagnostics
from ecs.errors import FileError
from ecs.product import Product
from ecs.storage.writing import write_file, writing_to

_UNFIT_INDEX = {
    "not_an_index": "is not an index of mods, and is left alone; name another folder",
    "wrong_key": "has another key, or has been edited; give its own key, or a new folder",
    "newer": "was written by a newer Tessera; upgrade this one",
}


def refuse_published_place(key_file: Path) -> None:
    """Refuse a key inside a site or a mod, since those folders are served or zipped whole."""
    for folder in Path(os.path.realpath(key_file)).parents:
        with suppress(OSError):
            if (folder / MANIFEST_FILE).is_file() or _is_site(folder):
                raise _exposed(key_file, folder)


class Site:
    def __init__(self, game: Product, folder: Path, key_file: Path) -> None:
        self._game, self.folder, self._key = game, folder, read_key(key_file)
        self.public_key = public_key_of(self._key)
        refuse_published_place(key_file)
        self._refuse_copies_of_key()

    def publish(self, path: Path, serial: int | None) -> Index:
        mod = read_mod(self._game.tables, path)
        for name, data in mod.contents().items():
            if holds_key(data, self._key):
                raise _exposed(path / name, path)
        if (ends := mod.manifest.ends) and ends <= installed.now():
            logging.getLogger("tessera").warning(f"{mod} has already ended, so no run will get it")
        return self._replace(mod.mod_id, mod, serial)

    def withdraw(self, mod_id: str) -> Index:
        index = self._read_index()
        if mod_id not in (known := [each.mod_id for each in index.mods] if index else []):
            advice = f"; {way_out(mod_id, known)}" if known else ""
            raise UsageError(f"no mod {shown(mod_id)} is published in {self.folder}{advice}")
        return self._replace(mod_id, None, None)

    def _replace(self, mod_id: str, mod: Mod | None, serial: int | None) -> Index:
        """Publish or withdraw a mod. The index is written last, so the site stays servable.

        Earlier zips stay, for players who have just fetched the index that names them.
        """
        before = self._read_index()
        entries = [each for each in before.mods if each.mod_id != mod_id] if before else []
        mods, data = list(map(self._read_mod, entries)), b""
        if mod:
            data = mod.zipped()
            entries.append(Entry.of(mod_id, mod.manifest.version, data))
            _warn_of_same_version(entries[-1], before)
            mods.append(read_zipped_mod(self._game.tables, data, str(mod.place)))
        index = self._index_of(entries, _next_serial(before, serial))
        judge = partial(review_mods, self._game)
        print_diagnostics(check_every_date(self._game.tables, mods, judge))
        with locked(self.folder):
            if self._read_index() != before:
                raise FileError(f"another command changed {self.folder} meanwhile; try again")
            if mod:
                write_file(self.folder / entries[-1].file, data)
            write_file(self.folder / INDEX_FILE, signed(index, self._key))
        return index

    def _index_of(self, entries: list[Entry], serial: int) -> Index:
        if len(entries) > MOST_MODS:
            raise FileError(f"a site holds at most {MOST_MODS} mods; withdraw one first")
        index = Index(game=self._game.name, serial=serial, mods=sorted(entries, key=str))
        if index.size > LARGEST_SITE_BYTES:
            limit = byte_size(LARGEST_SITE_BYTES)
            raise FileError(f"a site's mods may come to {limit} at most; withdraw one first")
        return index

    def _read_index(self) -> Index | None:
        path = self.folder / INDEX_FILE
        if not os.path.lexists(path):
            return None
        try:
            with writing_to(path):
                is_plausible = path.is_file() and path.stat().st_size <= LARGEST_INDEX_BYTES
                index = verified(path.read_bytes() if is_plausible else b"", self.public_key)
        except UpdateError as error:
            raise FileError(f"{path} {_UNFIT_INDEX[error.cause]}") from None
        if index.game != self._game.name:
            raise UsageError(f"{self.folder} is the site of {index.game}; give that as --game")
        return index

    def _read_mod(self, entry: Entry) -> Mod:
        if not entry.found_in(self.folder):
            raise FileError(
                f"{self.folder / entry.file} is missing or changed; "
                f"publish {entry.mod_id} again, or withdraw it"
            )
        return read_mod(self._game.tables, self.folder / entry.file)

    def _refuse_copies_of_key(self) -> None:
        """Refuse a site that holds the key under any name, or behind a link that a server
        follows."""
        for folder, _, names in os.walk(self.folder):
            for path in (Path(folder, name) for name in names):
                with suppress(OSError):
                    is_small = path.is_file() and path.stat().st_size <= LARGEST_KEY_BYTES
                    if is_small and holds_key(path.read_bytes(), self._key):
                        raise _exposed(path, self.folder)


def _warn_of_same_version(entry: Entry, before: Index | None) -> None:
    if before and any(str(each) == str(entry) and each != entry for each in before.mods):
        logging.getLogger("tessera").warning(
            f"the site had another {entry}; players get this one, but raise version in "
            f"{MANIFEST_FILE} so that they can tell the two apart"
        )


def _next_serial(before: Index | None, asked: int | None) -> int:
    last = before.serial if before else 0
    if not last < (serial := asked or last + 1) <= LAST_SERIAL:
        raise UsageError(f"--serial must be above {last}, and at most {LAST_SERIAL:,}")
    return serial


def _is_site(folder: Path) -> bool:
    return (folder / INDEX_FILE).is_file() and FORMAT.encode() in head_of(folder / INDEX_FILE)


def _exposed(file: Path, folder: Path) -> FileError:
    return FileError(
        f"a private key in {file} could be published with {folder}; keep it outside that folder"
    )
