"""What makes one Sweep board differ from another: variations, and the biomes that choose them."""

from collections.abc import Collection, Iterator
from enum import StrEnum, auto
from functools import cache
from typing import Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import AnyCase, Label, Name, RefersTo, Whole, tidy
from config.engine.schema.table import Row, about, listed, ranged, rule
from config.schemas.sweep.board import BoardGenRow, Ground

Steps = tuple[tuple[int, int], ...]
"""The offsets, across and down, from a cell to each that its number counts, in reading order."""

MOST_COUNTED = 8
FARTHEST_STEP = 2


class Scope(StrEnum):
    REGION = auto()
    GLOBAL = auto()


class InfoMask(StrEnum):
    NONE = auto()
    HIDE_NUMBERS = auto()


class CellConstraint(StrEnum):
    ANY = auto()
    SAFE_NONZERO = auto()


class Reach(StrEnum):
    SIDES = auto()
    CORNERS = auto()
    FAR_SIDES = auto()
    FAR_CORNERS = auto()
    KNIGHT = auto()


_LEAPS = {
    Reach.SIDES: [0, 1],
    Reach.CORNERS: [1, 1],
    Reach.FAR_SIDES: [0, 2],
    Reach.FAR_CORNERS: [2, 2],
    Reach.KNIGHT: [1, 2],
}
"""For each reach, its distance along one axis and along the other, in any direction."""


@cache
def steps_of(*counts: Reach) -> Steps:
    leaps, span = [_LEAPS[each] for each in counts], range(-FARTHEST_STEP, FARTHEST_STEP + 1)
    return tuple((x, y) for y in span for x in span if sorted((abs(x), abs(y))) in leaps)


ALL_AROUND = steps_of(Reach.SIDES, Reach.CORNERS)

_FIELDS_OF = {
    Ground.FOG: ("info_mask", "cell_constraint"),
    Ground.LAVA: ("ground", "burn", "charge_percent"),
    Ground.ICE: ("ground",),
    None: ("counts",),
}
"""The fields that each kind of variation reads. None stands for the global kind."""


class VariationRow(Row):
    """Twists on a Sweep board, which has at most one each of fog, lava, ice and global ones."""

    key_fields = ("variant_id",)

    variant_id: Name = about("Its id, by which other tables name it.")
    display_name: Label = about("The name that players see.")
    unlock_level: Whole = ranged("The first level on which it appears.", 1, 999)
    scope: Annotated[Scope, AnyCase] = about(
        "A region covers some cells. A global one changes what every number counts."
    )
    ground: Annotated[Ground, AnyCase] = about(
        "What covers a region. Lava burns whoever digs it. Ice stops cascades, and the first dig "
        "only cracks it.",
        Ground.FOG,
    )
    info_mask: Annotated[InfoMask, AnyCase] = about("What fog hides.", InfoMask.NONE)
    cell_constraint: Annotated[CellConstraint, AnyCase] = about(
        "Which cells fog may cover.", CellConstraint.ANY
    )
    burn: Whole = ranged(
        "The health that a dig in lava costs. It never takes the last point.", 0, 999, "hp", 0
    )
    charge_percent: Whole = ranged(
        "What a dig in lava charges, as a percent of the usual. The extra passes the cap.",
        100,
        1000,
        "%",
        100,
    )
    counts: tuple[Annotated[Reach, AnyCase], ...] = listed(
        "The cells that a number counts, if it is global. The far ones are two cells away.", 0, 2
    )
    biome_tag: tuple[Name, ...] = listed(
        "The biomes that it is found in; all of them if empty.", 0, 32
    )
    counter_item_ids: Annotated[tuple[Name, ...], RefersTo("aux_item")] = listed(
        "The items that the hero is given on a level that has it.", 0, 32
    )

    @property
    def kind(self) -> Ground | None:
        """The ground that it lays, or None if it is global."""
        return self.ground if self.scope is Scope.REGION else None

    @property
    def steps(self) -> Steps:
        return steps_of(*self.counts)

    @property
    def hides_numbers(self) -> bool:
        return self.info_mask is InfoMask.HIDE_NUMBERS

    @property
    def is_safe(self) -> bool:
        """Whether a player who sees it over a cell knows that there is no mine."""
        return self.cell_constraint is CellConstraint.SAFE_NONZERO

    def fits(self, board: BoardGenRow) -> bool:
        """Whether the board's row gives regions to its ground. A global variation always fits."""
        return self.kind is None or board.regions_of(self.kind) > 0

    def suits(self, level_index: int, board: BoardGenRow, tags: Collection[str]) -> bool:
        meets = not self.biome_tag or not set(self.biome_tag).isdisjoint(tags)
        return meets and level_index >= self.unlock_level and self.fits(board)

    @rule
    def _hides_only_numbers(self, config: object) -> Iterator[Problem]:
        """`hide_numbers` needs `safe_nonzero`."""
        if self.kind is Ground.FOG and self.hides_numbers and not self.is_safe:
            message = (
                "hide_numbers over a mine or a zero would force a guess; "
                'set cell_constraint = "safe_nonzero"'
            )
            yield Problem(Category.VARIATION_MASK_CONSTRAINT, ("cell_constraint",), message)

    @rule
    def _every_field_counts(self, config: object) -> Iterator[Problem]:
        """The fields of fog, of lava and of a global variation are set only for that kind."""
        if self.kind is None and not self.counts:  # the next rule tells of that
            return
        for name in dict.fromkeys(name for names in _FIELDS_OF.values() for name in names):
            is_set = getattr(self, name) != VariationRow.model_fields[name].default
            if is_set and name not in _FIELDS_OF[self.kind]:
                kind = self.kind or "a global variation"
                message = f"{name} does nothing for {kind}; remove it, or change scope or ground"
                yield Problem(Category.CROSS_FIELD, (name,), message)

    @rule
    def _counts_join_the_board(self, config: object) -> Iterator[Problem]:
        """A global variation counts `sides` or `knight`, and no more than eight cells."""
        if self.scope is Scope.REGION:
            return
        yield from self.once_each("counts")
        if not {Reach.SIDES, Reach.KNIGHT} & {*self.counts}:
            message = (
                'a global variation needs "sides" or "knight" in counts, or some cells could '
                "never be reached; add one"
            )
            yield Problem(Category.CROSS_FIELD, ("counts" if self.counts else "scope",), message)
        elif len(self.steps) > MOST_COUNTED:
            message = (
                f"a number would count {len(self.steps)} cells, and the limit is {MOST_COUNTED}; "
                'leave "knight" alone in counts'
            )
            yield Problem(Category.CROSS_FIELD, ("counts",), message)


class Motif(StrEnum):
    GRASS = auto()
    SNOW = auto()
    STONES = auto()
    RIPPLES = auto()
    EMBERS = auto()
    CRYSTALS = auto()
    CHEQUERS = auto()
    STARS = auto()


class BiomeRow(Row):
    """The lands of Sweep. A variation names those that it is found in, and so does a reward's pool.

    A row of board_gen.toml lists those that a level may draw.
    """

    key_fields = ("biome_id",)
    may_be_empty = True

    biome_id: Name = about("Its id, as `board_biome` and `biome_tag` name it.")
    display_name: Label = about("The name that players see.")
    hue: Whole = ranged("The hue of its cells and its light.", 0, 360, "degrees", default=220)
    motif: Annotated[Motif, AnyCase] = about("What is drawn around its boards.", Motif.STONES)

    @property
    def pool_tag(self) -> str:
        """The pool of the rewards for clearing this biome's boards."""
        return str(tidy(f"clear_{self.biome_id}"))
