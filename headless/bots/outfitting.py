"""The expert in the workshop: which towers a heap of parts should become."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product

from components.run.inventory import Accessory, Assembly, Conditions, Fitted, Loadout, Part
from config.schemas import Config
from config.schemas.defense_tower import Slot
from ecs.world import World
from headless.bots.appraisal import added, damage_rate, hindrance, threats_of
from systems.battles import Plan, plan_for
from systems.defense.stats import stats_of
from systems.parts import accessory_slots, row_of
from systems.run.goods import FitAccessory
from systems.run.inventory import carried_towers
from systems.run.stages import next_battle
from systems.run.workshop import FitPart, SetCarried

_SHORTLIST = 6
"""Of each slot's parts, only the likeliest are tried in every combination."""
_OVERHEAD_ENERGY = 30
"""Good spots are few, so a tower costs more than its price."""
_ROAD_OFFSET_CELLS = 0.9
_WORTH_OF_HINDRANCE = 0.22
_SHARES_OF_THE_WORK = (1.0, 0.6, 0.3, 0.15)
"""Of the best tower, the second best and so on."""

_Key = tuple[Slot, str, int, tuple[str, ...], int]
"""All of a part that bears on how it shoots."""


class Judge:
    """Scores towers against one battle's enemies, and remembers them, since most come up again."""

    def __init__(self, config: Config, plan: Plan, conditions: Conditions) -> None:
        self._config, self._conditions = config, conditions
        self._threats = threats_of(plan, plan.row.waves)
        self._numbers: dict[_Key, int] = {}
        self._parts: list[Part] = []
        self._scores: dict[tuple[int, ...], float] = {}
        self._best: dict[tuple[int, tuple[Part, ...]], list[Assembly]] = {}

    def __call__(self, tower: Assembly) -> float:
        stats = stats_of(self._config, tower)
        road = max(stats.reach - _ROAD_OFFSET_CELLS - stats.bearing.blind_cells / 2, 0.1)
        rate = damage_rate(self._config, stats, self._threats)
        rate *= 1 + _WORTH_OF_HINDRANCE * hindrance(stats)
        return rate * road / (stats.price + _OVERHEAD_ENERGY)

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
            yield self._tower([heap.pop(numbers.index(each)) for heap, numbers, each in picks])

    def _shortlists(self, heaps: list[list[int]]) -> Iterator[list[int]]:
        """Each part is tried with the finest of the other two heaps."""
        finest = [max(heap, key=lambda number: self._parts[number].quality) for heap in heaps]
        for place, heap in enumerate(heaps):
            promise = {n: self._score((*finest[:place], n, *finest[place + 1 :])) for n in heap}
            yield sorted(promise, key=promise.__getitem__, reverse=True)[:_SHORTLIST]

    def _number(self, part: Part) -> int:
        key = part.slot, part.kind, part.quality, part.tags, part.durability * self._conditions.wear
        if key not in self._numbers:
            self._numbers[key] = len(self._parts)
            self._parts.append(part)
        return self._numbers[key]

    def _score(self, numbers: tuple[int, ...]) -> float:
        if (score := self._scores.get(numbers)) is None:
            score = self._scores[numbers] = self(self._tower([self._parts[n] for n in numbers]))
        return score

    def _tower(self, parts: list[Part]) -> Assembly:
        muzzle, bearing, base = parts
        return Assembly(muzzle, bearing, base, (), self._conditions)


def judge_for(world: World, config: Config) -> Judge:
    """For the next battle, whose enemies the map shows."""
    plan = next_battle(world, config) or plan_for(
        world, config, next(iter(config.defense_battle.values())), False
    )
    return _judge(world, config, plan, world.single(Conditions))


@lru_cache(maxsize=1)
def _judge(world: World, config: Config, plan: Plan, conditions: Conditions) -> Judge:
    """One to a world, or its memory would grow from run to run."""
    return Judge(config, plan, conditions)


def owned_parts(world: World) -> list[Part]:
    return [part for _, part in world.query(Part)]


def gauge(world: World, config: Config) -> Callable[[Part], float]:
    """What one more part would add to the best towers that can be made."""
    judge, owned = judge_for(world, config), owned_parts(world)
    before = strength(world, judge, owned)
    return lambda part: strength(world, judge, [*owned, part]) - before


def keepers(world: World, config: Config, towers: int) -> list[int]:
    """The parts of so many best towers, were all repaired. The best tower's come first."""
    mended = [
        (e, replace(p, durability=row_of(config, p).durability)) for e, p in world.query(Part)
    ]
    mended.sort(key=lambda each: -world.get(each[0], Part).durability)
    kept = []
    for tower in judge_for(world, config).best_towers(towers, [part for _, part in mended]):
        for wanted in tower.parts:
            kept.append(next(e for e, part in mended if part == wanted and e not in kept))
    return kept


def refits(world: World, config: Config) -> Iterator[object]:
    """The steps from the towers that stand to the best that could."""
    owned, judge = world.query(Part), judge_for(world, config)
    towers = best_towers(world, judge, owned_parts(world))
    for bench, tower in enumerate(towers):
        for wanted in tower.parts:
            entity = next(entity for entity, part in owned if part == wanted)
            owned.remove((entity, wanted))
            if world.find(entity, Fitted) != Fitted(bench):
                yield FitPart(entity, bench)
        if bench not in carried_towers(world):
            yield SetCarried(bench, True)
    places = _accessory_places(world, config, judge, towers)
    moves = {
        e: fit for e, _ in world.query(Accessory) if (fit := world.find(e, Fitted)) != places.get(e)
    }
    yield from (FitAccessory(entity, None) for entity, now in moves.items() if now)
    yield from (FitAccessory(entity, places[entity].bench) for entity in moves)


def _accessory_places(
    world: World, config: Config, judge: Judge, towers: list[Assembly]
) -> dict[int, Fitted]:
    """The best tower has first pick."""
    free, places = {entity: each.kind for entity, each in world.query(Accessory)}, {}
    for bench, tower in enumerate(towers):
        while free and len(tower.accessories) < accessory_slots(config, tower):
            tried = {e: replace(tower, accessories=(*tower.accessories, free[e])) for e in free}
            entity = max(tried, key=lambda each: judge(tried[each]))
            tower, places[entity] = tried[entity], Fitted(bench)
            del free[entity]
    return places


def best_towers(world: World, judge: Judge, parts: list[Part]) -> list[Assembly]:
    return judge.best_towers(len(world.single(Loadout).carried), parts)


def strength(world: World, judge: Judge, parts: list[Part]) -> float:
    towers = best_towers(world, judge, parts)
    return added(judge(t) * share for t, share in zip(towers, _SHARES_OF_THE_WORK, strict=False))
