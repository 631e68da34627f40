"""Every way in which the dice can come to lie, over many throws at one bet, counted exactly."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations_with_replacement, permutations, product
from math import factorial, prod
from typing import NamedTuple

from components.dice.roll import Facts
from config.schemas import Config
from config.schemas.dice.charms import DiceAbilityRow
from config.schemas.dice.faces import faces_in, is_ordered, normalized_key
from config.schemas.dice.rules import DiceRuleRow, DiceSetRow
from systems.dice.abilities.actions.hold import Hold
from systems.dice.abilities.actions.reroll import Reroll
from systems.dice.abilities.conditions import OfThrow
from systems.dice.abilities.events import Landed
from systems.dice.outfit import Faces, Power
from systems.dice.roll.rules import matches, rules_for
from systems.dice.roll.throwing import read_faces
from systems.dice.standing import outfit_of

Kept = frozenset[tuple[int, str]]
"""The dice that are held over, each as its place and its face."""


class Reading(NamedTuple):
    facts: Facts
    matching: list[DiceRuleRow]
    """The rules that match the throw. The first of them fires."""

    @property
    def rule(self) -> DiceRuleRow | None:
        return self.matching[0] if self.matching else None

    def meets(self, row: DiceAbilityRow) -> bool:
        """Whether the throw meets those of an ability's conditions that look at the dice."""
        rule_id = self.matching[0].rule_id if self.matching else None
        asked = (each for each in row.only_if if isinstance(each, OfThrow))
        return all(each.is_true_of(self.facts, rule_id) != each.unless for each in asked)


@dataclass(slots=True)
class Spread:
    """How many ways each throw can come about. Every count is out of `ways.total()`."""

    ways: Counter[Faces] = field(default_factory=Counter)
    acted: Counter[str] = field(default_factory=Counter)
    """For each ability that acts as the dice land, the ways in which it does."""
    rerolls: int = 0
    held: int = 0
    """The ways in which a throw begins with a die held."""

    def add(self, other: "Spread", times: int) -> None:
        self.ways.update({faces: count * times for faces, count in other.ways.items()})
        self.acted.update({name: count * times for name, count in other.acted.items()})
        self.rerolls += other.rerolls * times


@lru_cache(maxsize=65_536)
def reading_of(config: Config, set_id: str, faces: Faces) -> Reading:
    facts = read_faces(faces)
    return Reading(facts, [rule for rule in rules_for(config, set_id) if matches(rule, facts)])


@lru_cache(maxsize=65_536)
def meets(config: Config, set_id: str, ability: str, faces: Faces) -> bool:
    return reading_of(config, set_id, faces).meets(config.dice_ability[ability].with_numbers())


@lru_cache(maxsize=1024)
def spread_of(config: Config, set_id: str, shaping: tuple[str, ...]) -> Spread:
    """The spread of a set of dice, under the abilities that change what they show.

    A throw that begins with a held die holds none, so each fresh throw is followed by at most one
    such sequel.
    """
    if not shaping:
        kinds = _kinds_of_throw(config.dice_set[set_id], rules_for(config, set_id))
        return Spread(Counter(dict(kinds)))
    fresh, sequels = _one_throw(config, set_id, shaping, frozenset()), Counter[Kept]()
    rows = [config.dice_ability[name] for name in shaping]
    holds = [(row.key, each) for row in rows for each in row.do if isinstance(each, Hold)]
    if not holds:
        return fresh
    for faces, ways in fresh.ways.items():
        dice = (hold.place_in(faces) for name, hold in holds if meets(config, set_id, name, faces))
        if kept := frozenset((die, faces[die]) for die in dice if die is not None):
            sequels[kept] += ways
    whole = Spread(held=sequels.total() * fresh.ways.total())
    whole.add(fresh, fresh.ways.total())
    for kept, ways in sequels.items():
        whole.add(_one_throw(config, set_id, shaping, kept), ways)
    return whole


def _one_throw(config: Config, set_id: str, shaping: tuple[str, ...], kept: Kept) -> Spread:
    """The spread of one throw. A held die has its face on every side, so that all totals agree."""
    sides = outfit_of(config, set_id, tuple(Power(name, name) for name in shaping)).sides
    held, count = dict(kept), len(sides[0])
    dice = [{held[n]: count} if n in held else Counter(each) for n, each in enumerate(sides)]
    copies = product(*(each.values() for each in dice))
    spread = Spread(Counter(dict(zip(product(*dice), map(prod, copies), strict=True))))
    for row in (config.dice_ability[name] for name in shaping):
        if isinstance(row.when, Landed):
            chosen = {f: n for f, n in spread.ways.items() if meets(config, set_id, row.key, f)}
            spread.acted[row.key] += sum(chosen.values())
            before = Spread(Counter({f: n for f, n in spread.ways.items() if f not in chosen}))
            before.acted, before.rerolls = spread.acted, spread.rerolls
            rerolls = [each for each in row.do if isinstance(each, Reroll)]
            spread = Spread(Counter(chosen))
            for reroll in rerolls:
                spread = _after_reroll(spread, reroll, sides, held)
            spread.add(before, prod(count for _ in rerolls))
    return spread


def _after_reroll(
    before: Spread, reroll: Reroll, sides: list[Faces], held: dict[int, str]
) -> Spread:
    count = len(sides[0])
    after = Spread(rerolls=before.rerolls * count)
    for faces, ways in before.ways.items():
        if (die := reroll.place_in(faces, spared=held)) is None:
            after.ways[faces] += ways * count
            continue
        after.rerolls += ways * count
        for face in sides[die]:
            after.ways[*faces[:die], face, *faces[die + 1 :]] += ways
    return after


def _kinds_of_throw(dice_set: DiceSetRow, rules: list[DiceRuleRow]) -> Iterator[tuple[Faces, int]]:
    """One throw of each kind that the rules can tell apart, with its ways of coming up.

    Only an ordered key sees order, so six dice of twelve faces make 12,376 kinds, not 3 million.
    """
    keys = (key for rule in rules for each in rule.match for key in each.keys if is_ordered(key))
    named: dict[str, list[Faces]] = defaultdict(list)
    for faces in dict.fromkeys(tuple(faces_in(key)) for key in keys):
        named[normalized_key(faces)].append(faces)
    copies = Counter(dice_set.faces)
    for faces in combinations_with_replacement(copies, dice_set.dice_count):
        ways, apart = prod(map(copies.__getitem__, faces)), named.get(normalized_key(faces), [])
        yield from ((each, ways) for each in apart)
        orders = factorial(len(faces)) // prod(map(factorial, Counter(faces).values()))
        if orders > len(apart):
            other = next(each for each in permutations(faces) if each not in apart)
            yield other, ways * (orders - len(apart))
