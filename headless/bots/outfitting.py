"""The expert in the workshop: which towers a heap of parts should become."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, product

from components.run.inventory import Assembly, Loadout, Part
from config.schemas import Config
from config.schemas.defense_battle import BattleRow
from config.schemas.defense_tower import Slot
from config.schemas.progress import Place
from ecs.world import World
from headless.bots.appraisal import added, damage_rate, hindrance, threats_of
from systems.defense.stats import stats_of
from systems.run.stages import next_battle

_SHORTLIST = 6
"""Of each slot's parts, only the likeliest are tried in every combination."""
_OVERHEAD_ENERGY = 30
"""Good spots are few, so a tower costs more than its price."""
_ROAD_OFFSET_CELLS = 0.9
_WORTH_OF_HINDRANCE = 0.22
_SHARES_OF_THE_WORK = (1.0, 0.6, 0.3, 0.15)
"""Of the best tower, the second best and so on."""

_Key = tuple[Slot, str, int, tuple[str, ...]]
"""All of a part that bears on how it shoots."""


class Judge:
    """Scores towers against one battle's enemies, and remembers them, since most come up again."""

    def __init__(self, config: Config, plan: BattleRow) -> None:
        self._config, self._threats = config, threats_of(config, plan, plan.waves)
        self._numbers: dict[_Key, int] = {}
        self._parts: list[Part] = []
        self._scores: dict[tuple[int, ...], float] = {}
        self._best: dict[tuple[int, tuple[Part, ...]], list[Assembly]] = {}

    def __call__(self, tower: Assembly) -> float:
        return self._score(tuple(map(self._number, tower.parts)))

    def best_towers(self, benches: int, parts: list[Part]) -> list[Assembly]:
        """The best that can be made, then the best of what is left, until the benches are full."""
        if (key := (benches, tuple(parts))) not in self._best:
            self._best[key] = list(islice(self._in_order(parts), benches))
        return self._best[key]

    def _in_order(self, parts: list[Part]) -> Iterator[Assembly]:
        heaps = [[part for part in parts if part.slot is slot and part.durability] for slot in Slot]
        while all(heaps):
            numbered = [list(map(self._number, heap)) for heap in heaps]
            best = max(product(*self._shortlists(numbered)), key=self._score)
            picks = zip(heaps, numbered, best, strict=True)
            yield Assembly(*[heap.pop(numbers.index(each)) for heap, numbers, each in picks])

    def _shortlists(self, heaps: list[list[int]]) -> Iterator[list[int]]:
        """Each part is tried with the finest of the other two heaps."""
        finest = [max(heap, key=lambda number: self._parts[number].quality) for heap in heaps]
        for place, heap in enumerate(heaps):
            promise = {n: self._score((*finest[:place], n, *finest[place + 1 :])) for n in heap}
            yield sorted(promise, key=promise.__getitem__, reverse=True)[:_SHORTLIST]

    def _number(self, part: Part) -> int:
        if (key := (part.slot, part.kind, part.quality, part.tags)) not in self._numbers:
            self._numbers[key] = len(self._parts)
            self._parts.append(part)
        return self._numbers[key]

    def _score(self, numbers: tuple[int, ...]) -> float:
        if (score := self._scores.get(numbers)) is None:
            stats = stats_of(self._config, Assembly(*(self._parts[each] for each in numbers)))
            road = max(stats.reach - _ROAD_OFFSET_CELLS - stats.bearing.blind_cells / 2, 0.1)
            rate = damage_rate(self._config, stats, self._threats)
            rate *= 1 + _WORTH_OF_HINDRANCE * hindrance(stats)
            score = self._scores[numbers] = rate * road / (stats.price + _OVERHEAD_ENERGY)
        return score


def judge_for(world: World, config: Config) -> Judge:
    """For the next battle, whose enemies the map shows."""
    plan = next_battle(world, config) or next(iter(config.defense_battle.values()))
    return _judge(world, config, plan.key)


@lru_cache(maxsize=1)
def _judge(world: World, config: Config, place: Place) -> Judge:
    """One to a world, or its memory would grow from run to run."""
    return Judge(config, config.defense_battle[place])


def best_towers(world: World, judge: Judge, parts: list[Part]) -> list[Assembly]:
    return judge.best_towers(len(world.single(Loadout).carried), parts)


def strength(world: World, judge: Judge, parts: list[Part]) -> float:
    towers = best_towers(world, judge, parts)
    return added(judge(t) * share for t, share in zip(towers, _SHARES_OF_THE_WORK, strict=False))
