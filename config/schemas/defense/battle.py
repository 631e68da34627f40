"""A battle and its waves, by place in the run."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Flag, Name, Number, RefersTo, SizeLimit, Whole
from config.engine.schema.progress import ProgressRow
from config.engine.schema.table import Section, about, listed, ranged, rule, table_rule
from config.schemas.defense.crowds import Crowds
from config.schemas.defense.enemy import EnemyName, bosses_of, recruits_at
from config.schemas.run.features import MOST_AFFIXES

if TYPE_CHECKING:
    from config.schemas import Config

LARGEST_WAVE = 1_000_000
LARGEST_BUDGET = 100_000
LONGEST_SQUAD_SECONDS = 4 * 3600
MOST_ALIVE = 10_000_000


class SquadPlan(Section):
    enemy: EnemyName = about("The kind of enemy in the squad.")
    count: Annotated[Whole, SizeLimit()] = ranged("How many come.", 1, LARGEST_WAVE)
    gap_seconds: Number = ranged("The time between one enemy and the next.", 0, 600, "seconds")
    delay_seconds: Number = ranged(
        "The time from the wave's start to the squad's first enemy.", 0, 600, "seconds", 0.0
    )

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
    hp_multiplier: Number = ranged(
        "Multiplies the health of the wave's enemies.", 0.01, 1000, default=1.0
    )
    squads: tuple[SquadPlan, ...] = listed(
        "Groups of like enemies, which all set out when the wave starts.", 0, 64
    )
    budget: Annotated[Whole, SizeLimit()] = ranged(
        "What the seed may spend on further squads, which a formation arranges.",
        0,
        LARGEST_BUDGET,
        default=0,
    )
    boss: Flag = about("Whether the level's boss leads the wave.", False)

    @rule
    def _brings_someone(self, config: "Config") -> Iterator[Problem]:
        """A wave has `squads`, a `budget` or a `boss`. A `boss` needs an enemy that is one."""
        if not (self.squads or self.budget or self.boss):
            message = "this wave brings no enemy; give it squads or a budget"
            yield Problem(Category.MISSING_FIELD, (), message)
        if self.boss and not (config.defense_enemy.lacks_rows or bosses_of(config, None)):
            message = "no enemy is a boss; give one in defense_enemy.toml a boss, or remove this"
            yield Problem(Category.CROSS_FIELD, ("boss",), message)

    def written_size(self, config: "Config") -> int:
        """How many enemies its `squads` have, offspring included."""
        enemies = config.defense_enemy
        return sum(squad.count * enemies[squad.enemy].family_size(config) for squad in self.squads)

    @rule
    def _fits(self, config: "Config") -> Iterator[Problem]:
        """A wave has at most a million enemies, offspring included."""
        if (size := self.written_size(config)) > LARGEST_WAVE:
            message = (
                f"this wave has {size:,} enemies, offspring included, "
                f"and the limit is {LARGEST_WAVE:,}; lower its squads' counts"
            )
            yield Problem(Category.TOO_LARGE, ("squads",), message)


class BattleRow(ProgressRow):
    """Defense's battles and their waves, by place in the run."""

    maps: Annotated[tuple[Name, ...], RefersTo("defense_map")] = listed(
        "The maps from which the seed picks one; all maps if left out. In a land, the land's own "
        "maps are used instead.",
        0,
        1000,
    )
    starting_energy: Whole = ranged("The energy that the player starts with.", 0, 10**9, "energy")
    base_health: Whole = ranged("The base's health. The battle is lost at 0.", 1, 10**12, "health")
    rest_seconds: Number = ranged(
        "The time from a wave's last enemy to the next wave.", 0, 600, "seconds"
    )
    hp_multiplier: Number = ranged("Multiplies every enemy's health.", 0.01, 1000, default=1.0)
    gold: Whole = ranged("The gold paid for winning.", 0, 1_000_000, "gold", default=0)
    parts: Whole = ranged("The parts given for winning.", 0, 6, "parts", default=0)
    rolls: Whole = ranged(
        "The rolls given for winning, in a mode with dens.", 0, 1000, "rolls", default=0
    )
    affixes: Whole = ranged("How many affixes the seed draws for it.", 0, MOST_AFFIXES, default=0)
    kinds_per_role: Whole = ranged(
        "How many kinds of enemy are drawn for each role. The waves that have a budget share them.",
        1,
        8,
        default=1,
    )
    waves: tuple[WavePlan, ...] = listed(
        "Its waves, in order. Surviving the last wins the battle.", 1, 1000
    )

    @staticmethod
    @table_rule
    def _budgets_can_be_spent(rows: "list[BattleRow]", config: "Config") -> Iterator[Problem]:
        """A wave with a `budget` has a formation that needs none of a land's own enemies."""
        if config.defense_enemy.lacks_rows or config.defense_formation.lacks_rows:
            return
        for index, row in enumerate(rows):
            # A formation that suits one wave suits all later ones, so the first decides.
            first = next((n for n, wave in enumerate(row.waves) if wave.budget), None)
            if first is None:
                continue
            roles = {terms.role for terms in recruits_at(config, row.key, None).values()}
            if not any(f.can_be_drawn(roles, first + 1) for f in config.defense_formation.values()):
                message = (
                    "no formation suits this wave, with the enemies that can come by then; add one "
                    "to defense_formation.toml, give more enemies in_waves, or write its squads"
                )
                yield Problem(Category.CROSS_FIELD, (index, "waves", first, "budget"), message)
                return

    @staticmethod
    @table_rule
    def _crowds_fit(rows: "list[BattleRow]", config: "Config") -> Iterator[Problem]:
        """Whatever is drawn, a wave has at most a million enemies, and ten million are alive."""
        crowds = Crowds(config)
        for index, row in enumerate(rows):
            if oversized := list(row._oversized_draws(crowds, config)):
                yield from (each.under((index,)) for each in oversized)
                continue
            size = crowds.largest(row)
            # A wave that is too large by itself has a message of its own.
            if size > MOST_ALIVE and not any(any(wave._fits(config)) for wave in row.waves):
                message = (
                    f"this battle can have {size:,} enemies alive at once, offspring included, "
                    f"and the limit is {MOST_ALIVE:,}; raise rest_seconds, or lower the counts"
                )
                yield Problem(Category.TOO_LARGE, (index, "waves"), message)

    def _oversized_draws(self, crowds: Crowds, config: "Config") -> Iterator[Problem]:
        """Report the first wave that the seed could make too large."""
        for index, wave in enumerate(self.waves):
            drawn = crowds.most_drawn(wave)
            if drawn and (size := drawn + wave.written_size(config)) > LARGEST_WAVE:
                message = (
                    f"this wave can have {size:,} enemies, offspring included, and the limit is "
                    f"{LARGEST_WAVE:,}; lower its budget, or raise the cost of enemies that split"
                )
                yield Problem(Category.TOO_LARGE, ("waves", index), message)
                return
