"""What a name may be made of, in any script, and the one spelling by which it is found."""

import re
from unicodedata import category, normalize

_JOINER_IN_A_WORD = re.compile(r"(?<=[^\0-\x7f])[\u200c\u200d](?=[^\0-\x7f])")
"""Persian, Sinhala and others spell some words with a zero-width joiner or non-joiner."""
_NAME = re.compile(r"[\w-]+")


def normal_name(text: str) -> str:
    """A name in the one form that every way of typing the same letters leads to."""
    return normalize("NFKC", text)


def without_marks(word: str) -> str:
    """Its letters and signs, without the vowel signs, tones and joiners that attach to them."""
    rest = _JOINER_IN_A_WORD.sub("", word)[1:]
    return word[:1] + "".join(each for each in rest if not category(each).startswith("M"))


def is_name(text: str) -> bool:
    """Whether it is made of letters with their marks, digits, _ and -."""
    return bool(_NAME.fullmatch(text) or _NAME.fullmatch(without_marks(text)))
