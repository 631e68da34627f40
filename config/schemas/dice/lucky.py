"""Lucky Dice: its sets, its candidates, and what scales their weights."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.phrases import shown, way_out
from config.engine.schema.fields import AnyCase, Flag, Label, Name, NameOrNone, RefersTo, Whole
from config.engine.schema.table import Row, about, listed, ranged, rule, table_rule
from config.schemas.dice.modes import Variant

if TYPE_CHECKING:
    from config.schemas import Config

FEWEST_SLOTS, MOST_SLOTS = 2, 4
HEAVIEST = 1_000_000
HIGHEST_LEVEL = 100


class TriggerSource(StrEnum):
    COMBO = auto()
    """The dice started it, by a rule or a charm."""
    METER = auto()


class Icon(StrEnum):
    ROCKET = auto()
    THIEF = auto()
    CHEST = auto()
    BOMB = auto()
    KEY = auto()
    STAR = auto()
    GEM = auto()
    CROWN = auto()


class LuckySetRow(Row):
    """The special dice that Lucky Dice throws. Their faces are the rows of lucky_result.toml."""

    key_fields = ("set_id",)

    set_id: Name = about("Its id, as games and results name it.")
    slot_count: Whole = ranged("How many result slots show.", FEWEST_SLOTS, MOST_SLOTS, "slots")
    tutorial: Annotated[tuple[Name, ...], RefersTo("lucky_result")] = listed(
        "The results that a tutorial forces, in turn. It ends after the last.", 0, 8
    )

    @rule
    def _tutorial_is_of_this_set(self, config: "Config") -> Iterator[Problem]:
        """The tutorial's results are in the set."""
        for index, name in enumerate(self.tutorial):
            if not config.lucky_result[name].is_in(self.set_id):
                message = f"{shown(name)} is not in this set; add {self.set_id} to its lucky_sets"
                yield Problem(Category.CROSS_FIELD, ("tutorial", index), message)


class LuckyResultRow(Row):
    """The candidates of Lucky Dice. Those that pass the filters are drawn by weight."""

    key_fields = ("result_key",)

    result_key: Name = about("Its id, as other tables and traces name it.")
    display_name: Label = about("The name that players see.")
    icon: Annotated[Icon, AnyCase] = about("What its slots show.", Icon.STAR)
    hue: Whole = ranged("The hue of its colour.", 0, 360, "degrees", default=50)
    target_key: Name = about("Where it leads: the target_key of some rows of lucky_mode.toml.")
    variant: Annotated[Variant, AnyCase] = about(
        "Which variant of that target it leads to.", Variant.NORMAL
    )
    weight: Whole = ranged("Its weight in the draw. At 0 it is never drawn.", 0, HEAVIEST)
    enabled: Flag = about("Whether it can come up at all.", True)
    min_level: Whole = ranged("It is locked below this level.", 1, HIGHEST_LEVEL, default=1)
    sources: tuple[Annotated[TriggerSource, AnyCase], ...] = listed(
        "What must have started Lucky Dice; anything if left out.", 0, len(TriggerSource)
    )
    cooldown: Whole = ranged("After it comes up, it sits out this many Lucky Dice.", 0, 100, "", 0)
    is_default: Flag = about("Whether it is used when no other result can be drawn.", False)
    slot_count: Whole | None = ranged(
        "How many result slots show, in place of its set's number.",
        FEWEST_SLOTS,
        MOST_SLOTS,
        "slots",
        None,
    )
    lucky_sets: Annotated[tuple[Name, ...], RefersTo("lucky_set")] = listed(
        "The sets that it is in; all if left out.", 0, 100
    )

    def is_in(self, set_id: str) -> bool:
        return not self.lucky_sets or set_id in self.lucky_sets

    @rule
    def _leads_to_a_mode(self, config: "Config") -> Iterator[Problem]:
        """Some row of lucky_mode.toml has its `target_key` and its `variant`."""
        if config.lucky_mode.lacks_rows:
            return
        modes = config.lucky_mode.values()
        targets, target = dict.fromkeys(mode.target_key for mode in modes), self.target_key
        variants = [mode.variant for mode in modes if mode.target_key == target]
        if not variants:
            message = f"no row of lucky_mode.toml has the target {shown(target)}"
            advice = way_out(target, targets)
            yield Problem(Category.DANGLING_REFERENCE, ("target_key",), f"{message}; {advice}")
        elif self.variant not in variants:
            message = (
                f"lucky_mode.toml has no {self.variant} variant of {target}; "
                f"add one, or use {variants[0]}"
            )
            yield Problem(Category.DANGLING_REFERENCE, ("variant",), message)

    @rule
    def _is_no_tutorial(self, config: object) -> Iterator[Problem]:
        """`variant` is not `tutorial`, which only a tutorial chooses."""
        if self.variant is Variant.TUTORIAL:
            message = "a tutorial's modes are for the tutorial alone; use normal or bonus"
            yield Problem(Category.CROSS_FIELD, ("variant",), message)

    @staticmethod
    @table_rule
    def _one_default(rows: "list[LuckyResultRow]", config: "Config") -> Iterator[Problem]:
        """A set has at most one default."""
        for set_id in config.lucky_set:
            defaults = [n for n, row in enumerate(rows) if row.is_default and row.is_in(set_id)]
            if len(defaults) > 1:
                message = (
                    f"{rows[defaults[0]].result_key} is already the default of {set_id}; "
                    "take is_default off one of the two"
                )
                yield Problem(Category.CROSS_FIELD, (defaults[1], "is_default"), message)
                return


class LuckyWeightRow(Row):
    """Scales weights by level and activity. Each row that applies does so in turn, rounding up."""

    key_fields = ("weight_id",)

    weight_id: Name = about("Its id, as --set and mods name it.")
    results: Annotated[tuple[Name, ...], RefersTo("lucky_result")] = listed(
        "The results whose weights it scales.", 1, 100
    )
    percent: Whole = ranged(
        "Scales their weights: 100 changes nothing, and 0 rules them out.", 0, 10_000, "%"
    )
    min_level: Whole = ranged("The first level at which it applies.", 1, HIGHEST_LEVEL, default=1)
    max_level: Whole = ranged(
        "The last level at which it applies.", 1, HIGHEST_LEVEL, default=HIGHEST_LEVEL
    )
    activity: NameOrNone = about("It applies only in a game that names this activity.", None)
    display_name: Label | None = about("The name of that activity, as players see it.", None)

    @rule
    def _levels_are_a_range(self, config: object) -> Iterator[Problem]:
        """`max_level` is at least `min_level`."""
        if self.max_level < self.min_level:
            message = f"max_level is below min_level, {self.min_level}; swap them"
            yield Problem(Category.CROSS_FIELD, ("max_level",), message)
