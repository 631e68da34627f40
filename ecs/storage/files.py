"""Versioned, checksummed JSON files, written so that a failure loses nothing."""

import gzip
import hashlib
import json
import os
import re
import secrets
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ecs.errors import FileError, NewerFileError
from ecs.migration import Edit

MOST_BYTES = 64 << 20
"""Of a file, unpacked."""
MOST_VALUES = 8_000_000
"""As `_check_cost` counts them. Opening a save takes about 150 bytes of memory for each."""
MOST_DEPTH = 100
"""Of lists and objects inside each other."""
MOST_KEYS = 100_000
"""Of one object. Each could be unknown, and a list of those faults takes far more memory."""

_PACK_ABOVE_BYTES = 256 << 10
_HEAD_BYTES = 4096
_GZIP_MAGIC = b"\x1f\x8b"
_BRAND = "tessera."
_HEAD = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"format"\s*:\s*"tessera\.(\w+)"')
_CUT_SHORT = "it is damaged or cut short"
_TOO_DEEP = f"it is nested deeper than the limit of {MOST_DEPTH}"


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    upgrades: tuple[tuple[Edit, ...], ...] = ()
    """The edits of a body that lead from version 1 to 2, from 2 to 3, and so on."""

    @property
    def version(self) -> int:
        return len(self.upgrades) + 1


def write_document(path: Path, form: Format, body: Any) -> None:
    """Replace `path` in one step. What was there stays, as `.bak` if sound and `.old` if not."""
    data = _envelope(form, _compact_json(body))
    try:  # nothing is written that could not be read
        _check_cost(data)
        _check_shape([body])
    except ValueError as error:
        raise FileError(f"cannot write {path}: {error}") from None
    if len(data) > _PACK_ABOVE_BYTES:
        data = gzip.compress(data, compresslevel=6, mtime=0)
    check_writable(path)
    with _writing(path):
        if path.exists():
            kept = path.with_name(path.name + (".bak" if _is_sound(path, form) else ".old"))
            _replace(kept, path.read_bytes(), like=path)
        _replace(path.resolve(), data, like=path)


def write_bytes(path: Path, data: bytes) -> None:
    """Replace `path` in one step, keeping no copy of what was there."""
    with _writing(path):
        _replace(path.resolve(), data, like=path)


def read_document(path: Path, form: Format) -> Any:
    """The body of a sound file of this format, upgraded to its latest version."""
    version, body = _read_envelope(path, form)
    with migrating(path):
        for edits in form.upgrades[version - 1 :]:
            for edit in edits:
                edit(body)
    return body


def kind_of(path: Path) -> str | None:
    """The name of a Tessera file's format, such as "save", even if it is damaged or newer."""
    with suppress(OSError, ValueError, zlib.error):
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(_HEAD_BYTES)
            if head.startswith(_GZIP_MAGIC):
                head = zlib.decompressobj(wbits=31).decompress(head, _HEAD_BYTES)
            if found := _HEAD.match(head):
                return found[1].decode()
    return None


def refuse_newer(path: Path, what: str, version: int, latest: int) -> None:
    if version > latest:
        raise NewerFileError(
            f"cannot read {path}: it is in {what} {version}, "
            f"and this Tessera reads up to {latest}; upgrade it"
        )


