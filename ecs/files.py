"""Versioned, checksummed JSON files, written so that a failure loses nothing."""

import gzip
import hashlib
import io
import json
import os
import secrets
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ecs.errors import FileError, NewerFileError

_MEBIBYTE = 1 << 20
_LARGEST_BYTES = 256 * _MEBIBYTE
_PACK_ABOVE_BYTES = 256 << 10
_GZIP_MAGIC = b"\x1f\x8b"
_BRAND = "tessera."


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    version: int


def write_document(path: Path, form: Format, body: Any) -> None:
    """Replace `path` in one step. What was there stays, as `.bak` if sound and `.old` if not."""
    document = {
        "format": _BRAND + form.name,
        "version": form.version,
        "checksum": _checksum(body),
        "body": body,
    }
    data = _compact_json(document)
    if len(data) > _LARGEST_BYTES:
        raise FileError(f"cannot write {path}: {_too_large()}")
    if len(data) > _PACK_ABOVE_BYTES:
        data = gzip.compress(data, compresslevel=6, mtime=0)
    check_writable(path)
    with _writing(path):
        if path.exists():
            kept = path.with_name(path.name + (".bak" if _is_sound(path, form) else ".old"))
            _replace(kept, path.read_bytes())
        _replace(path.resolve(), data)


def write_bytes(path: Path, data: bytes) -> None:
    """Replace `path` in one step, keeping no copy of what was there."""
    with _writing(path):
        _replace(path.resolve(), data)


def read_document(path: Path, form: Format) -> Any:
    """The body of a sound file of this format."""
    try:
        return _open_envelope(_read_bytes(path), form)
    except OSError as error:
        raise FileError(f"cannot read {path}: {_reason(error)}") from None
    except NewerFileError as error:
        raise NewerFileError(f"cannot read {path}: {error}") from None
    except ValueError as error:
        raise FileError(f"cannot read {path}: {error}") from None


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


def _replace(path: Path, data: bytes) -> None:
    temporary = _temporary_name(path)
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _temporary_name(path: Path) -> Path:
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")


def _is_sound(path: Path, form: Format) -> bool:
    try:
        read_document(path, form)
    except FileError:
        return False
    return True


def _read_bytes(path: Path) -> bytes:
    if path.exists() and not path.is_file():
        raise ValueError("it is not an ordinary file")
    if path.stat().st_size > _LARGEST_BYTES:
        raise ValueError(_too_large())
    data = path.read_bytes()
    if data.startswith(_GZIP_MAGIC):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_LARGEST_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise ValueError("it is damaged or cut short") from None
    if len(data) > _LARGEST_BYTES:
        raise ValueError(_too_large())
    return data


def _open_envelope(data: bytes, form: Format) -> Any:
    foreign = f"it is not a Tessera {form.name}"
    try:
        document = json.loads(data)
    except (ValueError, RecursionError):
        ours = _BRAND.encode() in data[:64]
        raise ValueError("it is damaged or cut short" if ours else foreign) from None
    found = document.get("format") if isinstance(document, dict) else None
    if not isinstance(found, str) or not found.startswith(_BRAND):
        raise ValueError(foreign)
    if found != _BRAND + form.name:
        raise ValueError(f"it is a {found.removeprefix(_BRAND)[:20]}, not a {form.name}")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise ValueError("it is damaged: it has no format version")
    if version > form.version:
        raise NewerFileError(
            f"it is in format {version}, and this Tessera reads up to {form.version}; upgrade it"
        )
    if document.get("checksum") != _checksum(document.get("body")):
        raise ValueError("it is damaged: its checksum does not match")
    return document.get("body")


def _compact_json(data: Any) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


def _checksum(body: Any) -> str:
    return hashlib.sha256(_compact_json(body)).hexdigest()


def _too_large() -> str:
    return f"it is larger than the limit of {_LARGEST_BYTES // _MEBIBYTE} MiB"


def _reason(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


def failed_write(error: OSError | FileError) -> str:
    """In the words of `write_bytes`, for the folders and locks around a file."""
    name = getattr(error, "filename", None)
    return f"cannot write {name}: {_reason(error)}" if name else str(error)
