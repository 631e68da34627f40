"""The expert's plan for a harbour: the order of building that needs the fewest rolls."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from config.schemas import Config
from config.schemas.dice.rules import ActionType
from headless.dice.worth import lucky_worth, onward_worth
from systems.dice.harbour import price_of
from systems.dice.odds import plain_occasion, rule_odds

Done = frozenset[str]


class Plan(NamedTuple):
    rolls_needed: float
    """In hand at the start, to last through it at the mean take."""
    first: str


class Planner:
    """A rough model, which leaves out cooldowns and a bonus's cap."""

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
        metered = _meter_rate(triggers, game.meter_throws) * float(
            lucky_worth(config, game, now, self._perk(done, "slaps"))
        )
        plain *= 1 + self._perk(done, "reward_percent") / 100
        lucky_scale = 1 + self._perk(done, "lucky_percent") / 100
        return max((1 + bonus) * (plain + lucky * lucky_scale) + metered * lucky_scale, 1)

    def _perk(self, done: Done, name: str) -> int:
        return sum(getattr(self._config.dice_building[each], name) for each in done)


@lru_cache(maxsize=4)
def planner(config: Config, game_id: str) -> Planner:
    return Planner(config, game_id)


def _meter_rate(trigger_chance: float, meter_throws: int) -> float:
    """How often, for each throw, the meter starts Lucky Dice."""
    unbroken, throws = 1.0, 0.0
    for _ in range(meter_throws):
        throws, unbroken = throws + unbroken, unbroken * (1 - trigger_chance)
    return unbroken / throws if throws else 0
