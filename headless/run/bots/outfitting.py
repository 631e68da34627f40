"""The expert in the workshop: the best towers that a heap of parts could become."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from itertools import islice, product

from components.run.inventory import Accessory, Assembly, Conditions, Fitted, Loadout, Part
from components.run.progress import Run
from config.schemas import Config
from config.schemas.run.parts import Slot
from ecs.world import World
from headless.defense.bots.appraisal import Crowd, Shot, crowd_of, firepower_of, shots_per_hp
from headless.defense.bots.merits import Assayer, assayer_of
from headless.run.whims import added
from systems.defense.plans import Plan, next_battle, plan_at
from systems.defense.towers.stats import Stats, stats_from, stats_of
from systems.parts import Piece, accessory_slots, as_new, piece_of
from systems.run.goods import FitAccessory
from systems.run.workshop import FitPart, SetCarried

_SLOTS = tuple(Slot)
_SHORTLIST = 6
"""Of each slot's parts, only the likeliest are tried in every combination."""
_OVERHEAD_ENERGY = 30
"""Good spots are few, so a tower costs more than its price."""
_ROAD_OFFSET_CELLS = 0.9
_WORTH_OF_HINDRANCE = 0.1
_NEIGHBOURS_HELPED = 3
_EARNING_SECONDS = 45
"""Of a battle, in which a tower has something to shoot."""
SHARES_OF_THE_WORK = (1.0, 0.6, 0.3, 0.15)
"""Of the best tower, the second best and so on."""

_Key = tuple[Slot, str, int, tuple[str, ...], int]
"""All of a part that bears on how it shoots."""
_Trio = tuple[int, ...]
"""A muzzle, a bearing and a base, by their numbers in a catalogue."""
_Design = tuple[Shot, float, float, float, float]
"""A tower's shot; the enemies that it shoots in a second, counting those that it holds for others;
the damage a second that it adds to its neighbours'; the length of road that it covers; and its
cost."""


class _Catalogue:
    """Numbers a run's parts, and remembers the towers made of them from one battle to the next."""

    def __init__(self, config: Config, conditions: Conditions) -> None:
        self._config, self._conditions = config, conditions
        self._numbers: dict[_Key, int] = {}
        self.pieces: list[Piece] = []
        self.assayer = assayer_of(config)
        design = partial(_design_from, config, self.assayer, self.pieces)
        self.design = lru_cache(maxsize=2048)(design)

    def number(self, part: Part) -> int:
        key = part.slot, part.kind, part.quality, part.tags, part.durability * self._conditions.wear
        if (number := self._numbers.get(key)) is None:
            number = self._numbers[key] = len(self.pieces)
            self.pieces.append(piece_of(self._config, part, self._conditions))
        return number


class _Scores(dict[_Trio, float]):
    """Each is worked out when it is first looked up."""

    def __init__(self, crowd: Crowd, catalogue: _Catalogue) -> None:
        self._crowd, self._design = crowd, catalogue.design
        self._shots_per_hp: dict[Shot, float] = {}

    def __missing__(self, trio: _Trio) -> float:
        score = self[trio] = self.of_design(self._design(*trio))
        return score

    def of_design(self, design: _Design) -> float:
        shot, rate, aid, road, cost = design
        if (shots := self._shots_per_hp.get(shot)) is None:
            shots = self._shots_per_hp[shot] = shots_per_hp(self._crowd, shot)
        return (rate / shots + aid) * road / cost


class Judge:
    """Scores towers against one battle's enemies, and remembers them, since most come up again."""

    def __init__(self, config: Config, plan: Plan, catalogue: _Catalogue) -> None:
        self._config, self._number, self._assayer = config, catalogue.number, catalogue.assayer
        self._scores = _Scores(crowd_of(config, plan, 0, len(plan.waves)), catalogue)
        self._best_of = cache(partial(_best_of, catalogue.pieces, self._scores.__getitem__))

    def __call__(self, tower: Assembly) -> float:
        return self._scores.of_design(_design(self._assayer, stats_of(self._config, tower)))

    def best_towers(self, benches: int, parts: list[Part]) -> list[list[int]]:
        """The best that can be made, then the best of what is left, until the benches are full.

        Each is given as the places in `parts` of its muzzle, bearing and base.
        """
        numbers = [self._number(part) if part.durability else None for part in parts]
        towers = []
        for trio in islice(self._in_order(parts), benches):
            towers.append([numbers.index(number) for number in trio])
            for place in towers[-1]:
                numbers[place] = None
        return towers

    def strength(self, benches: int, parts: list[Part]) -> float:
        """Of those best towers together."""
        trios = zip(SHARES_OF_THE_WORK[:benches], self._in_order(parts), strict=False)
        return added(self._scores[trio] * share for share, trio in trios)

    def _in_order(self, parts: list[Part]) -> Iterator[_Trio]:
        heaps: dict[Slot, list[int]] = {slot: [] for slot in _SLOTS}
        for part in parts:
            if part.durability:
                heaps[part.slot].append(self._number(part))
        while all(heaps.values()):
            yield (best := self._best_of(*map(tuple, heaps.values())))
            for heap, number in zip(heaps.values(), best, strict=True):
                heap.remove(number)


def _best_of(pieces: list[Piece], score: Callable[[_Trio], float], *heaps: Sequence[int]) -> _Trio:
    """A part makes its heap's shortlist by how it does with the finest of the other two."""
    finest = [[max(heap, key=lambda each: pieces[each].quality)] for heap in heaps]
    shortlists = []
    for place, heap in enumerate(heaps):
        trials = product(*finest[:place], dict.fromkeys(heap), *finest[place + 1 :])
        likeliest = sorted(trials, key=score, reverse=True)[:_SHORTLIST]
        shortlists.append([trio[place] for trio in likeliest])
    return max(product(*shortlists), key=score)


def _design_from(config: Config, assayer: Assayer, pieces: list[Piece], *trio: int) -> _Design:
    return _design(assayer, stats_from(config, pieces[trio[0]], pieces[trio[1]], pieces[trio[2]]))


def _design(assayer: Assayer, stats: Stats) -> _Design:
    shot, rate, merit = firepower_of(assayer, stats)
    aid = merit.help * _NEIGHBOURS_HELPED * assayer.usual_damage * stats.power
    road = max(stats.reach - _ROAD_OFFSET_CELLS - stats.bearing.blind_cells / 2, 0.1)
    cost = max(stats.price - merit.energy * _EARNING_SECONDS, 0) + _OVERHEAD_ENERGY
    return shot, rate * (1 + _WORTH_OF_HINDRANCE * merit.hindrance), aid, road, cost


def judge_for(world: World, config: Config) -> Judge:
    """For the next battle, whose enemies the map shows. With none in sight, for one fought here."""
    run = world.single(Run)
    here = run.level_index, run.node_depth
    plan = next_battle(world, config) or plan_at(world, config, here, False)
    return _judge(world, config, plan, world.single(Conditions))


@lru_cache(maxsize=1)
def _judge(world: World, config: Config, plan: Plan, conditions: Conditions) -> Judge:
    return Judge(config, plan, _catalogue(world, config, conditions))


@lru_cache(maxsize=1)
def _catalogue(world: World, config: Config, conditions: Conditions) -> _Catalogue:
    """One to a world, or its memory would grow from run to run."""
    return _Catalogue(config, conditions)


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
