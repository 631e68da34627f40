"""A real window in this process. Its input comes through the X server, and its time from here."""

import math
import subprocess
import time

from pyglet.libs.x11 import xlib

from ecs import runs
from ecs.running.journal import Sent
from headless.engine.driver import Driver
from render.engine.clock import LONGEST_FRAME_SECONDS
from render.engine.drawing import theme
from render.engine.launch import open_window
from systems.product import PRODUCT
from tests.render.harness.lobby import seat

window = open_window(PRODUCT, on_screen=True)
type(window)._enable_event_queue = False  # as in the event loop
window.dispatch_pending_events()
ID, _x = window._window, window.display._display
OTHER = xlib.XCreateSimpleWindow(_x, xlib.XDefaultRootWindow(_x), 1900, 1060, 20, 20, 0, 0, 0)
"""Another program's window, to take the focus."""
xlib.XMapWindow(_x, OTHER)
runs.fresh_seed = lambda: 1  # so that the same input leads to the same screen
left = []
"""Has an entry for each time that the player has quit."""


def receive():
    window.get_location()  # a round trip, after which all earlier input has arrived
    window.display.select()
    if window._failure:
        raise window._failure


def xdo(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True)
    receive()


def wait(seconds):
    """Let so many seconds of the game's time pass, in as few frames as can be."""
    frames = math.ceil(round(seconds / LONGEST_FRAME_SECONDS, 6))
    for _ in range(frames):
        window.on_update(seconds / frames)
        window.compose()


def show(session, *, in_menu=False, home=None, bot=None):
    driver = Driver(session, bot)
    seat(
        window,
        driver,
        in_menu=in_menu,
        home=home,
        watching=bool(bot),
        leave=lambda: left.append(True),
    )
    window.ui.point_at(None)
    window.compose()
    wait(0.6)
    return driver


def run_screen():
    return window.showing.screen


def to(x, y):
    """xdotool's words that move the pointer to a place on the canvas."""
    scale = window.get_framebuffer_size()[0] / theme.WIDTH
    return "mousemove", "--window", ID, round(x * scale), round(y * scale)


def hold(code, seconds=1.0):
    """Keep a key down until the server has repeated it, and for this long in the game's time."""
    repeats, read = [], window._event_text_symbol
    window._event_text_symbol = lambda event: (repeats.append(event.type), read(event))[1]
    xdo("keydown", code)
    wait(seconds)
    deadline = time.monotonic() + 60
    while repeats.count(xlib.KeyPress) < 4:
        assert time.monotonic() < deadline, "the server does not repeat keys"
        time.sleep(0.02)
        receive()
    xdo("keyup", code)
    window._event_text_symbol = read


def commands(session):
    """The names of those sent since the last node was entered."""
    sent = [e.command.partition(".")[2] for e in session.journal if isinstance(e, Sent)]
    return sent[len(sent) - sent[::-1].index("EnterNode") :]


receive()
xdo("windowfocus", "--sync", ID)
