"""Writes a designer's files, so that a failure is named and leaves the old file whole."""

import csv
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

_FORMULA_STARTS = ("=", "+", "-", "@")


class OutputError(Exception):
    """A file was not written."""


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:  # a loop of links is a RuntimeError before 3.13
        reason = str(getattr(error, "strerror", None) or error).lower()
        raise OutputError(f"cannot write {path}: {reason}") from None


def write_file(path: Path, data: bytes) -> None:
    with _replacing(path) as target:
        target.write_bytes(data)


def write_csv(path: Path, rows: Iterable[Iterable[object]]) -> None:
    """Text that a spreadsheet would take for a formula gets a quote before it."""

    def inert(value: object) -> object:
        is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS)
        return f"'{value}" if is_formula else value

    with _replacing(path) as target, target.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(map(inert, row) for row in rows)


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """Where to write what is then to take the place of `path`, in one step."""
    with writing_to(path):
        if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
            yield path
            return
        real = path.resolve()
        temporary = real.with_name(f".{real.name}.{os.getpid()}.tmp")
        try:
            yield temporary
            temporary.replace(real)
        finally:
            temporary.unlink(missing_ok=True)
