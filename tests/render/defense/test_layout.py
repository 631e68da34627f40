"""What must keep apart on a map and in a battle."""

import numpy as np
import pytest

from render.api import Rect
from render.defense import layout
from render.run.route import _dots


def test_a_boss_is_announced_clear_of_the_field():
    assert layout.ARRIVAL.top >= max(layout.FIELD.bottom, layout.FIELD_OVER_BELT.bottom)


def trail(start, end):
    """The dots between two lanes of neighbouring columns, spaced as on a map of ten."""
    one, other = Rect.around(0, 87 * start, 40, 40), Rect.around(94, 87 * end, 40, 40)
    return np.column_stack(_dots(one, other, ()))


@pytest.mark.parametrize("neighbour", [(0, 0), (0, 1), (1, 2), (2, 2)])
def test_a_trail_across_two_lanes_keeps_two_dots_from_those_that_share_an_end(neighbour):
    gaps = np.linalg.norm(trail(0, 2)[:, None] - trail(*neighbour), axis=2)
    assert gaps.min() > 8
