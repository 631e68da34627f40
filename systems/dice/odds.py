"""The exact odds of each rule, each charm and each lucky result, by enumeration."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import NamedTuple

from config.engine.abilities.words import Chance
from config.schemas import Config
from config.schemas.dice.charms import DiceAbilityRow
from config.schemas.dice.game import DiceGameRow
from config.schemas.dice.lucky import TriggerSource
from config.schemas.dice.rules import ActionType
from systems.dice.abilities.actions import CharmAction, Gain
from systems.dice.abilities.actions.trigger_lucky_dice import TriggerLuckyDice
from systems.dice.abilities.events import Landed, Thrown
from systems.dice.outfit import Faces, Outfit, Power
from systems.dice.roll.lucky import FILTERS, LuckyOccasion, default_of, results_of, weight_of
from systems.dice.roll.rules import plain_reward, rules_for
from systems.dice.spread import meets, reading_of, spread_of
from systems.dice.standing import Standing


@dataclass(slots=True)
class RuleOdds:
    """The odds of a rule, or of a charm's ability."""

    chance: Fraction = Fraction()
    coins: Fraction = Fraction()
    """This and the next three are what it adds to the mean throw, at a multiplier of 1 with no
    perk."""
    bonus: Fraction = Fraction()
    rolls: Fraction = Fraction()
    meter: Fraction = Fraction()
    example: Faces = ()
    """A throw that fires it."""
    beaten_by: list[str] = field(default_factory=list)
    """The rules of higher priority that take some of the throws which it matches."""


class MeanThrow(NamedTuple):
    """The mean of many throws at one bet, with the rules and the charms together."""

    coins: Fraction
    """The coins paid, at a multiplier of 1 and with no perk."""
    bonus: Fraction
    rolls: Fraction
    meter: Fraction
    """The extra steps that charms add to the meter."""
    lucky_dice: Fraction
    """The chance that the dice start Lucky Dice, without the meter."""
    rerolls: Fraction
    held: Fraction
    """The chance that a throw begins with a die held."""


@lru_cache(maxsize=1024)
def rule_odds(
    config: Config, set_id: str, shaping: tuple[str, ...] = ()
) -> dict[str | None, RuleOdds]:
    """The odds of each rule, in the order in which they are tried. The key None is for no match."""
    rules, ways = rules_for(config, set_id), spread_of(config, set_id, shaping).ways
    odds = {key: RuleOdds() for key in (*(rule.rule_id for rule in rules), None)}
    fired, paid = Counter[str | None](), Counter[str | None]()
    for faces, count in ways.items():
        facts, matching = reading_of(config, set_id, faces)
        key = matching[0].rule_id if matching else None
        fired[key] += count
        odds[key].example = odds[key].example or faces
        if key:
            paid[key] += count * sum(plain_reward(each, facts) for each in matching[0].actions)
            for beaten_by in (odds[loser.rule_id].beaten_by for loser in matching[1:]):
                beaten_by += [key] * (key not in beaten_by)
    total = ways.total()
    for key, count in fired.items():
        times = sum(each.times or 0 for each in config.dice_rule[key].actions) if key else 0
        own = odds[key]
        own.chance, own.coins = Fraction(count, total), Fraction(paid[key], total)
        own.bonus = Fraction(count * times, total)
    return odds


def charm_odds(config: Config, outfit: Outfit) -> dict[Power, RuleOdds]:
    """The odds of each of an outfit's abilities that acts on a throw."""
    return {
        power: _ability_odds(config, outfit.dice_set.set_id, outfit.shaping, power.ability_id)
        for power in outfit.powers
        if isinstance(config.dice_ability[power.ability_id].when, Landed | Thrown)
    }


