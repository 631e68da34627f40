"""The expert in the workshop: what a part or a relic would add, and how it refits its towers."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from components.run.inventory import Accessory, Assembly, Conditions, Fitted, Loadout, Part
from config.schemas import Config
from ecs.world import World
from headless.run.bots.judging import Judge, judge_for
from systems.parts import accessory_slots, as_new
from systems.run.inventory import carried_towers
from systems.run.workshop import FitAccessory, FitPart, SetCarried

_GAIN_PER_GOLD = 0.001
"""What a relic's price says of it: one of 100 gold adds a tenth to the towers' strength."""


def gauge(world: World, config: Config) -> Callable[[Part], float]:
    """What one more part would add to the best towers that can be made."""
    judge, benches = judge_for(world, config), len(world.single(Loadout).carried)
    owned = [part for _, part in world.query(Part)]
    before = judge.strength(benches, owned)
    return lambda part: judge.strength(benches, [*owned, part]) - before


def relic_gain(world: World, config: Config, name: str) -> float:
    """The share by which a relic would add to the strength of the towers.

    A trial cannot show all that a relic does, so its price, which is its designer's word on it,
    counts for as much. What the relic does beside giving towers abilities is judged by that alone.
    """
    relic, towers = config.relic[name], list(carried_towers(world).values())[:2]
    by_price = relic.gold * _GAIN_PER_GOLD
    if not (relic.tower_abilities and towers):
        return by_price
    return (by_price + judge_for(world, config).gain_with(towers, relic.tower_abilities)) / 2


def keepers(world: World, config: Config, towers: int) -> list[int]:
    """The parts of so many best towers, were all repaired. The best tower's come first."""
    owned = sorted(world.query(Part), key=lambda each: _sort_key(each[1]))
    mended = [as_new(config, part) for _, part in owned]
    best = judge_for(world, config).best_towers(towers, mended)
    return [owned[place][0] for places in best for place in places]


def _sort_key(part: Part) -> tuple[str, int, tuple[str, ...], int]:
    """A repair moves a part only among its twins, so the judge is asked the same question again."""
    return part.kind, part.quality, part.tags, -part.durability


def refits(world: World, config: Config) -> Iterator[object]:
    """The steps from the towers that stand to the best that could."""
    owned, judge, towers = world.query(Part), judge_for(world, config), []
    carried, conditions = world.single(Loadout).carried, world.single(Conditions)
    benches = {entity: fitted.bench for entity, fitted in world.query(Fitted)}
    for bench, picks in enumerate(judge.best_towers(len(carried), [part for _, part in owned])):
        entities, (muzzle, bearing, base) = zip(*(owned[place] for place in picks), strict=True)
        yield from (FitPart(each, bench) for each in entities if benches.get(each) != bench)
        if not carried[bench]:
            yield SetCarried(bench, True)
        towers.append(Assembly(muzzle, bearing, base, (), conditions))
    places = _accessory_places(world, config, judge, towers)
    fits = {entity: world.find(entity, Fitted) for entity, _ in world.query(Accessory)}
    moves = {entity: now for entity, now in fits.items() if now != places.get(entity)}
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
