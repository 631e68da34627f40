"""Luminous geometry on blue-black: the palette, the type scale and the spacing of every screen."""

from colorsys import hsv_to_rgb
from typing import NamedTuple

Colour = tuple[float, float, float, float]

COLOUR_BLIND: dict[Colour, Colour] = {}
"""The colour-blind palette's substitute for each colour: oranges against blues."""
HUE_SATURATION = 0.62


def of_hex(code: str, colour_blind: str | None = None) -> Colour:
    """With a second code, the colour-blind setting shows that wherever this colour is drawn."""
    red, green, blue = (byte / 255 for byte in bytes.fromhex(code))
    if colour_blind:
        COLOUR_BLIND[red, green, blue, 1.0] = of_hex(colour_blind)
    return red, green, blue, 1.0


def faded(colour: Colour, alpha: float) -> Colour:
    return *colour[:3], colour[3] * alpha


def of_hue(degrees: float) -> Colour:
    """The bright colour of a hue that a table gives. The colour-blind palette swaps it too."""
    return *hsv_to_rgb(degrees / 360, HUE_SATURATION, 1.0), 1.0


# From the darkest ground to the lightest.
NIGHT = of_hex("070a14")
FIELD = of_hex("0a1020")
PANEL = of_hex("111a2e")
GROUND = of_hex("18233f")
RAISED = of_hex("1b2743")
HOVERED = of_hex("263659")
TILE = of_hex("2f4270")
LINE = of_hex("33466f")

WHITE = of_hex("ffffff")
TEXT = of_hex("e6edfb")
MUTED = of_hex("93a3c6")
DISABLED = of_hex("62719a")

ACCENT = of_hex("3fe0c5", colour_blind="9fe3ff")
"""For the main action of a screen, and for what is chosen."""
ENERGY = of_hex("ffd24d")
GOLD = of_hex("ffb454", colour_blind="f5e05a")
DANGER = of_hex("ff5d73", colour_blind="ff6a00")
HEALTH = of_hex("6fe88c", colour_blind="56c8ff")
SHIELD = of_hex("9cc4ff")

ORANGE = of_hex("ff9347", colour_blind="ffb070")
LIME = of_hex("b0ee4f", colour_blind="2fc9a0")
CYAN = of_hex("66d4ff", colour_blind="45a8ff")
VIOLET = of_hex("c993ff", colour_blind="fff6b0")
PINK = of_hex("ff7fb0")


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
