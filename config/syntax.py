"""Names the likely cause of a TOML syntax error, where the parser only says what it expected."""

import re
import tomllib
from typing import NamedTuple

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|"(?:[^"\\\n]++|\\.)*+"?|#[^\n]*'''
    r"""|'''(?:[^']++|'(?!''))*+'{3,5}|'[^'\n]*+'?""",
    re.DOTALL,
)
_POSITION = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")
_CURLY = 'curly quotes are not quotes in TOML; use straight ones, " and "'
_ENDS = r"(?=\s*+(?:$|[,}\]]))"

# Each is sought in the failing line, with its strings and comments blanked. The group is marked.
_CAUSES = (
    (
        r"^(<{7}|={7}|>{7})",
        "this is a merge-conflict marker; keep one side, and delete the markers",
    ),
    (r"^(```)", "this is a Markdown code fence; delete it, and the one that closes it"),
    (r"([\u2018-\u201e])", _CURLY),
    (
        r"([\u3000-\u3011\uff01-\uff5e])",
        "this is full-width punctuation, or a full-width digit; retype it in half-width ASCII",
    ),
    (r"([\xa0\u2000-\u200f\u202f\ufeff])", "this is an invisible space; retype it as a plain one"),
    (r"([\u2010-\u2015\u2212])\d", "this dash is not a minus sign; use -"),
    (
        rf"=\s*+(-?\d++(?:,\d++)++){_ENDS}",
        "a number cannot hold a comma; write a decimal with a point (0.5), and 1000 with no comma",
    ),
    (
        r"\d\s*+(%)",
        "a number cannot have a % sign; write 30% as 0.3 in a share, or 30 in a percent",
    ),
    (rf"=\s*+(True|False|TRUE|FALSE){_ENDS}", "true and false have no capitals; use lower case"),
    (rf"=\s*+(-?\.\d++|-?\d++\.){_ENDS}", "a point needs a digit on each side; write 0.5 or 1.0"),
    (rf"=\s*+(-?0\d++){_ENDS}", "a number cannot start with 0; drop the leading zeros"),
    (
        r"=\s*+-?[\d._]++ *+(?![eE][-+]?\d)([^\W\d]++)",
        "a number has no unit; write the digits alone",
    ),
    (r"^\s*+(//|;)", "a comment starts with #; use that"),
    (r"^\s*+[\w-]++\s*+(:)", "a field is set with =; write name = value"),
    (
        rf"[=\[,]\s*+(?!(?:true|false|nan|inf)\b)(?<!\[\[)(?<!^\[)([^\W\d][\w -]*+){_ENDS}",
        'text needs quotes; put it between " and "',
    ),
)

# By the start of the parser's own message.
_REASONS = (
    ("Cannot overwrite", "this is set twice; delete one, or start a new row with [[rows]]"),
    ("Cannot declare", "this table is opened twice; each row starts with [[rows]]"),
    ("Illegal character '\\n'", "this text has no closing quote; add one"),
    ("Unterminated string", "this text has no closing quote; add one"),
    ("Unescaped '\\'", "a backslash starts an escape; write \\\\ for a plain one"),
    ("Unclosed array", "a comma or a closing ] is missing before this; add it"),
    ("Unclosed inline table", "a comma or a closing } is missing here; add it, on the same line"),
    ("Expected '='", "an = is missing here; write name = value, with no space in the name"),
    ("Invalid value", 'a value is missing here; write a number, "text", true, false or a [list]'),
)


class Slip(NamedTuple):
    message: str
    start: int
    length: int = 1


def blank_strings(text: str) -> str:
    """With spaces in place of its strings and comments, so that offsets and lines still hold."""

    def blank(match: re.Match[str]) -> str:
        return "\n".join(" " * len(line) for line in match[0].split("\n"))

    return _STRING_OR_COMMENT.sub(blank, text)


def explain(error: tomllib.TOMLDecodeError, text: str, bare: str) -> Slip:
    reason, at = _POSITION.sub("", str(error)), _offset(error, text)
    start = text.rfind("\n", 0, at) + 1
    end = start + len(text[start:].partition("\n")[0])
    for sign, message in _CAUSES:
        if found := re.search(sign, bare[start:end]):
            return Slip(message, start + found.start(1), len(found[1].rstrip()) or 1)
    general = f"this is not valid TOML: {reason[0].lower()}{reason[1:]}"
    message = next((why for sign, why in _REASONS if reason.startswith(sign)), general)
    if "quote" in message and (curly := re.search(r"[\u2018-\u201e]", text[start:end])):
        return Slip(_CURLY, start + curly.start())
    if "quote" not in message and (opening := _left_open(bare)) < start:
        return Slip("this [ is never closed; end the list with ]", opening)
    if reason.startswith("Cannot"):
        return Slip(message, start, len(bare[start:end].partition("=")[0].rstrip()))
    return Slip(message, at)


def _offset(error: tomllib.TOMLDecodeError, text: str) -> int:
    position = _POSITION.search(str(error))
    if not position or not position[1]:
        return len(text.rstrip())
    earlier = text.split("\n", int(position[1]) - 1)[:-1]
    return sum(map(len, earlier)) + len(earlier) + int(position[2]) - 1


def _left_open(bare: str) -> int:
    """The offset of the first [ that nothing closes, or the text's length."""
    opened = []
    for bracket in re.finditer(r"[\[\]]", bare):
        if bracket[0] == "[":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
    return opened[0] if opened else len(bare)
