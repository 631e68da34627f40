"""A land's colours, which all come from the two hues of its scenery."""

from colorsys import hsv_to_rgb
from typing import NamedTuple

from config.schemas.run.scenery import Prop, Scenery, Weather
from config.schemas.run.theme import ThemeRow
from render.api import Colour, theme

_NO_LAND = Scenery(hue=222, light_hue=200, props=(Prop.ROCK, Prop.GRASS, Prop.CRYSTAL))


class Palette(NamedTuple):
    """The ground is dark and dull, so that towers and enemies are the brightest things on it."""

    deep: Colour
    """For shadows, and the gaps between tiles."""
    soil: Colour
    growth: Colour
    """For leaves, and the body of whatever else stands on the soil."""
    stone: Colour
    road: Colour
    kerb: Colour
    light: Colour


def palette_of(scenery: Scenery) -> Palette:
    def shade(hue: int, saturation: float, value: float) -> Colour:
        return *hsv_to_rgb(hue / 360, saturation, value), 1.0

    soil, light = shade(scenery.hue, 0.58, 0.135), shade(scenery.light_hue, 0.62, 1)
    return Palette(
        deep=shade(scenery.hue, 0.66, 0.06),
        soil=soil,
        growth=shade(scenery.hue, 0.66, 0.33),
        stone=shade(scenery.hue, 0.26, 0.3),
        road=mixed(shade(scenery.hue, 0.25, 0.15), light, 0.1),
        kerb=mixed(soil, light, 0.36),
        light=light,
    )


def scenery_of(land: ThemeRow | None) -> Scenery:
    """A land that gives none gets one from its hue and its rules."""
    if not land:
        return _NO_LAND
    if land.scenery:
        return land.scenery
    if land.heat:
        weather, props = Weather.EMBERS, (Prop.SPIRE, Prop.CRACK, Prop.ROCK)
    elif land.slopes:
        weather, props = Weather.SNOW, (Prop.PINE, Prop.PEAK, Prop.ROCK)
    else:
        weather, props = Weather.FIREFLIES, (Prop.TREE, Prop.GRASS, Prop.FLOWERS)
    return Scenery(hue=land.hue, light_hue=land.hue, weather=weather, props=props)


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    """So far from one colour towards the other."""
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return red, green, blue, alpha


SNOW = theme.of_hex("d5e4ff")
LAVA, MAGMA, CRUST = map(theme.of_hex, ("f04a14", "ffb52e", "58130c"))
