"""A picture that a row composes from shapes, so that a mod's rows have pictures too."""

from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated, Any

from config.engine.schema.fields import AnyCase, Flag, Number, Whole
from config.engine.schema.table import Section, about, listed, ranged
from config.schemas.run.abilities import Icon

MOST_FIGURES = 32


class Form(StrEnum):
    """What a figure can be, beside the icon of an ability."""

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


if TYPE_CHECKING:
    Shape = Form | Icon
else:  # one enum, so that an error, the reference and a workbook list all the choices
    Shape = StrEnum("Shape", {each.name: each.value for each in (*Form, *Icon)})


class Figure(Section):
    """One shape in a picture. Its measures are shares of the picture's side.

    The plain shapes are those of `Form` from `circle` to `bar`.
    """

    shape: Annotated[Shape, AnyCase] = about("What is drawn.")
    x: Number = ranged(
        "How far right of the picture's middle it is, as a share of the picture's side.",
        -0.5,
        0.5,
        default=0.0,
    )
    y: Number = ranged("How far below the picture's middle it is.", -0.5, 0.5, default=0.0)
    size: Number = ranged("Its width, as a share of the picture's side.", 0.02, 1.5, default=1.0)
    height: Number | None = ranged(
        "A plain shape's height, if that differs from its width.", 0.02, 1.5, default=None
    )
    turn: Whole = ranged("How far a plain shape is turned, clockwise.", -360, 360, "degrees", 0)
    hue: Whole | None = ranged(
        "The hue of its colour, in place of the shape's own.", 0, 360, "degrees", None
    )
    fill: Number = ranged(
        "How opaque a plain shape is inside. Below 1, it has an outline.", 0, 1, default=1.0
    )
    solid: Flag = about("Whether a plain shape hides what lies behind it, at any fill.", False)
    mirror: Flag = about("Whether it is drawn again, mirrored to the other side.", False)


Picture = tuple[Figure, ...]


def pictured() -> Any:
    return listed("Its picture: figures, each drawn over the last.", 0, MOST_FIGURES)
