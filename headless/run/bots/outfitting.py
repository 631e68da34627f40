"""The expert in the workshop: the best towers that a heap of parts could become."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial, reduce
from itertools import islice, product

from components.run.inventory import Accessory, Assembly, Conditions, Fitted, Loadout, Part
from components.run.progress import Run
from config.schemas import Config
from config.schemas.run.parts import Slot
from ecs.world import World
from headless.defense.bots.appraisal import Crowd, Shot, crowd_of, firepower_of, shots_per_hp
from headless.defense.bots.merits import Assayer, Merit, assayer_of
from headless.run.whims import added
from systems.defense.plans import Plan, next_battle, plan_at
from systems.defense.towers.stats import Stats, stats_from
from systems.masteries import mastered, mastery_abilities
from systems.parts import Piece, accessories_of, accessory_slots, as_new, piece_of
from systems.run.goods import FitAccessory
from systems.run.inventory import carried_towers
from systems.run.workshop import FitPart, SetCarried

_SLOTS = tuple(Slot)
_SHORTLIST = 4
"""Of each slot's parts, only the likeliest are tried in every combination."""
_OVERHEAD_ENERGY = 30
"""Good spots are few, so a tower costs more than its price."""
_ROAD_OFFSET_CELLS = 0.9
_WORTH_OF_HINDRANCE = 0.1
_NEIGHBOURS_HELPED = 3
_EARNING_SECONDS = 90
"""Of a battle, in which a tower has something to shoot."""
_USUAL_COST = 150
"""Of a tower, in energy, with its overhead."""
_MOST_SWAPS = 2
"""Of parts, that it makes for the sake of a mastery."""
_GAIN_PER_GOLD = 0.001
"""What a relic's price says of it: one of 100 gold adds a tenth to the towers' strength."""
SHARES_OF_THE_WORK = (1.0, 0.6, 0.3, 0.15)
"""Of the best tower, the second best and so on."""

_Key = tuple[Slot, str, int, tuple[str, ...], int]
"""All of a part that bears on how it shoots."""
_Trio = tuple[int, ...]
"""A muzzle, a bearing and a base, by their numbers in a catalogue."""
_Heaps = tuple[tuple[int, ...], ...]
"""The numbers of some muzzles, of some bearings and of some bases."""
_Choice = tuple[list[_Trio], _Heaps]
"""The towers to carry, and the parts that are left."""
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
        self.tags = lru_cache(maxsize=2048)(self._tags_of)

    def _tags_of(self, trio: _Trio) -> tuple[str, ...]:
        """One for each stack."""
        return self.pieces[trio[0]].tags + self.pieces[trio[1]].tags + self.pieces[trio[2]].tags

    def number(self, part: Part) -> int:
        key = part.slot, part.kind, part.quality, part.tags, part.durability * self._conditions.wear
        if (number := self._numbers.get(key)) is None:
            number = self._numbers[key] = len(self.pieces)
            self.pieces.append(piece_of(self._config, part, self._conditions))
        return number


class _Scores(dict[_Trio, float]):
    """Each is worked out when it is first looked up.

    The abilities that are `given` to every tower count only as far as they favour some tags.
    """

    def __init__(self, crowd: Crowd, catalogue: _Catalogue, given: tuple[str, ...]) -> None:
        self._crowd, self._design, self._tags = crowd, catalogue.design, catalogue.tags
        self.lean = cache(partial(_lean, catalogue.assayer, given))
        self._shots_per_hp: dict[Shot, float] = {}

    def __missing__(self, trio: _Trio) -> float:
        score = self[trio] = self.of_design(self._design(*trio)) * self.lean(self._tags(trio))
        return score

    def of_design(self, design: _Design) -> float:
        shot, rate, aid, road, cost = design
        if (shots := self._shots_per_hp.get(shot)) is None:
            shots = self._shots_per_hp[shot] = shots_per_hp(self._crowd, shot)
        return (rate / shots + aid) * road / cost


