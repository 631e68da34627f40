"""What the window says of each cell, and how it paints maps of any kind."""

import numpy as np
import pytest

from components.defense.terrain import Ground
from config.engine.player.words import use_text
from config.schemas.run.scenery import Prop, Scenery
from render.api import Rect, Shapes
from render.defense.board import Board
from render.defense.grounds import Kind, describe_grounds, rare_kinds, texts_at
from render.defense.landscape import Landscape
from render.engine.drawing import shapes
from systems.defense.map.blocking import PlaceBarricade
from systems.product import PRODUCT
from tests.systems.defense.arena import Arena
from tests.systems.defense.lands import mountain, pour, volcano

LAYOUT = ["ov.__", "S#__B"]
FIELD = Rect(0, 0, 900, 500)


def names(arena, cell):
    use_text(PRODUCT.tables)
    return [name for name, _ in texts_at(arena.world, arena.session.config, cell)]


def test_each_kind_of_ground_is_named_with_whatever_lies_on_it():
    arena = volcano(layout=LAYOUT, mode={"features": ["blocking"]})
    assert arena.send(PlaceBarricade((3, 0))) is None
    pour(arena, 0, 0)
    assert [names(arena, (x, y)) for y in range(2) for x in range(5)] == [
        *(
            ["Spot", "Lava"],
            ["Cliff"],
            ["Rough ground"],
            ["Open ground", "Barricade"],
            ["Open ground"],
        ),
        *(["Spawn"], ["Road"], ["Open ground"], ["Open ground"], ["Base"]),
    ]


def test_open_ground_is_only_road_in_a_mode_without_blocking():
    arena = Arena(layout=LAYOUT)
    assert (names(arena, (3, 0)), rare_kinds(arena.world, arena.session.config)) == (
        ["Road"],
        [Kind.CLIFF],
    )


def test_a_cell_on_a_mountain_tells_its_height_and_what_the_lands_steps_do():
    arena = mountain(["30000", "11111"], layout=LAYOUT)
    assert names(arena, (0, 0)) == ["Spot", "Height 3"]
    assert "25% range and 20% speed" in texts_at(arena.world, arena.session.config, (0, 0))[1][1]
    (in_legend,) = describe_grounds(arena.world, arena.session.config, [Kind.HEIGHT])
    assert in_legend.startswith("Heights: Each step down adds 25% range and 20% speed")


@pytest.mark.parametrize("times", [1, 30])
def test_a_map_with_every_tile_height_and_prop_is_painted_on_its_field(times):
    layout = [line * times for line in (*LAYOUT, *["....."] * 8)]
    arena = mountain(["09182" * times] * len(layout), layout=layout)
    board, canvas = Board(tuple(layout), arena.world.single(Ground), FIELD.inset(10)), Shapes()
    Landscape(board, FIELD, Scenery(hue=0, light_hue=360, props=tuple(Prop))).draw(canvas, None)
    assert np.isfinite(canvas.rows).all()
    assert all(map(FIELD.holds, canvas.rows[:, : shapes.Y + 1].tolist()))
