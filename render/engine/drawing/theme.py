"""Luminous geometry on blue-black: the palette, the type scale and the spacing of every screen."""

from colorsys import hsv_to_rgb
from typing import NamedTuple

Colour = tuple[float, float, float, float]


def _hex(code: str) -> Colour:
    red, green, blue = (byte / 255 for byte in bytes.fromhex(code))
    return red, green, blue, 1.0


def faded(colour: Colour, alpha: float) -> Colour:
    return *colour[:3], colour[3] * alpha


def of_hue(degrees: float) -> Colour:
    """The bright colour of a hue that a table gives."""
    return *hsv_to_rgb(degrees / 360, 0.62, 1.0), 1.0


NIGHT = _hex("070a14")
FIELD = _hex("0a1020")
PANEL = _hex("111a2e")
RAISED = _hex("1b2743")
HOVERED = _hex("263659")
LINE = _hex("33466f")
ROAD = _hex("18233f")
TILE = _hex("2f4270")
LAVA = _hex("ff5a1f")
FELT = _hex("0b2029")
FOG = _hex("c3b5ee")

WHITE = _hex("ffffff")
TEXT = _hex("e6edfb")
IVORY = _hex("f3f1e8")
CLOVER = _hex("1a9e52")
"""On ivory."""
MUTED = _hex("93a3c6")
DISABLED = _hex("62719a")

ACCENT = _hex("3fe0c5")
"""For the main action of a screen, and for what is chosen."""
ENERGY = _hex("ffd24d")
GOLD = _hex("ffb454")
DANGER = _hex("ff5d73")
HEALTH = _hex("6fe88c")
SHIELD = _hex("9cc4ff")

ELEMENTS = {
    "physical": _hex("c9d6f2"),
    "fire": _hex("ff9347"),
    "ice": _hex("66d4ff"),
    "poison": _hex("b0ee4f"),
}
QUALITIES = {1: _hex("c9d6f2"), 2: HEALTH, 3: _hex("63adff"), 4: _hex("c993ff"), 5: _hex("ff6f7d")}
EFFECTS = {
    "critical": ENERGY,
    "execute": _hex("ff7fb0"),
    "shatter": _hex("b9a8ff"),
    "burn": ELEMENTS["fire"],
    "stoke": _hex("ff6a45"),
    "slow": ELEMENTS["ice"],
    "freeze": _hex("c4f0ff"),
    "venom": ELEMENTS["poison"],
    "pierce": _hex("e6edfb"),
    "chain": _hex("7fe9ff"),
    "spread": _hex("ffb454"),
    "burst": _hex("ff7a5c"),
    "knock": _hex("9cc4ff"),
}
CHARGES = {"base": TEXT, "damage_a": _hex("66d4ff"), "damage_b": ENERGY}
NUMBERS = [
    _hex(code)
    for code in ("6fb4ff", "6fe88c", "ff7a85", "c993ff", "ffa05c", "4fe3e0", "ffffff", "aab4c8")
]
"""Minesweeper's own colours for 1 to 8, brightened for a dark ground."""


COLOUR_BLIND = {
    DANGER: _hex("ff6a00"),
    HEALTH: _hex("56c8ff"),
    ACCENT: _hex("9fe3ff"),
    GOLD: _hex("f5e05a"),
    CLOVER: _hex("0072b2"),
    QUALITIES[3]: _hex("6f7dff"),
    QUALITIES[4]: _hex("f5e05a"),
    QUALITIES[5]: _hex("ff6a00"),
    NUMBERS[0]: _hex("8f9bff"),
    NUMBERS[2]: _hex("ff6a00"),
}
"""What that setting shows in their place: oranges against blues, in steps of brightness."""


class Style(NamedTuple):
    height: int
    bold: bool = False


SMALL, SMALL_BOLD = Style(14), Style(14, bold=True)
BODY, BODY_BOLD = Style(17), Style(17, bold=True)
TITLE = Style(34, bold=True)
LINE_SPACING = 1.4

WIDTH, HEIGHT = 1280, 720
"""Every screen is laid out at this size, with y running down, and scaled to fit the window."""
MARGIN = 16
PADDING = 14
GAP = 8
CORNER = 10
BUTTON_HEIGHT = 36
