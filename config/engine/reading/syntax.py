"""Names the likely cause of a TOML syntax error, where the parser only says what it expected."""

import re
from typing import NamedTuple

import tomli

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|"(?:[^"\\\n]++|\\.)*+"?|#[^\n]*'''
    r"""|'''(?:[^']++|'(?!''))*+'{3,5}|'[^'\n]*+'?""",
    re.DOTALL,
)
_CURLY = 'curly quotes are not quotes in TOML; use straight ones, " and "'
_UNPAIRED = 'the quotes here do not pair up; close each text, and write a quote inside one as \\"'
_COMMA = "a number cannot hold a comma; write a decimal with a point (0.5), and 1000 with no comma"
_BARE = 'this is neither a number nor quoted text; write a number in digits, and text in "quotes"'
_NO_VALUE = 'a value is missing here; write a number, "text", true, false or a [list]'
_TWICE = "this is set twice; delete one, or add the heading missing between them"
_NEVER_CLOSED = {
    "[": "this [ is never closed; end the list with ]",
    "{": "this { is never closed; end the table with }",
}
_ENDS = r"(?=\s*+(?:$|[,}\]]))"

# Patterns that are sought in the failing line, with its strings and comments blanked out.
# Each has a message, which points at the pattern's group.
_IN_THE_LINE = (
    (r"^(<{7}|={7}|>{7})", "this is a merge-conflict marker; keep one side, and delete them all"),
    (r"^(```)", "this is a Markdown code fence; delete it, and the one that closes it"),
    (r"([\u2018-\u201e])", _CURLY),
    (r"([\u3000-\u3011\uff01-\uff5e])", "this is a full-width character; retype it in half-width"),
    (r"([\xa0\u2000-\u200f\u202f\ufeff])", "this is an invisible space; retype it as a plain one"),
    (r"([\u2010-\u2015\u2212])\d", "this dash is not a minus sign; use -"),
    (rf"=\s*+(-?\d++(?:,\d++)++){_ENDS}", _COMMA),
    (r"\d\s*+(%)", "a number cannot have a % sign; 30% is 0.3 as a share, or 30 as a percent"),
    (rf"=\s*+(-?\.\d++|-?\d++\.){_ENDS}", "a point needs a digit on each side; write 0.5 or 1.0"),
    (rf"=\s*+(-?0\d++){_ENDS}", "a number cannot start with 0; drop the leading zeros"),
)

# How the parser's message starts, a pattern for the text at which it stopped, and our message.
_WHERE_IT_STOPPED = (
    ("", r"//|^\s*;", "a comment starts with #; use that"),
    ("Illegal character '\\n'|Unterminated|Expected \"'", "", _UNPAIRED),
    ("Expected newline|Unclosed", r"(?<=[\"'])\w", _UNPAIRED),
    ("Unescaped|Invalid hex", "", "a backslash starts an escape; write \\\\ for a plain one"),
    ("Expected '='", "", "an = is missing here; write name = value, with no space in the name"),
    ("Expected newline", r"[\w-]+(?= *=)", "this is a second field; give it a line of its own"),
    ("Expected newline", r"[,;](?=\s*+(#|$))", "a line ends with no comma or semicolon; remove it"),
    ("Expected newline", ",", "several values need brackets; write [a, b]"),
    ("Unclosed inline", r"[\w-]+(?= *=)", "a comma is missing before this; add one"),
    ("Expected newline|Unclosed inline", "[-+*/]", "TOML does no sums; write the result"),
    ("Expected newline|Unclosed inline", r"[^\W\d]+", "a value has no unit; write it alone"),
    ("Expected newline", "", "this follows a finished value; remove it, or start a comment with #"),
    ("Unclosed array", "", "a comma or a closing ] is missing before this; add it"),
    ("Invalid initial", r"(?=#|$)", "a closing } is missing here; add it"),
    ("Unclosed inline", "", "a comma or a closing } is missing here; add it"),
    ("Invalid value", r"(?i:true|false)\b", "a switch has no capitals; write true or false"),
    ("Invalid value", r"(?i:yes|no|on|off)\b", "this is no switch; write true or false"),
    ("Invalid value", r"\(", "a list has square brackets; write [a, b]"),
    ("Invalid value", r"[^,\]}#\s][^,\]}#]*", _BARE),
    ("Invalid value", "", _NO_VALUE),
    ("Cannot|Duplicate", "", _TWICE),
)
_OTHERWISE = "a line is name = value, a [heading] or a # comment"


