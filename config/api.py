"""Everything that a game may import for its tables and text. These names are stable."""

from config.engine.abilities.holding import HeldAs
from config.engine.abilities.runner import Runner, Tally
from config.engine.abilities.words import (
    Ability,
    Action,
    Condition,
    Event,
    Holder,
    Occasion,
    Target,
)
from config.engine.diagnostics import Category, ConfigError, Problem
from config.engine.model import Tables
from config.engine.player.describing import describe, gaps_in_text
from config.engine.player.words import local, words
from config.engine.review import Finding, unused_rows
from config.engine.scenarios import Scenario, Scenarios
from config.engine.schema.fields import AnyCase, Flag, Label, Name, Number, Prose, RefersTo, Whole
from config.engine.schema.table import Row, Section, Table, about, listed, ranged, rule, table_rule
from config.engine.versions import TableChanges

# fmt: off
__all__ = [  # noqa: RUF022
    "Tables", "Section", "Table", "Row",
    "Whole", "Number", "Flag", "Name", "Label", "Prose", "AnyCase", "RefersTo",
    "about", "ranged", "listed", "rule", "table_rule", "Problem", "Category", "ConfigError",
    "TableChanges", "Scenario", "Scenarios", "Finding", "unused_rows", "words", "local",
    "Ability", "HeldAs", "Event", "Condition", "Target", "Action",
    "Runner", "Tally", "Holder", "Occasion", "describe", "gaps_in_text",
]
# fmt: on
