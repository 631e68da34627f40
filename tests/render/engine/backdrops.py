"""Run by a test: prints how far a battle's frame is from the same frame with nothing kept."""

import arcade
import numpy as np

from components.defense.battle import Waves
from headless.engine.driver import Driver
from render.engine.launch import open_window
from systems.defense.waves.calling import CallWave
from systems.defense.waves.overtime import Bank
from systems.product import PRODUCT
from systems.run.nodes import LeaveNode
from tests.render.harness.lobby import seat
from tests.systems.defense.arena import Arena, wave

window = open_window(PRODUCT, on_screen=False)
canvas, arena = (
    window.ui.canvas,
    Arena(nodes=2, waves=[wave(2), wave(1)], enemy={"hp": 10}, mode={"features": ["endless"]}),
)
seat(window, Driver(arena.session, None))


def frame():
    window.on_draw()
    return np.asarray(arcade.get_image(components=3), int)


def compare():
    kept, backdrop, canvas.backdrop = frame(), canvas.backdrop, None
    window.ui.memos.clear()
    print(int(np.abs(kept - frame()).max()), canvas.count if backdrop else "none")
    canvas.backdrop = backdrop


compare()
window.on_key_press(arcade.key.KEY_1, 0)
compare()
window.set_size(1001, 700)
window.dispatch_events()
compare()

screen = window.showing.screen
arena.tower(3)
screen.clock.paused, screen.clock.speed = False, 16
for _ in range(2):  # energy, the countdown and the buttons change with no command
    arena.send(CallWave())
    window.compose()
    for _ in range(2):
        window.on_update(0.1)
        compare()
assert (arena.world.single(Waves).called, arena.send(Bank())) == (2, None)
arena.send(LeaveNode())
window.on_update(0.1)
assert screen.clock.speed == 1, "a battle's speed ends with it"
