"""The command line, whose stdin is a socket on which a test waits for the screen to be taken in.

A person pauses when the screen changes, and input that comes sooner may be dropped. A test asks
for that pause here, so that it depends on no clock.
"""

import socket
import sys

import run
from render.engine import launch

_open_window = launch.open_window


def open_window(product, **named):
    window = _open_window(product, **named)
    line = socket.socket(fileno=sys.stdin.fileno())
    import pyglet

    from tests.render.harness.hands import take_in

    def answer(seconds):
        try:
            asked = line.recv(1)
        except BlockingIOError:
            return
        window.get_location()  # a round trip, after which all earlier input has arrived
        window.display.select()
        if asked and not window._failure:
            take_in(window)
            line.send(asked)

    line.setblocking(False)
    pyglet.clock.schedule_interval(answer, 0.01)
    return window


launch.open_window = open_window
run.main()
