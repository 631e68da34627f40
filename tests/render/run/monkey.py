"""Run by a test: random input on every screen, from the menu to the summary and round again."""

import random
from collections import Counter

import arcade

from ecs.running.journal import Sent
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from render.engine.launch import open_window
from systems.games import new_run
from systems.product import PRODUCT
from systems.run.stages import stage_of
from tests.render.harness.hands import click, press
from tests.render.harness.lobby import seat
from tests.systems.run.brief_battles import with_brief_battles

CONFIG = with_brief_battles(base_damage=0)
NAMES = "KEY_1 KEY_1 KEY_2 U S T L N A F W R SPACE ENTER ENTER ESCAPE LEFT RIGHT UP DOWN Z"
KEYS = [getattr(arcade.key, name) for name in NAMES.split()]
SPOTS = [(228, 300), (273, 300), (228, 390)]
SELDOM = {
    f"run.{each}"
    for each in ("Repair", "RepairAll", "MergeParts", "MoveTag", "BuyGood", "TakeRelic")
}
"""Commands that it need not come upon, since the Expedition's screens are tried for them."""

chance, window = random.Random(1), open_window(PRODUCT, on_screen=False)
driver = Driver(new_run(CONFIG, "defense", 0), None)
sessions, tried, sent = [], Counter(), set()


def adopt(session):
    """Only once the last run is over, or none would get far."""
    if driver.finished or not sessions:
        driver.session = new_run(CONFIG, "defense", len(sessions))
        sessions.append(driver.session)
        sent.add("run.StartRun")


def point():
    """On something that responds, the more likely the less it has been tried, or anywhere."""
    areas = [each.area for each in window.ui._hotspots if each.area and each.action]
    if chance.random() < 0.7:
        places = [*((area.x, area.y) for area in areas), *SPOTS]
        [(x, y)] = chance.choices(places, [1 / (1 + tried[each]) for each in places])
        tried[x, y] += 1
        return x, y
    return chance.randrange(-9, 1290), chance.randrange(-9, 730)


def by_input(act):
    """Notes the commands that come of it."""
    session, before = driver.session, len(driver.session.journal)
    act()
    sent.update(entry.command for entry in session.journal[before:] if isinstance(entry, Sent))


def any_input():
    is_battle = driver.session.game.name == "defense"
    if is_battle and chance.random() < 0.1:  # a tower's keys work only while it is selected
        click(window, *chance.choice(SPOTS))
        press(window, chance.choice([arcade.key.U, arcade.key.T]))
    elif chance.random() < (0.6 if is_battle else 0.2):
        press(window, chance.choice(KEYS))
    else:
        place = point()
        button = chance.choice([1, 1, 1, 1, 1, 2, 4])
        click(window, *place, button, released_at=chance.choice([None] * 5 + [point()]))


def move_on():
    """A bot takes it to the next screen, or it would spend most of its time in the workshop."""
    session = driver.session
    stage, pilot = stage_of(session.world), Driver(session, bot_named("casual"))
    while stage_of(session.world) is stage and pilot.advance():
        pass


driver.adopt = adopt
seat(window, driver, in_menu=True, speed=16)
for number in range(1, 20_000):
    by_input(any_input)
    window.on_update(1 if number % 12 == 0 else 0.001)
    if number % (300 if driver.session.world.in_node else 50) == 0:
        before = driver.session.state_hash()
        window.on_draw()
        assert driver.session.state_hash() == before
        if len(sessions) > 1 and len(sent - SELDOM) == 16:  # all the rest that the mode has
            break
        move_on()
print(len(sessions), *sorted(sent - SELDOM))
