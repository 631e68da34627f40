"""Sweep's enemies, and how they grow along a run."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Annotated

from config.engine.abilities.holding import MOST_HELD
from config.engine.diagnostics import Category, Problem, Severity
from config.engine.schema.fields import (
    AnyCase,
    Flag,
    Label,
    Name,
    NameOrNone,
    Number,
    RefersTo,
    Whole,
)
from config.engine.schema.progress import ProgressRow
from config.engine.schema.table import Row, Section, about, listed, ranged, rule
from config.schemas.run.pictures import Picture, pictured
from config.schemas.sweep.abilities import OfEnemy

_LEAST_SCALE, _MOST_SCALE = 0.1, 10
MOST_STANDING = 3
"""The most enemies that can be alive at once."""
MOST_FOUGHT = 12
"""The most enemies in one fight, counting the dead and all that are summoned."""


class Armor(StrEnum):
    NONE = auto()
    A = auto()
    B = auto()


class Beat(StrEnum):
    ATTACK = auto()
    CHARGE = auto()
    HEAVY = auto()
    GUARD = auto()
    BOOST = auto()
    HINDER = auto()
    SUMMON = auto()

    @property
    def is_trick(self) -> bool:
        """A trick is neither a blow nor the wait for one. Weakening its enemy foils it."""
        return self not in (Beat.ATTACK, Beat.CHARGE, Beat.HEAVY)


class Rank(StrEnum):
    ORDINARY = auto()
    ELITE = auto()
    BOSS = auto()


class EnemyKind(Section):
    """What enemy.toml and bestiary.toml both say of an enemy."""

    enemy_id: Name = about("The id of this kind of enemy.")
    display_name: Label = about("The name that players see.")
    sides: Whole = ranged("The sides of its polygon; 2 or fewer is a circle.", 0, 12, default=5)
    hue: Whole = ranged("The hue of its colour.", 0, 360, "degrees", default=350)
    has_body: Flag = about(
        "Whether that polygon is drawn, with eyes, in front of its picture.", True
    )
    picture: Picture = pictured()
    unit_count: Whole = ranged(
        "The fewest of them in a fight, and the number when they are first met.", 1, MOST_STANDING
    )
    unit_count_max: Whole | None = ranged(
        "The most of them in a fight; `unit_count` if left out.", 1, MOST_STANDING, default=None
    )
    escort: Annotated[tuple[Name, ...], RefersTo("bestiary")] = listed(
        "Other enemies that come with them.", 0, MOST_STANDING - 1
    )
    armor_type: Annotated[Armor, AnyCase] = about(
        "Its armour: a is thick hide, and b is plate.", Armor.NONE
    )
    hp: Whole = ranged("Its health, before difficulty.", 1, 999, "hp")
    atk: Whole = ranged("The damage of an attack beat, before difficulty.", 0, 999, "hp")
    heavy_multiplier: Whole = ranged("A heavy beat deals this many times its attack.", 1, 16)
    pattern: tuple[Annotated[Beat, AnyCase], ...] = listed(
        "Its moves, called beats. It plays one a round, in a loop.", 1, 8
    )
    guard_shield: Whole = ranged(
        "The shield that its guard beat gives to the weakest enemy.", 0, 999, "hp", 8
    )
    boost_attack: Whole = ranged(
        "What its boost beat adds to each enemy's attack.", 0, 999, "hp", 1
    )
    hinder_points: Whole = ranged(
        "The action points that its hinder beat takes from the next round.", 0, 32, "points", 1
    )
    summons: Annotated[NameOrNone, RefersTo("bestiary")] = about(
        "The enemy that its summon beat brings; its own kind if left out.", None
    )
    advantage_per_round_cap: Whole = ranged(
        "The ambush stacks that it can gain in a round; 0 makes it immune.", 0, 16, default=4
    )
    abilities: OfEnemy = listed("What each of them does besides its beats.", 0, MOST_HELD)
    weight: Whole = ranged(
        "Its weight in the draw among the enemies that suit a node.", 0, 999, default=10
    )
    board_variations: Annotated[tuple[Name, ...], RefersTo("variation")] = listed(
        "Variations that its boards have in any biome, if the board's row has regions for them.",
        0,
        4,
    )

    @rule
    def _count_is_a_range(self, config: object) -> Iterator[Problem]:
        """`unit_count_max` is at least `unit_count`."""
        if self.unit_count_max is not None and self.unit_count_max < self.unit_count:
            message = (
                f"unit_count_max must be at least unit_count, {self.unit_count}, "
                f"not {self.unit_count_max}; leave it out for a fixed number"
            )
            yield Problem(Category.CROSS_FIELD, ("unit_count_max",), message)

    @rule
    def _escort_has_room(self, config: object) -> Iterator[Problem]:
        """The enemies and their escort are at most 3 in all."""
        if (most := (self.unit_count_max or self.unit_count) + len(self.escort)) > MOST_STANDING:
            message = (
                f"with this escort there could be {most} enemies, and {MOST_STANDING} can fight "
                "at once; shorten it, or lower the count"
            )
            yield Problem(Category.CROSS_FIELD, ("escort",), message)


class SweepEnemyRow(EnemyKind, ProgressRow):
    """Sweep's enemies, by place in the run. A place has exactly one kind."""

    key_fields = ("level_index", "node_depth", "enemy_id")

    rank: Annotated[Rank | None, AnyCase] = about(
        "If given, it is only for nodes of this rank. Other nodes get the nearest row of their "
        "level that suits them.",
        None,
    )


