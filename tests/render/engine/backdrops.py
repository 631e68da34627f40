"""Run by a test: prints how far a battle's frame is from the same frame with nothing kept."""

import arcade
import numpy as np

from headless.engine.driver import Driver
from render.engine.launch import open_window
from systems.product import PRODUCT
from tests.render.harness.lobby import seat
from tests.systems.defense.arena import Arena

window = open_window(PRODUCT, on_screen=False)
canvas, arena = window.ui.canvas, Arena()
seat(window, Driver(arena.session, None))


def frame():
    window.on_draw()
    return np.asarray(arcade.get_image(components=3), int)


def compare():
    kept, backdrop, canvas.backdrop = frame(), canvas.backdrop, None
    print(int(np.abs(kept - frame()).max()), canvas.count if backdrop else "none")
    canvas.backdrop = backdrop


compare()
window.on_key_press(arcade.key.KEY_1, 0)
compare()
window.set_size(1001, 700)
window.dispatch_events()
compare()
