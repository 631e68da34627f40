"""The kinds of part, and the sets of them that a run can start with."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import AnyCase, Flag, Name, Number, Prose, RefersTo, Whole
from config.engine.schema.table import Row, Table, about, listed, ranged, rule, table_rule
from config.schemas.run.abilities import Element, OfTowers, ability_list
from config.schemas.run.quality import BEST, WORST
from config.schemas.run.unlocks import Pictured, Unlockable

if TYPE_CHECKING:
    from config.schemas import Config

MOST_TAGS = 3
"""The most tags that one part can have, besides that of its kind."""
MOST_FORKS = 2

TagNames = Annotated[tuple[Name, ...], RefersTo("tag")]
TowerNames = Annotated[tuple[Name, ...], RefersTo("defense_tower")]


class Slot(StrEnum):
    MUZZLE = auto()
    BEARING = auto()
    BASE = auto()


class Attack(StrEnum):
    BULLET = auto()
    SPLASH = auto()
    LASER = auto()


class PartRow(Unlockable):
    description: Prose | None = about("What it is good for.", None)
    price: Whole = ranged("What it adds to a tower's price.", 0, 1_000_000, "energy")
    durability: Whole = ranged("The durability of a new part.", 1, 10_000, default=100)
    innate_tags: TagNames = listed(
        "Tags that every part of this kind has, besides those that it rolls.", 0, 1
    )
    heat_percent: Whole = ranged(
        "Added to its stats in a land with heat, and added twice on lava.", -45, 100, "%", 0
    )
    abilities: OfTowers = ability_list("The abilities that it gives to its tower.")

    @staticmethod
    @table_rule
    def _one_is_open(rows: "list[PartRow]", config: object) -> Iterator[Problem]:
        """At least one kind needs no unlocking."""
        if rows and all(row.unlock for row in rows):
            message = "a new player could get no part for this slot; remove one kind's unlock"
            yield Problem(Category.CROSS_FIELD, (0, "unlock"), message)


class MuzzleRow(PartRow):
    """The part of a tower that decides its damage and attack."""

    key_fields = ("muzzle_id",)

    muzzle_id: Name = about("Its id, by which other tables name it.")
    attack: Annotated[Attack, AnyCase] = about("How it hits.")
    damage: Number = ranged("The damage of one hit, before armour and resistance.", 0, 1e9, "hp")
    pellets: Whole = ranged("The hits that a shot lands on each victim.", 1, 12, default=1)
    armour_piercing: Number = ranged("The share of armour that it ignores.", 0, 1, default=0.0)
    shot_speed: Number = ranged(
        "The speed of its bullet or shell.", 0, 3000, "cells a second", default=0.0
    )
    radius_cells: Number = ranged(
        "The radius of a bullet or of a shell's blast, or half a beam's width.",
        0,
        16,
        "cells",
        default=0.0,
    )
    fire_rate_multiplier: Number = ranged("Multiplies the base's fire rate.", 0.05, 4, default=1.0)
    range_multiplier: Number = ranged("Multiplies the bearing's range.", 0.25, 4, default=1.0)
    forks: Annotated[tuple[Name, ...], RefersTo("defense_fork")] = listed(
        "The forks from which the player chooses at a tower's last upgrade. The first is the "
        "default.",
        0,
        MOST_FORKS,
    )

    @rule
    def _forks_differ(self, config: object) -> Iterator[Problem]:
        """No fork is listed twice."""
        yield from self.once_each("forks")

    @rule
    def _only_shots_have_speed(self, config: object) -> Iterator[Problem]:
        """A laser has no `shot_speed`. Any other attack has one of at least 1."""
        if self.attack is Attack.LASER and self.shot_speed:
            message = "a laser hits at once, so shot_speed would do nothing; remove it"
            yield Problem(Category.CROSS_FIELD, ("shot_speed",), message)
        if self.attack is not Attack.LASER and self.shot_speed < 1:
            message = f"a {self.attack} attack needs a shot_speed; give it 1 cell a second or more"
            yield Problem(Category.CROSS_FIELD, ("shot_speed",), message)


class ForkRow(Pictured):
    """What a tower can become at its last level. A muzzle lists its `forks`."""

    key_fields = ("fork_id",)
    may_be_empty = True

    fork_id: Name = about("Its id, as a muzzle's `forks` names it.")
    description: Prose | None = about("What it is good for.", None)
    abilities: OfTowers = ability_list("The abilities that a tower gains by taking this fork.", 1)


class BearingRow(PartRow):
    """The part of a tower that decides its turn rate and range."""

    key_fields = ("bearing_id",)

    bearing_id: Name = about("Its id, by which other tables name it.")
    turn_rate: Number = ranged("How fast the muzzle swings.", 1, 5400, "degrees a second")
    range_cells: Number = ranged(
        "The range, from the tower's middle to an enemy's.", 0.5, 64, "cells"
    )
    blind_cells: Number = ranged("It cannot aim at anything nearer.", 0, 64, "cells", default=0.0)

    @rule
    def _sees_something(self, config: object) -> Iterator[Problem]:
        """`blind_cells` is below `range_cells`."""
        if self.blind_cells >= self.range_cells:
            message = f"it would see nothing; lower blind_cells below {self.range_cells:g}"
            yield Problem(Category.CROSS_FIELD, ("blind_cells",), message)


class BaseRow(PartRow):
    """The part of a tower that decides its fire rate and element."""

    key_fields = ("base_id",)

    base_id: Name = about("Its id, by which other tables name it.")
    fire_rate: Number = ranged("How often the tower fires.", 0.01, 60, "shots a second")
    element: Annotated[Element, AnyCase] = about(
        "The element of its hits, which decides the resistance that they meet."
    )
    stored_shots: Whole = ranged(
        "How many shots it saves up while idle, for a burst.", 0, 100, "shots", default=0
    )
    ignores_shields: Flag = about("Whether its hits pass through shields.", False)


class TowerRow(Row):
    """Sets of three parts, for a mode or a kit to start with."""

    key_fields = ("tower_id",)

    tower_id: Name = about("Its id, by which other tables name it.")
    muzzle: Annotated[Name, RefersTo("defense_muzzle")] = about("Decides damage and attack.")
    bearing: Annotated[Name, RefersTo("defense_bearing")] = about("Decides turn rate and range.")
    base: Annotated[Name, RefersTo("defense_base")] = about("Decides fire rate and element.")
    quality: Whole = ranged("The quality of all three parts.", WORST, BEST, default=WORST)
    muzzle_tags: TagNames = listed("The muzzle's tags. None are rolled.", 0, MOST_TAGS)
    bearing_tags: TagNames = listed("The bearing's tags.", 0, MOST_TAGS)
    base_tags: TagNames = listed("The base's tags.", 0, MOST_TAGS)

    def part(self, slot: Slot) -> tuple[str, tuple[str, ...]]:
        """The kind and the tags of the part in one slot."""
        return getattr(self, slot), getattr(self, f"{slot}_tags")

    @rule
    def _no_tag_repeats(self, config: object) -> Iterator[Problem]:
        """No part has a tag twice."""
        for slot in Slot:
            if len(set(tags := self.part(slot)[1])) < len(tags):
                message = "a part cannot have a tag twice; for two stacks, put it on two parts"
                yield Problem(Category.DUPLICATE_KEY, (f"{slot}_tags",), message)


def table_of(slot: Slot) -> str:
    return f"defense_{slot}"


def kinds_of(config: "Config", slot: Slot) -> Table[PartRow]:
    kinds: Table[PartRow] = getattr(config, table_of(slot))
    return kinds


def mean_quality(muzzle: int, bearing: int, base: int) -> int:
    """A tower's quality, which is the mean of its parts' rounded to the nearest whole number."""
    return (muzzle + bearing + base + 1) // len(Slot)
