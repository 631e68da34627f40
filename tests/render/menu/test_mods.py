import sys

from tests.processes import run


def test_the_menus_follow_mods_and_show_their_text(display):
    done = run(sys.executable, "-m", "tests.render.menu.mod_screens", DISPLAY=display)
    assert (done.returncode, done.stderr) == (0, "")
