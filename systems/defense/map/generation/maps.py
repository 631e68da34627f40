"""A whole map from a recipe."""

from itertools import islice
from typing import NamedTuple

from components.defense.terrain import GeneratedMap
from config.schemas.defense.map import Tile
from config.schemas.defense.recipe import Recipe
from config.schemas.run.theme import Slopes
from ecs.rng import Draws
from systems.defense.map.generation.drafts import best_of
from systems.defense.map.generation.relief import cells_beside, cut_cliffs, raise_hills
from systems.defense.map.generation.roads import Roads, Tiles, lay_roads
from systems.defense.map.generation.spots import choose_spots, view_miss, views_from

_DRAFTS = 12
_CELLS_A_KNOLL = 3
"""On a map with heights, one spot in this many stands a step above the land around it."""


class MapDraft(NamedTuple):
    miss: float
    """0 if it has all that its recipe asks for. It can be played in any case."""
    map: GeneratedMap


def generate_map(
    recipe: Recipe, draws: Draws, may_be_open: bool, slopes: Slopes | None
) -> MapDraft:
    """Make a map. `slopes` are the land's, which give a spot on a height a longer range."""
    is_open = may_be_open and draws.integer(1, 100) <= recipe.open_percent
    layings = islice(lay_roads(recipe, is_open, draws), _DRAFTS)
    return best_of(_draft(recipe, roads, draws, is_open, slopes) for roads in layings)


def _draft(
    recipe: Recipe, roads: Roads, draws: Draws, is_open: bool, slopes: Slopes | None
) -> MapDraft:
    miss, tiles = roads
    heights = raise_hills(recipe, draws)
    miss += recipe.cliffs - cut_cliffs(tiles, recipe.cliffs, draws)
    walked = (tiles == Tile.ROAD.value) | (tiles == Tile.GROUND.value)
    cells, with_knolls = draws.shuffled(cells_beside(tiles, walked)), heights.copy()
    for x, y in cells[::_CELLS_A_KNOLL]:
        with_knolls[y, x] = min(heights[y, x] + 1, recipe.peak)
    seen = views_from(cells, _lines(tiles), with_knolls, recipe.view_range, slopes)
    views = dict(zip(cells, seen, strict=True))
    spots = choose_spots(recipe, views)
    for x, y in spots:
        tiles[y, x], heights[y, x] = Tile.SPOT, with_knolls[y, x]
    miss += recipe.spots - len(spots) + view_miss(recipe, [views[at] for at in spots], is_open)
    digits = _lines(heights.astype(str)) if recipe.peak else ()
    return MapDraft(miss, GeneratedMap(_lines(tiles), digits))


def _lines(characters: Tiles) -> tuple[str, ...]:
    return tuple(map("".join, characters.tolist()))
