"""What is shown side by side differs in shape, and in colour for those who are colour-blind."""

from itertools import combinations

import numpy as np
import pytest

from config.schemas import Config
from render.api import Shapes, theme
from render.engine.drawing import shapes
from render.parts.art import ELEMENTS, QUALITIES
from render.run.holdings import RARITIES
from render.sweep.fighters import status_icon
from render.sweep.portraits import BEAT_COLOURS, CHARGES

# Linear light as it is seen, roughly, without green cones and without red cones.
EYES = (
    [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
)
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])
PLAINLY_DIFFERENT = 15
"""A distance in CIELAB."""


def as_seen(colour, eye):
    light = np.array(theme.COLOUR_BLIND.get(colour, colour)[:3]) ** 2.2
    x, y, z = np.cbrt(TO_XYZ @ (eye @ light).clip(0, 1))
    return np.array([116 * y, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("colours", [ELEMENTS, QUALITIES, RARITIES, CHARGES, BEAT_COLOURS])
def test_the_colour_blind_palette_keeps_the_colours_of_a_set_apart(colours):
    for eye in EYES:
        for one, other in combinations(colours, 2):
            gap = as_seen(colours[one], eye) - as_seen(colours[other], eye)
            assert np.linalg.norm(gap) > PLAINLY_DIFFERENT, (one, other)


def outline_of(pool):
    status_icon(drawn := Shapes(), 0, 0, pool)
    drawn.rows[:, shapes.COLOUR] = 0
    return drawn.rows.tobytes()


def test_no_two_statuses_of_a_game_share_an_icon():
    config = Config.load()
    pools = map(config.settlement.effect_pool_map.get, config.status_effect)
    for icons in ([row.icon for row in config.status.values()], [*map(outline_of, pools)]):
        assert len(set(icons)) == len(icons)
