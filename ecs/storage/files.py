"""Versioned, checksummed JSON files, written so that a failure loses nothing."""

import gzip
import hashlib
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ecs.errors import FileError, NewerFileError
from ecs.migration import Edit
from ecs.storage.writing import reason_of, write_file, writing_to

MOST_BYTES = 64 << 20
"""The most bytes in a file, after it is unpacked."""
MOST_VALUES = 8_000_000
"""The most values, as `_check_cost` counts them. Each takes about 150 bytes of memory to load."""
MOST_DEPTH = 100
"""The deepest nesting of lists and objects."""
MOST_KEYS = 100_000
"""The most keys in one object. Each could be unknown, and listing those takes far more memory."""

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
    """Replace `path` atomically. The old file is kept as `.bak` if intact, and `.old` if not."""
    data = _envelope(form, _compact_json(body))
    try:  # nothing is written that could not be read
        _check_cost(data)
        _check_shape([body])
    except ValueError as error:
        raise FileError(f"cannot write {path}: {error}") from None
    if len(data) > _PACK_ABOVE_BYTES:
        data = gzip.compress(data, compresslevel=6, mtime=0)
    with writing_to(path):
        if path.is_file():
            kept = path.with_name(path.name + (".bak" if _is_sound(path, form) else ".old"))
            write_file(kept, path.read_bytes(), like=path)
        elif path.exists():
            raise FileError(f"cannot write {path}: it is not an ordinary file; name a file")
    write_file(path, data)


def read_document(path: Path, form: Format) -> Any:
    """The body of an intact file of this format, upgraded to the format's latest version."""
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
    """Report an error in a migration as a damaged file, since edits assume well-formed data."""
    try:
        yield
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise FileError(
            f"cannot read {path}: it is damaged: it is not as its version wrote it ({error!r:.80})"
        ) from error


def _envelope(form: Format, body: bytes) -> bytes:
    checksum = hashlib.sha256(body).hexdigest()
    head = {"format": _BRAND + form.name, "version": form.version, "checksum": checksum}
    return b'%s,"body":%s}' % (_compact_json(head)[:-1], body)


def _is_sound(path: Path, form: Format) -> bool:
    """Whether a file is of this format and its checksum matches."""
    try:
        data = _read_bytes(path)
        # An autosave asks every few seconds, and a file just as we write it needs no parsing.
        if data != _envelope(form, data.partition(b',"body":')[2][:-1]):
            _read_envelope(path, form)
    except (FileError, ValueError):
        return False
    return True


def _read_envelope(path: Path, form: Format) -> tuple[int, Any]:
    """The version and the body of a file. Raises FileError unless it is intact."""
    try:
        document = _parse(_read_bytes(path), form)
        version = document.get("version")
        if type(version) is not int or version < 1:
            raise ValueError("it is damaged: it has no format version")
        refuse_newer(path, "format", version, form.version)
        if document.get("checksum") != _checksum(document.get("body")):
            raise ValueError("it is damaged: its checksum does not match")
    except OSError as error:
        raise FileError(f"cannot read {path}: {reason_of(error)}") from None
    except ValueError as error:
        raise FileError(f"cannot read {path}: {error}") from None
    return version, document.get("body")


def _read_bytes(path: Path) -> bytes:
    """A file's contents, unpacked. At most one byte more than the limit is read."""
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
    """Refuse JSON that would be too costly to load, judging by its punctuation before parsing."""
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
