"""Where the lines of a paragraph break, in English and in Chinese."""

import re
from collections.abc import Callable

_CHINESE = r"\u2e80-\uffff"
_CLOSING = r"[\u3001\u3002\u3011\uff01\uff09\uff0c\uff1a\uff1b\uff1f\u201d,.]*"
# No line starts with a closing mark, or ends with an opening one, and "7 s" stays together.
_WORD = re.compile(
    rf" *[\uff08\u201c\u3010]*(?:[{_CHINESE}]|[^ {_CHINESE}]+(?:(?<=\d) s\b[:;)]?)?){_CLOSING}"
)
_LONE_CHARACTER = re.compile(rf"[{_CHINESE}]{_CLOSING}|[^ {_CHINESE}]+\uff09?\u3002")
"""A Chinese character, or a figure that ends a Chinese sentence."""
_CARRIED = 3
"""How many words come down to join a character that would be alone on the last line."""


def wrap(paragraph: str, fits: Callable[[str], bool]) -> list[str]:
    """Lines that each fit, broken at spaces and Chinese characters."""
    lines, words = [""], _WORD.findall(paragraph)
    for word in words:
        if not lines[-1] or fits(lines[-1] + word):
            lines[-1] += word
        else:
            lines.append(word.lstrip())
    if len(lines) > 1 and _LONE_CHARACTER.fullmatch(lines[-1]):
        above, last = _WORD.findall(lines[-2]), "".join(words[-_CARRIED - 1 :]).lstrip()
        if len(above) > _CARRIED + 1 and fits(last):
            lines[-2:] = "".join(above[:-_CARRIED]), last
    return lines