@contextmanager
def migrating(path: Path) -> Iterator[None]:
    """Edits take the shape of older data for granted, so one that fails has met a damaged file."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise FileError(
            f"cannot read {path}: it is damaged: it is not as its version wrote it ({error!r:.80})"
        ) from error


def check_writable(path: Path) -> None:
    """Raise now what writing to `path` would raise later, as far as can be known."""
    with _writing(path):
        if path.exists() and not path.is_file():
            raise FileError(f"cannot write {path}: it is not an ordinary file; name a file")
        if not path.resolve().parent.is_dir():
            raise FileError(f"cannot write {path}: there is no folder {path.parent}")
        probe = _temporary_name(path.resolve())
        probe.touch(exist_ok=False)
        probe.unlink()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:  # a loop of links is a RuntimeError before 3.13
        raise FileError(f"cannot write {path}: {_reason(error)}") from None


def _replace(path: Path, data: bytes, like: Path) -> None:
    """The new file has the permissions of `like`, if there is such a file, from its first byte."""
    mode = stat.S_IMODE(like.stat().st_mode) if like.exists() else None
    opener = partial(os.open, mode=0o666 if mode is None else mode)
    temporary = _temporary_name(path)
    try:
        with open(temporary, "xb", opener=opener) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if mode is not None:
            with suppress(OSError):  # some file systems keep no permissions
                temporary.chmod(mode)  # the umask may have taken some away
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _temporary_name(path: Path) -> Path:
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")


def _envelope(form: Format, body: bytes) -> bytes:
    checksum = hashlib.sha256(body).hexdigest()
    head = {"format": _BRAND + form.name, "version": form.version, "checksum": checksum}
    return b'%s,"body":%s}' % (_compact_json(head)[:-1], body)


def _is_sound(path: Path, form: Format) -> bool:
    try:
        data = _read_bytes(path)
        # An autosave asks every few seconds, and a file just as we write it needs no parsing.
        if data != _envelope(form, data.partition(b',"body":')[2][:-1]):
            _read_envelope(path, form)
    except (FileError, ValueError):
        return False
    return True


def _read_envelope(path: Path, form: Format) -> tuple[int, Any]:
    """A sound file's version and body."""
    try:
        document = _parse(_read_bytes(path), form)
        version = document.get("version")
        if type(version) is not int or version < 1:
            raise ValueError("it is damaged: it has no format version")
        refuse_newer(path, "format", version, form.version)
        if document.get("checksum") != _checksum(document.get("body")):
            raise ValueError("it is damaged: its checksum does not match")
    except OSError as error:
        raise FileError(f"cannot read {path}: {_reason(error)}") from None
    except ValueError as error:
        raise FileError(f"cannot read {path}: {error}") from None
    return version, document.get("body")


def _read_bytes(path: Path) -> bytes:
    """Unpacked, and no more than a byte past the limit."""
    if path.exists() and not path.is_file():
        raise ValueError("it is not an ordinary file")
    with path.open("rb") as file:
        data = file.read(min(path.stat().st_size, MOST_BYTES) + 1)
    if len(data) > MOST_BYTES or not data.startswith(_GZIP_MAGIC):
        return data
    unpacker = zlib.decompressobj(wbits=31)
    with suppress(zlib.error):
        data = unpacker.decompress(data, MOST_BYTES + 1)
        if unpacker.eof or len(data) > MOST_BYTES:
            return data
    raise ValueError(_CUT_SHORT)


def _parse(data: bytes, form: Format) -> dict[str, Any]:
    _check_cost(data)
    foreign, ours = f"it is not a Tessera {form.name}", _BRAND.encode() in data[:64]
    try:
        document = json.loads(data)
    except RecursionError:
        raise ValueError(_TOO_DEEP if ours else foreign) from None
    except ValueError:
        raise ValueError(_CUT_SHORT if ours else foreign) from None
    found = document.get("format") if isinstance(document, dict) else None
    if not isinstance(found, str) or not found.startswith(_BRAND):
        raise ValueError(foreign)
    _check_shape(document)
    if found != _BRAND + form.name:
        raise ValueError(f"it is a {found.removeprefix(_BRAND)[:20]}, not a {form.name}")
    return dict(document)


def _check_cost(data: bytes) -> None:
    """Judge JSON by its punctuation, before it is parsed. Keys and containers cost the most."""
    if len(data) > MOST_BYTES:
        raise ValueError(f"it is larger than the limit of {MOST_BYTES >> 20} MiB")
    containers = data.count(b"[") + data.count(b"{")
    if data.count(b",") + 2 * data.count(b":") + 4 * containers > MOST_VALUES:
        raise ValueError(f"it holds more than the limit of {MOST_VALUES:,} values")


def _check_shape(document: Any) -> None:
    level, containers = [document], (dict, list, tuple)
    for _ in range(MOST_DEPTH):
        if any(isinstance(each, dict) and len(each) > MOST_KEYS for each in level):
            raise ValueError(f"an object in it has more than the limit of {MOST_KEYS:,} keys")
        insides = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for inside in insides for value in inside if type(value) in containers]
    if level:
        raise ValueError(_TOO_DEEP)


def _compact_json(data: Any) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def _checksum(body: Any) -> str:
    return hashlib.sha256(_compact_json(body)).hexdigest()


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def failed_write(error: OSError | FileError) -> str:
    """In the words of `write_bytes`, for the folders and locks around a file."""
    name = getattr(error, "filename", None)
    return f"cannot write {name}: {_reason(error)}" if name else str(error)
