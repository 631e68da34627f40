"""The land of an act: its heat, and its slopes."""

from collections.abc import Iterator

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Label, Name, Number, Prose, Whole, about, ranged
from config.engine.schema.table import Row, Section, rule


class Heat(Section):
    fire_resist: Number = ranged("The least, for any enemy that is not weak to fire.", 0, 1)
    eruption_seconds: Number = ranged("From one to the next.", 1, 600, "seconds")
    warning_seconds: Number = ranged("Its cells are marked so long before.", 0.1, 600, "seconds")
    vents: Whole = ranged("The pools of lava that each leaves, until the next.", 1, 8)
    radius_cells: Number = ranged("Of a pool.", 0, 8, "cells")

    @rule
    def _warns_in_time(self, config: object) -> Iterator[Problem]:
        """`warning_seconds` is not above `eruption_seconds`."""
        if self.warning_seconds > self.eruption_seconds:
            message = f"it would warn too early; lower it to {self.eruption_seconds:g} or less"
            yield Problem(Category.CROSS_FIELD, ("warning_seconds",), message)


class Slopes(Section):
    range_percent: Whole = ranged(
        "Gained for each step down to a walker; lost going up.", 0, 30, "%"
    )
    speed_percent: Whole = ranged(
        "Gained for each step that it goes down; lost going up.", 0, 30, "%"
    )
    most_steps: Whole = ranged("A greater difference in height counts as this.", 1, 3, "steps")


class ThemeRow(Row):
    """The lands in which an act can lie. Maps and enemies name theirs."""

    key_fields = ("theme_id",)

    theme_id: Name = about("What other tables call it.")
    display_name: Label = about("What the player sees.")
    description: Prose = about("What the player reads before choosing it.")
    hue: Whole = ranged("Of its colour.", 0, 360, "degrees")
    hp_multiplier: Number = ranged("For every enemy's health.", 0.01, 100, default=1.0)
    heat: Heat | None = about("Makes it a volcano, where parts' `heat_percent` counts.", None)
    slopes: Slopes | None = about("Makes it a mountain, where maps' `heights` count.", None)
