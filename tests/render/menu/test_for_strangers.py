from components.defense.towers import Tower
from ecs.runs import open_save
from render.engine.drawing import theme
from systems.product import PRODUCT
from tests.processes import module, python
from tests.render.harness.player import FIRST_CARD, playing

CONTINUE = 30, 670


def test_no_screen_has_text_that_is_cut_short_or_untranslated(display):
    assert module("tests.render.gallery", DISPLAY=display) == ""


def test_a_tutorials_battle_is_there_to_continue_after_quitting(display, home):
    """The first window starts cold, as a player's does."""
    save = home / "saves/auto-1.save"
    with playing(display, "--seed", 1, scripted=False, is_cold=True) as player:
        player.wait_for_colour(60, 558, theme.ACCENT)
        player.click(5, 5)
        player.press("l", "1")
        player.enter_first_battle()
        player.click(*FIRST_CARD)
        player.press("Right", "Return")  # the first spot, wherever the map has it
        player.press("Escape", "Escape", "q")
        assert player.status() == 0
    assert len(open_save(save, PRODUCT.rules).world.pool(Tower)) == 1
    with playing(display, scripted=False) as player:
        player.wait_for_colour(*CONTINUE, theme.ACCENT)
        player.click(5, 5)
        player.press("q")
        assert player.status() == 0
    assert len(open_save(save, PRODUCT.rules).world.pool(Tower)) == 1


def test_the_menu_is_up_before_any_kernel_compiles(display, tmp_path):
    code = (
        "import sys, run, arcade, numba.core.event as events\n"
        "def frames():\n"
        "    for _ in range(5): arcade.get_window().on_update(0.1), arcade.get_window().on_draw()\n"
        "    print(len(compiled.buffer))\n"
        "arcade.run, sys.argv[1:] = frames, []\n"
        "with events.install_recorder('numba:compile') as compiled: run.main()"
    )
    printed = python(code, DISPLAY=display, NUMBA_CACHE_DIR=tmp_path, TESSERA_HOME=tmp_path)
    assert printed.split() == ["0"], "and leaving from it reports no run"
