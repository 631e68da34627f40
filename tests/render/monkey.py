"""Run by a test: random input on the shipped battle, from its start to its end and round again."""

import random

import arcade

from config.loader import load_config
from headless.driver import Driver
from render.clock import Clock
from render.launch import open_window
from render.run_screen import RunScreen
from systems.games import new_run

KEYS = [
    "KEY_1",
    "KEY_2",
    "KEY_3",
    "KEY_4",
    "U",
    "U",
    "S",
    "T",
    "L",
    "N",
    "A",
    "F",
    "SPACE",
    "ENTER",
    "ESCAPE",
    "LEFT",
    "RIGHT",
    "UP",
    "DOWN",
    "Z",
]

chance, window = random.Random(1), open_window(on_screen=False)
driver = Driver(new_run(load_config(), "defense", 1), None)
sessions = [driver.session]


def again():
    driver.session = new_run(load_config(), "defense", len(sessions))
    sessions.append(driver.session)


window.showing = RunScreen(driver, Clock(16), watching=False, again=again, leave=lambda: None)
for number in range(2500):
    x, y = chance.randrange(-9, 1290), chance.randrange(-9, 730)
    if chance.random() < 0.8:
        window.on_key_press(getattr(arcade.key, chance.choice(KEYS)), 0)
    else:
        window.on_mouse_press(x, y, chance.choice([1, 1, 1, 2, 4]), 0)
    window.on_update(0.5)
    if number % 20 == 0:
        before = driver.session.state_hash()
        window.on_draw()
        assert driver.session.state_hash() == before
sent = {getattr(entry, "command", "") for session in sessions for entry in session.journal}
print(len(sessions), *sorted(sent))
