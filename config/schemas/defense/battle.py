"""A battle and its waves, by place in the run."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import (
    Name,
    Number,
    RefersTo,
    SizeLimit,
    Whole,
    about,
    listed,
    ranged,
)
from config.engine.schema.progress import ProgressRow
from config.engine.schema.table import Section, rule, table_rule
from config.schemas.defense.crowd import MOST_ALIVE, Crowds
from config.schemas.defense.enemy import EnemyName

if TYPE_CHECKING:
    from config.schemas import Config

LARGEST_WAVE = 1_000_000
LONGEST_SQUAD_SECONDS = 4 * 3600


class SquadPlan(Section):
    enemy: EnemyName = about("Their kind.")
    count: Annotated[Whole, SizeLimit()] = ranged("How many come.", 1, LARGEST_WAVE)
    gap_seconds: Number = ranged("Between one and the next.", 0, 600, "seconds")
    delay_seconds: Number = ranged("From the wave's start to the first.", 0, 600, "seconds", 0.0)

    @rule
    def _ends_in_time(self, config: "Config") -> Iterator[Problem]:
        """A squad takes at most four hours to enter."""
        if (seconds := (self.count - 1) * self.gap_seconds) > LONGEST_SQUAD_SECONDS:
            message = (
                f"this squad takes {seconds:,.0f} seconds to enter, and the limit is "
                f"{LONGEST_SQUAD_SECONDS:,}; lower count or gap_seconds"
            )
            yield Problem(Category.TOO_LARGE, ("count",), message)


class WavePlan(Section):
    hp_multiplier: Number = ranged("For its enemies' health.", 0.01, 1000, default=1.0)
    squads: tuple[SquadPlan, ...] = listed("They all set out when the wave starts.", 1, 64)

    @rule
    def _fits(self, config: "Config") -> Iterator[Problem]:
        """A wave has at most a million enemies, offspring included."""
        enemies = config.defense_enemy
        size = sum(squad.count * enemies[squad.enemy].family_size(enemies) for squad in self.squads)
        if size > LARGEST_WAVE:
            message = (
                f"this wave has {size:,} enemies, offspring included, "
                f"and the limit is {LARGEST_WAVE:,}; lower its squads' counts"
            )
            yield Problem(Category.TOO_LARGE, ("squads",), message)


class BattleRow(ProgressRow):
    """Defense's battles and their waves, by place in the run."""

    maps: Annotated[tuple[Name, ...], RefersTo("defense_map")] = listed(
        "The seed picks one.", 1, 1000
    )
    starting_energy: Whole = ranged("For the first towers.", 0, 10**9, "energy")
    base_health: Whole = ranged("The battle is lost at 0.", 1, 10**12, "health")
    rest_seconds: Number = ranged("From a wave's last enemy to the next wave.", 0, 600, "seconds")
    hp_multiplier: Number = ranged("For every enemy's health.", 0.01, 1000, default=1.0)
    gold: Whole = ranged("Paid for winning.", 0, 1_000_000, "gold", default=0)
    parts: Whole = ranged("Given for winning.", 0, 6, "parts", default=0)
    rolls: Whole = ranged("Given for winning, in a mode with dens.", 0, 1000, "rolls", default=0)
    waves: tuple[WavePlan, ...] = listed("Surviving the last wins the battle.", 1, 1000)

    @staticmethod
    @table_rule
    def _crowds_fit(rows: "list[BattleRow]", config: "Config") -> Iterator[Problem]:
        """A battle has at most ten million enemies alive at once, offspring included."""
        crowds = Crowds(config)
        for index, row in enumerate(rows):
            size = crowds.largest(row)
            # A wave that is too large by itself has a message of its own.
            if size > MOST_ALIVE and not any(any(wave._fits(config)) for wave in row.waves):
                message = (
                    f"this battle can have {size:,} enemies alive at once, offspring included, "
                    f"and the limit is {MOST_ALIVE:,}; raise rest_seconds, or lower the counts"
                )
                yield Problem(Category.TOO_LARGE, (index, "waves"), message)