class BestiaryRow(EnemyKind, Row):
    """More of Sweep's enemies. Each may be dealt to a node, escort another or be summoned."""

    key_fields = ("enemy_id",)
    may_be_empty = True

    rank: Annotated[Rank, AnyCase] = about(
        "The rank of the nodes that it is dealt to.", Rank.ORDINARY
    )
    levels: tuple[Annotated[Whole, ranged("A level.", 1, 1_000_000)], ...] = listed(
        "The levels on which it is dealt. With none, it only escorts or is summoned.", 0, 32
    )
    first_depth: Whole = ranged("It is dealt from this depth on.", 0, 1_000_000, default=0)


Kind = SweepEnemyRow | BestiaryRow


class DifficultyRow(ProgressRow):
    """How Sweep's enemies grow, by place in the run."""

    hp_multiplier: Number = ranged("Multiplies enemies' health.", _LEAST_SCALE, _MOST_SCALE)
    atk_multiplier: Number = ranged("Multiplies enemies' attack.", _LEAST_SCALE, _MOST_SCALE)
    elite_hp_multiplier: Number = ranged(
        "Further multiplies an elite's health.", _LEAST_SCALE, _MOST_SCALE, "", 1.0
    )
    elite_atk_multiplier: Number = ranged(
        "Further multiplies an elite's attack.", _LEAST_SCALE, _MOST_SCALE, "", 1.0
    )
    boss_hp_multiplier: Number = ranged(
        "Further multiplies a boss's health.", _LEAST_SCALE, _MOST_SCALE, "", 1.0
    )
    boss_atk_multiplier: Number = ranged(
        "Further multiplies a boss's attack.", _LEAST_SCALE, _MOST_SCALE, "", 1.0
    )

    def scale(self, stat: str, rank: str | None = None) -> float:
        """The whole multiplier of "hp" or "atk", for an enemy of some rank."""
        return min(max(self._product(stat, rank), _LEAST_SCALE), _MOST_SCALE)

    def _product(self, stat: str, rank: str | None) -> float:
        plain: float = getattr(self, f"{stat}_multiplier")
        is_plain = rank in (None, Rank.ORDINARY)
        return plain * (1 if is_plain else getattr(self, f"{rank}_{stat}_multiplier"))

    @rule
    def _products_stay_in_range(self, config: object) -> Iterator[Problem]:
        """A multiplier times that of a rank is held within 0.1 to 10, with a warning."""
        for rank in (Rank.ELITE, Rank.BOSS):
            for stat in ("hp", "atk"):
                name, product = f"{rank}_{stat}_multiplier", self._product(stat, rank)
                if product != (scale := self.scale(stat, rank)):
                    message = f"{stat}_multiplier × {name} is {product:g}; the game uses {scale:g}"
                    yield Problem(Category.OUT_OF_RANGE, (name,), message, Severity.WARNING)
