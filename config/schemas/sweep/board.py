"""Sweep's boards: their size, their mines, how hard they are, and how much of them is covered."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Self

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Name, Number, Whole, Word
from config.engine.schema.progress import ProgressRow
from config.engine.schema.table import frozen, listed, ranged, rule
from config.schemas.sweep.enemy import Rank

_START_CELLS = 3 * 3
_NEIGHBOURS = 8
MOST_FOG = 0.25
_MOST_WORK = 16_384
_MOST_STEPS = 8
MOST_REGIONS = 32
_BY_RANK = ("board_width", "board_height", "mine_density", "min_subset_steps")


class Ground(StrEnum):
    """What can cover a region of a board."""

    FOG = auto()
    LAVA = auto()
    ICE = auto()


def most_attempts(cells: int) -> int:
    return _MOST_WORK // cells


class BoardGenRow(ProgressRow):
    """Sweep's boards, by place in the run."""

    board_width: Whole = ranged("The width of the board.", 8, 64, "cells")
    board_height: Whole = ranged("The height of the board.", 8, 64, "cells")
    mine_density: Number = ranged("The share of mines outside the 3×3 start.", 0, 0.5, ends="(]")
    inferability_target: Number = ranged("The share of safe cells that logic must reach.", 0.85, 1)
    solver_rules: Word = frozen("The rules of logic that a board may need.", "single_subset")
    min_safe_count: Whole = ranged(
        "The fewest safe cells that are still closed at the start.", 1, 999, "cells"
    )
    max_gen_attempts: Whole = ranged(
        "How many boards are tried before the best one is taken.", 1, 32
    )
    fog_region_count: Whole = ranged("The number of patches of fog.", 0, MOST_REGIONS)
    fog_target_ratio: Number = ranged("The share of safe cells under fog.", 0, 1, ends="[)")
    board_biome: tuple[Name, ...] = listed(
        "The tags that a variation's `biome_tag` is matched against. Each level draws one of "
        "those that are rows of biome.toml, and any other tags always apply.",
        1,
        32,
    )
    lava_region_count: Whole = ranged("The number of patches of lava.", 0, MOST_REGIONS, default=0)
    lava_target_ratio: Number = ranged("The share of all cells under lava.", 0, 0.5, default=0.0)
    ice_region_count: Whole = ranged("The number of patches of ice.", 0, MOST_REGIONS, default=0)
    ice_target_ratio: Number = ranged("The share of all cells under ice.", 0, 0.5, default=0.0)
    min_subset_steps: Whole = ranged(
        "How many times the board must need the subset rule, because the single rule gives no "
        "move.",
        0,
        _MOST_STEPS,
        default=0,
    )
    elite_board_width: Whole | None = ranged("An elite's board width.", 8, 64, "cells", None)
    elite_board_height: Whole | None = ranged("An elite's board height.", 8, 64, "cells", None)
    elite_mine_density: Number | None = ranged(
        "An elite's `mine_density`.", 0, 0.5, default=None, ends="(]"
    )
    elite_min_subset_steps: Whole | None = ranged(
        "An elite's `min_subset_steps`.", 0, _MOST_STEPS, default=None
    )
    boss_board_width: Whole | None = ranged("A boss's board width.", 8, 64, "cells", None)
    boss_board_height: Whole | None = ranged("A boss's board height.", 8, 64, "cells", None)
    boss_mine_density: Number | None = ranged(
        "A boss's `mine_density`.", 0, 0.5, default=None, ends="(]"
    )
    boss_min_subset_steps: Whole | None = ranged(
        "A boss's `min_subset_steps`.", 0, _MOST_STEPS, default=None
    )

    def for_rank(self, rank: Rank) -> Self:
        """This row with its `elite_` or `boss_` fields in place of the ordinary ones."""
        changes = self._changes_for(rank) if rank is not Rank.ORDINARY else None
        return self.model_copy(update=changes) if changes else self

    def _changes_for(self, rank: Rank) -> dict[str, float]:
        values = {name: getattr(self, f"{rank}_{name}") for name in _BY_RANK}
        return {name: value for name, value in values.items() if value is not None}

    def regions_of(self, ground: Ground) -> int:
        return int(getattr(self, f"{ground}_region_count"))

    def cells_under(self, ground: Ground) -> int:
        cells = self.board_width * self.board_height - self.mines * (ground is Ground.FOG)
        return round(cells * float(getattr(self, f"{ground}_target_ratio")))

    @property
    def mines(self) -> int:
        """How many mines the board has. A half rounds up."""
        return int(self.mine_density * self._open_to_mines + 0.5)

    @property
    def _open_to_mines(self) -> int:
        return self.board_width * self.board_height - _START_CELLS

    @rule
    def _has_a_mine(self, config: object) -> Iterator[Problem]:
        """There is at least one mine. Their number is round(density × (width × height - 9))."""
        if not self.mines:
            message = (
                f"mine_density {self.mine_density} leaves this board with no mine; "
                f"use {1 / self._open_to_mines:.2g} or more"
            )
            yield Problem(Category.CROSS_FIELD, ("mine_density",), message)

    @rule
    def _has_room(self, config: object) -> Iterator[Problem]:
        """Width × height - 9 - mines is at least `min_safe_count`."""
        if self.min_safe_count > (safe := self._open_to_mines - self.mines):
            message = (
                f"min_safe_count is {self.min_safe_count}, but only {safe} safe cells lie outside "
                "the start; lower it or mine_density, or enlarge the board"
            )
            yield Problem(Category.MIN_SAFE_FEASIBLE, ("min_safe_count",), message)

    @rule
    def _fog_fits(self, config: object) -> Iterator[Problem]:
        """Fog's ratio is at most 8 × density and 0.25, and is 0 exactly when it has no regions."""
        ratio = self.fog_target_ratio
        if ratio > (most := min(_NEIGHBOURS * self.mine_density, MOST_FOG)) and self.mines:
            message = (
                f"fog_target_ratio must be at most {most:g} here, not {ratio}; "
                f"the limit is {_NEIGHBOURS} × mine_density, and never over {MOST_FOG}"
            )
            yield Problem(Category.FOG_DOMAIN_OK, ("fog_target_ratio",), message)
            return
        for problem in self.needs_both("fog_target_ratio", "fog_region_count"):
            yield Problem(Category.FOG_DOMAIN_OK, problem.path, problem.message)

    @rule
    def _is_quick_to_make(self, config: object) -> Iterator[Problem]:
        """Attempts × width × height is at most 16,384."""
        cells = self.board_width * self.board_height
        if (work := self.max_gen_attempts * cells) > _MOST_WORK:
            message = (
                f"max_gen_attempts × width × height is {work:,}, and the limit is {_MOST_WORK:,}; "
                f"use at most {most_attempts(cells)} attempts on this board"
            )
            yield Problem(Category.COST_FEASIBLE, ("max_gen_attempts",), message)

    @rule
    def _lava_and_ice_have_regions(self, config: object) -> Iterator[Problem]:
        """The ratio of lava, and of ice, is 0 exactly when it has no regions."""
        for ground in (Ground.LAVA, Ground.ICE):
            yield from self.needs_both(f"{ground}_target_ratio", f"{ground}_region_count")

    @rule
    def _ranks_keep_the_rules(self, config: object) -> Iterator[Problem]:
        """The boards of an elite and of a boss keep all these rules too."""
        for rank in () if any(self._faults_of_size(config)) else (Rank.ELITE, Rank.BOSS):
            for problem in self.for_rank(rank)._faults_of_size(config):
                changed = list(self._changes_for(rank))
                name = problem.path[0] if problem.path[0] in changed else changed[0]
                message = f"with the {rank}_ fields, {problem.message}"
                yield Problem(problem.category, (f"{rank}_{name}",), message)

    def _faults_of_size(self, config: object) -> Iterator[Problem]:
        for check in (self._has_a_mine, self._has_room, self._fog_fits, self._is_quick_to_make):
            yield from check(config)
