"""Run by a test: random input on boards of three sizes, each frame drawn without `Buried`.

It also checks what the panels say about weakening, what a number counts, and a fallen hero.
"""

import random
from unittest.mock import patch

from arcade import key

from components.run.hero import Vitals
from components.sweep.board import Buried, Cells, Mark, Tile
from ecs.world import ROOT
from headless.engine.driver import Driver
from render.engine.launch import open_window
from systems.product import PRODUCT
from systems.sweep.board.flags import Flag
from systems.sweep.combat.settlement import EndRound
from tests.render.harness.hands import click, press
from tests.render.harness.lobby import seat
from tests.systems.sweep.den import Den
from tests.systems.sweep.holders import ability, holding

NAMES = "ENTER F E H R T KEY_1 KEY_2 KEY_3 PLUS MINUS PAGEUP LEFT UP DOWN"
KEYS = [getattr(key, name) for name in NAMES.split()]
FROM_THE_START = {name: {"unlock_level": 1} for name in ("fog", "lava", "ice")}

chance, window = random.Random(1), open_window(PRODUCT, on_screen=False)


def texts():
    with patch.object(window.ui.canvas, "text", wraps=window.ui.canvas.text) as drawn:
        window.compose()
    return " ".join(call.args[0] for call in drawn.call_args_list)


for beat, told in (("charge", "would be wasted"), ("heavy", "will weaken the target")):
    den = Den(["***.", "oooo"], enemy={"pattern": [beat], "hp": 900})
    seat(window, Driver(den.session, None))
    assert "counts the mines in the eight cells around it" in texts()
    den.play(*(Flag((x, 0)) for x in range(3)))
    assert told in texts()

den = Den(config=holding(hero=[ability("always", "change", stat="cell_cap", add=77)]))
seat(window, Driver(den.session, None))
assert f"cells: 0 of {den.config.settlement.damage_a_cap + 77}" in texts()
den.world.single(Vitals).hp = 1
seat(window, Driver(den.play(EndRound()).session, None))
press(window, "L")
assert "You fell in round 1." in texts()
assert "cells: 0 of" not in texts()

for side, biome in ((8, "knight"), (30, "cross"), (64, "meadow")):
    board = {
        "board_width": side,
        "board_height": side,
        "fog_region_count": 2,
        "fog_target_ratio": 0.05,
        **{f"{ground}_region_count": 1 for ground in ("lava", "ice")},
        **{f"{ground}_target_ratio": 0.1 for ground in ("lava", "ice")},
        "board_biome": [biome],
    }
    enemy = {
        "unit_count": 3,
        "atk": 0,
        "advantage_per_round_cap": 1,
        "pattern": ["attack", "heavy"],
    }
    den = Den(None, board_gen=board, enemy=enemy, hero={"max_hp": 999}, **FROM_THE_START)
    den.pack.aids |= {"frost_flask": 2, "ember_salt": 2}
    driver = Driver(den.session, None)
    seat(window, driver)
    assert biome == "meadow" or "cells around it" not in texts(), "its numbers count other cells"
    press(window, *["DOWN"] * side)
    while not window.ui._focus.area:  # past the right edge, the arrows go on to the panels
        press(window, "RIGHT")
    assert window.ui._focus.area.left > window.showing.screen._view._controls.camera.area.right
    while window.ui._focus.area:
        press(window, "LEFT")
    press(window, *["ENTER"] * (1 + (den.cells.tiles[-1, -1] == Tile.ICE)))
    assert den.world.single(Cells).marks[-1, -1] in (Mark.OPEN, Mark.EXPOSED)
    for number in range(250):
        x, y = chance.randrange(1280), chance.randrange(650)
        if chance.random() < 0.5:
            press(window, chance.choice(KEYS))
        elif chance.random() < 0.2:
            window.on_mouse_scroll(x, y, 0, chance.choice([-1, 1]))
        else:
            click(window, x, 720 - y, chance.choice([1, 1, 2, 4]))
        if number % 10 == 0:
            before, buried = den.session.state_hash(), den.world.single(Buried)
            den.world.remove(ROOT, Buried)
            window.on_update(0.5)
            window.on_draw()
            den.world.put(buried)
            assert den.session.state_hash() == before
    print(side)
