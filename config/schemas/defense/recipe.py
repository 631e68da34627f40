"""A recipe, from which a new map is generated for each battle."""

from collections.abc import Iterator

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Number, Whole
from config.engine.schema.table import Section, ranged, rule

LONGEST_GENERATED_SIDE = 48


class Recipe(Section):
    width: Whole = ranged("The map's width.", 12, LONGEST_GENERATED_SIDE, "cells", 19)
    height: Whole = ranged("The map's height.", 8, LONGEST_GENERATED_SIDE, "cells", 11)
    road_cells: Whole = ranged("The walk from the furthest spawn to the base.", 12, 600, "cells")
    spawns: Whole = ranged("How many roads lead in. They join before the base.", 1, 3, default=1)
    loops: Whole = ranged("How often a road parts and joins again.", 0, 8, default=0)
    straight_percent: Whole = ranged(
        "The chance that a road keeps straight on where it could turn.", 0, 100, "%", 50
    )
    spots: Whole = ranged("How many spots there are to build on.", 1, 400, default=34)
    best_spots: Whole = ranged("How many of them `best_view` is the mean of.", 1, 400, default=8)
    best_view: Number | None = ranged(
        "The road that one of the best spots has in range. Less makes a harder map.",
        1,
        200,
        "cells",
        None,
    )
    view_range: Number = ranged("The range that `best_view` is measured at.", 1, 8, "cells", 3.0)
    open_percent: Whole = ranged(
        "The chance of a field of open ground, in a mode with `blocking`.", 0, 100, "%", 0
    )
    open_road_percent: Whole = ranged(
        "The walk on such a map before anything is built, against `road_cells`.", 50, 100, "%", 80
    )
    peak: Whole = ranged("The greatest height. At 0 the map is level.", 0, 9, "steps", 0)
    cliffs: Whole = ranged("How many cells beside the road are cliffs.", 0, 400, default=0)

    @property
    def longest_walk(self) -> int:
        """The longest walk on any of its maps. Crossing open ground can exceed `road_cells`."""
        return max(self.road_cells, self.width + self.height)

    @rule
    def _fits_its_map(self, config: object) -> Iterator[Problem]:
        """The road takes at most a third of the cells, and `best_spots` is at most `spots`."""
        if self.road_cells > (most := self.width * self.height // 3):
            message = (
                f"a map of {self.width} by {self.height} has room for {most} cells of road; "
                "lower road_cells, or make the map larger"
            )
            yield Problem(Category.CROSS_FIELD, ("road_cells",), message)
        if self.best_view is not None and self.best_spots > self.spots:
            message = f"the map has only {self.spots} spots; lower best_spots to that or less"
            yield Problem(Category.CROSS_FIELD, ("best_spots",), message)
