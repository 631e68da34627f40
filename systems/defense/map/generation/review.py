"""What `config check` finds by trying a recipe."""

from collections.abc import Iterator

from config.engine.diagnostics import Category
from config.engine.review import Finding
from config.schemas import Config
from config.schemas.defense.map import MapRow
from config.schemas.defense.recipe import Recipe
from ecs.rng import Draws
from systems.defense.map.generation.maps import generate_map
from systems.defense.map.layouts import slopes_of

_TRIALS = 3


def review_recipe(config: Config, row: MapRow, recipe: Recipe) -> Iterator[Finding]:
    slopes = slopes_of(config, row)
    if all(generate_map(recipe, Draws(seed), False, slopes).miss for seed in range(_TRIALS)):
        message = (
            "the maps of this recipe do not have all that it asks for; compare the two with "
            f"`tessera preview map --map {row.map_id} --count 10`, on these same tables and mods"
        )
        yield Finding(Category.IGNORED, "defense_map", row, ("generate",), message)
    if recipe.peak and row.theme and not slopes:
        message = f"the land {row.theme} has no slopes, so heights do nothing there; remove peak"
        yield Finding(Category.IGNORED, "defense_map", row, ("generate", "peak"), message)
