"""The keys that Sweep adds to a scenario: what the hero carries."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.phrases import shown
from config.engine.schema.fields import Name, NameOrNone, RefersTo, Whole
from config.engine.schema.table import about, ranged, rule
from config.schemas.run.scenario import MOST_AMOUNT, RunScenario

if TYPE_CHECKING:
    from config.schemas import Config

_Counts = Mapping[Name, Annotated[Whole, ranged("How many.", 1, MOST_AMOUNT)]]


class SweepScenario(RunScenario):
    pack: Annotated[_Counts, RefersTo("reward")] = about("The hero's items.", {})
    aids: Annotated[_Counts, RefersTo("aux_item")] = about(
        "The hero's aids, in place of those that the level gives.", {}
    )
    banked_points: Whole = ranged("Action points saved up.", 0, MOST_AMOUNT, default=0)
    enemy: Annotated[NameOrNone, RefersTo("bestiary")] = about(
        'The enemy of the first node, in place of the one dealt; "" is that of enemy.toml.', None
    )
    biome: Annotated[NameOrNone, RefersTo("biome")] = about(
        "The biome of the first level's boards, wherever their rows allow it.", None
    )

    @rule
    def _pack_can_be_carried(self, config: "Config") -> Iterator[Problem]:
        """The mode has delves, and the pack holds only rewards that are items."""
        has_delves = self.mode_row(config).has_delves
        yield from self.needs(has_delves, "delves", "pack", "aids", "banked_points", "biome")
        yield from self.needs(self.first_kind(config).is_delve, "delve there", "enemy")
        for name in self.pack:
            if not config.reward[name].is_item:
                message = f"{shown(name)} acts at once, and cannot be carried; remove it"
                yield Problem(Category.CROSS_FIELD, ("pack", name), message)
