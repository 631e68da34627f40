from types import SimpleNamespace

import numpy as np

from render.api import WHOLE, Rect, Shapes, theme
from render.engine.drawing.shapes import GLYPH
from render.engine.widgets.note import above_note
from render.engine.widgets.room import quietest_room


def test_on_an_empty_screen_a_note_lies_in_the_bottom_right_corner():
    assert quietest_room(Shapes(), 300, 100, [], []) == Rect(1280 - 316, 720 - 116, 300, 100)


def test_a_note_covers_nothing_that_responds_even_if_it_must_hide_something_else():
    drawn, (free, blocked) = Shapes(), WHOLE.cut_left(316, gap=0)
    drawn.shape(np.full(700, 100.0), np.arange(700), 5, theme.TEXT)
    assert quietest_room(drawn, 300, 100, [blocked], []).right == free.right
    assert quietest_room(drawn, 304, 100, [blocked], []) is None


def test_a_note_would_rather_hide_shapes_than_touch_a_letter():
    drawn, blocked = Shapes(), WHOLE.cut_left(316, gap=0)[1]
    drawn.shape(np.full(60, 100.0), np.arange(60) * 10, 5, theme.TEXT)
    drawn.shape(np.full(3, 100.0), 700, 10, theme.TEXT, sides=GLYPH)
    assert quietest_room(drawn, 300, 100, [blocked], []).bottom < 700 - 10


def test_a_panel_makes_room_for_a_note_at_its_foot():
    panel, ui = Rect(900, 100, 300, 500), SimpleNamespace(under_note=Rect(900, 480, 300, 120))
    assert above_note(ui, panel) == Rect(900, 100, 300, 380 - theme.GAP)
    assert above_note(ui, other := panel._replace(left=0)) == other


def test_a_note_moves_off_what_is_drawn():
    drawn = Shapes()
    drawn.shape(np.full(50, 1200.0), 690, 5, theme.TEXT)
    assert not quietest_room(drawn, 300, 100, [], []).holds((1200, 690))
