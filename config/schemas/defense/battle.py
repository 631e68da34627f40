"""A battle and its waves, by place in the run, and how many enemies it can have at once."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, NamedTuple

from config.engine.diagnostics import Category, Problem
from config.engine.schema.fields import Flag, Name, Number, RefersTo, SizeLimit, Whole
from config.engine.schema.progress import ProgressRow
from config.engine.schema.table import Section, about, listed, ranged, rule, table_rule
from config.schemas.defense.enemy import EnemyName, bosses_of, recruits_at
from config.schemas.defense.formation import MOST_RANKS
from config.schemas.run.features import MOST_AFFIXES

if TYPE_CHECKING:
    from config.schemas import Config

LARGEST_WAVE = 1_000_000
LARGEST_BUDGET = 100_000
LONGEST_SQUAD_SECONDS = 4 * 3600
MOST_ALIVE = 10_000_000

_INSTANT_SECONDS = 1 / 32
"""About a tick, in which a squad with no gap enters. A power of two keeps the sums exact."""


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
            if oversized := list(crowds.oversized_draws(row)):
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


class _Line(NamedTuple):
    """An enemy and all that can come of it."""

    heads: int
    """The most of them that can be alive together."""
    speed: float
    """That of the slowest."""


class _Drawable(NamedTuple):
    """The worst that a draw can bring. Its numbers count offspring too."""

    heads_per_cost: float
    rounding: int
    """What a formation can have beyond its budget, since each rank has a whole enemy at least."""
    boss: int
    speed: float
    """That of the slowest."""


def _passage(heads: int, first: float, span: float, walk: float) -> Iterator[tuple[float, float]]:
    """The changes of flow as so many enter over a span of seconds, and leave after their walk."""
    flow = heads / span
    yield from ((first, flow), (first + span, -flow))
    yield from ((first + walk, -flow), (first + span + walk, flow))


class Crowds:
    """Counts as if waves start by themselves, and each enemy walks the whole road unhindered.

    What a wave leaves to the seed counts as the worst that could be drawn, all entering at once.
    """

    def __init__(self, config: "Config") -> None:
        maps, self._enemies, self._config = config.defense_map, config.defense_enemy, config
        self._roads = {name: row.road_cells for name, row in maps.items()}
        self._known: dict[str, _Line] = {}
        self._worst = {name: self._line(name) for name in self._enemies}
        for name, enemy in self._enemies.items():
            if enemy.stands_in:
                own, other = self._line(name), self._worst[enemy.stands_in.enemy]
                worse = _Line(max(own.heads, other.heads), min(own.speed, other.speed))
                self._worst[enemy.stands_in.enemy] = worse
        self._themed_road = max((self._roads[name] for name in maps if maps[name].theme), default=0)

    @cached_property
    def _drawable(self) -> _Drawable:
        rows, config = self._enemies, self._config
        sizes = {name: row.family_size(config) for name, row in rows.items()}
        for name, row in rows.items():
            if row.stands_in:
                sizes[row.stands_in.enemy] = max(sizes[row.stands_in.enemy], sizes[name])
        costs = {name: row.in_waves.cost for name, row in rows.items() if row.in_waves}
        bosses = [name for name, row in rows.items() if row.boss]
        return _Drawable(
            heads_per_cost=max((sizes[name] / cost for name, cost in costs.items()), default=0),
            rounding=MOST_RANKS * max((sizes[name] for name in costs), default=0),
            boss=max((sizes[name] for name in bosses), default=0),
            speed=min((self._worst[name].speed for name in (*costs, *bosses)), default=1),
        )

    def _most_drawn(self, wave: WavePlan) -> int:
        if not (wave.budget or wave.boss):
            return 0
        worst = self._drawable
        bought = math.ceil(wave.budget * worst.heads_per_cost) + worst.rounding * bool(wave.budget)
        return bought + worst.boss * wave.boss

    def oversized_draws(self, battle: "BattleRow") -> Iterator[Problem]:
        for index, wave in enumerate(battle.waves):
            drawn = self._most_drawn(wave)
            if drawn and (size := drawn + wave.written_size(self._config)) > LARGEST_WAVE:
                message = (
                    f"this wave can have {size:,} enemies, offspring included, and the limit is "
                    f"{LARGEST_WAVE:,}; lower its budget, or raise the cost of enemies that split"
                )
                yield Problem(Category.TOO_LARGE, ("waves", index), message)
                return

    def largest(self, battle: "BattleRow") -> int:
        changes: dict[float, float] = defaultdict(float)
        for seconds, change in self._changes_of_flow(battle):
            changes[seconds] += change
        alive = most = flow = before = 0.0
        for seconds in sorted(changes):
            alive += flow * (seconds - before)
            most, flow, before = max(most, alive), flow + changes[seconds], seconds
        return round(most)

    def _changes_of_flow(self, battle: "BattleRow") -> Iterator[tuple[float, float]]:
        """Each time at which the crowd's growth changes, and by how many enemies a second."""
        road = max(self._themed_road, *(self._roads[name] for name in battle.maps or self._roads))
        wave_start = 0.0
        for wave in battle.waves:
            wave_end = wave_start
            if drawn := self._most_drawn(wave):
                walk = road / self._drawable.speed
                yield from _passage(drawn, wave_start, _INSTANT_SECONDS, walk)
            for squad in wave.squads:
                line, first = self._worst[squad.enemy], wave_start + squad.delay_seconds
                span = max((squad.count - 1) * squad.gap_seconds, _INSTANT_SECONDS)
                yield from _passage(squad.count * line.heads, first, span, road / line.speed)
                wave_end = max(wave_end, first + span)
            wave_start = wave_end + battle.rest_seconds

    def _line(self, name: str) -> _Line:
        if name not in self._known:
            enemy = self._enemies[name]
            enemy.family_size(self._config)  # raises if its offspring never end
            # Those that it summons walk beside it. Those that it splits into take its place.
            beside = after = 0
            for each in (offspring := enemy.offspring(self._config)):
                heads = each.number * self._line(each.enemy).heads
                is_split = each.ability.when.word == "death"
                beside, after = beside + heads * (not is_split), after + heads * is_split
            heads = beside + max(after, 1)
            speeds = [self._line(each.enemy).speed for each in offspring]
            self._known[name] = _Line(heads, min([enemy.speed, *speeds]))
        return self._known[name]
