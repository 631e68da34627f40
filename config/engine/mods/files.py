"""The bytes of a mod's files, from a folder or a zip. A zip is read in place, in memory."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import NoReturn

from config.engine.diagnostics import Category, ConfigError, Diagnostic
from config.engine.phrases import byte_size, shown
from config.engine.reading.folder import is_litter

MANIFEST_FILE = "mod.toml"
TEXT_FOLDER = "text"
LARGEST_MOD_BYTES = 8 << 20
"""The limit for a zip, and also for all the files of a mod together."""
MOST_ENTRIES = 5000

_FOLDERS = ("", TEXT_FOLDER, "tables")
"""The folders that are searched. `tables` is there only so that the mistake can be reported."""
_ENTRY_MARK = b"PK\x01\x02"
_ENCRYPTED = 0x41
_ZIP_AGAIN = "make the zip again with tessera mod pack DIR"
_NO_MANIFEST = f"there is no {MANIFEST_FILE} here, so this is no mod; tessera mod new DIR makes one"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError)


def files_at(path: Path) -> dict[str, bytes]:
    """The contents of a mod's files, by their names within the mod, such as `text/en.toml`."""
    try:
        if path.is_dir():
            return _files_in_folder(path)
        if not path.is_file():
            _refuse(str(path), "there is no folder or zip of this name; check the path")
        if path.name == MANIFEST_FILE:
            _refuse(str(path), "this is one file of a mod; name the folder that holds it")
        return files_in_zip(_head_of(path, LARGEST_MOD_BYTES + 1), str(path))
    except OSError as error:
        _refuse(str(error.filename or path), f"this cannot be read: {error.strerror}")


def files_in_zip(data: bytes, place: str) -> dict[str, bytes]:
    """`place` is what messages call the zip."""
    _check_size(place, len(data))
    _check_count(place, data.count(_ENTRY_MARK))  # before zipfile makes an object of each
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            files, room = {}, LARGEST_MOD_BYTES
            for name, entry in _entries_of_mod(archive, place).items():
                with archive.open(entry) as file:
                    files[name] = file.read(room + 1)  # the size that the zip states may be false
                room -= len(files[name])
                _check_size(place, LARGEST_MOD_BYTES - room)
            return files
    except ConfigError:
        raise
    except _DAMAGE:
        _refuse(place, f"this is not a zip, or is a damaged one; {_ZIP_AGAIN}", Category.SYNTAX)


def zip_of(files: Mapping[str, bytes]) -> bytes:
    """Pack files into a zip. The same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16  # a plain Unix file
            archive.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _files_in_folder(folder: Path) -> dict[str, bytes]:
    inner = (folder / name for name in _FOLDERS)
    paths = [path for each in inner if each.is_dir() for path in each.iterdir()]
    _check_count(str(folder), len(paths))
    names = _wanted(path.relative_to(folder).as_posix() for path in paths if path.is_file())
    if MANIFEST_FILE not in names:
        _refuse(str(folder), _NO_MANIFEST)
    files, room = {}, LARGEST_MOD_BYTES
    for name in names:
        files[name] = _head_of(folder / name, room + 1)
        room -= len(files[name])
        _check_size(str(folder), LARGEST_MOD_BYTES - room)
    return files


def _entries_of_mod(archive: zipfile.ZipFile, place: str) -> dict[str, zipfile.ZipInfo]:
    """The mod's entries in a zip. It may lie in a subfolder, as Finder and Explorer put it."""
    _check_size(place, sum(entry.file_size for entry in archive.infolist()))
    entries: dict[PurePosixPath, zipfile.ZipInfo] = {}
    for entry in archive.infolist():
        path = PurePosixPath(entry.filename.replace("\\", "/"))
        if fault := _fault_of(entry, path, is_repeated=path in entries):
            _refuse(place, f"{shown(entry.filename)} {fault}; {_ZIP_AGAIN}", Category.SYNTAX)
        if "__MACOSX" not in path.parts and not entry.is_dir():
            entries[path] = entry
    roots = [path.parent for path in entries if path.name == MANIFEST_FILE]
    if not roots:
        _refuse(place, _NO_MANIFEST)
    root = min(roots, key=lambda each: len(each.parts))
    if not all(each.is_relative_to(root) for each in roots):
        _refuse(place, "this zip holds several mods; give each a zip of its own")
    inside = (path.relative_to(root).as_posix() for path in entries if path.is_relative_to(root))
    return {name: entries[root / name] for name in _wanted(inside)}


def _fault_of(entry: zipfile.ZipInfo, path: PurePosixPath, is_repeated: bool) -> str | None:
    if entry.flag_bits & _ENCRYPTED:
        return "is encrypted"
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return "is packed by a method other than stored or deflate"
    if ".." in path.parts or (path.is_absolute() and not entry.is_dir()):
        return "leads out of the zip"
    return "is in the zip twice" if is_repeated else None


def _wanted(names: Iterable[str]) -> list[str]:
    """The TOML files, with any that an editor has named wrongly, such as `mod.toml.txt`."""
    parts = ((name, *name.rpartition("/")[::2]) for name in names)
    return sorted(
        name
        for name, folder, file in parts
        if folder in _FOLDERS and ".toml" in file.lower() and not is_litter(file)
    )


def _head_of(path: Path, size: int) -> bytes:
    with path.open("rb") as file:
        return file.read(size)


def _check_size(place: str, size: int) -> None:
    if size > LARGEST_MOD_BYTES:
        fault = f"this mod is over the limit of {byte_size(LARGEST_MOD_BYTES)}, packed or unpacked"
        _refuse(place, f"{fault}; keep only its TOML files, or split it", Category.TOO_LARGE)


def _check_count(place: str, count: int) -> None:
    if count > MOST_ENTRIES:
        fault = f"this mod holds more files than the limit of {MOST_ENTRIES:,}"
        _refuse(place, f"{fault}; keep only its TOML files", Category.TOO_LARGE)


def _refuse(place: str, message: str, category: Category = Category.MISSING_FILE) -> NoReturn:
    raise ConfigError([Diagnostic(category, place, message)]) from None
