"""Everything on screen is an instance of one quad, shaded by its distance from an outline."""

from pathlib import Path
from typing import Any

import numpy as np
from arcade import ArcadeContext
from arcade.gl import BufferDescription
from numpy.typing import NDArray

from render.engine.drawing.theme import Colour

Values = float | NDArray[Any]
"""One number for all the shapes of a call, or one for each."""
Colours = Colour | NDArray[Any]

ROUND = 1e6
"""As a corner radius, it makes a box into a circle or a capsule, and softens a polygon."""

X, Y, WIDTH, HEIGHT, AIM_X, AIM_Y, SIDES, CORNER, FILL, STROKE, GLOW = range(11)
COLOUR = slice(12, 16)
FLOATS = 16
GLYPH = -1
"""As a number of sides, it draws from the atlas at the texel given by FILL and STROKE."""

_SHADERS = Path(__file__).parent / "shaders"


class Shapes:
    """A list of instances, drawn in the order of adding."""

    def __init__(self) -> None:
        self._store = np.zeros((1024, FLOATS), np.float32)
        self.count = 0

    @property
    def rows(self) -> NDArray[np.float32]:
        return self._store[: self.count]

    def shape(
        self,
        x: Values,
        y: Values,
        width: Values,
        colour: Colours,
        *,
        height: Values | None = None,
        sides: Values = 0,
        corner: Values = ROUND,
        aim: tuple[Values, Values] = (1, 0),
        fill: Values = 1,
        stroke: Values = 0,
        glow: Values = 0,
    ) -> None:
        """Add a shape about (x, y), or one for each item if `x` is an array.

        With 3 or more `sides` it is a polygon, with a corner pointing along `aim`. Otherwise it is
        a box. Its width lies along `aim`, so a `height` stretches a polygon across that. Inside the
        `stroke`, `fill` is its opacity.
        """
        tall = width if height is None else height
        values = (x, y, width, tall, *aim, sides, corner, fill, stroke, glow)
        if not isinstance(x, np.ndarray):
            self.extend(1)[0] = (*values, 0, *colour)
        elif len(x):
            rows = self.extend(len(x))
            for column, value in enumerate(values):
                rows[:, column] = value
            rows[:, COLOUR] = colour

    def extend(self, count: int) -> NDArray[np.float32]:
        """New rows, for the caller to fill."""
        self.count += count
        if self.count > len(self._store):
            self._store = np.resize(self._store, (2 * self.count, FLOATS))
        return self._store[self.count - count : self.count]


class ShapeProgram:
    """The GL side of drawing instances."""

    def __init__(self, context: ArcadeContext) -> None:
        self._context = context
        self._program = context.program(
            vertex_shader=(_SHADERS / "shape.vert.glsl").read_text(encoding="utf-8"),
            fragment_shader=(_SHADERS / "shape.frag.glsl").read_text(encoding="utf-8"),
        )
        corners = np.array([-1, -1, 1, -1, -1, 1, 1, 1], np.float32)
        self._instances = context.buffer(reserve=4 * FLOATS, usage="stream")
        attributes = ["in_box", "in_form", "in_finish", "in_colour"]
        self._quad = context.geometry(
            [
                BufferDescription(context.buffer(data=corners.tobytes()), "2f", ["in_corner"]),
                BufferDescription(self._instances, "4f 4f 4f 4f", attributes, instanced=True),
            ],
            mode=context.TRIANGLE_STRIP,
        )

    def project(self, to_clip: tuple[float, float, float, float], pixel: float) -> None:
        self._program["to_clip"] = to_clip
        self._program["pixel"] = pixel

    def upload(self, rows: NDArray[np.float32]) -> None:
        self._instances.orphan(size=rows.nbytes)
        self._instances.write(rows.data)

    def draw(self, count: int) -> None:
        """Draw what was last uploaded."""
        context = self._context
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
        with context.enabled(context.BLEND):
            self._quad.render(self._program, vertices=4, instances=count)
