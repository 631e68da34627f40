"""Double clicks and held keys, with real input, on every control that changes the screen.

It starts from each kind of screen, tries every control, and goes on to the screens that they
open. Where a control changes what responds, the second half of a double click, a quick second
press or a held key must set off nothing else. It prints each that does.

    python -m tests.render.engine.tour          every screen
    python -m tests.render.engine.tour SAMPLE   that many controls, chosen with a fixed seed
"""

import os
import random
import sys
import tempfile
from functools import partial
from pathlib import Path

from pyglet.window import key

from components.defense.battle import Overtime
from components.dice.mini_games import Heist, SlapDown
from components.run.progress import Run
from config.engine.player.settings import SETTINGS
from config.schemas import Config
from ecs.session import Session
from ecs.storage.home import Home
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from render.engine.widgets.ui import Ui
from systems.games import new_run
from systems.product import PRODUCT
from tests.render.harness import desk, hands
from tests.render.harness.desk import window
from tests.systems.run.trip import BRIEF_EXPEDITION, landmarks

SHIPPED = Config.load()
ONE_SCREEN = {
    ("Controls.roll", "Animation.hurry"),
    ("Controls.let_go", "Screen.toggle_pause"),
    ("Seat.send EndRound", "Playback.end"),
    ("Animation.hurry", "Controls.roll"),
    ("Hand.take", "Hand.put_away"),
    ("Hand.fit", "Hand.take"),
    ("Hand.let_go", "RunScreen._toggle_workshop"),
}
"""Where the second press is meant: the player is still on the same screen."""

set_off = []
_trigger = Ui._trigger


def name_of(action):
    if isinstance(action, partial):
        sent = [type(each).__name__ for each in action.args[1:2] if action.func.__name__ == "send"]
        return " ".join([action.func.__qualname__, *sent])
    return action.__qualname__


def spy(ui, hotspot):
    if hotspot and hotspot.action and not hotspot.why_not:
        set_off.append(name_of(hotspot.action))
    _trigger(ui, hotspot)


def snapshot_when(mode, has_come):
    driver = Driver(new_run(SHIPPED, mode, 1), bot_named("expert"))
    while not has_come(driver.session.world):
        assert driver.advance()
    return driver.session.snapshot()


def starts(everywhere):
    """Each is tables, a snapshot, and whether the menu is in front."""
    yield SHIPPED, new_run(SHIPPED, "defense", 1).snapshot(), True
    for mode in ("defense", "sweep", "dice"):
        yield SHIPPED, new_run(SHIPPED, mode, 1).snapshot(), False
    if everywhere:
        for has_come in (
            lambda world: world.has(Heist),
            lambda world: world.has(SlapDown),
            lambda world: world.single(Run).outcome,
        ):
            yield SHIPPED, snapshot_when("dice", has_come), False
        yield SHIPPED, snapshot_when("expedition", lambda world: world.has(Overtime)), False
        for snapshot in landmarks().values():
            yield BRIEF_EXPEDITION, snapshot, False


def use(control):
    """Deliberately. A control is a key's symbol, or a place."""
    hands.press(window, control) if isinstance(control, int) else hands.click(window, *control)
    window.showing.stop_loading()


def arrive(start, path):
    config, snapshot, in_menu = start
    SETTINGS.reset()
    if window.showing:
        window.showing.close()
    home = Home(PRODUCT, Path(tempfile.mkdtemp(dir=os.environ["TESSERA_HOME"])))
    desk.show(Session(PRODUCT.rules, config, snapshot), in_menu=in_menu, home=home)
    for control in path:
        use(control)
    hands.take_in(window)
    set_off.clear()


def screen():
    """Told by what responds, and not by the scenes that it declares, which are under test."""
    window.compose()
    return frozenset(name_of(each.action) for each in window.ui._hotspots if each.action)


def controls():
    found = {}
    for each in window.ui._hotspots:
        if each.action and not each.why_not:
            if each.area:
                found.setdefault((name_of(each.action), "click"), (each.area.x, each.area.y))
            if each.keys and each.keys[0] > 0:
                found.setdefault((name_of(each.action), each.keys[0]), each.keys[0])
    return found.values()


def changes(everywhere):
    """Each is a start, a path from it, a control, and what using that twice sets off."""
    queue, seen = [(start, ()) for start in starts(everywhere)], set()
    for start, path in queue:
        arrive(start, path)
        if (here := screen()) in seen:
            continue
        seen.add(here)
        for control in list(controls()):
            arrive(start, path)
            use(control)
            there = screen()
            use(control)
            if there != here and set_off:
                yield start, path, control, tuple(set_off)
                if everywhere and there not in seen:
                    queue.append((start, (*path, control)))


def really(control):
    """Yields the name of each way of overdoing it, once that has been done with real input."""
    if isinstance(control, int):
        name = hex(control)
        words = "key", name
    else:
        words = *desk.to(*control), "click", 1

    def twice():
        desk.xdo(*words)
        desk.wait(0.12)
        desk.xdo(*words)

    yield "twice", twice
    if isinstance(control, int):
        yield "held", lambda: desk.hold(name)


def main(sample=None):
    found, tried = list(changes(everywhere=not sample)), 0
    if sample:  # first those whose second use has something to set off
        random.Random(1).shuffle(found)
        found = sorted(found, key=lambda each: -len(set(each[-1])))[: int(sample)]
    for start, path, control, twice in found:
        for way, overdo in really(control):
            arrive(start, path)
            overdo()
            tried += 1
            is_same = len(set(twice)) == 1 and len(twice) == 2
            allowed = [twice[:1], *[twice] * (way == "twice" and (is_same or twice in ONE_SCREEN))]
            if tuple(set_off) not in allowed:
                named = key.symbol_string(control) if isinstance(control, int) else "a click"
                print(f"{named}, {way}: {set_off}", flush=True)
    print(f"{tried} tried")


if __name__ == "__main__":
    Ui._trigger = spy
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TESSERA_HOME"] = scratch  # it changes settings too
        main(*sys.argv[1:])
