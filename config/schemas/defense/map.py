"""A map, which is drawn in characters or generated from a recipe."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from pydantic import Strict

from config.engine.diagnostics import Category, Problem
from config.engine.phrases import shown
from config.engine.schema.fields import Label, Name, RefersTo, SizeLimit, Whole
from config.engine.schema.table import Row, about, listed, ranged, rule
from config.schemas.defense.recipe import Recipe
from config.schemas.run.scenery import Scenery

LONGEST_SIDE = 1024


class Tile(StrEnum):
    BLOCKED = "."
    ROAD = "#"
    SPOT = "o"
    SPAWN = "S"
    BASE = "B"
    GROUND = "_"
    CLIFF = "v"


WALKABLE = (Tile.ROAD, Tile.SPAWN, Tile.BASE, Tile.GROUND)
BUILDABLE = (Tile.SPOT, Tile.GROUND)

_LEGEND = ", ".join(f"{tile} {tile.name.lower()}" for tile in Tile)


class MapRow(Row):
    """Defense's maps. Each has either a `layout` or a recipe to `generate` one from."""

    key_fields = ("map_id",)

    map_id: Name = about("Its id, by which other tables name it.")
    display_name: Label = about("The name that players see.")
    layout: Annotated[tuple[Annotated[str, Strict()], ...], SizeLimit()] = listed(
        f"Its lines, from the top: {_LEGEND}.", 0, LONGEST_SIDE
    )
    heights: Annotated[tuple[Annotated[str, Strict()], ...], SizeLimit()] = listed(
        "A digit for each cell, in the same lines as `layout`. The map is flat if left out.",
        0,
        LONGEST_SIDE,
    )
    theme: Annotated[Name | None, RefersTo("theme")] = about(
        "The land whose battles are fought on it.", None
    )
    generate: Recipe | None = about("Makes a new map for each battle, from the run's seed.", None)
    weight: Whole = ranged(
        "Its weight in the draw among the maps that a battle may have.", 1, 1000, default=1
    )
    scenery: Scenery | None = about("How it looks, if not as its land does.", None)

    @property
    def road_cells(self) -> int:
        """The longest walk from a spawn to a base. Raises LookupError if the map is too wide."""
        if self.generate:
            return self.generate.longest_walk
        if max(map(len, self.layout), default=0) > LONGEST_SIDE:
            raise LookupError(f"{self.map_id} is too wide")
        return max(_walks(self.layout).values(), default=0)

    @rule
    def _is_drawn_or_generated(self, config: object) -> Iterator[Problem]:
        """A map has `layout` or `generate`. With `generate` it has neither lines nor heights."""
        if not (self.layout or self.generate):
            message = "this map has no lines; draw them in layout, or give a recipe in generate"
            yield Problem(Category.MISSING_FIELD, ("layout",), message)
        for field in ("layout", "heights"):
            if self.generate and getattr(self, field):
                message = f"generate makes the map's {field}; remove one of the two"
                yield Problem(Category.CROSS_FIELD, (field,), message)

    @rule
    def _can_be_played(self, config: object) -> Iterator[Problem]:
        """A map is a rectangle up to 1,024 wide, with a road from each spawn to a base."""
        if self.generate or not self.layout:
            return
        checks = self._check_lines, self._check_landmarks, self._check_roads, self._check_heights
        for check in checks:
            if problems := list(check()):
                yield from problems
                return

    def _check_lines(self) -> Iterator[Problem]:
        width = Counter(map(len, self.layout)).most_common(1)[0][0]
        if width > LONGEST_SIDE:
            message = f"the map is {width} cells wide, and the limit is {LONGEST_SIDE:,}; trim it"
            yield Problem(Category.TOO_LARGE, ("layout",), message)
            return
        for y, line in enumerate(self.layout):
            if strange := sorted(set(line) - set(Tile), key=line.index):
                message = f"{shown(strange[0])} is not a map character; use {_LEGEND}"
                yield Problem(Category.OUT_OF_RANGE, ("layout", y), message)
            elif len(line) != width:
                message = (
                    f"this line has {len(line)} cells, and the others {width}; make them equal"
                )
                yield Problem(Category.CROSS_FIELD, ("layout", y), message)

    def _check_landmarks(self) -> Iterator[Problem]:
        for tile in (Tile.SPAWN, Tile.BASE):
            if not any(tile in line for line in self.layout):
                message = f"the map has no {tile.name.lower()}; mark one with {tile}"
                yield Problem(Category.CROSS_FIELD, ("layout",), message)

    def _check_roads(self) -> Iterator[Problem]:
        walks = _walks(self.layout)
        for x, y in find_tiles(self.layout, Tile.SPAWN):
            if (x, y) not in walks:
                message = (
                    f"no road leads to a base from the spawn at character {x + 1} of this line; "
                    f"{_way_out_of_gap(self.layout, (x, y))}"
                )
                yield Problem(Category.CROSS_FIELD, ("layout", y), message)
                return

    def _check_heights(self) -> Iterator[Problem]:
        if self.heights and len(self.heights) != len(self.layout):
            message = f"layout has {len(self.layout)} lines; give heights as many"
            yield Problem(Category.CROSS_FIELD, ("heights",), message)
        for y, line in enumerate(self.heights):
            if len(line) != len(self.layout[0]) or not (line.isascii() and line.isdigit()):
                message = f"this line does not fit the map; write {len(self.layout[0])} digits"
                yield Problem(Category.CROSS_FIELD, ("heights", y), message)


def is_open(layout: tuple[str, ...]) -> bool:
    return any(Tile.GROUND in line for line in layout)


@lru_cache(maxsize=256)
def _walks(layout: tuple[str, ...]) -> dict[tuple[int, int], int]:
    """The steps to the nearest base, from each spawn that has a road to one."""
    spawns = set(find_tiles(layout, Tile.SPAWN))
    rings = rings_from(layout, find_tiles(layout, Tile.BASE))
    return {cell: steps for steps, ring in enumerate(rings) for cell in ring & spawns}


def _way_out_of_gap(layout: tuple[str, ...], spawn: tuple[int, int]) -> str:
    """Advice for a spawn with no road to a base: where its road breaks off, and how to mend it."""
    onward = {cell for ring in rings_from(layout, find_tiles(layout, Tile.BASE)) for cell in ring}
    walked = [cell for ring in rings_from(layout, [spawn]) for cell in sorted(ring)]
    for x, y in reversed(walked):
        if onward & {(x - 1, y - 1), (x + 1, y - 1), (x - 1, y + 1), (x + 1, y + 1)}:
            where = f"line {y + 1} of the map, character {x + 1}"
            return f"enemies do not walk diagonally, so fill in the corner at {where}"
    x, y = walked[-1]
    where = f"line {y + 1} of the map, character {x + 1}"
    return f"its road ends at {where}, so close the gap with {Tile.ROAD}"


def rings_from(
    layout: tuple[str, ...], starts: Iterable[tuple[int, int]]
) -> Iterator[set[tuple[int, int]]]:
    """The starts, then the cells that are one step's walk from them, then two, and so on."""
    unreached, frontier = set(find_tiles(layout, *WALKABLE)), set(starts)
    while frontier:
        yield frontier
        unreached -= frontier
        steps = (((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) for x, y in frontier)
        frontier = {cell for cells in steps for cell in cells if cell in unreached}


def find_tiles(layout: tuple[str, ...], *tiles: Tile) -> Iterator[tuple[int, int]]:
    sought, lines = "".join(tiles), enumerate(layout)
    return ((x, y) for y, line in lines for x, tile in enumerate(line) if tile in sought)
