"""Real input in a real window. It runs a sample of the scalings and of the changes of screen.

For all of them: EVERY_CASE=1 pytest tests/render/engine/test_input.py
"""

import os

import pytest

from tests.processes import module, python, run
from tests.render.harness.cases import serving
from tests.render.harness.x_server import x_server

EVERY_CASE = bool(os.environ.get("EVERY_CASE"))
CASES = """
double_click_on_a_boards_last_cell double_click_that_skips_lucky_dice
presses_as_a_flawless_battle_ends quick_play_on_one_screen_loses_nothing
a_cell_acts_on_release_and_sliding_off_cancels a_button_acts_on_release_and_sliding_off_cancels
only_a_part_can_be_dragged the_needle_stops_on_the_press
the_middle_button_chords_and_ctrl_click_flags fractions_of_a_scroll_add_up items_keep_their_keys
layouts a_key_released_elsewhere_works_again a_battle_pauses_without_the_focus
the_needle_pauses_without_the_focus a_hidden_window_rests resizing_keeps_no_atlas_or_font
an_error_in_a_handler_ends_play_and_saves_nothing closing_ends_play_and_saves
the_music_follows_the_screen the_music_reaches_the_device_and_lets_it_go
"""
# Xft.dpi, the screen, whether it has a window manager, and the window's width.
SCALINGS = [
    ("120.5", "1920x1080", True, 1607),
    ("192", "1920x1080", True, 1690),  # 88% of the screen
    ("96", "1920x1080", True, 1280),
    ("96", "1366x768", True, 1201),
    ("96", "1280x720", False, 1280),
    ("144", "2560x1440", True, 1920),
    ("168", "2560x1440", True, 2240),
    ("192", "3840x2160", True, 2560),
    ("192", "1920x1080", False, 1920),
    ("large", "1920x1080", False, 1280),
]


@pytest.fixture(scope="module")
def own_display(display):
    """The tests here move the focus and change the layout, which no other test should meet."""
    with x_server() as name:
        yield name


@pytest.fixture(scope="module")
def try_case(own_display, tmp_path_factory):
    changes = {"TESSERA_HOME": tmp_path_factory.mktemp("home"), "XMODIFIERS": "@im=fcitx"}
    with serving("tests.render.engine.input_cases", DISPLAY=own_display, **changes) as ask:
        yield ask


@pytest.mark.parametrize("case", CASES.split())
def test_real_input(try_case, case):
    try_case(case)


def test_no_double_click_or_held_key_crosses_a_change_of_screen(display):
    with x_server() as name:
        printed = module("tests.render.engine.tour", *["8"] * (not EVERY_CASE), DISPLAY=name)
    *strays, count = printed.splitlines()
    assert strays == []
    assert int(count.removesuffix(" tried")) >= (100 if EVERY_CASE else 8)


@pytest.mark.parametrize(
    ("dpi", "screen", "managed", "width"), SCALINGS[: None if EVERY_CASE else 2]
)
def test_the_window_fits_and_clicks_land_at_any_scaling(
    display, tmp_path, dpi, screen, managed, width
):
    resources = tmp_path / "resources"
    resources.write_text(f"Xft.dpi: {dpi}\n")
    with x_server(screen) as name:
        assert run("xrdb", "-nocpp", resources, DISPLAY=name).returncode == 0
        if managed:  # a window manager makes itself known by this name
            python(
                "from pyglet.libs.x11 import xlib\n"
                "xlib.XInternAtom(xlib.XOpenDisplay(None), b'_NET_SUPPORTING_WM_CHECK', False)",
                DISPLAY=name,
            )
        code = "from tests.render.engine.input_cases import scaled; scaled()"
        across, down = map(int, python(code, DISPLAY=name).split())
    assert (across, abs(down - width * 9 / 16) < 1) == (width, True)
