"""What reduced motion keeps of a battle, and what the colour-blind palette makes of any hue."""

from itertools import combinations

import numpy as np
import pytest

from components.defense.terrain import Ground
from components.defense.towers import Armoury
from components.run.inventory import Sortie
from config.engine.player.settings import SETTINGS
from render.api import Rect, Shapes, theme
from render.defense.board import Board
from render.defense.effects import Effects
from render.defense.enemies import EnemyArt
from render.defense.towers import TowerArt
from render.engine.drawing import shapes
from render.engine.drawing.colour_blind import swap_colours
from systems.defense.events import Impact
from systems.defense.map.layouts import battle_map
from tests.systems.defense.arena import LASER, Arena

# How an eye without green cones sees linear light, roughly.
DEUTERANOPIA = np.array([[0.293, 0.707, 0], [0.293, 0.707, 0], [-0.022, 0.022, 1]])


def frames_of_an_impact(**muzzle):
    """The outlines that it leaves on the field: at once, and a tenth of a second later."""
    arena = Arena(muzzle=muzzle)
    world, config = arena.world, arena.session.config
    board = Board(battle_map(world, config).layout, world.single(Ground), Rect(0, 0, 900, 500))
    weapons = world.single(Armoury).weapons
    towers = TowerArt(config, world.single(Sortie).towers, weapons)
    effects = Effects(config, board, EnemyArt(config), towers, weapons)
    world.emit(Impact(tower=1, weapon=0, enemy=2, x=1.0, y=1.0, dx=1.0, dy=0.0, length=3.0))
    effects.take(world.events)
    frames = Shapes(), Shapes()
    for frame in frames:
        effects.on_field.draw(frame)
        effects.update(0.1)
    return [frame.rows[:, : shapes.AIM_X] / board.cell for frame in frames]


@pytest.mark.parametrize(
    ("muzzle", "widths"),
    [
        (LASER, [3]),
        ({"attack": "splash", "radius_cells": 0.6}, [1.2]),
        ({"attack": "bullet"}, []),
    ],
)
def test_reduced_motion_shows_beams_and_blasts_whole_and_still(monkeypatch, muzzle, widths):
    monkeypatch.setattr(SETTINGS, "reduced_motion", True)
    first, later = frames_of_an_impact(**muzzle)
    assert first[:, shapes.WIDTH].tolist() == pytest.approx(widths)
    assert np.array_equal(first, later)


def least_difference(colours):
    seen = (colours**2.2 @ DEUTERANOPIA.T).clip(0) ** (1 / 2.2)
    return min(np.linalg.norm(one - other) for one, other in combinations(seen, 2))


def test_the_palette_sets_apart_the_hues_that_look_alike_without_green_cones():
    colours = np.array([theme.of_hue(hue)[:3] for hue in range(0, 360, 60)], np.float32)
    before = least_difference(colours)
    swap_colours(colours)
    assert least_difference(colours) > 1.5 * before


def test_the_palette_swaps_every_hue_and_no_other_bright_colour():
    others = theme.WHITE, theme.ENERGY, theme.SHIELD
    before = np.array([*map(theme.of_hue, range(360)), *others], np.float32)[:, :3]
    swap_colours(after := before.copy())
    assert (after != before).any(axis=1).tolist() == [True] * 360 + [False] * len(others)
