"""Maps that are generated from recipes."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.defense.battle import Battle
from components.defense.terrain import NO_WAY, GeneratedMap, Obstacles
from config.schemas import Config
from config.schemas.defense.map import MapRow, is_open
from config.schemas.defense.recipe import Recipe
from config.schemas.run.theme import Slopes
from ecs.errors import FileError
from ecs.rng import Draws, RngService
from ecs.saves import read_save, write_save
from headless.defense.preview import make_samples
from systems.defense.map.generation.maps import generate_map
from systems.defense.map.generation.spots import views_from
from systems.defense.map.layouts import battle_map
from systems.defense.map.paths import flow_field
from systems.games import RULES, new_run
from systems.product import PRODUCT
from systems.run.nodes import EnterNode
from tests.systems.defense.arena import Arena, tables

SHIPPED = Config.load()


def made(seed, may_be_open=False, **fields):
    return generate_map(Recipe(**fields), Draws(seed), may_be_open, None).map


def walks(layout):
    field = flow_field(layout)
    return field.distances[field.gates].tolist()


def test_a_sample_of_the_shipped_maps_is_connected_has_room_and_passes_the_check():
    rng = RngService(RULES.streams, print)
    rng.set_master_seed(1)
    recipes = {name: row.generate for name, row in SHIPPED.defense_map.items() if row.generate}
    for each in make_samples(SHIPPED, rng, recipes, blocking=True, count=64):
        assert (each.connected, each.has_room, each.passes_check) == (True, True, True), each


def test_twenty_seeds_give_at_least_ten_first_maps():
    def first_map(seed):
        session = new_run(SHIPPED, "defense", seed)
        session.send(EnterNode())
        return battle_map(session.world, SHIPPED).layout

    assert len({first_map(seed) for seed in range(1, 21)}) >= 10


@pytest.mark.parametrize("seed", range(4))
def test_a_map_has_what_its_recipe_asks_for(seed):
    asked = {"road_cells": 40, "spawns": 2, "spots": 20, "cliffs": 5, "peak": 3}
    board = made(seed, width=22, height=14, **asked)
    layout, heights = board.layout, board.heights
    assert (len(layout[0]), len(layout), max(walks(layout))) == (22, 14, 40)
    assert ["".join(layout).count(tile) for tile in "SBov_"] == [2, 1, 20, 5, 0]
    assert max("".join(heights)) == "3"


def test_a_loop_gives_enemies_two_ways_of_the_same_length():
    layout = made(1, road_cells=40, loops=2).layout
    forks = [ways for ways in flow_field(layout).exits.tolist() if ways.bit_count() == 2]
    assert (walks(layout), len(forks)) == ([40], 2)


def test_a_view_is_the_road_in_range_and_is_longer_downhill():
    """The range ends in the middle of the second cell, and from two steps up in the third."""
    layout, heights = ("oS###B",), np.array([[2, 0, 0, 0, 0, 0]])
    slopes = Slopes(range_percent=25, speed_percent=0, most_steps=2)
    views = [views_from([(0, 0)], layout, heights, 2, each) for each in (None, slopes)]
    assert views == [[1.5], [2.5]]


def test_a_cell_that_half_of_the_enemies_cross_counts_as_half():
    """Of the eight cells that can be walked on, all cross the spawn and the base."""
    assert views_from([(1, 1)], ("S##", "#o#", "##B"), np.zeros(0), 2, None) == [2 + 6 / 2]


@pytest.mark.parametrize("wanted", [8, 11])
def test_the_best_spots_of_every_map_have_the_recipes_view_within_a_twentieth(wanted):
    for seed in range(5):
        layout = made(seed, road_cells=48, spots=20, best_spots=4, best_view=wanted).layout
        spots = [(x, y) for y, line in enumerate(layout) for x, t in enumerate(line) if t == "o"]
        best = sorted(views_from(spots, layout, np.zeros(0), 3, None))[-4:]
        assert sum(best) / 4 == pytest.approx(wanted, rel=0.05)


@settings(max_examples=6, derandomize=True, deadline=None)
@given(st.data())
def test_any_recipe_gives_a_map_that_can_be_played(data):
    width, height = data.draw(st.integers(12, 16)), data.draw(st.integers(8, 10))
    spans = {"road_cells": (12, width * height // 3), "spawns": (1, 3), "loops": (0, 2)}
    spans |= {"spots": (1, 60), "cliffs": (0, 60), "peak": (0, 9), "open_percent": (0, 100)}
    fields = {name: data.draw(st.integers(*span)) for name, span in spans.items()}
    recipe = Recipe(width=width, height=height, **fields)
    board = generate_map(recipe, Draws(1), True, None).map
    layout, heights = board.layout, board.heights
    # This raises an error if the check of the tables would refuse such a map.
    MapRow(map_id="m", display_name="M").changed(None, layout=layout, heights=heights)
    assert NO_WAY not in walks(layout)
    assert max(walks(layout)) <= recipe.longest_walk
    assert "o" in "".join(layout)


def generated(seed=1, mode=None, **recipe):
    row = {"layout": [], "generate": {"road_cells": 30, "spots": 9} | recipe}
    return Arena(seed, map=row, mode=mode or {})


def test_a_map_is_open_only_in_a_mode_with_blocking():
    for features in ([], ["blocking"]):
        world = generated(mode={"features": features}, open_percent=100).world
        assert is_open(world.single(GeneratedMap).layout) == world.has(Obstacles) == bool(features)


def test_a_save_carries_its_map_and_is_refused_if_that_cannot_be_played(tmp_path):
    arena, file = generated(), tmp_path / "battle.save"
    write_save(file, arena.session)
    loaded = read_save(file, PRODUCT.rules)
    assert loaded.world.single(GeneratedMap) == arena.world.single(GeneratedMap)
    for layout in (("S#.#B",), ("S##B", "o"), ()):
        arena.world.put(GeneratedMap(layout, ()))
        write_save(file, arena.session)
        with pytest.raises(FileError):
            read_save(file, PRODUCT.rules)


def test_a_map_of_weight_9_is_drawn_about_nine_times_as_often():
    rows = [
        {"map_id": name, "display_name": name, "layout": ["SB", "oo"], "weight": weight}
        for name, weight in (("plain", 1), ("often", 9))
    ]
    config = tables(others={"defense_map": {"rows": rows}}, battle={"maps": ["plain", "often"]})
    sessions = [new_run(config, "plain", seed) for seed in range(40)]
    for session in sessions:
        session.send(EnterNode())
    assert 31 <= sum(each.world.single(Battle).map_id == "often" for each in sessions) < 40
