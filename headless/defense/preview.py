"""`tessera preview map`: one generated map as a row that could be pasted, or many summed up."""

from collections.abc import Iterator
from statistics import mean
from typing import Any, NamedTuple

import numpy as np

from components.defense.terrain import NO_WAY
from config.engine.phrases import shown, way_out
from config.engine.tools.flags import UsageError
from config.schemas import Config
from config.schemas.defense.map import MapRow, Tile, find_tiles, is_open
from config.schemas.defense.recipe import Recipe
from ecs.rng import Draws, RngService
from headless.engine.terminal import progress
from headless.run.preview_flags import NO_FLAGS, PreviewFlags, print_preview
from systems.defense.map.generation.maps import generate_map
from systems.defense.map.generation.spots import mean_of_best, views_from
from systems.defense.map.layouts import as_drawn, slopes_of
from systems.defense.map.paths import flow_field


class Sample(NamedTuple):
    """One generated map, measured from its lines alone."""

    map_id: str
    layout: tuple[str, ...]
    heights: tuple[str, ...]
    connected: bool
    """Every spawn, and every cell of road or open ground, has a way to the base."""
    has_room: bool
    """It has as many spots as its recipe asks for, and each has road in range."""
    passes_check: bool
    meets_recipe: bool
    is_open: bool
    road_cells: int
    spots: int
    best_view: float


_COUNTS = {
    "connected": "connected",
    "has_room": "with room to build: all the spots asked for, each in range of the road",
    "passes_check": "pass a drawn map's check",
    "meets_recipe": "have all that was asked",
    "is_open": "open for mazing",
}


def map_(
    *, map: str | None = None, no_blocking: bool = False, flags: PreviewFlags = NO_FLAGS
) -> int:
    """Generate Defense's maps from their recipes. One is drawn, and many are summed up.

    Args:
        map: A row of defense_map.toml that has `generate`; each in turn if left out.
        no_blocking: Give no map open ground, as in a mode without the feature `blocking`.
    """
    config, rng = flags.tables_and_seed()
    recipes = {name: row.generate for name, row in config.defense_map.items() if row.generate}
    if map is not None and map not in recipes:
        advice = way_out(map, recipes) if recipes else "give a row of defense_map.toml `generate`"
        raise UsageError(f"there is no recipe {shown(map)}; {advice}")
    if not recipes:
        raise UsageError("every map is drawn; give a row of defense_map.toml `generate`")
    chosen = {map: recipes[map]} if map else recipes
    with progress("Making maps"):
        samples = list(make_samples(config, rng, chosen, not no_blocking, flags.count or 1))
    if flags.json:
        return print_preview(rng, {"maps": [each._asdict() for each in samples]})
    return print_preview(rng, _summary(samples, chosen) if samples[1:] else _as_row(samples[0]))


def make_samples(
    config: Config, rng: RngService, recipes: dict[str, Recipe], blocking: bool, count: int
) -> Iterator[Sample]:
    names = list(recipes)
    for number in range(count):
        name, draws = names[number % len(names)], Draws(rng.derive_at("map", number + 1))
        yield _sample(config, config.defense_map[name], recipes[name], draws, blocking)


def _sample(config: Config, row: MapRow, recipe: Recipe, draws: Draws, blocking: bool) -> Sample:
    slopes = slopes_of(config, row)
    miss, made = generate_map(recipe, draws, blocking, slopes)
    try:
        passes_check = bool(as_drawn(config, row, made))
    except ValueError:
        passes_check = False
    layout, field = made.layout, flow_field(made.layout)
    steps = field.distances.reshape(len(layout), -1)
    walked = find_tiles(layout, Tile.SPAWN, Tile.ROAD, Tile.GROUND)
    heights = np.array([[*map(int, line)] for line in made.heights] or np.zeros_like(steps))
    spots = list(find_tiles(layout, Tile.SPOT))
    views = views_from(spots, layout, heights, recipe.view_range, slopes)
    return Sample(
        map_id=row.map_id,
        layout=layout,
        heights=made.heights,
        connected=all(steps[y, x] != NO_WAY for x, y in walked),
        has_room=sum(view > 0 for view in views) >= recipe.spots,
        passes_check=passes_check,
        meets_recipe=not miss,
        is_open=is_open(layout),
        road_cells=int(field.distances[field.gates].max()),
        spots=len(spots),
        best_view=round(mean_of_best(views, recipe.best_spots), 2),
    )


def _as_row(sample: Sample) -> str:
    facts = f"{sample.road_cells} cells of road, {sample.spots} spots"
    lines = [f"# {sample.map_id}: {facts}, and a best view of {sample.best_view}"]
    for field, drawing in (("layout", sample.layout), ("heights", sample.heights)):
        lines += [f"{field} = [", *(f'    "{line}",' for line in drawing), "]"] * bool(drawing)
    return "\n".join(lines)


def _summary(samples: list[Sample], recipes: dict[str, Recipe]) -> str:
    lines = [f"{len(samples):,} maps, of which {len({s.layout for s in samples}):,} are different"]
    lines += [
        f"{sum(getattr(s, name) for s in samples):8,} {text}" for name, text in _COUNTS.items()
    ]
    measures = "road_cells", "spots", "best_view"
    lines += ["", f"{'least, mean and most':24}" + "".join(f"{each:>22}" for each in measures)]
    for name in dict.fromkeys(each.map_id for each in samples):
        own = [each for each in samples if each.map_id == name]
        spans = (_span([getattr(each, measure) for each in own]) for measure in measures)
        asked = (f"{getattr(recipes[name], measure) or '-':>22}" for measure in measures)
        lines += [f"{name:24}" + "".join(spans), f"{'  asked for':24}" + "".join(asked)]
    return "\n".join(lines)


def _span(values: list[Any]) -> str:
    return f"{min(values):10g}{mean(values):6.1f}{max(values):6g}"
