"""The best towers that a heap of parts could become, against the next battle's enemies."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, reduce
from itertools import chain, islice

from components.run.inventory import Assembly, Conditions, Part
from components.run.progress import Run
from config.schemas import Config
from config.schemas.run.parts import Slot
from ecs.world import World
from headless.defense.bots.appraisal import Crowd, Shot, crowd_of, shots_per_hp
from headless.defense.bots.merits import Assayer
from headless.run.bots.catalogue import Catalogue, Design, Leaning, Trio, design_of, mastery_boost
from headless.run.bots.matching import Matcher, refitted
from systems.defense.plans import Plan, next_battle, plan_at
from systems.defense.towers.stats import Stats, stats_from
from systems.masteries import mastered
from systems.parts import accessories_of

_SLOTS = tuple(Slot)
_MOST_SWAPS = 2
"""The most parts that it swaps for weaker ones to complete a mastery."""
SHARES_OF_THE_WORK = (1.0, 0.6, 0.3, 0.15)
"""How much the best tower counts, then the second best, and so on."""

_Heaps = tuple[tuple[int, ...], ...]
"""The numbers of some muzzles, of some bearings and of some bases."""
_Choice = tuple[list[Trio], _Heaps]
"""The towers to carry, and the parts that are left."""


class _Scores(dict[Trio, float]):
    """The scores of towers. Each is worked out when it is first looked up.

    The abilities that are `given` to every tower count only as far as they favour some tags.
    """

    def __init__(self, crowd: Crowd, catalogue: Catalogue, given: tuple[str, ...]) -> None:
        self._crowd, self._design, self._tags = crowd, catalogue.design, catalogue.tags
        self.lean = cache(Leaning(catalogue.assayer, given).to)
        self._shots_per_hp: dict[Shot, float] = {}

    def __missing__(self, trio: Trio) -> float:
        score = self[trio] = self.of_design(self._design(trio)) * self.lean(self._tags(trio))
        return score

    def of_design(self, design: Design) -> float:
        shot, rate, aid, road, cost = design
        if (shots := self._shots_per_hp.get(shot)) is None:
            shots = self._shots_per_hp[shot] = shots_per_hp(self._crowd, shot)
        return (rate / shots + aid) * road / cost


class Judge:
    """Scores towers against one battle's enemies, and remembers them, since most come up again."""

    def __init__(
        self, config: Config, plan: Plan, catalogue: Catalogue, given: tuple[str, ...]
    ) -> None:
        self._config, self.number, self._assayer = config, catalogue.number, catalogue.assayer
        self._pieces, self._tags = catalogue.pieces, catalogue.tags
        self.trio = catalogue.trio
        self._scores = _Scores(crowd_of(config, plan, 0, len(plan.waves)), catalogue, given)
        self._choices: dict[tuple[int, _Heaps], _Choice] = {}
        self._best_of = Matcher(self._scores.__getitem__, catalogue.plain).best_of

    def __call__(self, tower: Assembly) -> float:
        """The run's relics count as they do when it assembles towers, by the tags they favour."""
        stats = self._stats(tower, ())
        return self._score(stats) * self._scores.lean(stats.abilities.tags)

    def gain_with(self, towers: list[Assembly], abilities: tuple[str, ...]) -> float:
        """The share that some abilities would add to the towers' scores."""
        before, after = (
            math.fsum(self._score(self._stats(tower, given)) for tower in towers)
            for given in ((), abilities)
        )
        return after / before - 1 if before else 0.0

    def _stats(self, tower: Assembly, given: tuple[str, ...]) -> Stats:
        head, neck, foot = (self._pieces[self.number(part)] for part in tower.parts)
        fitted = (name for row in accessories_of(self._config, tower) for name in row.abilities)
        return stats_from(self._config, head, neck, foot, (*fitted, *given))

    def _score(self, stats: Stats) -> float:
        return self._scores.of_design(design_of(self._assayer, stats))

    def best_towers(self, benches: int, parts: list[Part]) -> list[list[int]]:
        """The best that can be made, then the best of what is left, until the benches are full.

        Each is given as the places in `parts` of its muzzle, bearing and base.
        """
        numbers = [self.number(part) if part.durability else None for part in parts]
        towers = []
        for trio in islice(self._in_order(benches, parts), benches):
            towers.append([numbers.index(number) for number in trio])
            for place in towers[-1]:
                numbers[place] = None
        return towers

    def strength(self, benches: int, parts: list[Part]) -> float:
        """The strength of the best towers that can be made of these parts, taken together."""
        return self.strength_of(self._carried(benches, parts)[0])

    def strength_of(self, trios: Sequence[Trio]) -> float:
        """The strength of exactly these towers, of which the best comes first."""
        stacks = [*map(self._tags, trios)]
        boosts, strength = _boosts(self._assayer, tuple(sorted(chain(*stacks)))), 0.0
        for share, trio, tags in zip(SHARES_OF_THE_WORK, trios, stacks, strict=False):
            own = math.prod([boost for tag, boost in boosts if tag in tags])
            strength += self._scores[trio] * share * own
        return strength

    def _carried(self, benches: int, parts: list[Part]) -> _Choice:
        heaps: dict[Slot, list[int]] = {slot: [] for slot in _SLOTS}
        for part in parts:
            if part.durability:
                heaps[part.slot].append(self.number(part))
        if (question := (benches, tuple(map(tuple, heaps.values())))) not in self._choices:
            self._choices[question] = self._choose_carried(*question)
        return self._choices[question]

    def _in_order(self, benches: int, parts: list[Part]) -> Iterator[Trio]:
        carried, heaps = self._carried(benches, parts)
        yield from carried
        while all(heaps):
            yield (best := self._best_of(heaps))
            heaps = _without(heaps, best)

    def _choose_carried(self, benches: int, heaps: _Heaps) -> _Choice:
        """The best towers one by one; or those with a swap or two, if a mastery repays that."""
        trios: list[Trio] = []
        while all(heaps) and len(trios) < min(benches, len(SHARES_OF_THE_WORK)):
            trios.append(self._best_of(heaps))
            heaps = _without(heaps, trios[-1])
        carried = Counter(chain(*map(self._tags, trios)))
        owned = Counter(
            tag for number in chain(*trios, *heaps) for tag in self._pieces[number].tags
        )
        choices: list[_Choice] = [(trios, heaps)]
        for tag in mastered(self._config, owned):
            mastery = self._config.tag_config[tag].mastery
            if mastery and 0 < (lacking := mastery.parts - carried[tag]) <= _MOST_SWAPS:
                choices.append(reduce(self._swapped_in, [tag] * lacking, choices[0]))
        return max(choices, key=lambda e: self.strength_of(e[0])) if choices[1:] else choices[0]

    def _swapped_in(self, choice: _Choice, tag: str) -> _Choice:
        """The same choice with one more part of that tag, put where it does most good."""
        (trios, heaps), boost = choice, mastery_boost(self._assayer, tag)
        best, most = choice, -math.inf
        for place, heap in enumerate(heaps):
            for spare in (each for each in dict.fromkeys(heap) if tag in self._pieces[each].tags):
                for bench, old in enumerate(trios):
                    if tag in self._pieces[old[place]].tags:
                        continue
                    new = refitted(old, place, spare)
                    before = self._scores[old] * (boost if tag in self._tags(old) else 1)
                    gain = (self._scores[new] * boost - before) * SHARES_OF_THE_WORK[bench]
                    if gain > most:
                        left = _without(_with(heaps, old), new)
                        best, most = ([*trios[:bench], new, *trios[bench + 1 :]], left), gain
        return best


