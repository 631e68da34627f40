"""What Lucky Dice pays in the best play, at a multiplier of 1."""

from fractions import Fraction
from functools import lru_cache

from config.schemas import Config
from config.schemas.dice.game import DiceGameRow
from config.schemas.dice.modes import HeistRules, LuckyModeRow, SlapDownRules
from config.schemas.dice.rules import ActionType, DiceRuleRow
from systems.dice.mini_games.heist import Finds, with_spare_alarms
from systems.dice.mini_games.slap_down import slaps_of, take_of
from systems.dice.odds import result_odds
from systems.dice.roll.lucky import LuckyOccasion, mode_of


def mode_worth(mode: LuckyModeRow, extra_slaps: int = 0, spare_alarms: int = 0) -> Fraction:
    if mode.slap_down:
        return _slap_down_worth(mode.slap_down, extra_slaps)
    if mode.heist:
        rules = with_spare_alarms(mode.heist, spare_alarms)
        return heist_worth(rules, Finds(0, (0,) * len(rules.treasures)))
    return Fraction(mode.coins or 0)


@lru_cache(maxsize=1024)
def result_worth(
    config: Config, game_id: str, key: str | None, extra_slaps: int = 0, spare_alarms: int = 0
) -> Fraction:
    mode = mode_of(config, config.lucky_result[key], in_tutorial=False) if key else None
    fallback = Fraction(config.dice_game[game_id].fallback_coins)
    return mode_worth(mode, extra_slaps, spare_alarms) if mode else fallback


def lucky_worth(config: Config, game: DiceGameRow, now: LuckyOccasion) -> Fraction:
    odds = result_odds(config, game, now).items()
    return sum((chance * result_worth(config, game.key, key) for key, chance in odds), Fraction())


def onward_worth(
    config: Config, game: DiceGameRow, rule: DiceRuleRow, now: LuckyOccasion
) -> Fraction:
    """The mean take of the mode or the Lucky Dice that a rule leads to, or 0 if it leads
    nowhere."""
    for action in rule.actions:
        if action.type is ActionType.TRIGGER_LUCKY_DICE:
            return lucky_worth(config, game, now)
        if action.mode:
            return mode_worth(config.lucky_mode[action.mode])
    return Fraction()


@lru_cache(maxsize=1 << 14)
def heist_worth(rules: HeistRules, finds: Finds) -> Fraction:
    """The mean take of a heist from here on, if the player always leaves at the best moment."""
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
    """The mean take if the richest buildings are slapped, and always in the centre."""
    shielded = Fraction(rules.shields, len(rules.buildings))
    takes = [
        shielded * take_of(rules, mark, True, True)
        + (1 - shielded) * take_of(rules, mark, True, False)
        for mark in rules.buildings
    ]
    return sum(sorted(takes, reverse=True)[: slaps_of(rules, extra_slaps)], Fraction())
