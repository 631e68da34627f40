"""The expert in the workshop: which towers a heap of parts should become."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from components.run.inventory import Accessory, Assembly, Conditions, Fitted, Loadout, Part
from config.schemas import Config
from ecs.world import World
from headless.run.bots.judge import Judge, judge_for
from systems.parts import accessory_slots, as_new
from systems.run.goods import FitAccessory
from systems.run.workshop import FitPart, SetCarried


def gauge(world: World, config: Config) -> Callable[[Part], float]:
    """What one more part would add to the best towers that can be made."""
    judge, benches = judge_for(world, config), len(world.single(Loadout).carried)
    owned = [part for _, part in world.query(Part)]
    before = judge.strength(benches, owned)
    return lambda part: judge.strength(benches, [*owned, part]) - before


def keepers(world: World, config: Config, towers: int) -> list[int]:
    """The parts of so many best towers, were all repaired. The best tower's come first."""
    owned = sorted(world.query(Part), key=lambda each: -each[1].durability)
    mended = [as_new(config, part) for _, part in owned]
    best = judge_for(world, config).best_towers(towers, mended)
    return [owned[place][0] for places in best for place in places]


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
