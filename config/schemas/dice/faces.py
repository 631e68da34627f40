"""The faces of normal dice, and the two keys of a throw.

No face holds an underscore, a comma or a bracket. So a key names its faces and nothing else, and
an ordered key, which is in brackets, is never an unordered one.
"""

import re
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, PlainSerializer, Strict, WithJsonSchema

from config.engine.reading.names import without_marks
from config.engine.schema.fields import Spelt, tidy

CLOVER = "clover"
MOST_DICE, HIGHEST = 6, 99
MOST_SHAPED_DICE = 4
"""With more dice, no charm changes, rerolls or holds one, since the odds would be too slow to
count."""

_FACE_WORDS = f"a whole number from 0 to {HIGHEST}, or a word of 1 to 12 letters"


def face_from(value: Any) -> str:
    """A number in its plain digits, or a word in lower case. Raises ValueError for any other."""
    if type(value) in (int, float) and value in range(HIGHEST + 1):
        return str(int(value))
    if isinstance(text := tidy(value), str):
        if re.fullmatch("[0-9]{1,2}", text):
            return str(int(text))
        if len(text) <= 12 and without_marks(text).isalpha() and text == tidy(text):
            return text
    raise ValueError("not a face")


def is_number(face: str) -> bool:
    return face.isdigit()


def normalized_key(faces: Iterable[str]) -> str:
    """The key that ignores order: numbers upward, then words by code point, as in `2_3_clover`."""
    return "_".join(sorted(faces, key=lambda face: (int(face) if is_number(face) else 100, face)))


def ordered_key(faces: Iterable[str]) -> str:
    """The key that keeps the order in which the dice lie, as in `(clover,3,2)`."""
    return f"({','.join(faces)})"


def is_ordered(key: str) -> bool:
    return key.startswith("(") and key.endswith(")")


def faces_in(key: str) -> list[str]:
    return key[1:-1].split(",") if is_ordered(key) else key.split("_")


def _key(text: str) -> str:
    text = tidy(text)
    faces = [face_from(each) for each in faces_in(text)]
    return ordered_key(faces) if is_ordered(text) else normalized_key(faces)


Face = Annotated[
    str,
    BeforeValidator(face_from),
    PlainSerializer(lambda face: int(face) if is_number(face) else face),
    WithJsonSchema({"type": ["integer", "string"], "minimum": 0, "maximum": HIGHEST}),
    Spelt(_FACE_WORDS, 'write it as 4 or as "clover"; a word takes no digit, space or underscore'),
]
ComboKey = Annotated[
    str,
    Strict(),
    AfterValidator(_key),
    Spelt(
        'faces in any order, as "2_clover", or in one order, as "(2,3,4)"',
        "join faces with _, or with commas inside brackets",
    ),
]