@lru_cache(maxsize=4096)
def _ability_odds(config: Config, set_id: str, shaping: tuple[str, ...], name: str) -> RuleOdds:
    row, spread = config.dice_ability[name].with_numbers(), spread_of(config, set_id, shaping)
    if isinstance(row.when, Landed):
        return RuleOdds(Fraction(spread.acted[name], spread.ways.total()))
    met = {faces: ways for faces, ways in spread.ways.items() if meets(config, set_id, name, faces)}
    actions = [each for each in row.do if isinstance(each, CharmAction)]
    sums = [0 for _ in Gain._fields]
    for faces, ways in met.items():
        for action in actions:
            gain = action.gain(reading_of(config, set_id, faces).facts)
            sums = [so_far + ways * more for so_far, more in zip(sums, gain, strict=True)]
    share = _luck_of(row) / spread.ways.total()
    coins, bonus, rolls, meter = (share * each for each in sums)
    return RuleOdds(share * sum(met.values()), coins, bonus, rolls, meter, next(iter(met), ()))


def _luck_of(row: DiceAbilityRow) -> Fraction:
    """The chance that an ability's `every` is due, and that all its `chance` conditions come up."""
    chances = (each for each in row.only_if if isinstance(each, Chance))
    shares = (abs(each.unless - Fraction(str(each.chance))) for each in chances)
    return prod(shares, start=Fraction(1, row.when.every))


@lru_cache(maxsize=4096)
def mean_throw(config: Config, outfit: Outfit) -> MeanThrow:
    set_id, shaping = outfit.dice_set.set_id, outfit.shaping
    parts = [*rule_odds(config, set_id, shaping).values(), *charm_odds(config, outfit).values()]
    sums = (
        sum(filter(None, (getattr(p, name) for p in parts)), Fraction()) for name in Gain._fields
    )
    rows = (config.dice_ability[power.ability_id] for power in outfit.powers)
    starters = (r.key for r in rows if any(isinstance(each, TriggerLuckyDice) for each in r.do))
    lucky = _lucky_ways(config, set_id, shaping, *starters)
    spread = spread_of(config, set_id, shaping)
    total = spread.ways.total()
    return MeanThrow(*sums, *(Fraction(n, total) for n in (lucky, spread.rerolls, spread.held)))


@lru_cache(maxsize=1024)
def _lucky_ways(config: Config, set_id: str, shaping: tuple[str, ...], *starters: str) -> int:
    """How many of the ways to throw start Lucky Dice, by a rule or by one of these abilities."""

    def starts(faces: Faces) -> bool:
        rule = reading_of(config, set_id, faces).rule
        for action in rule.actions if rule else ():
            if action.type.leads_away:
                return action.type is ActionType.TRIGGER_LUCKY_DICE
        return any(meets(config, set_id, name, faces) for name in starters)

    return sum(
        ways for faces, ways in spread_of(config, set_id, shaping).ways.items() if starts(faces)
    )


def why_never_fires(odds: RuleOdds) -> str:
    """Why a rule can never fire, then "; " and how to mend that."""
    if winners := " or ".join(odds.beaten_by):
        return f"each throw that matches it goes to {winners}; raise its priority"
    return "no throw matches it; loosen its match"


def result_odds(
    config: Config, game: DiceGameRow, now: LuckyOccasion
) -> dict[str | None, Fraction]:
    """The chance of each result of one Lucky Dice. The key None is for no result at all."""
    rows = results_of(config, game)
    weights: dict[str | None, int] = {
        row.result_key: weight_of(config, game, row, now)
        * all(passes(row, now) for passes in FILTERS.values())
        for row in rows
    }
    weights[None] = 0
    if not any(weights.values()):
        default = default_of(config, game, now.level)
        weights[default.result_key if default else None] = 1
    return {key: Fraction(weight, sum(weights.values())) for key, weight in weights.items()}


def plain_occasion(level: int, standing: Standing | None = None) -> LuckyOccasion:
    """A Lucky Dice that the dice have started, with no cooldown and no tutorial."""
    plain = LuckyOccasion(level, TriggerSource.COMBO, {}, None)
    return plain.under(standing) if standing else plain