class Judge:
    """Scores towers against one battle's enemies, and remembers them, since most come up again."""

    def __init__(
        self, config: Config, plan: Plan, catalogue: _Catalogue, given: tuple[str, ...]
    ) -> None:
        self._config, self._number, self._assayer = config, catalogue.number, catalogue.assayer
        self._pieces, self._tags = catalogue.pieces, catalogue.tags
        self._scores = _Scores(crowd_of(config, plan, 0, len(plan.waves)), catalogue, given)
        self._carried = cache(self._choose_carried)
        self._best_of = cache(partial(_best_of, catalogue.pieces, self._scores.__getitem__))

    def __call__(self, tower: Assembly) -> float:
        """The run's relics count as they do when it assembles towers, by the tags they favour."""
        stats = self._stats(tower, ())
        return self._score(stats) * self._scores.lean(stats.abilities.tags)

    def gain_with(self, towers: list[Assembly], abilities: tuple[str, ...]) -> float:
        """The share that some abilities would add to the towers' scores."""
        before, after = (
            added(self._score(self._stats(tower, given)) for tower in towers)
            for given in ((), abilities)
        )
        return after / before - 1 if before else 0.0

    def _stats(self, tower: Assembly, given: tuple[str, ...]) -> Stats:
        head, neck, foot = (self._pieces[self._number(part)] for part in tower.parts)
        fitted = (name for row in accessories_of(self._config, tower) for name in row.abilities)
        return stats_from(self._config, head, neck, foot, (*fitted, *given))

    def _score(self, stats: Stats) -> float:
        return self._scores.of_design(_design(self._assayer, stats))

    def best_towers(self, benches: int, parts: list[Part]) -> list[list[int]]:
        """The best that can be made, then the best of what is left, until the benches are full.

        Each is given as the places in `parts` of its muzzle, bearing and base.
        """
        numbers = [self._number(part) if part.durability else None for part in parts]
        towers = []
        for trio in islice(self._in_order(benches, parts), benches):
            towers.append([numbers.index(number) for number in trio])
            for place in towers[-1]:
                numbers[place] = None
        return towers

    def strength(self, benches: int, parts: list[Part]) -> float:
        """Of those best towers together."""
        return self._strength(self._carried(benches, self._heaps(parts))[0])

    def strength_as_built(self, towers: Iterable[Iterable[Part]]) -> float:
        """Of these very towers, the best first. Each is a muzzle, a bearing and a base."""
        return self._strength([tuple(map(self._number, parts)) for parts in towers])

    def _heaps(self, parts: list[Part]) -> _Heaps:
        heaps: dict[Slot, list[int]] = {slot: [] for slot in _SLOTS}
        for part in parts:
            if part.durability:
                heaps[part.slot].append(self._number(part))
        return tuple(map(tuple, heaps.values()))

    def _in_order(self, benches: int, parts: list[Part]) -> Iterator[_Trio]:
        carried, heaps = self._carried(benches, self._heaps(parts))
        yield from carried
        while all(heaps):
            yield (best := self._best_of(*heaps))
            heaps = _without(heaps, best)

    def _choose_carried(self, benches: int, heaps: _Heaps) -> _Choice:
        """The best towers one by one; or those with a swap or two, if a mastery repays that."""
        trios: list[_Trio] = []
        while all(heaps) and len(trios) < min(benches, len(SHARES_OF_THE_WORK)):
            trios.append(self._best_of(*heaps))
            heaps = _without(heaps, trios[-1])
        carried = self._stacks(trios)
        owned = carried + Counter(t for heap in heaps for n in heap for t in self._pieces[n].tags)
        choices: list[_Choice] = [(trios, heaps)]
        for tag in mastered(self._config, owned):
            mastery = self._config.tag_config[tag].mastery
            if mastery and 0 < (lacking := mastery.parts - carried[tag]) <= _MOST_SWAPS:
                choices.append(reduce(self._swapped_in, [tag] * lacking, choices[0]))
        return max(choices, key=lambda each: self._strength(each[0]))

    def _swapped_in(self, choice: _Choice, tag: str) -> _Choice:
        """With one more part of that tag, where it costs least or gains most."""
        (trios, heaps), boost = choice, _boost(self._assayer, tag)
        best, most = choice, -math.inf
        for place, heap in enumerate(heaps):
            for spare in (each for each in dict.fromkeys(heap) if tag in self._pieces[each].tags):
                for bench, old in enumerate(trios):
                    if tag in self._pieces[old[place]].tags:
                        continue
                    new = (*old[:place], spare, *old[place + 1 :])
                    before = self._scores[old] * (boost if tag in self._tags(old) else 1)
                    gain = (self._scores[new] * boost - before) * SHARES_OF_THE_WORK[bench]
                    if gain > most:
                        left = _without(_with(heaps, old), new)
                        best, most = ([*trios[:bench], new, *trios[bench + 1 :]], left), gain
        return best

    def _stacks(self, trios: list[_Trio]) -> Counter[str]:
        return Counter(tag for trio in trios for tag in self._tags(trio))

    def _strength(self, trios: list[_Trio]) -> float:
        tags, strength = mastered(self._config, self._stacks(trios)), 0.0
        for share, trio in zip(SHARES_OF_THE_WORK, trios, strict=False):
            boosts = (_boost(self._assayer, tag) for tag in tags if tag in self._tags(trio))
            strength += self._scores[trio] * share * math.prod(boosts)
        return strength


def _without(heaps: _Heaps, trio: _Trio) -> _Heaps:
    places = map(tuple.index, heaps, trio)
    return tuple(heap[:at] + heap[at + 1 :] for heap, at in zip(heaps, places, strict=True))


def _with(heaps: _Heaps, trio: _Trio) -> _Heaps:
    return tuple((*heap, number) for heap, number in zip(heaps, trio, strict=True))


def _times(merit: Merit) -> float:
    """Roughly what abilities multiply a tower's score by, whoever the enemies are."""
    damage = merit.multiplier + added(each.share for each in merit.extras)
    times = damage * (1 + _WORTH_OF_HINDRANCE * merit.hindrance) + merit.help * _NEIGHBOURS_HELPED
    return max(times * (1 + merit.energy * _EARNING_SECONDS / _USUAL_COST), 0.1)


@lru_cache(maxsize=1024)
def _gain_with(assayer: Assayer, abilities: tuple[str, ...], tags: tuple[str, ...]) -> float:
    """What some abilities multiply the score of a usual tower with those tags by."""
    with_them, without = (
        assayer.merit(assayer.usual_muzzle, tags, each) for each in (abilities, ())
    )
    return _times(with_them) / _times(without)


def _boost(assayer: Assayer, tag: str) -> float:
    """What a tag's mastery multiplies the score of a tower with that tag by."""
    return _gain_with(assayer, mastery_abilities(assayer.config, [tag]), (tag,))


def _lean(assayer: Assayer, given: tuple[str, ...], tags: tuple[str, ...]) -> float:
    """How much more some abilities do for a tower with these tags than for one with none."""
    plain = _gain_with(assayer, given, ())
    return math.prod(_gain_with(assayer, given, (tag,)) / plain for tag in dict.fromkeys(tags))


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
    catalogue = _catalogue(world, config, replace(conditions, abilities=()))
    return Judge(config, plan, catalogue, conditions.abilities)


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
