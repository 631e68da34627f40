"""Which rule a throw fires. Matchers are found by type, and change nothing."""

from collections.abc import Callable

from components.dice.roll import Facts, Match, Throw
from config.schemas import Config
from config.schemas.dice.rules import DiceRuleRow, Matcher, MatcherType
from ecs.world import World


def match_rules(world: World, config: Config) -> None:
    for entity, throw, facts in world.query(Throw, Facts):
        if rule := first_match(rules_for(config, throw.dice_set_id), facts):
            world.add(entity, Match(rule))


def rules_for(config: Config, set_id: str) -> list[DiceRuleRow]:
    """In the order in which they are tried. The sort is stable, so equals go by row."""
    rules = (rule for rule in config.dice_rule.values() if rule.applies_to(set_id))
    return sorted(rules, key=lambda rule: -rule.priority)


def first_match(rules: list[DiceRuleRow], facts: Facts) -> DiceRuleRow | None:
    return next((rule for rule in rules if matches(rule, facts)), None)


def matches(rule: DiceRuleRow, facts: Facts) -> bool:
    return all(MATCHERS[matcher.type](matcher, facts) for matcher in rule.match)


def _within(matcher: Matcher, value: int) -> bool:
    return (matcher.least or 0) <= value and (matcher.most is None or value <= matcher.most)


def _shown(matcher: Matcher, facts: Facts) -> int:
    return facts.face_counts.get(matcher.face or "", 0)


def _most_alike(facts: Facts) -> int:
    return max(map(facts.numbers.count, facts.numbers), default=0)


MATCHERS: dict[MatcherType, Callable[[Matcher, Facts], bool]] = {
    MatcherType.EXACT_COMBO: lambda m, f: f.normalized_key in m.keys or f.ordered_key in m.keys,
    MatcherType.ALL_NUMBERS: lambda m, f: len(f.numbers) == len(f.faces),
    MatcherType.CONTAINS_FACE: lambda m, f: _shown(m, f) > 0,
    MatcherType.FACE_COUNT: lambda m, f: _shown(m, f) == m.count,
    MatcherType.FACE_COUNT_RANGE: lambda m, f: _within(m, _shown(m, f)),
    MatcherType.DICE_COUNT: lambda m, f: len(f.faces) == m.count,
    MatcherType.NUMBER_PAIR: lambda m, f: _most_alike(f) >= 2,
    MatcherType.NUMBER_OF_A_KIND: lambda m, f: _most_alike(f) >= (m.count or 0),
    MatcherType.NUMBER_SUM_RANGE: lambda m, f: _within(m, f.number_sum),
}
