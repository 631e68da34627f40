"""Where Lucky Dice leads: Slap Down, Treasure Heist, or coins at once."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.phrases import either
from config.engine.schema.fields import AnyCase, Label, Name, Prose, Whole
from config.engine.schema.table import Row, Section, about, listed, ranged, rule, table_rule
from config.schemas.dice.rules import MOST_COINS

_KINDS = ("coins", "slap_down", "heist")


class Variant(StrEnum):
    NORMAL = auto()
    BONUS = auto()
    TUTORIAL = auto()


class Mark(Section):
    worth: Whole = ranged("What a plain slap takes from it.", 1, MOST_COINS, "coins")
    needle_ticks: Whole = ranged(
        "The needle's time from an end of the dial to its centre.", 2, 300, "ticks"
    )


class SlapDownRules(Section):
    buildings: tuple[Mark, ...] = listed(
        "The rival's buildings. They stand in a random order.", 1, 6
    )
    shields: Whole = ranged("How many of the buildings hide a shield.", 0, 6, "shields")
    slaps: Whole = ranged(
        "How many slaps the player has. Each building takes one at most.", 1, 6, "slaps"
    )
    centre_percent: Whole = ranged("The centre's share of the dial's width.", 0, 100, "%")
    double_percent: Whole = ranged(
        "The share of `worth` that a slap in the centre takes, if there is no shield.",
        0,
        1000,
        "%",
        200,
    )
    shielded_percent: Whole = ranged(
        "The share of `worth` that a slap takes through an unbroken shield.", 0, 100, "%"
    )

    @rule
    def _shields_have_buildings(self, config: object) -> Iterator[Problem]:
        """There are no more `shields` than `buildings`."""
        if self.shields > len(self.buildings):
            message = f"there are only {len(self.buildings)} buildings to shield; lower shields"
            yield Problem(Category.CROSS_FIELD, ("shields",), message)


class Treasure(Section):
    display_name: Label = about("The name that players see.")
    sides: Whole = ranged("The sides of its polygon; 2 or fewer is a circle.", 0, 12, default=4)
    hue: Whole = ranged("The hue of its colour.", 0, 360, "degrees", default=45)
    doors: Whole = ranged("How many doors hide it.", 1, 4, "doors")
    coins: Whole = ranged("What each one is worth.", 0, MOST_COINS, "coins")
    set_coins: Whole = ranged("The bonus for each full set.", 0, MOST_COINS, "coins", default=0)


class HeistRules(Section):
    treasures: tuple[Treasure, ...] = listed("The kinds of loot.", 1, 4)
    alarms: Whole = ranged("How many further doors hide an alarm.", 0, 8, "doors")
    caught_at: Whole = ranged("The heist ends at this many alarms.", 1, 8, default=2)
    set_size: Whole = ranged("How many treasures of one kind make a set.", 2, 4, default=3)
    consolation: Whole = ranged(
        "What a player who is caught gets in place of the bag.", 0, MOST_COINS, "coins"
    )

    @property
    def doors(self) -> int:
        return self.alarms + sum(treasure.doors for treasure in self.treasures)


class LuckyModeRow(Row):
    """The modes that a result, or an `enter_mode` action, leads to. All pay by the multiplier."""

    key_fields = ("mode_key",)

    mode_key: Name = about("Its id, as traces and `enter_mode` name it.")
    display_name: Label = about("The name that players see.")
    target_key: Name = about(
        "The name that it shares with its other variants. Lucky results lead to it by this name."
    )
    variant: Annotated[Variant, AnyCase] = about(
        "Which variant of that target it is.", Variant.NORMAL
    )
    lesson: Prose | None = about("Text that is shown during its mini-game, to teach it.", None)
    coins: Whole | None = ranged("The coins that it pays at once.", 0, MOST_COINS, "coins", None)
    rerolls: Whole = ranged(
        "In a den, how many rerolls of a part's tags it gives, whatever the bet.", 0, 2, default=0
    )
    items: Whole = ranged(
        "In a den, how many battle items it gives, whatever the bet.", 0, 2, "items", 0
    )
    slap_down: SlapDownRules | None = about("A game of Slap Down.", None)
    heist: HeistRules | None = about("A game of Treasure Heist.", None)

    @rule
    def _is_of_one_kind(self, config: object) -> Iterator[Problem]:
        """It has exactly one of `coins`, `slap_down` and `heist`."""
        given = [name for name in _KINDS if getattr(self, name) is not None]
        if not given:
            yield Problem(Category.MISSING_FIELD, (), f"this mode is empty; add {either(_KINDS)}")
        elif len(given) > 1:
            message = f"a mode cannot have both {given[0]} and {given[1]}; keep one"
            yield Problem(Category.CROSS_FIELD, (given[1],), message)

    @staticmethod
    @table_rule
    def _variants_differ(rows: "list[LuckyModeRow]", config: object) -> Iterator[Problem]:
        """No two rows have the same `target_key` and `variant`."""
        firsts: dict[tuple[str, Variant], LuckyModeRow] = {}
        for index, row in enumerate(rows):
            first = firsts.setdefault((row.target_key, row.variant), row)
            if first.mode_key != row.mode_key:
                message = (
                    f"{first.mode_key} is already the {row.variant} variant of {row.target_key}; "
                    "change this one's target_key or variant"
                )
                yield Problem(Category.DUPLICATE_KEY, (index, "target_key"), message)
