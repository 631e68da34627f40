from tests.processes import module


def test_the_menus_follow_mods_and_show_their_text(display):
    module("tests.render.menu.mod_screens", DISPLAY=display)
