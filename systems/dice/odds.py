"""The exact odds of each rule, each charm and each lucky result, by enumeration."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, permutations
from math import factorial, prod

from components.dice.roll import Facts
from config.engine.abilities.words import Chance, Condition
from config.schemas import Config
from config.schemas.dice.faces import faces_in, is_ordered, normalized_key
from config.schemas.dice.game import DiceGameRow
from config.schemas.dice.lucky import TriggerSource
from config.schemas.dice.rules import ActionType, DiceRuleRow, DiceSetRow
from systems.dice.abilities.actions import CharmAction
from systems.dice.abilities.conditions import OfThrow
from systems.dice.abilities.events import Thrown
from systems.dice.charms import abilities_of
from systems.dice.roll.lucky import FILTERS, Occasion, default_of, results_of, weight_of
from systems.dice.roll.rules import first_match, matches, plain_reward, rules_for
from systems.dice.roll.throwing import facts_of

Faces = tuple[str, ...]


@dataclass(slots=True)
class RuleOdds:
    chance: Fraction = Fraction()
    coins: Fraction = Fraction()
    """What it adds to the mean throw, at a multiplier of 1 and with no perk."""
    example: Faces = ()
    """A throw that fires it."""
    beaten_by: list[str] = field(default_factory=list)
    """The rules that take throws which it matches too."""


@lru_cache(maxsize=16)
def rule_odds(config: Config, set_id: str) -> dict[str | None, RuleOdds]:
    """By rule, in the order in which they are tried, and last, under None, for no match."""
    dice_set, rules = config.dice_set[set_id], rules_for(config, set_id)
    odds = {key: RuleOdds() for key in (*(rule.rule_id for rule in rules), None)}
    throws = _throws(dice_set)
    for faces, ways in _kinds_of_throw(dice_set, rules):
        facts = facts_of(dice_set, faces)
        matching = [rule for rule in rules if matches(rule, facts)]
        winner, losers = matching[0] if matching else None, matching[1:]
        own = odds[winner.rule_id if winner else None]
        own.chance += Fraction(ways, throws)
        own.example = own.example or faces
        if winner:
            paying = (each for each in winner.actions if each.type is ActionType.GRANT_REWARD)
            own.coins += Fraction(ways * sum(plain_reward(each, facts) for each in paying), throws)
            for beaten_by in (odds[loser.rule_id].beaten_by for loser in losers):
                beaten_by += [winner.rule_id] * (winner.rule_id not in beaten_by)
    return odds


@lru_cache(maxsize=16)
def charm_odds(
    config: Config, set_id: str, charms: tuple[str, ...]
) -> dict[tuple[str, str], RuleOdds]:
    """By charm and ability, of those that act on a throw. With `every`, it is over many throws."""
    rows = {
        (charm, row.ability_id): row.with_numbers()
        for charm in charms
        for row in abilities_of(config, charm)
        if isinstance(row.when, Thrown)
    }
    dice_set, rules = config.dice_set[set_id], rules_for(config, set_id)
    odds = {key: RuleOdds() for key in rows}
    for faces, ways in _kinds_of_throw(dice_set, rules) if rows else ():
        rule = first_match(rules, facts := facts_of(dice_set, faces))
        for key, row in rows.items():
            chance = Fraction(ways, _throws(dice_set) * row.when.every)
            chance *= prod(_chance_of(each, facts, rule) for each in row.only_if)
            coins = (each.plain_coins(facts) for each in row.do if isinstance(each, CharmAction))
            odds[key].chance += chance
            odds[key].coins += chance * sum(coins)
            odds[key].example = odds[key].example or faces * bool(chance)
    return odds


def _chance_of(condition: Condition, facts: Facts, rule: DiceRuleRow | None) -> Fraction:
    if isinstance(condition, Chance):
        chance = Fraction(str(condition.chance))
    elif isinstance(condition, OfThrow):
        chance = Fraction(condition.is_true_of(facts, rule.rule_id if rule else None))
    else:
        raise TypeError(f"{condition.word} has no odds; make it a subclass of OfThrow")
    return 1 - chance if condition.unless else chance


def why_never_fires(odds: RuleOdds) -> str:
    """For a rule with no chance: the cause, then "; " and the way out."""
    if winners := " or ".join(odds.beaten_by):
        return f"each throw that matches it goes to {winners}; raise its priority"
    return "no throw matches it; loosen its match"


def result_odds(config: Config, game: DiceGameRow, now: Occasion) -> dict[str | None, Fraction]:
    """Of one Lucky Dice, by result. Under None, the chance that there is none."""
    rows = results_of(config, game)
    weights: dict[str | None, int] = {
        row.result_key: weight_of(config, game, row, now.level)
        * all(passes(row, now) for passes in FILTERS.values())
        for row in rows
    }
    weights[None] = 0
    if not any(weights.values()):
        default = default_of(config, game, now.level)
        weights[default.result_key if default else None] = 1
    return {key: Fraction(weight, sum(weights.values())) for key, weight in weights.items()}


def plain_occasion(level: int, source: TriggerSource = TriggerSource.COMBO) -> Occasion:
    """With no cooldown and no tutorial."""
    return Occasion(level, source, {}, None)


def _throws(dice_set: DiceSetRow) -> int:
    return prod(len(dice_set.faces) for _ in range(dice_set.dice_count))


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
