"""Sweep's enemies, and how they grow along a run."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Annotated

from config.engine.abilities.holding import MOST_HELD
from config.engine.diagnostics import Category, Problem, Severity
from config.engine.schema.fields import AnyCase, Label, Name, Number, Reserved, Whole
from config.engine.schema.progress import ProgressRow
from config.engine.schema.table import about, listed, ranged, rule
from config.schemas.sweep.abilities import OfEnemy

_LEAST_SCALE, _MOST_SCALE = 0.1, 10


class Armor(StrEnum):
    NONE = auto()
    A = auto()
    B = auto()


class Beat(StrEnum):
    ATTACK = auto()
    CHARGE = auto()
    HEAVY = auto()


class SweepEnemyRow(ProgressRow):
    """Sweep's enemies, by place in the run. A place has exactly one kind."""

    key_fields = ("level_index", "node_depth", "enemy_id")

    enemy_id: Name = about("Its kind.")
    display_name: Label = about("What the player sees.")
    sides: Whole = ranged("Of its polygon; 2 or fewer is a circle.", 0, 12, default=5)
    hue: Whole = ranged("Of its colour.", 0, 360, "degrees", default=350)
    unit_count: Whole = ranged("The fewest in a battle, and the number on first meeting.", 1, 3)
    unit_count_max: Whole | None = ranged("The most; unit_count if left out.", 1, 3, default=None)
    armor_type: Annotated[Armor, AnyCase] = about("Its column of the armour matrix.", Armor.NONE)
    hp: Whole = ranged("Its health, before difficulty.", 1, 999, "hp")
    atk: Whole = ranged("The damage of an attack beat, before difficulty.", 0, 999, "hp")
    heavy_multiplier: Whole = ranged("A heavy beat deals this many attacks.", 1, 16)
    pattern: Annotated[
        tuple[Annotated[Beat, AnyCase], ...], Reserved("guard|boost|hinder|summon")
    ] = listed("Its beats, one a round, in a loop.", 1, 8)
    advantage_per_round_cap: Whole = ranged(
        "The ambush stacks that it can gain in a round; 0 makes it immune.", 0, 16, default=4
    )
    abilities: OfEnemy = listed("What each of them does beside its beats.", 0, MOST_HELD)

    @rule
    def _count_is_a_range(self, config: object) -> Iterator[Problem]:
        """`unit_count_max` is at least `unit_count`."""
        if self.unit_count_max is not None and self.unit_count_max < self.unit_count:
            message = (
                f"unit_count_max must be at least unit_count, {self.unit_count}, "
                f"not {self.unit_count_max}; leave it out for a fixed number"
            )
            yield Problem(Category.CROSS_FIELD, ("unit_count_max",), message)


class DifficultyRow(ProgressRow):
    """How Sweep's enemies grow, by place in the run."""

    hp_multiplier: Number = ranged("For enemies' health.", _LEAST_SCALE, _MOST_SCALE)
    atk_multiplier: Number = ranged("For their attack.", _LEAST_SCALE, _MOST_SCALE)
    elite_hp_multiplier: Number = ranged("Again, for an elite.", _LEAST_SCALE, _MOST_SCALE, "", 1.0)
    elite_atk_multiplier: Number = ranged(
        "Again, for an elite.", _LEAST_SCALE, _MOST_SCALE, "", 1.0
    )
    boss_hp_multiplier: Number = ranged("Again, for a boss.", _LEAST_SCALE, _MOST_SCALE, "", 1.0)
    boss_atk_multiplier: Number = ranged("Again, for a boss.", _LEAST_SCALE, _MOST_SCALE, "", 1.0)

    def scale(self, stat: str, rank: str | None = None) -> float:
        """The whole multiplier of "hp" or "atk", for an ordinary enemy, an "elite" or a "boss"."""
        return min(max(self._product(stat, rank), _LEAST_SCALE), _MOST_SCALE)

    def _product(self, stat: str, rank: str | None) -> float:
        plain: float = getattr(self, f"{stat}_multiplier")
        return plain * (getattr(self, f"{rank}_{stat}_multiplier") if rank else 1)

    @rule
    def _products_stay_in_range(self, config: object) -> Iterator[Problem]:
        """A product outside 0.1 to 10 is clamped, with a warning."""
        for rank in ("elite", "boss"):
            for stat in ("hp", "atk"):
                name, product = f"{rank}_{stat}_multiplier", self._product(stat, rank)
                if product != (scale := self.scale(stat, rank)):
                    message = f"{stat}_multiplier × {name} is {product:g}; the game uses {scale:g}"
                    yield Problem(Category.OUT_OF_RANGE, (name,), message, Severity.WARNING)
