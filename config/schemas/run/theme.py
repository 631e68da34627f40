"""A theme, which players know as a land: where a level is played, with its heat or slopes."""

from types import MappingProxyType

from config.engine.schema.fields import Label, Name, Number, Prose, Whole
from config.engine.schema.table import Row, Section, about, ranged
from config.schemas.run.abilities import Lent, ability_list
from config.schemas.run.scenery import Scenery


class Heat(Section):
    retired = MappingProxyType(
        {
            "eruption_seconds": "set ability.LAND_eruption.when.seconds",
            "warning_seconds": "set ability.LAND_eruption.when.warning_seconds",
            "vents": "set ability.LAND_eruption.do.0.pools",
            "radius_cells": "set ability.LAND_eruption.do.0.radius_cells",
        }
    )

    fire_resist: Number = ranged(
        "The least resistance to fire of any enemy that is not weak to it.", 0, 1
    )


class Slopes(Section):
    range_percent: Whole = ranged(
        "The range gained for each step down to a walker, or lost for each step up.", 0, 30, "%"
    )
    speed_percent: Whole = ranged(
        "The speed that a walker gains for each step down, or loses for each step up.", 0, 30, "%"
    )
    most_steps: Whole = ranged("A greater difference in height counts as this.", 1, 3, "steps")


class ThemeRow(Row):
    """The lands in which an act can lie. Maps and enemies name theirs."""

    key_fields = ("theme_id",)

    theme_id: Name = about("Its id, by which other tables name it.")
    display_name: Label = about("The name that players see.")
    description: Prose = about("What the player reads before choosing it.")
    hue: Whole = ranged("The hue of its colour.", 0, 360, "degrees")
    hp_multiplier: Number = ranged("Multiplies every enemy's health.", 0.01, 100, default=1.0)
    heat: Heat | None = about("Makes it a volcano, where parts' `heat_percent` counts.", None)
    slopes: Slopes | None = about("Makes it a mountain, where maps' `heights` count.", None)
    scenery: Scenery | None = about(
        "How it looks. If left out, its `hue` and its rules decide.", None
    )
    abilities: Lent = ability_list(
        "Abilities for its battles, or for every tower or enemy in them."
    )