@lru_cache(maxsize=1024)
def _boosts(assayer: Assayer, stacks: tuple[str, ...]) -> list[tuple[str, float]]:
    """The tags that are mastered with these stacks, each with the boost of its mastery."""
    return [(tag, mastery_boost(assayer, tag)) for tag in mastered(assayer.config, Counter(stacks))]


def _without(heaps: _Heaps, trio: Trio) -> _Heaps:
    places = map(tuple.index, heaps, trio)
    return tuple(heap[:at] + heap[at + 1 :] for heap, at in zip(heaps, places, strict=True))


def _with(heaps: _Heaps, trio: Trio) -> _Heaps:
    return tuple((*heap, number) for heap, number in zip(heaps, trio, strict=True))


def judge_for(world: World, config: Config) -> Judge:
    """The judge for the next battle. If none is in sight, it is for a battle fought here."""
    run = world.single(Run)
    here = run.level_index, run.node_depth
    plan = next_battle(world, config) or plan_at(world, config, here, False)
    return _judge(world, config, plan, world.single(Conditions))


@lru_cache(maxsize=1)
def _judge(world: World, config: Config, plan: Plan, conditions: Conditions) -> Judge:
    catalogue = _catalogue(world, config, replace(conditions, abilities=()))
    return Judge(config, plan, catalogue, conditions.abilities)


@lru_cache(maxsize=1)
def _catalogue(world: World, config: Config, conditions: Conditions) -> Catalogue:
    """Each world gets a new catalogue, since a shared one would grow from run to run."""
    return Catalogue(config, conditions)
