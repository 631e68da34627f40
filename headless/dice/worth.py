"""What Lucky Dice pays in the best play, at a multiplier of 1, and so what to build first."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from config.schemas import Config
from config.schemas.dice.game import DiceGameRow
from config.schemas.dice.modes import HeistRules, LuckyModeRow, SlapDownRules
from config.schemas.dice.rules import ActionType, DiceRuleRow
from systems.dice.harbour import price_of
from systems.dice.mini_games.heist import Finds
from systems.dice.mini_games.slap_down import take_of
from systems.dice.odds import charm_odds, plain_occasion, result_odds, rule_odds
from systems.dice.roll.lucky import Occasion, mode_of

Done = frozenset[str]


def mode_worth(mode: LuckyModeRow, extra_slaps: int = 0) -> Fraction:
    if mode.slap_down:
        return _slap_down_worth(mode.slap_down, extra_slaps)
    if mode.heist:
        return heist_worth(mode.heist, Finds(0, (0,) * len(mode.heist.treasures)))
    return Fraction(mode.coins or 0)


def result_worth(
    config: Config, game: DiceGameRow, key: str | None, extra_slaps: int = 0
) -> Fraction:
    mode = mode_of(config, config.lucky_result[key], in_tutorial=False) if key else None
    return mode_worth(mode, extra_slaps) if mode else Fraction(game.fallback_coins)


def lucky_worth(config: Config, game: DiceGameRow, now: Occasion, extra_slaps: int = 0) -> Fraction:
    odds = result_odds(config, game, now).items()
    worths = (chance * result_worth(config, game, key, extra_slaps) for key, chance in odds)
    return sum(worths, Fraction())


def onward_worth(config: Config, game: DiceGameRow, rule: DiceRuleRow, now: Occasion) -> Fraction:
    """Of where a rule leads, if it leads anywhere."""
    for action in rule.actions:
        if action.type is ActionType.TRIGGER_LUCKY_DICE:
            return lucky_worth(config, game, now)
        if action.mode:
            return mode_worth(config.lucky_mode[action.mode])
    return Fraction()


@lru_cache(maxsize=1 << 14)
def heist_worth(rules: HeistRules, finds: Finds) -> Fraction:
    """The better of leaving and going on."""
    take = Fraction(finds.take(rules))
    if finds.is_over(rules):
        return take
    onward = Fraction()
    if alarms := rules.alarms - finds.alarms:
        onward += alarms * heist_worth(rules, finds._replace(alarms=finds.alarms + 1))
    for kind, treasure in enumerate(rules.treasures):
        if left := treasure.doors - finds.treasures[kind]:
            counts = tuple(count + (n == kind) for n, count in enumerate(finds.treasures))
            onward += left * heist_worth(rules, finds._replace(treasures=counts))
    return max(take, onward / finds.closed(rules))


def _slap_down_worth(rules: SlapDownRules, extra_slaps: int) -> Fraction:
    """With the needle stopped in the centre every time, on the richest buildings."""
    shielded = Fraction(rules.shields, len(rules.buildings))
    takes = [
        shielded * take_of(rules, mark, True, True)
        + (1 - shielded) * take_of(rules, mark, True, False)
        for mark in rules.buildings
    ]
    return sum(sorted(takes, reverse=True)[: rules.slaps + extra_slaps], Fraction())


class Plan(NamedTuple):
    rolls_needed: float
    """In hand at the start, to last through it at the mean take."""
    first: str


class Planner:
    """Finds the order of building a harbour that needs the fewest rolls.

    It is a rough model, which leaves out cooldowns and a bonus's cap.
    """

    def __init__(self, config: Config, game_id: str) -> None:
        self._config, self._game = config, config.dice_game[game_id]
        self.income = lru_cache(maxsize=None)(self._income)
        self._afresh = lru_cache(maxsize=None)(self._plan_afresh)

    def plan(self, levels: dict[str, int], coins: int) -> Plan:
        """Levels already bought count only for the building that is finished first."""
        rows = self._config.dice_building
        done = frozenset(name for name in levels if levels[name] == len(rows[name].prices))
        return min(self._plans(done, levels, coins))

    def _plans(self, done: Done, levels: dict[str, int], coins: int) -> Iterator[Plan]:
        discount = self._perk(done, "discount_percent")
        for name in (name for name in self._game.buildings if name not in done):
            row = self._config.dice_building[name]
            left = row.prices[levels.get(name, 0) :]
            price = sum(price_of(self._game, each, discount) for each in left)
            rolls = (price - coins) / self.income(done)
            yield Plan(rolls + max(self._afresh(done | {name}) - row.rolls, 0), name)

    def _plan_afresh(self, done: Done) -> float:
        return min((plan.rolls_needed for plan in self._plans(done, {}, 0)), default=0)

    def _income(self, done: Done) -> float:
        """The mean take of a roll."""
        config, game = self._config, self._game
        now, odds = plain_occasion(1 + len(done)), rule_odds(config, game.dice_set)
        plain = lucky = bonus = triggers = 0.0
        for rule in (config.dice_rule[key] for key in odds if key):
            chance = float(odds[rule.rule_id].chance)
            plain += float(odds[rule.rule_id].coins)
            lucky += chance * float(onward_worth(config, game, rule, now))
            bonus += chance * sum(action.times or 0 for action in rule.actions)
            triggers += chance * any(a.type is ActionType.TRIGGER_LUCKY_DICE for a in rule.actions)
        charms = charm_odds(config, game.dice_set, game.charms).values()
        plain += float(sum(each.coins for each in charms))
        lucky_dice = float(lucky_worth(config, game, now, self._perk(done, "slaps")))
        metered = _meter_rate(triggers, game.meter_throws) * lucky_dice
        plain *= 1 + self._perk(done, "reward_percent") / 100
        lucky_scale = 1 + self._perk(done, "lucky_percent") / 100
        return max((1 + bonus) * (plain + lucky * lucky_scale) + metered * lucky_scale, 1)

    def _perk(self, done: Done, name: str) -> int:
        return sum(getattr(self._config.dice_building[each], name) for each in done)


planner = lru_cache(maxsize=4)(Planner)


def _meter_rate(trigger_chance: float, meter_throws: int) -> float:
    """How often, for each throw, the meter starts Lucky Dice."""
    unbroken, throws = 1.0, 0.0
    for _ in range(meter_throws):
        throws, unbroken = throws + unbroken, unbroken * (1 - trigger_chance)
    return unbroken / throws if throws else 0
