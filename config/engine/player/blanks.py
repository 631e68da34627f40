"""Checks that a text from a mod or a save can safely replace one of the game's own."""

import re
from string import Formatter

from config.engine.phrases import shown

LONGEST_TEXT = 1000

_UNPRINTABLE = re.compile(r"[\0-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def fault_in_text(text: object, english: str | None) -> str | None:
    """Why a text cannot be used, or None. It may have only the blanks that `english` has.

    If `english` is None, the text is a name that is shown as it is, and its braces mean nothing.
    """
    if not isinstance(text, str):
        return f"this must be text, not {shown(text)}; write it in quotes"
    if len(text) > LONGEST_TEXT:
        return f"this text is over the limit of {LONGEST_TEXT:,} characters; shorten it"
    if _UNPRINTABLE.search(text):
        return "this text holds a tab or another control code; take it out"
    if english is None:
        return None
    allowed = _blanks(english)
    allowed += [re.sub(r"[:!].*", "}", blank) for blank in allowed]
    try:
        strays = [blank for blank in _blanks(text) if blank not in allowed]
    except ValueError:
        return "a brace here has no partner; write {{ or }} for a plain one"
    advice = f"use only {' '.join(dict.fromkeys(allowed))}" if allowed else "it has none"
    return f"the game fills in no {shown(strays[0])} in this text; {advice}" if strays else None


def _blanks(text: str) -> list[str]:
    """Each blank of a text as it is written, such as `{count:,}`."""
    return [
        f"{{{name}{f'!{conversion}' if conversion else ''}{f':{form}' if form else ''}}}"
        for _, name, form, conversion in Formatter().parse(text)
        if name is not None
    ]
