"""The keys that Defense adds to a scenario: the boss and the affixes that it faces."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.phrases import shown, way_out
from config.engine.schema.fields import Name, RefersTo
from config.engine.schema.table import about, listed, rule
from config.schemas.defense.enemy import bosses_of
from config.schemas.run.features import MOST_AFFIXES
from config.schemas.run.scenario import RunScenario

if TYPE_CHECKING:
    from config.schemas import Config


class DefenseScenario(RunScenario):
    boss: Annotated[Name | None, RefersTo("defense_enemy")] = about(
        "The boss of that level, in place of the one that the seed would draw.", None
    )
    affixes: Annotated[tuple[Name, ...], RefersTo("defense_affix")] = listed(
        "The affixes of the first node, in place of any that the seed would draw.",
        0,
        2 * MOST_AFFIXES,
    )

    @rule
    def _foes_can_be_faced(self, config: "Config") -> Iterator[Problem]:
        """The mode has battles, `boss` is a boss, and the first node can have the affixes."""
        yield from self.needs(self.mode_row(config).has_battles, "battles", "boss")
        yield from self.needs(self.first_kind(config).is_battle, "battle there", "affixes")
        yield from self.once_each("affixes")
        if self.boss and not config.defense_enemy[self.boss].boss:
            known = [row.enemy_id for row in bosses_of(config, None)]
            advice = way_out(self.boss, known) if known else "remove boss"
            message = f"{shown(self.boss)} is no boss; {advice}"
            yield Problem(Category.CROSS_FIELD, ("boss",), message)
