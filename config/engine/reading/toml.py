"""The one reader of TOML 1.1. It gives a file's data, or one clear reason why it cannot."""

import io
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import tomli
import webencodings

from config.engine.diagnostics import Category, ConfigError, Diagnostic, Excerpt
from config.engine.pairing import pair
from config.engine.phrases import byte_size
from config.engine.reading.syntax import Slip, blank_strings, explain

LARGEST_FILE_BYTES = 8 << 20
DEEPEST = 32

_LONG_DOTTED_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{DEEPEST}}}")
_LINE_END = re.compile(r"\r\n?|\n")
_BRACKET = re.compile(r"[\[\]{}]")
_NOT_UTF8 = "this is not UTF-8 (perhaps GBK, Latin-1 or unmarked UTF-16); save the file as UTF-8"


@dataclass(frozen=True, slots=True)
class TextFile:
    """A file's text, and the form in which it was saved, so that it can be written back."""

    text: str = ""
    """The text, with LF line ends and no byte-order mark."""
    data: bytes = b""

    def encode(self, text: str) -> bytes:
        """Another text in this file's encoding, with its byte-order mark and its line ends."""
        if text == self.text:
            return self.data
        saved, encoding = webencodings.decode(self.data, webencodings.UTF8)
        mark = self.data.removesuffix(webencodings.encode(saved, encoding))
        return mark + bytes(webencodings.encode(_with_line_ends_of(saved, text), encoding))


def _with_line_ends_of(saved: str, text: str) -> str:
    """Give a text the line ends of `saved`. If those are mixed, each line keeps its own."""
    ends = _LINE_END.findall(saved) or ["\n"]
    if len(set(ends)) == 1:
        return text.replace("\n", ends[0])
    *lines, rest = text.split("\n")
    origins = pair(_LINE_END.split(saved)[:-1], lines)
    return "".join(line + ends[was or 0] for line, was in zip(lines, origins, strict=True)) + rest


def read_toml(path: Path) -> dict[str, Any]:
    """Raises a ConfigError that names the file, and the line if there is one."""
    return parse(path, read_file(path).text)


def read_file(path: Path, largest_bytes: int = LARGEST_FILE_BYTES) -> TextFile:
    """Read a file as UTF-8, unless a byte-order mark says otherwise."""
    try:
        if not path.is_file():
            _refuse(path, Category.MISSING_FILE, "this is not an ordinary file; put one here")
        with path.open("rb") as file:
            data = file.read(largest_bytes + 1)
    except OSError as error:
        _refuse(path, Category.MISSING_FILE, f"this file cannot be read: {error.strerror}")
    if len(data) > largest_bytes:
        message = f"this file is over the limit of {byte_size(largest_bytes)}; shorten it"
        _refuse(path, Category.TOO_LARGE, message)
    return decode_file(path, data)


def decode_file(path: Path, data: bytes) -> TextFile:
    try:
        text = _decode(data, "strict")
    except UnicodeDecodeError:
        text = _decode(data, "replace")  # only to show where
        _refuse_slip(path, Category.ENCODING, text, Slip(_NOT_UTF8, text.index("\ufffd")))
    if "\0" in text:
        _refuse_slip(path, Category.ENCODING, text, Slip(_NOT_UTF8, text.index("\0")))
    return TextFile(text, data)


def parse(path: Path, text: str) -> dict[str, Any]:
    bare = blank_strings(text)
    if (start := _too_deep(bare)) is not None:
        message = f"this is nested deeper than the limit of {DEEPEST} levels; flatten it"
        _refuse_slip(path, Category.TOO_LARGE, text, Slip(message, start))
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        _refuse_slip(path, Category.SYNTAX, text, explain(error, text, bare))
    except ValueError:
        digits = re.search(r"(?<![\d_])[\d_]{1000}", bare)
        message = "this number has thousands of digits; shorten it"
        _refuse_slip(path, Category.TOO_LARGE, text, Slip(message, digits.start() if digits else 0))


def _decode(data: bytes, errors: str) -> str:
    text, _ = webencodings.decode(data, webencodings.UTF8, errors)
    return io.StringIO(text, newline=None).read()


def _too_deep(bare: str) -> int | None:
    """Where the nesting gets too deep, if it does. The parser would recurse or take too long."""
    if key := _LONG_DOTTED_KEY.search(bare):
        return key.start()
    depth = 0
    for bracket in _BRACKET.finditer(bare):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > DEEPEST:
            return bracket.start()
    return None


def _refuse(path: Path, category: Category, message: str) -> NoReturn:
    raise ConfigError([Diagnostic(category, path.name, message)]) from None


def _refuse_slip(path: Path, category: Category, text: str, slip: Slip) -> NoReturn:
    line = text.count("\n", 0, slip.start) + 1
    column = slip.start - text.rfind("\n", 0, slip.start)
    excerpt = Excerpt.of(text, slip.start, slip.start + slip.length)
    found = Diagnostic(category, path.name, slip.message, line=line, column=column, excerpt=excerpt)
    raise ConfigError([found]) from None
