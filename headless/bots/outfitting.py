"""The expert in the workshop: which towers a heap of parts should become."""

from collections.abc import Callable
from functools import cache
from itertools import product

from components.run.inventory import Assembly, Loadout, Part
from config.schemas import Config
from config.schemas.defense_tower import Slot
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

Judge = Callable[[Assembly], float]


def judge_for(world: World, config: Config) -> Judge:
    """Scores towers against the next battle, whose enemies the map shows."""
    plan = next_battle(world, config) or next(iter(config.defense_battle.values()))
    threats = threats_of(config, plan, plan.waves)

    @cache
    def judge(tower: Assembly) -> float:
        stats = stats_of(config, tower)
        road = max(stats.reach - _ROAD_OFFSET_CELLS - stats.bearing.blind_cells / 2, 0.1)
        rate = damage_rate(config, stats, threats) * (1 + _WORTH_OF_HINDRANCE * hindrance(stats))
        return rate * road / (stats.price + _OVERHEAD_ENERGY)

    return judge


def best_towers(world: World, judge: Judge, parts: list[Part]) -> list[Assembly]:
    """The best that can be made, then the best of what is left, until the benches are full."""
    heaps = [[part for part in parts if part.slot is slot and part.durability] for slot in Slot]
    towers: list[Assembly] = []
    while all(heaps) and len(towers) < len(world.single(Loadout).carried):
        options = (Assembly(*each) for each in product(*_shortlists(judge, heaps)))
        towers.append(max(options, key=judge))
        for heap, part in zip(heaps, towers[-1].parts, strict=True):
            heap.remove(part)
    return towers


def strength(world: World, judge: Judge, parts: list[Part]) -> float:
    towers = best_towers(world, judge, parts)
    return added(judge(t) * share for t, share in zip(towers, _SHARES_OF_THE_WORK, strict=False))


def _shortlists(judge: Judge, heaps: list[list[Part]]) -> list[list[Part]]:
    """Each part is tried with the finest of the other two heaps."""
    finest = {heap[0].slot.value: max(heap, key=lambda part: part.quality) for heap in heaps}

    def promise(part: Part) -> float:
        return judge(Assembly(**finest | {part.slot.value: part}))

    return [sorted(dict.fromkeys(heap), key=promise, reverse=True)[:_SHORTLIST] for heap in heaps]
