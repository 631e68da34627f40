"""Run by a test: a battle with a designer's abilities, checked by what is drawn where.

A second argument is a folder for its pictures, in both languages.
"""

import sys
from pathlib import Path

import numpy as np

from components.defense.abilities import Holding, Status
from components.defense.battle import Energy
from components.defense.enemies import Enemy
from components.defense.towers import Tower
from config.engine.player.settings import SETTINGS
from config.schemas.run.abilities import Icon
from ecs.game import TICKS_PER_SECOND
from headless.engine.driver import Driver
from render.engine.drawing import shapes
from render.engine.drawing.canvas import Canvas
from render.engine.launch import open_window
from render.parts.symbols import colour_of
from systems.defense.enemies.health import damage_by_ability
from systems.defense.map.layouts import battle_map
from systems.defense.plans import kind_numbers
from systems.defense.towers.building import PlaceTower, UpgradeTower
from systems.defense.waves.calling import CallWave
from systems.games import new_run
from systems.product import PRODUCT
from systems.run.nodes import EnterNode
from tests.render.defense.designs import designed
from tests.render.harness.hands import click
from tests.render.harness.lobby import seat

window, config = open_window(PRODUCT, on_screen=False), designed(Path(sys.argv[1]))
SETTINGS.reset()
session = new_run(config, "defense", 1)
session.send(EnterNode())
world = session.world
seat(window, Driver(session, None))


def look(name):
    """Draws a frame. Returns its texts."""
    for SETTINGS.language in ("zh", "en") if sys.argv[2:] else ():
        window.save_screenshot(Path(sys.argv[2]) / f"{name}-{SETTINGS.language}.png")
    texts, draw = [], Canvas.text
    window.ui.memos.clear()
    Canvas.text = lambda canvas, text, *rest, **named: (
        texts.append(text) or draw(canvas, text, *rest, **named)
    )
    window.on_draw()
    Canvas.text = draw
    return texts


def widths_at(body, icon, within_cells=0.6):
    """In cells, of the shapes in an icon's colour that lie on a tower or an enemy."""
    rows, board = window.ui.canvas.rows, view.board
    x, y = board.at(body.x, body.y)
    is_near = np.hypot(rows[:, shapes.X] - x, rows[:, shapes.Y] - y) < within_cells * board.cell
    is_tinted = np.isclose(rows[:, shapes.COLOUR][:, :3], colour_of(icon)[:3]).all(axis=1)
    return (rows[is_near & is_tinted, shapes.WIDTH] / board.cell).astype(float).round(2).tolist()


def play_until(has_come):
    for _ in range(3000):
        if found := has_come():
            return found
        window.on_update(1 / 30)
    raise AssertionError("it never came")


def one_with(status, sort):
    number = list(config.status).index(status)
    holders = (dose.holder for dose in world.pool(Status) if dose.status == number)
    return next(filter(None, (world.find(each, sort) for each in holders)), None)


def warden():
    return next(each for each in world.pool(Enemy) if each.kind == kind_numbers(config)["warden"])


def warning_ticks():
    return sum(each.ticks for each in world.pool(Holding) if each.is_coming and not each.on_tower)


view = play_until(lambda: window.showing.screen._view)
world.single(Energy).amount = 10_000
gate = np.argwhere(np.array([*map(list, battle_map(world, config).layout)]) == "S")[0, ::-1]
spots = sorted(view.board.spots().tolist(), key=lambda spot: np.hypot(*(spot - gate - (5, 0))))
for slot, spot in zip((1, 0, 0), spots, strict=False):
    assert session.send(PlaceTower(slot, tuple(spot))) is None
mortar, sentry, _ = (each.id for each in world.pool(Tower))
session.send(CallWave())

rallied = play_until(lambda: one_with("rallied", Tower))
click(window, *view.board.at(world.get(mortar, Tower).x, world.get(mortar, Tower).y))
assert "Rally" in look("aura")
assert 7 in widths_at(world.get(mortar, Tower), Icon.BOLT)
assert widths_at(rallied, Icon.CHEVRONS)

stunned = play_until(lambda: one_with("stunned", Enemy))
look("stunned")
assert widths_at(stunned, Icon.STAR)
faded = play_until(lambda: one_with("faded", Enemy))
calm = look("faded")
assert widths_at(faded, Icon.EYE)

assert 6 not in widths_at(warden(), Icon.BAN)
warden().hp = warden().full_hp * 0.49
for seconds in (2, 1):
    play_until(lambda seconds=seconds: 0 < warning_ticks() <= seconds * TICKS_PER_SECOND)
    texts = look(f"warning-{seconds}")
    assert texts.count(str(seconds)) == calm.count(str(seconds)) + 1
    assert 6 in widths_at(warden(), Icon.BAN)
play_until(lambda: one_with("disabled", Tower))
look("disabled")
assert 6 not in widths_at(warden(), Icon.BAN)
assert widths_at(one_with("disabled", Tower), Icon.BAN)

session.send(UpgradeTower(mortar))
play_until(lambda: any(each.is_coming and each.on_tower for each in world.pool(Holding)))
texts = look("nova")
assert widths_at(world.get(mortar, Tower), Icon.BURST).count(4) == 2  # its reach, and its warning
dealt = damage_by_ability(world, config, mortar)
assert texts[texts.index("Hits") + 1] == f"{dealt[None]:.0f}"
assert texts[texts.index("Burns") + 1] == f"{dealt['burn']:.0f}" != "0"
