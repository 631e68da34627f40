"""Standard output whose failures can be told from those of any other file."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class StdoutError(BaseException):
    """The result cannot be printed. Like SystemExit, it passes every handler of other errors."""

    def __init__(self, error: OSError) -> None:
        super().__init__(f"cannot write to standard output: {(error.strerror or '').lower()}")
        self.reader_left = isinstance(error, BrokenPipeError) or (
            sys.platform == "win32" and error.errno == errno.EINVAL
        )
        """Whether it is a pipe that was closed, which Windows calls an invalid argument."""


class _Stdout(io.TextIOWrapper):
    def write(self, text: str) -> int:
        with self._failing_once():
            return super().write(text)

    def flush(self) -> None:
        with self._failing_once():
            super().flush()

    @contextmanager
    def _failing_once(self) -> Iterator[None]:
        """Raise StdoutError on a failure, and drop later output so Python does not complain at
        exit."""
        try:
            yield
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())
            raise StdoutError(error) from None


def prepare_streams() -> None:
    """Make a failure of stdout a StdoutError, and escape what a stream's encoding lacks."""
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(errors="backslashreplace")
    if isinstance(old := sys.stdout, io.TextIOWrapper):
        sys.stdout = _Stdout(
            old.buffer,
            old.encoding,
            "backslashreplace",
            line_buffering=old.line_buffering,
            write_through=old.write_through,
        )
