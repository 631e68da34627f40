import pytest

from config.engine.player.figures import figure
from render.engine.clock import Clock


@pytest.mark.parametrize("speed", [1, 16])
def test_a_second_of_frames_is_thirty_ticks_at_each_speed(speed):
    clock = Clock(speed)
    assert sum(clock.ticks_due(1 / 64) for _ in range(64)) == 30 * speed


def test_a_slow_frame_slows_the_game_and_leaves_no_debt():
    clock = Clock()
    assert [clock.ticks_due(seconds) for seconds in (5, 0)] == [3, 0]


def test_no_tick_is_due_while_paused():
    assert Clock(paused=True).ticks_due(1) == 0


@pytest.mark.parametrize(
    ("value", "text"),
    [(0, "0"), (0.66, "0.66"), (8.5, "8.5"), (99.99, "100"), (99_999, "99,999"), (999_999, "1M")],
)
def test_figures_are_short(value, text):
    assert figure(value) == text
