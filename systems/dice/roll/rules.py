"""Which rule a throw fires, and what its actions do. Matchers and actions are found by type."""

from collections.abc import Callable
from functools import lru_cache

from components.dice.roll import Effects, Facts, Match, Request, Throw, Trigger
from components.dice.table import Bonus
from components.dice.trace import Fault, FaultCode
from config.schemas import Config
from config.schemas.dice.lucky import TriggerSource
from config.schemas.dice.rules import Action, ActionType, DiceRuleRow, Matcher, MatcherType
from ecs.world import World
from systems.dice.standing import cap_chain, pay, reward_of, standing_of


def match_rules(world: World, config: Config) -> None:
    for entity, throw, facts in world.query(Throw, Facts):
        if rule := first_match(rules_for(config, throw.dice_set_id), facts):
            world.add(entity, Match(rule))


@lru_cache(maxsize=1024)
def rules_for(config: Config, set_id: str) -> list[DiceRuleRow]:
    """The rules for a set of dice, highest priority first. Equals keep the order of their rows."""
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


def most_alike(facts: Facts) -> int:
    return max(map(facts.numbers.count, facts.numbers), default=0)


MATCHERS: dict[MatcherType, Callable[[Matcher, Facts], bool]] = {
    MatcherType.EXACT_COMBO: lambda m, f: f.normalized_key in m.keys or f.ordered_key in m.keys,
    MatcherType.ALL_NUMBERS: lambda m, f: len(f.numbers) == len(f.faces),
    MatcherType.CONTAINS_FACE: lambda m, f: _shown(m, f) > 0,
    MatcherType.FACE_COUNT: lambda m, f: _shown(m, f) == m.count,
    MatcherType.FACE_COUNT_RANGE: lambda m, f: _within(m, _shown(m, f)),
    MatcherType.DICE_COUNT: lambda m, f: len(f.faces) == m.count,
    MatcherType.NUMBER_PAIR: lambda m, f: most_alike(f) >= 2,
    MatcherType.NUMBER_OF_A_KIND: lambda m, f: most_alike(f) >= (m.count or 0),
    MatcherType.NUMBER_SUM_RANGE: lambda m, f: _within(m, f.number_sum),
}


def run_actions(world: World, config: Config) -> None:
    for roll, effects in world.query(Effects):
        match = world.find(roll, Match)
        for action in match.rule.actions if match else ():
            effects.actions.append(str(action.type))
            if execute := EXECUTORS.get(action.type):
                execute(world, config, roll, action)
            else:
                effects.errors.append(Fault(FaultCode.UNREGISTERED_ACTION, str(action.type)))


def break_chain(world: World, config: Config) -> None:
    """A bonus lasts only while each roll adds to it."""
    for _, effects in world.query(Effects):
        if not effects.bonus_added:
            world.single(Bonus).bets.clear()


def plain_reward(action: Action, facts: Facts) -> int:
    return (action.coins or 0) + (action.per_pip or 0) * facts.number_sum


def pay_for_roll(world: World, config: Config, roll: int, coins: int) -> int:
    """Pay coins, scaled by the roll's multiplier and by the perks. Returns what was paid."""
    coins = reward_of(world, config, coins, 100 * world.get(roll, Throw).multiplier)
    world.get(roll, Effects).coins += pay(world, coins)
    return coins


def add_bonus(world: World, config: Config, roll: int, times: int) -> None:
    world.single(Bonus).bets += [world.get(roll, Request).bet] * times
    cap_chain(world, standing_of(world, config).bonus_cap)
    world.get(roll, Effects).bonus_added += times


def lead_away(world: World, roll: int, mode: str | None = None) -> None:
    """Make the roll lead to that mode, or to Lucky Dice if no mode is given."""
    world.add(roll, Trigger(TriggerSource.COMBO, 100 * world.get(roll, Throw).multiplier, mode))


def _grant_reward(world: World, config: Config, roll: int, action: Action) -> None:
    pay_for_roll(world, config, roll, plain_reward(action, world.get(roll, Facts)))


def _add_multiplier(world: World, config: Config, roll: int, action: Action) -> None:
    add_bonus(world, config, roll, action.times or 0)


def _lead_away(world: World, config: Config, roll: int, action: Action) -> None:
    lead_away(world, roll, action.mode)


def _show_popup(world: World, config: Config, roll: int, action: Action) -> None:
    world.get(roll, Effects).popups.append(action.text or "")


EXECUTORS: dict[ActionType, Callable[[World, Config, int, Action], None]] = {
    ActionType.GRANT_REWARD: _grant_reward,
    ActionType.ADD_MULTIPLIER: _add_multiplier,
    ActionType.TRIGGER_LUCKY_DICE: _lead_away,
    ActionType.ENTER_MODE: _lead_away,
    ActionType.SHOW_POPUP: _show_popup,
}
