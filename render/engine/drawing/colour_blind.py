"""The colour-blind palette, which replaces the colours of a finished frame."""

import numpy as np
from numpy.typing import NDArray

from render.engine.drawing import theme

_WHEEL = {0: "f2620f", 30: "ffa11f", 60: "ffe94a", 120: "ecfaea", 180: "86d2ff", 240: "5674ff"}
_WHEEL |= {300: "bd85ad"}
"""What some hues become. They differ from yellow to blue and from dark to light, which an eye that
confuses red with green still tells apart. The hues between them are blends."""
_CHANNELS = np.array([theme.of_hex(code)[:3] for code in _WHEEL.values()]).T


def swap_colours(colours: NDArray[np.float32]) -> None:
    """In rows of red, green and blue: replace the theme's colours, and those of `theme.of_hue`."""
    red, green, blue = colours.T.copy()
    for old, new in theme.COLOUR_BLIND.items():
        r, g, b = np.array(old[:3], np.float32)
        colours[np.flatnonzero((red == r) & (green == g) & (blue == b))] = new[:3]
    least, most = np.minimum(np.minimum(red, green), blue), np.maximum(np.maximum(red, green), blue)
    hued = np.flatnonzero((most == 1) & (least == np.float32(1 - theme.HUE_SATURATION)))
    red, green, blue = red[hued], green[hued], blue[hued]
    hues = np.degrees(np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue))
    for channel, levels in enumerate(_CHANNELS):
        colours[hued, channel] = np.interp(hues, [*_WHEEL], levels, period=360)
