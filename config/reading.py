"""From a file's bytes to TOML data, or to the one reason why not."""

import codecs
import re
import tomllib
from pathlib import Path
from typing import Any, NoReturn

from config.diagnostics import Category, ConfigError, Diagnostic

_LARGEST_MEBIBYTES = 8
_DEEPEST = 32

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|"(?:[^"\\\n]++|\\.)*+"?|#[^\n]*'''
    r"""|'''(?:[^']++|'(?!''))*+'{3,5}|'[^'\n]*+'?""",
    re.DOTALL,
)
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{_DEEPEST}}}")
_BRACKET = re.compile(r"[\[\]{}]")
_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")
_LIKELY_CAUSES = (
    (r"^(<{7}|={7}|>{7})", "this is a merge-conflict marker; keep one side and delete the markers"),
    (r"[\u2018-\u201d]", "curly quotes are not quotes in TOML; use straight ones"),
    (r"[\u3000-\u3011\uff01-\uff5e]", "this line has full-width punctuation; use the ASCII kind"),
    (r"=\s*-?\d+,\d+\s*$", "write a decimal with a point, such as 0.5, and no commas"),
    (r"\d\s*%", "leave out the % sign: 30% is 0.3 as a share, and 30 as a percent"),
)


def read_text(path: Path) -> str:
    largest = _LARGEST_MEBIBYTES << 20
    try:
        if not path.is_file():
            _refuse(path, Category.MISSING_FILE, "this is not an ordinary file")
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        _refuse(path, Category.MISSING_FILE, f"it cannot be read: {error.strerror}")
    if len(data) > largest:
        _refuse(path, Category.TOO_LARGE, f"it is over the limit of {_LARGEST_MEBIBYTES} MiB")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    advice = "it is not UTF-8 (perhaps GBK, Latin-1 or unmarked UTF-16); save it as UTF-8"
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        _refuse(path, Category.ENCODING, advice, data.count(b"\n", 0, error.start) + 1)
    if "\0" in text:
        _refuse(path, Category.ENCODING, advice, _line_at(text, text.index("\0")))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse(path: Path, text: str) -> dict[str, Any]:
    bare = _STRING_OR_COMMENT.sub(lambda match: "\n" * match[0].count("\n"), text)
    _check_depth(path, bare)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        position = _POSITION.search(str(error))
        line = int(position[1]) if position and position[1] else _line_at(text, len(text.rstrip()))
        causes = (why for sign, why in _LIKELY_CAUSES if re.search(sign, _line(bare, line)))
        reason = _POSITION.sub("", str(error))
        general = f"this is not valid TOML: {reason[0].lower()}{reason[1:]}"
        _refuse(path, Category.SYNTAX, next(causes, general), line)
    except ValueError:
        digits = re.search(r"[\d_]{1000}", bare)
        line = _line_at(bare, digits.start() if digits else 0)
        _refuse(path, Category.TOO_LARGE, "this number has thousands of digits", line)


def _check_depth(path: Path, bare: str) -> None:
    """Done first, because the parser recurses on brackets and is quadratic in a key's length."""
    advice = f"this is nested deeper than the limit of {_DEEPEST} levels"
    if key := _LONG_DOTTED_KEY.search(bare):
        _refuse(path, Category.TOO_LARGE, advice, _line_at(bare, key.start()))
    depth = 0
    for bracket in _BRACKET.finditer(bare):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > _DEEPEST:
            _refuse(path, Category.TOO_LARGE, advice, _line_at(bare, bracket.start()))


def _line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def _line(text: str, number: int) -> str:
    return "".join(text.split("\n")[number - 1 : number])


def _refuse(path: Path, category: Category, message: str, line: int | None = None) -> NoReturn:
    diagnostic = Diagnostic(category=category, file=path.name, line=line, message=message)
    raise ConfigError([diagnostic]) from None
