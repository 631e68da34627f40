"""A picture that a row composes from shapes, so that a mod's rows have pictures too."""

from enum import StrEnum, auto
from typing import Annotated, Any

from config.engine.schema.fields import AnyCase, Number, Whole
from config.engine.schema.table import Section, about, listed, ranged

MOST_FIGURES = 8


class Shape(StrEnum):
    """The plain ones come first. Those from `SPARK` on are the icons of abilities."""

    CIRCLE = auto()
    TRIANGLE = auto()
    SQUARE = auto()
    DIAMOND = auto()
    PENTAGON = auto()
    HEXAGON = auto()
    OCTAGON = auto()
    BAR = auto()
    HEART = auto()
    COIN = auto()
    FLAG = auto()
    DIE = auto()
    SPARK = auto()
    BLADE = auto()
    SHARDS = auto()
    FLAME = auto()
    FURNACE = auto()
    SNOWFLAKE = auto()
    ICE = auto()
    DROP = auto()
    ARROW = auto()
    LINKS = auto()
    EMBERS = auto()
    BURST = auto()
    WALL = auto()
    STAR = auto()
    BOLT = auto()
    SHIELD = auto()
    CROSS = auto()
    WING = auto()
    ANCHOR = auto()
    EYE = auto()
    CHEVRONS = auto()
    BAN = auto()


class Figure(Section):
    """Its measures are shares of the picture's side. The plain shapes are those up to `bar`."""

    shape: Annotated[Shape, AnyCase] = about("What is drawn.")
    x: Number = ranged("Of its middle, to the right of the picture's.", -0.5, 0.5, default=0.0)
    y: Number = ranged("Likewise, downwards.", -0.5, 0.5, default=0.0)
    size: Number = ranged("Its width.", 0.02, 1.5, default=1.0)
    height: Number | None = ranged("Of a circle, square or bar.", 0.02, 1.5, default=None)
    turn: Whole = ranged("Of a plain shape, clockwise.", -360, 360, "degrees", 0)
    hue: Whole | None = ranged("Of its colour, if not its own.", 0, 360, "degrees", None)
    fill: Number = ranged("Of a plain shape. Below 1, it has an outline.", 0, 1, default=1.0)


Picture = tuple[Figure, ...]


def pictured() -> Any:
    return listed("Its picture: figures, each drawn over the last.", 0, MOST_FIGURES)
