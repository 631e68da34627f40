"""How a land or a map looks. None of it changes a rule."""

from enum import StrEnum, auto
from typing import Annotated

from config.engine.schema.fields import AnyCase, Whole
from config.engine.schema.table import Section, about, listed, ranged

MOST_PROPS = 12


class Weather(StrEnum):
    CLEAR = auto()
    FIREFLIES = auto()
    RAIN = auto()
    SNOW = auto()
    EMBERS = auto()


class Prop(StrEnum):
    """What stands on a cell that can be neither walked nor built on."""

    TREE = auto()
    PINE = auto()
    GRASS = auto()
    FLOWERS = auto()
    REEDS = auto()
    POND = auto()
    ROCK = auto()
    PEAK = auto()
    SPIRE = auto()
    CRACK = auto()
    CRYSTAL = auto()
    COLUMN = auto()


class Scenery(Section):
    hue: Whole = ranged("The colour of the ground.", 0, 360, "degrees")
    light_hue: Whole = ranged("The colour of the light that falls on it.", 0, 360, "degrees")
    weather: Annotated[Weather, AnyCase] = about("What drifts over the map.", Weather.CLEAR)
    props: tuple[Annotated[Prop, AnyCase], ...] = listed(
        "What is scattered over blocked cells. Name one twice to have more of it.", 0, MOST_PROPS
    )
