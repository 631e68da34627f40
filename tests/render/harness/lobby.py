"""Puts a run in a window, as the command line would."""

from render.engine.lobby import Lobby, Player


def seat(window, driver, *, in_menu=False, home=None, watching=False, speed=1, leave=list, **more):
    player = None if watching else Player(driver.adopt, home, has_chosen=not in_menu, **more)
    window.showing = Lobby(window.product, window.ui, driver, player, leave, speed)
    window.showing.stop_loading()
    return window.showing
