"""How a screen of the gallery is set up: playing to a moment, showing it, and pressing keys."""

from components.run.progress import Run
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.games import new_run
from tests.render.gallery import SHIPPED, window
from tests.render.harness import hands
from tests.render.harness.lobby import seat


def press(names):
    hands.press(window, *names.split())


def show(session, home=None, in_menu=False):
    driver = Driver(session, None)
    seat(window, driver, in_menu=in_menu, home=home)
    window.on_update(0.001)
    while window.showing._loading:  # a kernel that was not in the cache
        window.on_update(0.001)


def played_until(mode, has_come, seed=1):
    driver = Driver(new_run(SHIPPED, mode, seed), bot_named("expert"))
    driver.session.recording = True
    while not has_come(driver.session.world):
        assert driver.advance()
    return driver.session


def cleared(world):
    return world.single(Run).nodes_cleared


def wait(seconds):
    for _ in range(round(seconds * 10)):
        window.on_update(0.1)
