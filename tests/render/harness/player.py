"""Plays the real window with real input, and sees only its pixels."""

import json
import socket
import time
from contextlib import contextmanager, suppress
from itertools import groupby

from PIL import ImageGrab

from render.engine.drawing import theme
from tests.processes import Python, run

# Places on a 1280 by 720 screen.
MAIN_BUTTON, FIRST_CARD, SUMMARY_BUTTON = (1080, 688), (1190, 73), (960, 688)

_PATIENCE_SECONDS = 240
_ARROWS = ("Left", "Right", "Up", "Down")


def as_pixel(colour):
    return tuple(round(part * 255) for part in colour[:3])


class Player:
    def __init__(self, display, process, pacing):
        self._pacing = pacing
        self._display, self._process, self._scale, self._top = display, process, 1, 0
        self._window = self._do("search", "--sync", "--onlyvisible", "--name", "Tessera")

    def resize(self, width, height):
        """To a shape no wider than 16:9."""
        self._do("windowsize", "--sync", self._window, width, height)
        self._scale = width / theme.WIDTH
        self._top = (height - theme.HEIGHT * self._scale) / 2

    def click(self, x, y, button=1):
        self._take_in()
        self._do("mousemove", "--window", self._window, *self._pixel(x, y), "click", button)

    def click_lowest(self, colour, x):
        """Waits for a colour in a column of the screen, for a dialog whose height varies."""
        wanted = as_pixel(colour)

        def lowest():
            column = self.look(x, 0, 1, theme.HEIGHT)
            return max(
                (y for y in range(column.height) if column.getpixel((0, y)) == wanted), default=0
            )

        self.wait_for(f"{colour} in column {x}", lowest)
        self.click(x, lowest() / self._scale - 4)

    def drag(self, start, end):
        self._take_in()
        for point, button in ((start, "mousedown"), (end, "mouseup")):
            self._do("mousemove", "--window", self._window, *self._pixel(*point), button, 1)

    def enter_first_battle(self):
        self.wait_for_colour(*MAIN_BUTTON, theme.ACCENT)
        self.click(*MAIN_BUTTON)
        self.wait_for_colour(*FIRST_CARD, theme.RAISED)

    def press(self, *keys):
        """One at a time, but for a row of arrows."""
        for are_arrows, row in groupby(keys, _ARROWS.__contains__):
            for together in [row] if are_arrows else zip(row):
                self._take_in()
                self._do("key", *together)

    def look(self, x, y, width=1, height=1):
        box = (*self._pixel(x, y), *self._pixel(x + width, y + height))
        return ImageGrab.grab(box, xdisplay=self._display).convert("RGB")

    def wait_for(self, what, condition):
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not condition():
            assert self._process.poll() is None, self._process.communicate()
            assert time.monotonic() < deadline, f"never saw {what}"
            time.sleep(0.05)

    def wait_for_colour(self, x, y, colour):
        def shows():
            pixel = self.look(x, y, 2, 2).getpixel((0, 0))
            return all(abs(a - b * 255) < 3 for a, b in zip(pixel, colour, strict=False))

        self.wait_for(f"{colour} at {x}, {y}", shows)

    def sees(self, colour, *area):
        wanted = as_pixel(colour)
        return any(found == wanted for _, found in self.look(*area).getcolors(1 << 20))

    def send_signal(self, number):
        self._process.send_signal(number)

    def status(self):
        return self._process.wait()

    def report(self, complaints=""):
        printed, errors = self._process.communicate()
        assert self._process.returncode == 0, errors
        assert complaints in errors if complaints else not errors
        return json.loads(printed)

    def _take_in(self):
        with suppress(ConnectionError):  # the game has ended
            self._pacing.send(b"?")
            self._pacing.recv(1)

    def _pixel(self, x, y):
        return round(x * self._scale), round(self._top + y * self._scale)

    def _do(self, *arguments):
        done = run("xdotool", *arguments, DISPLAY=self._display)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()


@contextmanager
def playing(display, *arguments, scripted=True, **options):
    words = ["-m", "tests.render.harness.paced", *["--json"] * scripted, *arguments]
    ours, theirs = socket.socketpair()
    ours.settimeout(_PATIENCE_SECONDS)
    with theirs:
        process = Python(*words, stdin=theirs, DISPLAY=display, **options)
    with ours, process:
        yield Player(display, process, ours)
