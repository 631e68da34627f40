"""The best that any pattern of bets can do, solved as a Markov decision process.

A state is the meter, the chain of bonuses and the cooldowns: all that a bet could depend on. Time
is counted in rolls spent, so the gain of value iteration is the take per roll.
"""

import itertools

import numpy as np

from config.schemas.dice.lucky import TriggerSource
from headless.dice.worth import mode_worth, result_worth
from systems.dice.odds import result_odds, rule_odds
from systems.dice.roll.lucky import LuckyOccasion


class Model:
    def __init__(self, config, game, done=()):
        self.config, self.game, self.level = config, game, 1 + len(done)
        perks = [config.dice_building[name] for name in done]
        self.slaps = sum(row.slaps for row in perks)
        self.plain_scale = 1 + sum(row.reward_percent for row in perks) / 100
        self.lucky_scale = 1 + sum(row.lucky_percent for row in perks) / 100
        self.kinds = {}
        """By (bonuses added, whether it is Lucky Dice, whether it enters a mode): chance, coins."""
        for key, odds in rule_odds(config, game.dice_set).items():
            actions = config.dice_rule[key].actions if key else ()
            modes = [config.lucky_mode[each.mode] for each in actions if each.mode]
            lucky = any(each.type == "trigger_lucky_dice" for each in actions)
            coins = odds.coins * self.plain_scale
            coins += odds.chance * self.lucky_scale * sum(mode_worth(m, self.slaps) for m in modes)
            kind = sum(each.times or 0 for each in actions), lucky, bool(modes)
            self.kinds[kind] = self.kinds.get(kind, 0) + np.array([float(odds.chance), coins])
        self.trigger = sum(each[0] for kind, each in self.kinds.items() if kind[1])
        self.lucky, unseen = {}, [()]
        while unseen:
            if (waits := unseen.pop()) not in self.lucky:
                self.lucky[waits] = [self._lucky(waits, source) for source in TriggerSource]
                unseen += [after for _, onward in self.lucky[waits] for _, after in onward]

    def _lucky(self, waits, source):
        """The mean take of Lucky Dice, and each set of cooldowns after it, with its chance."""
        config, worth, onward = self.config, 0, []
        now = LuckyOccasion(self.level, source, dict(waits), None)
        for key, chance in result_odds(config, self.game, now).items():
            if chance:
                worth += chance * result_worth(config, self.game.key, key, self.slaps)
                after = dict(waits) | {key: config.lucky_result[key].cooldown + 1}
                rests = tuple(sorted((k, n - 1) for k, n in after.items() if n > 1))
                onward.append((float(chance), rests))
        return float(worth) * self.lucky_scale, onward

    def outcomes(self, state, bet):
        """The mean take, and each next state with its chance."""
        throws, chain, waits = state
        length, (by_combo, by_meter) = self.game.meter_throws, self.lucky[waits]
        multiplier, onward = bet + sum(min(bet, each) for each in chain), []
        # The meter pays the mean bet, so each throw is owed its share if the meter is what fires.
        take = bet / length * (1 - self.trigger) ** (length - throws) * by_meter[0]
        for (added, lucky, enters), (chance, coins) in self.kinds.items():
            take += multiplier * (coins + chance * lucky * by_combo[0])
            longer = (*chain, *[bet] * added)[-self.game.bonus_cap :] if added else ()
            if lucky or (throws + 1 == length and not enters):
                rests = (by_combo if lucky else by_meter)[1]
                onward += [(chance * share, (0, longer, after)) for share, after in rests]
            else:
                onward.append((chance, (min(throws + 1, length - 1), longer, waits)))
        return take, onward

    def solve(self, bets):
        """Bounds on the best take per roll, and the bet that earns it in each state."""
        lengths = range(self.game.bonus_cap + 1)
        chains = [each for n in lengths for each in itertools.product(bets, repeat=n)]
        states = list(itertools.product(range(self.game.meter_throws), chains, self.lucky))
        number = {state: n for n, state in enumerate(states)}
        takes, moves = [], []
        for row, (state, bet) in enumerate(itertools.product(states, bets)):
            take, onward = self.outcomes(state, bet)
            takes.append(take)
            moves += [(row, number[after], chance) for chance, after in onward]
        rows, targets, chances = map(np.array, zip(*moves, strict=True))
        takes, spent = np.reshape(takes, (-1, len(bets))), np.array(bets)
        values, gains = np.zeros(len(states)), np.array([0, 1])
        while gains.max() > gains.min() * 1.002:
            ahead = np.bincount(rows, chances * values[targets]).reshape(takes.shape)
            options = (takes + 0.9 * (ahead - values[:, None])) / spent
            gains = options.max(axis=1)
            values += gains
        return gains.min(), gains.max(), dict(zip(states, spent[options.argmax(1)], strict=True))