class Slip(NamedTuple):
    """A syntax error's message, and the stretch of text that it points at."""

    message: str
    start: int
    length: int = 1


def blank_strings(text: str) -> str:
    """The text with spaces in place of its strings and comments. Offsets and lines are kept."""

    def blank(match: re.Match[str]) -> str:
        return "\n".join(" " * len(line) for line in match[0].split("\n"))

    return _STRING_OR_COMMENT.sub(blank, text)


def mask_strings(text: str) -> str:
    """The text with spaces in place of its comments, and underscores in place of its strings."""
    return _STRING_OR_COMMENT.sub(lambda m: (" " if m[0][0] == "#" else "_") * len(m[0]), text)


def explain(error: tomli.TOMLDecodeError, text: str, bare: str) -> Slip:
    reason, at = error.msg, error.pos if error.pos < len(text) else len(text.rstrip())
    start = text.rfind("\n", 0, at) + 1
    line = text[start:].partition("\n")[0]
    for sign, message in _IN_THE_LINE:
        if found := re.search(sign, bare[start : start + len(line)]):
            return Slip(message, start + found.start(1), len(found[1]))
    slip = Slip(f"this is not valid TOML ({reason[0].lower()}{reason[1:]}); {_OTHERWISE}", at)
    for opening, sign, message in _WHERE_IT_STOPPED:
        if reason.startswith(tuple(opening.split("|"))) and (
            found := re.compile(sign).match(line, at - start)
        ):
            slip = Slip(message, at, len(found[0].rstrip()) or 1)
            break
    if slip.message == _UNPAIRED:
        curly = re.search(r"[\u2018-\u201e]", line)
        return Slip(_CURLY, start + curly.start()) if curly else slip
    if (unclosed := _left_open(bare)) < start:
        return Slip(_NEVER_CLOSED[bare[unclosed]], unclosed)
    return _repeated(slip, bare, start) if reason.startswith("Cannot") else slip


def _repeated(slip: Slip, bare: str, start: int) -> Slip:
    """Point at a repeated key or heading. The parser itself stops only at the end of the value."""
    start = bare.rfind("\n", 0, _left_open(bare[:start])) + 1
    line = bare[start:].partition("\n")[0]
    if not (heading := re.match(r"\s*+\[++\s*+([\w.-]++)", line)):
        return Slip(slip.message, start, len(line.partition("=")[0].rstrip()))
    name = heading[1]
    single = re.search(rf"^[ \t]*+(\[ *{re.escape(name)} *\])", bare, re.MULTILINE)
    if single and f"[[{name}]]" in bare:
        message = f"this heading has single brackets, and others double; write [[{name}]]"
        return Slip(message, single.start(1), len(single[1]))
    message = f"{name} is opened twice; merge the two, or head each entry of a list [[{name}]]"
    return Slip(message, start, len(line.rstrip()))


def _left_open(bare: str) -> int:
    """The offset of the first [ or { that nothing closes, or the text's length."""
    opened: dict[str, list[int]] = {"[": [], "{": []}
    for bracket in re.finditer(r"[\[\]{}]", bare):
        same_kind = opened["[" if bracket[0] in "[]" else "{"]
        if bracket[0] in opened:
            same_kind.append(bracket.start())
        elif same_kind:
            same_kind.pop()
    return min(opened["["] + opened["{"], default=len(bare))
