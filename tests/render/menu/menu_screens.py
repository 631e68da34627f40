"""Run by a test: the menu over runs under way, a long history and mistaken settings."""

import cProfile
import logging
import pstats
import tracemalloc

from components.run.progress import Run
from ecs.storage.home import Home, home_folder
from headless.engine.driver import Driver
from render.engine.launch import open_window
from systems.games import new_run
from systems.product import PRODUCT
from tests.ecs.test_autosave import SHIPPED, Copy
from tests.systems.test_profile import long_history

window = open_window(PRODUCT, on_screen=False)

from render.engine.settings import load_settings  # noqa: E402
from tests.render.harness.hands import click, press  # noqa: E402
from tests.render.harness.lobby import seat  # noqa: E402

CONTINUE = {"defense": (80, 496), "dice": (590, 496)}
GIVE_UP, NEXT_RUN = (540, 400), (730, 358)


def open_menu():
    driver = Driver(new_run(SHIPPED, "defense", 0), None)
    driver.session.recording = True
    seat(window, driver, in_menu=True, home=Home(PRODUCT))
    return driver


def in_play(driver):
    window.showing.stop_loading()
    window.on_update(0.1)
    world = driver.session.world
    return world.single(Run).mode, world.rng.master_seed, world.tick


def cards():
    battle = Copy().start("defense", 5).play(30).close().session.world.tick
    for seed in (6, 7):
        Copy().start("dice", seed).play(2).close()
    driver = open_menu()
    click(window, *CONTINUE["defense"])
    assert in_play(driver) == ("defense", 5, battle), "a battle comes back paused"
    press(window, "ESCAPE", "M")
    click(window, *NEXT_RUN)
    click(window, *CONTINUE["dice"])
    assert in_play(driver) == ("dice", 6, 1)
    press(window, "ESCAPE", "M", "KEY_2")
    assert in_play(driver)[0] == "sweep", "another mode starts with no question"
    press(window, "ESCAPE", "M", "KEY_1", "ESCAPE")
    assert ("defense", 5) in Copy().offered
    press(window, "KEY_1")
    click(window, *GIVE_UP)
    assert in_play(driver)[::2] == ("defense", 0)
    window.showing.close()
    assert sorted(Copy().offered) == [("dice", 6), ("dice", 7)]


def history_frame(runs):
    """The calls that a frame makes, and the most memory that it takes."""
    long_history(home_folder(), runs)
    open_menu()
    press(window, "H")
    window.compose()
    tracemalloc.start()
    with cProfile.Profile() as profile:
        window.compose()
    memory = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return pstats.Stats(profile).total_calls, memory


def mistaken_settings():
    (home_folder() / "settings.toml").write_text("reduced_motion = True")
    load_settings(PRODUCT)
    open_menu()
    [notice] = window.showing._notices
    assert "settings.toml, line 1" in notice


cards()
for few, many in zip(history_frame(10), history_frame(10_000), strict=True):
    assert many < few * 1.2, (few, many)
logging.disable()  # the mistake goes to the terminal too
mistaken_settings()
