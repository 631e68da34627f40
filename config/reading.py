"""From a file's bytes to TOML data, or to the one reason why not."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any, NoReturn

from config.diagnostics import Category, ConfigError, Diagnostic, Excerpt
from config.syntax import Slip, blank_strings, explain

_LARGEST_MEBIBYTES = 8
_DEEPEST = 32

_LONG_DOTTED_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{_DEEPEST}}}")
_BRACKET = re.compile(r"[\[\]{}]")


def read_text(path: Path) -> str:
    largest = _LARGEST_MEBIBYTES << 20
    try:
        if not path.is_file():
            _refuse(path, Category.MISSING_FILE, "this is not an ordinary file; put the table here")
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        _refuse(path, Category.MISSING_FILE, f"this file cannot be read: {error.strerror}")
    if len(data) > largest:
        message = f"this file is over the limit of {_LARGEST_MEBIBYTES} MiB; remove some rows"
        _refuse(path, Category.TOO_LARGE, message)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    advice = "this is not UTF-8 (perhaps GBK, Latin-1 or unmarked UTF-16); save the file as UTF-8"
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("utf-16" if wide else "utf-8-sig", "replace")
        _refuse_slip(path, Category.ENCODING, text, Slip(advice, text.index("\ufffd")))
    if "\0" in text:
        _refuse_slip(path, Category.ENCODING, text, Slip(advice, text.index("\0")))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse(path: Path, text: str) -> dict[str, Any]:
    bare = blank_strings(text)
    if (start := _too_deep(bare)) is not None:
        message = f"this is nested deeper than the limit of {_DEEPEST} levels; flatten it"
        _refuse_slip(path, Category.TOO_LARGE, text, Slip(message, start))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        _refuse_slip(path, Category.SYNTAX, text, explain(error, text, bare))
    except ValueError:
        digits = re.search(r"(?<![\d_])[\d_]{1000}", bare)
        slip = Slip(
            "this number has thousands of digits; shorten it", digits.start() if digits else 0
        )
        _refuse_slip(path, Category.TOO_LARGE, text, slip)


def _too_deep(bare: str) -> int | None:
    """Asked first, because the parser recurses on brackets and is quadratic in a key's length."""
    if key := _LONG_DOTTED_KEY.search(bare):
        return key.start()
    depth = 0
    for bracket in _BRACKET.finditer(bare):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > _DEEPEST:
            return bracket.start()
    return None


def _refuse(path: Path, category: Category, message: str) -> NoReturn:
    raise ConfigError([Diagnostic(category=category, file=path.name, message=message)]) from None


def _refuse_slip(path: Path, category: Category, text: str, slip: Slip) -> NoReturn:
    diagnostic = Diagnostic(
        category=category,
        file=path.name,
        line=text.count("\n", 0, slip.start) + 1,
        column=slip.start - text.rfind("\n", 0, slip.start),
        message=slip.message,
        excerpt=Excerpt.of(text, slip.start, slip.start + slip.length),
    )
    raise ConfigError([diagnostic]) from None
