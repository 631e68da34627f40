"""Sweep's boards, the fog on them, and the items that counter it."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Annotated

from config.engine.diagnostics import Category, Problem, Severity
from config.engine.schema.fields import AnyCase, Label, Name, Number, RefersTo, Whole, Word
from config.engine.schema.progress import ProgressRow
from config.engine.schema.table import Row, about, frozen, listed, ranged, rule

_START_CELLS = 3 * 3
_NEIGHBOURS = 8
MOST_FOG = 0.25
_MOST_WORK = 16_384


def most_attempts(cells: int) -> int:
    return _MOST_WORK // cells


class BoardGenRow(ProgressRow):
    """Sweep's boards, by place in the run."""

    reserved_prefixes = ("elite_", "boss_")

    board_width: Whole = ranged("Across.", 8, 64, "cells")
    board_height: Whole = ranged("Down.", 8, 64, "cells")
    mine_density: Number = ranged("The share of mines outside the 3×3 start.", 0, 0.5, ends="(]")
    inferability_target: Number = ranged("The share of safe cells that logic must reach.", 0.85, 1)
    solver_rules: Word = frozen("The logic that a board may ask for.", "single_subset")
    min_safe_count: Whole = ranged("Safe cells still closed at the start.", 1, 999, "cells")
    max_gen_attempts: Whole = ranged("Boards tried before the best is taken.", 1, 32)
    fog_region_count: Whole = ranged("Separate patches of fog.", 0, 32)
    fog_target_ratio: Number = ranged("The share of safe cells under fog.", 0, 1, ends="[)")
    board_biome: tuple[Name, ...] = listed("Tags that a variation's biome_tag can meet.", 1, 32)

    @property
    def mines(self) -> int:
        """A half rounds up."""
        return int(self.mine_density * self._open_to_mines + 0.5)

    @property
    def _open_to_mines(self) -> int:
        return self.board_width * self.board_height - _START_CELLS

    @rule
    def _has_a_mine(self, config: object) -> Iterator[Problem]:
        """Mines, round(density × (width × height - 9)), number at least one."""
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


class Scope(StrEnum):
    REGION = auto()
    GLOBAL = auto()


class InfoMask(StrEnum):
    NONE = auto()
    HIDE_NUMBERS = auto()


class CellConstraint(StrEnum):
    ANY = auto()
    SAFE_NONZERO = auto()


class VariationRow(Row):
    """Twists on a Sweep board, such as fog."""

    key_fields = ("variant_id",)

    variant_id: Name = about("Its name in tables.")
    display_name: Label = about("What the player sees.")
    unlock_level: Whole = ranged("The first level on which it appears.", 1, 999)
    scope: Annotated[Scope, AnyCase] = about("How much of a board it covers.")
    info_mask: Annotated[InfoMask, AnyCase] = about("What it hides.")
    cell_constraint: Annotated[CellConstraint, AnyCase] = about("Which cells it may cover.")
    biome_tag: tuple[Name, ...] = listed("The boards that it suits; all, if empty.", 0, 32)
    counter_item_ids: Annotated[tuple[Name, ...], RefersTo("aux_item")] = listed(
        "Given to the hero on a level that has it.", 0, 32
    )

    @property
    def hides_numbers(self) -> bool:
        return self.info_mask is InfoMask.HIDE_NUMBERS

    @property
    def is_safe(self) -> bool:
        """Whether a player who sees it over a cell knows that there is no mine."""
        return self.cell_constraint is CellConstraint.SAFE_NONZERO

    def suits(self, level_index: int, board: BoardGenRow) -> bool:
        meets = not self.biome_tag or not set(self.biome_tag).isdisjoint(board.board_biome)
        return meets and level_index >= self.unlock_level and board.fog_region_count > 0

    @rule
    def _hides_only_numbers(self, config: object) -> Iterator[Problem]:
        """`hide_numbers` needs `safe_nonzero`."""
        if self.hides_numbers and not self.is_safe:
            message = (
                "hide_numbers over a mine or a zero would force a guess; "
                'set cell_constraint = "safe_nonzero"'
            )
            yield Problem(Category.VARIATION_MASK_CONSTRAINT, ("cell_constraint",), message)

    @rule
    def _global_is_for_later(self, config: object) -> Iterator[Problem]:
        """The scope `global` is reserved, and gets a warning."""
        if self.scope is Scope.GLOBAL:
            message = 'the scope "global" is reserved, and does nothing yet; use "region"'
            yield Problem(Category.OUT_OF_RANGE, ("scope",), message, Severity.WARNING)


class ItemEffect(StrEnum):
    REVEAL_NUMBERS = auto()


class ItemTarget(StrEnum):
    FOG_CELL = auto()
    ANY_CELL = auto()
    BOARD = auto()


_TARGETS = {ItemEffect.REVEAL_NUMBERS: (ItemTarget.FOG_CELL, ItemTarget.ANY_CELL)}


class AuxItemRow(Row):
    """Items that help to read a Sweep board."""

    key_fields = ("item_id",)

    item_id: Name = about("What other tables call it.")
    display_name: Label = about("What the player sees.")
    effect_kind: Annotated[ItemEffect, AnyCase] = about("What it does.")
    target: Annotated[ItemTarget, AnyCase] = about("What it is used on.")
    radius: Whole = ranged("How far around that it acts.", 0, 4, "cells")
    count_per_level: Whole = ranged("How many the hero starts a level with.", 0, 99)

    @rule
    def _suits_its_target(self, config: object) -> Iterator[Problem]:
        """`reveal_numbers` is used on a cell, never on the whole board."""
        if self.target not in (targets := _TARGETS[self.effect_kind]):
            message = (
                f"{self.effect_kind} cannot be used on {self.target}; use {' or '.join(targets)}"
            )
            yield Problem(Category.TARGET_VIOLATION, ("target",), message)
