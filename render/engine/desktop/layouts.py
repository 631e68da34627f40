"""Which shortcut a key stands for, in any keyboard layout.

A key has a symbol, which its layout gives it, and a place, which is named by the character that
a US keyboard has there. pyglet's symbol for a Latin letter, a digit or a sign is its ASCII code.
"""

from string import ascii_lowercase, digits

LETTERS = frozenset(map(ord, ascii_lowercase))
_MEANINGFUL = LETTERS | frozenset(map(ord, digits))
_ZOOM = frozenset(map(ord, "+=-"))
_ROWS = {2: "1234567890-=", 16: "qwertyuiop", 30: "asdfghjkl", 44: "zxcvbnm"}
PLACES = {code: place for first, row in _ROWS.items() for code, place in enumerate(row, first)}
"""The place of each key, by its scan code on a PC keyboard."""


def shortcut(symbol: int | None, place: str | None, *, latin: bool) -> int | None:
    """The shortcut of a key. A layout that is not `latin` gets a US keyboard's letters."""
    if place is None or symbol in _MEANINGFUL:
        return symbol
    if place in digits:  # a French or Czech keyboard has signs there
        return ord(place)
    if place in ascii_lowercase:
        return symbol if latin else ord(place)
    return symbol if symbol in _ZOOM else ord(place)
