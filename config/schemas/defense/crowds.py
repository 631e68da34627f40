"""Works out the most enemies that a battle could have at once, so that the check can limit it."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from config.schemas.defense.formation import MOST_RANKS

if TYPE_CHECKING:
    from config.schemas import Config
    from config.schemas.defense.battle import BattleRow, WavePlan

_INSTANT_SECONDS = 1 / 32
"""About a tick, in which a squad with no gap enters. A power of two keeps the sums exact."""


class _Family(NamedTuple):
    """An enemy together with all its offspring."""

    heads: int
    """The most of them that can be alive together."""
    speed: float
    """The speed of the slowest of them."""


class _Drawable(NamedTuple):
    """The largest and slowest crowd that a draw can bring. Its numbers count offspring too."""

    heads_per_cost: float
    rounding: int
    """The most enemies that rounding can add to a budget, since every rank has at least one."""
    boss: int
    speed: float
    """The speed of the slowest of them."""


def _passage(heads: int, first: float, span: float, walk: float) -> Iterator[tuple[float, float]]:
    """How a crowd's growth changes as `heads` enemies enter over `span` seconds and then leave.

    Each pair is a time, and the change at that time in enemies a second.
    """
    flow = heads / span
    yield from ((first, flow), (first + span, -flow))
    yield from ((first + walk, -flow), (first + span + walk, flow))


class Crowds:
    """Counts enemies as if waves start by themselves, and every enemy walks the whole road.

    What a wave leaves to the seed counts as the worst that could be drawn, all entering at once.
    """

    def __init__(self, config: "Config") -> None:
        maps, self._enemies, self._config = config.defense_map, config.defense_enemy, config
        self._roads = {name: row.road_cells for name, row in maps.items()}
        self._known: dict[str, _Family] = {}
        self._worst = {name: self._family(name) for name in self._enemies}
        for name, enemy in self._enemies.items():
            if enemy.stands_in:
                own, other = self._family(name), self._worst[enemy.stands_in.enemy]
                worse = _Family(max(own.heads, other.heads), min(own.speed, other.speed))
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

    def most_drawn(self, wave: "WavePlan") -> int:
        if not (wave.budget or wave.boss):
            return 0
        worst = self._drawable
        bought = math.ceil(wave.budget * worst.heads_per_cost) + worst.rounding * bool(wave.budget)
        return bought + worst.boss * wave.boss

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
            if drawn := self.most_drawn(wave):
                walk = road / self._drawable.speed
                yield from _passage(drawn, wave_start, _INSTANT_SECONDS, walk)
            for squad in wave.squads:
                family, first = self._worst[squad.enemy], wave_start + squad.delay_seconds
                span = max((squad.count - 1) * squad.gap_seconds, _INSTANT_SECONDS)
                yield from _passage(squad.count * family.heads, first, span, road / family.speed)
                wave_end = max(wave_end, first + span)
            wave_start = wave_end + battle.rest_seconds

    def _family(self, name: str) -> _Family:
        if name not in self._known:
            enemy = self._enemies[name]
            enemy.family_size(self._config)  # raises if its offspring never end
            # Those that it summons walk beside it. Those that it splits into take its place.
            beside = after = 0
            for each in (offspring := enemy.offspring(self._config)):
                heads = each.number * self._family(each.enemy).heads
                is_split = each.ability.when.word == "death"
                beside, after = beside + heads * (not is_split), after + heads * is_split
            heads = beside + max(after, 1)
            speeds = [self._family(each.enemy).speed for each in offspring]
            self._known[name] = _Family(heads, min([enemy.speed, *speeds]))
        return self._known[name]
