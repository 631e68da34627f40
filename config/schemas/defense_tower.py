"""The three parts of a tower, and the ready-made towers that join them."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Annotated

from config.diagnostics import Category, Problem
from config.schemas.fields import AnyCase, Label, Name, Number, RefersTo, Whole, about, ranged
from config.schemas.table import Row, rule


class Attack(StrEnum):
    BULLET = auto()
    SPLASH = auto()
    LASER = auto()


class Element(StrEnum):
    PHYSICAL = auto()
    FIRE = auto()
    ICE = auto()
    POISON = auto()


class PartRow(Row):
    display_name: Label = about("What the player sees.")
    price: Whole = ranged("Its share of a tower's price.", 0, 1_000_000, "energy")


class MuzzleRow(PartRow):
    """The part of a tower that decides its damage and attack."""

    key_fields = ("muzzle_id",)

    muzzle_id: Name = about("What other tables call it.")
    attack: Annotated[Attack, AnyCase] = about("How it hits.")
    damage: Number = ranged("Of one hit, before armour and resistance.", 0, 1e9, "hp")
    shot_speed: Number = ranged("Of a bullet or a shell.", 0, 3000, "cells a second", default=0.0)
    radius_cells: Number = ranged(
        "Of a bullet, a shell's blast, or half a beam's width.", 0, 16, "cells", default=0.0
    )
    fire_rate_multiplier: Number = ranged("For the base's fire rate.", 0.05, 4, default=1.0)

    @rule
    def _only_shots_have_speed(self, config: object) -> Iterator[Problem]:
        """A laser has no `shot_speed`. Any other attack has one of at least 1."""
        if self.attack is Attack.LASER and self.shot_speed:
            message = "a laser hits at once, so shot_speed would do nothing; remove it"
            yield Problem(Category.CROSS_FIELD, ("shot_speed",), message)
        if self.attack is not Attack.LASER and self.shot_speed < 1:
            message = f"a {self.attack} attack needs a shot_speed; give it 1 cell a second or more"
            yield Problem(Category.CROSS_FIELD, ("shot_speed",), message)


class BearingRow(PartRow):
    """The part of a tower that decides its turn rate and range."""

    key_fields = ("bearing_id",)

    bearing_id: Name = about("What other tables call it.")
    turn_rate: Number = ranged("How fast the muzzle swings.", 1, 5400, "degrees a second")
    range_cells: Number = ranged("From the tower's middle to an enemy's.", 0.5, 64, "cells")


class BaseRow(PartRow):
    """The part of a tower that decides its fire rate and element."""

    key_fields = ("base_id",)

    base_id: Name = about("What other tables call it.")
    fire_rate: Number = ranged("How often the tower fires.", 0.01, 60, "shots a second")
    element: Annotated[Element, AnyCase] = about("Which resistance its hits and burns meet.")
    burn_per_second: Number = ranged("Dealt after a hit, through armour.", 0, 1e9, "hp", 0.0)
    burn_seconds: Number = ranged("How long a burn lasts.", 0, 600, "seconds", 0.0)
    slow_share: Number = ranged("The share of its speed that a hit enemy loses.", 0, 1, "", 0.0)
    slow_seconds: Number = ranged("How long a slow lasts.", 0, 600, "seconds", 0.0)

    @rule
    def _burn_is_whole(self, config: object) -> Iterator[Problem]:
        """A burn has both its damage and its time, or neither."""
        return self.needs_both("burn_per_second", "burn_seconds")

    @rule
    def _slow_is_whole(self, config: object) -> Iterator[Problem]:
        """A slow has both its share and its time, or neither."""
        return self.needs_both("slow_share", "slow_seconds")


class TowerRow(Row):
    """Ready-made towers."""

    key_fields = ("tower_id",)

    tower_id: Name = about("What other tables call it.")
    display_name: Label = about("What the player sees.")
    muzzle: Annotated[Name, RefersTo("defense_muzzle")] = about("Decides damage and attack.")
    bearing: Annotated[Name, RefersTo("defense_bearing")] = about("Decides turn rate and range.")
    base: Annotated[Name, RefersTo("defense_base")] = about("Decides fire rate and element.")
