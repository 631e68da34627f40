"""Run by a test: the command line, in whose window a key's handler changes the run and fails."""

import arcade
import pyglet

import run
from components.run.inventory import Purse
from render.engine.widgets.ui import Ui
from systems.run.nodes import EnterNode
from tests.render.harness.hands import take_in


def half_a_change(ui, *_):
    arcade.get_window().showing.source.session.world.single(Purse).gold = 999
    raise ZeroDivisionError


def play(seconds):
    """Entering the node is saved. The tick after it is not yet, so closing would save again."""
    window = arcade.get_window()
    session = window.showing.source.session
    session.send(EnterNode())
    window.showing.update(0)
    session.step()
    take_in(window)
    window.dispatch_event("on_key_press", arcade.key.F9, 0)


Ui.press = half_a_change
pyglet.clock.schedule_once(play, 0)
run.main()
