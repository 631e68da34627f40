"""The window serves games that are not ours."""

import re

from config.engine.player.words import texts_of
from tests.processes import PROJECT, module
from tests.render.harness.x_server import x_server


def test_the_starter_and_a_turn_based_game_are_played_with_real_input(display):
    with x_server() as own:  # it moves the focus and changes the layout
        module("tests.render.engine.other_games", DISPLAY=own)


def test_the_engine_has_every_text_that_it_names_in_both_languages():
    source = "".join(path.read_text("utf-8") for path in PROJECT.glob("render/engine/**/*.py"))
    named, english = set(re.findall(r'words\(\s*"([\w.]+)"', source)), texts_of(None, "en")
    assert "menu.new_seed" in named
    assert named <= english.keys()
    assert english.keys() ^ texts_of(None, "zh").keys() == {"window.title"}
