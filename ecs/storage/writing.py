"""The one way in which a file is written: whole, or not at all."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from ecs.errors import FileError


def write_file(path: Path, data: bytes, like: Path | None = None) -> None:
    with replacing(path, like) as file:
        file.write(data)


@contextmanager
def replacing(path: Path, like: Path | None = None) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` in one step, once all of it is on the disk.

    From its first byte it has the permissions of the file that it replaces, or of `like`.
    """
    with writing_to(path):
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            with path.open("wb") as file:
                yield file
            return
        real, like = path.resolve(), like or path
        mode = stat.S_IMODE(like.stat().st_mode) if like.exists() else None
        opener = partial(os.open, mode=0o666 if mode is None else mode)
        temporary = temporary_beside(real)
        try:
            with open(temporary, "xb", opener=opener) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if mode is not None:
                with suppress(OSError):  # some file systems keep no permissions
                    temporary.chmod(mode)  # the umask may have taken some away
            temporary.replace(real)
        finally:
            temporary.unlink(missing_ok=True)


def temporary_beside(path: Path) -> Path:
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Turns a failure of the file system into a FileError that names the file."""
    try:
        yield
    except (OSError, RuntimeError) as error:  # a loop of links is a RuntimeError before 3.13
        raise FileError(f"cannot write {path}: {reason_of(error)}") from None


def failed_write(error: OSError | FileError) -> str:
    """The message that `writing_to` would give, for an error with a folder or a lock."""
    name = getattr(error, "filename", None)
    return f"cannot write {name}: {reason_of(error)}" if name else str(error)


def reason_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
