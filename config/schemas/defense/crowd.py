"""How many enemies a battle can have on the road at once."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from config.schemas import Config
    from config.schemas.defense.battle import BattleRow

MOST_ALIVE = 10_000_000

_INSTANT_SECONDS = 1 / 32
"""About a tick, in which a squad with no gap enters. A power of two keeps the sums exact."""


class _Line(NamedTuple):
    """An enemy and all that can come of it."""

    heads: int
    """The most of them that can be alive together."""
    speed: float
    """That of the slowest."""


class Crowds:
    """Counts as if waves start by themselves, and each enemy walks the whole road unhindered."""

    def __init__(self, config: "Config") -> None:
        maps, self._enemies = config.defense_map, config.defense_enemy
        self._roads = {name: row.road_cells for name, row in maps.items()}
        self._known: dict[str, _Line] = {}
        self._worst = {name: self._line(name) for name in self._enemies}
        for name, enemy in self._enemies.items():
            if enemy.stands_in:
                own, other = self._line(name), self._worst[enemy.stands_in.enemy]
                worse = _Line(max(own.heads, other.heads), min(own.speed, other.speed))
                self._worst[enemy.stands_in.enemy] = worse
        self._themed_road = max((self._roads[name] for name in maps if maps[name].theme), default=0)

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
        road = max(self._themed_road, *(self._roads[name] for name in battle.maps))
        wave_start = 0.0
        for wave in battle.waves:
            wave_end = wave_start
            for squad in wave.squads:
                line, first = self._worst[squad.enemy], wave_start + squad.delay_seconds
                span = max((squad.count - 1) * squad.gap_seconds, _INSTANT_SECONDS)
                flow, walk = squad.count * line.heads / span, road / line.speed
                yield from ((first, flow), (first + span, -flow))
                yield from ((first + walk, -flow), (first + span + walk, flow))
                wave_end = max(wave_end, first + span)
            wave_start = wave_end + battle.rest_seconds

    def _line(self, name: str) -> _Line:
        if name not in self._known:
            enemy = self._enemies[name]
            enemy.family_size(self._enemies)  # raises if its offspring never end
            # Those that it summons walk beside it. Those that it splits into take its place.
            summoned = [phase.summons for phase in enemy.phases if phase.summons]
            heads = sum(each.count * self._line(each.enemy).heads for each in summoned)
            heads += (
                enemy.splits.count * self._line(enemy.splits.enemy).heads if enemy.splits else 1
            )
            speeds = [self._line(each.enemy).speed for each in enemy.offspring]
            self._known[name] = _Line(heads, min([enemy.speed, *speeds]))
        return self._known[name]
