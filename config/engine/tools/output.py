"""The one rule for a command's outputs.

A command checks its outputs before it starts work. An output may replace an empty file or an
earlier output of the same kind. It never replaces an input, or a file of another kind.
"""

import codecs
import csv
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from config.engine.tools.flags import UsageError
from ecs.errors import FileError
from ecs.storage.writing import replacing, temporary_beside, writing_to

SCREENSHOT_MARK, PLOT_MARK = "Screenshot of Tessera", "Plot of a Tessera curve"
"""Written into our pictures' metadata, so that no other picture is mistaken for one of ours."""

_FORMULA_STARTS = ("=", "+", "-", "@")
_HEAD_BYTES = 1024
_TAIL_BYTES = 1 << 20


class Kind(NamedTuple):
    """A kind of file that a command writes."""

    name: str
    """What messages call it, as in "it is not a save"."""
    recognises: Callable[[Path], bool]
    """Whether an existing file is of this kind."""
    streams: bool = False
    """Whether it may go to a device or a pipe, such as /dev/stdout."""
    appends: bool = False
    """Whether it adds to an existing file, and so needs no right to write in its folder."""


NOTHING = Kind("empty", lambda path: False)
"""For an output that may replace no file with anything in it."""
ANY_TABLE = Kind("one of the tables", lambda path: True)
"""For a table that is edited in place, after it has been read."""


class Output(NamedTuple):
    flag: str
    """What the user must change if it is refused, such as "--save"."""
    path: Path
    kind: Kind


def check_outputs(
    outputs: Iterable[Output], inputs: Iterable[Path] = (), *, in_folder: bool = False
) -> None:
    """Raise unless every output can be written without spoiling anything. It changes no file.

    With `in_folder`, the user named a folder for them all, which need not exist yet.
    """
    taken = {_identity(path): "which is being read" for path in inputs}
    for flag, path, kind in outputs:
        with writing_to(path):
            if clash := taken.get(_identity(path)):
                raise UsageError(f"{flag} would overwrite {path}, {clash}; give it another name")
            taken[_identity(path)] = f"which {flag} writes"
            if path.is_file() and path.stat().st_size and not kind.recognises(path):
                raise FileError(
                    f"{path.parent} already holds {path.name}, which is not {kind.name}; "
                    "name a new folder"
                    if in_folder
                    else f"{path} is not {kind.name}, and is left alone; give {flag} another name"
                )
            _check_writable(path, kind, in_folder)


def head_of(path: Path) -> bytes:
    """The start of a file, which is enough to tell most kinds apart."""
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)


def starts_with(*starts: bytes) -> Callable[[Path], bool]:
    return lambda path: head_of(path).startswith(starts)


def is_marked(mark: str) -> Callable[[Path], bool]:
    """A test for a mark, which is near the start of a PNG or an SVG, and near the end of a PDF."""

    def recognises(path: Path) -> bool:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
            file.seek(max(path.stat().st_size - _TAIL_BYTES, 0))
            return mark.encode() in (file.read() if head.startswith(b"%PDF") else head)

    return recognises


def _identity(path: Path) -> object:
    """A value that is equal for two names of one file, as with links or ignored letter case."""
    try:
        status = path.stat()
    except OSError:
        return os.path.normcase(os.path.realpath(path))
    return (status.st_dev, status.st_ino) if status.st_ino else path.resolve()


def _check_writable(path: Path, kind: Kind, makes_folders: bool) -> None:
    if path.exists():
        if path.is_dir() or not (path.is_file() or kind.streams):
            raise FileError(f"cannot write {path}: it is not an ordinary file; name a file")
        if not os.access(path, os.W_OK):
            raise FileError(f"cannot write {path}: it is read-only")
        if kind.appends or not path.is_file():
            return
    folder = path.resolve().parent
    while makes_folders and not folder.exists() and folder != folder.parent:
        folder = folder.parent
    if not folder.is_dir():
        if folder.exists():
            raise FileError(f"cannot write {path}: {folder.name} is a file")
        raise FileError(f"cannot write {path}: there is no folder {path.parent}")
    # Only trying tells whether a folder takes new files. Windows' access lists hide it otherwise.
    probe = temporary_beside(folder / path.name)
    probe.touch()
    probe.unlink()


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    """Write rows as CSV. Text that a spreadsheet would run as a formula gets a quote before it."""

    def inert(value: object) -> object:
        is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS)
        return f"'{value}" if is_formula else value

    with replacing(path) as file:
        writer = csv.writer(codecs.getwriter("utf-8")(file, "backslashreplace"))
        writer.writerows(map(inert, row) for row in rows)
