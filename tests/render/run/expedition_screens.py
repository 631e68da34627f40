"""Random input on every screen of an expedition, in every land, and on the menu.

    python -m tests.render.run.expedition_screens FOLDER [TIMES]

FOLDER stands in for the player's. TIMES multiplies the number of inputs that the test gives.
"""

import os
import random
import sys
from collections import Counter
from pathlib import Path
from tempfile import mkdtemp

import arcade

from ecs.running.journal import Sent
from ecs.session import Session
from ecs.storage.home import Home
from headless.engine.driver import Driver
from render.engine.launch import open_window
from systems.product import PRODUCT
from tests.render.harness.hands import click, press
from tests.render.harness.lobby import seat
from tests.systems.run.trip import BRIEF_EXPEDITION, landmarks

NAMES = "KEY_1 KEY_2 KEY_5 KEY_7 U S R B C N A W T H D Y G O L SPACE ENTER ENTER LEFT UP BACKSPACE"
KEYS = [getattr(arcade.key, name) for name in NAMES.split()]
FIRST_PART, PAY = (60, 200), (1080, 430)

os.environ["TESSERA_HOME"] = sys.argv[1]  # it changes settings too
chance, window, sent = random.Random(1), open_window(PRODUCT, on_screen=False), set()
times, tried = int(sys.argv[2]) if sys.argv[2:] else 1, Counter()


def poke(snapshot, in_menu, inputs, first_keys=(), first_clicks=()):
    """The menus share a player's folder. A run gets a new one, since each seat reads every save."""
    home = Home(PRODUCT, Path(sys.argv[1] if in_menu else mkdtemp(dir=sys.argv[1])))
    driver = Driver(Session(PRODUCT.rules, BRIEF_EXPEDITION, snapshot), None)
    driver.session.recording = True
    seat(window, driver, in_menu=in_menu, home=home)
    before = driver.session.state_hash()
    window.on_draw()
    assert driver.session.state_hash() == before
    press(window, *first_keys)
    for place in first_clicks:
        click(window, *place)
    for _ in range(inputs * times):
        areas = [each.area for each in window.ui._hotspots if each.area and each.action]
        if areas and chance.random() < 0.5:
            tried[area := min(areas, key=lambda each: (tried[each], chance.random()))] += 1
            x, y = chance.uniform(area.left, area.right), chance.uniform(area.top, area.bottom)
            click(window, x, y)
        else:
            press(window, chance.choice(KEYS))
        window.on_update(0.05)
    sent.update(each.command for each in driver.session.journal if isinstance(each, Sent))


met = set()
for (kind, stage, land), snapshot in landmarks().items():
    is_new = not met >= {(stage, kind), (stage, land)}
    met |= {(stage, kind), (stage, land)}
    poke(snapshot, False, (8 if stage == "map" else 20) if is_new else 2)
    if stage == "shop":  # random input may spend the gold before it tries to restock
        poke(snapshot, False, 0, ["R"])
    if stage == "forge":  # each job takes a few picks in a row, which is seldom random
        for turns in range(3):
            poke(snapshot, False, 0, ["TAB"] * turns, [FIRST_PART] * 2 + [PAY])
for _ in range(8):
    poke(snapshot, True, 15)
print(*sorted(sent))
