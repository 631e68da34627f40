"""The odds that the window shows, against real throws, under sets of the shipped charms.

`TESSERA_ROLLS=100000 TESSERA_SETS=12` makes so many throws under each of so many sets.
"""

import math
import os
import random
from collections import Counter
from dataclasses import asdict
from statistics import fmean, stdev

import pytest

from ecs.rng import RngService
from headless.dice.preview import make_rolls, standing_in, with_charms
from systems.dice.sights import odds_of
from systems.games import STREAMS
from tests.systems.dice.table import SHIPPED

ROLLS, SETS = int(os.environ.get("TESSERA_ROLLS", 3000)), int(os.environ.get("TESSERA_SETS", 2))
LEVEL, BATCHES, MOST_ERRORS = 3, 50, 4.5


def sampled(number):
    """Over enough sets, each game's charms are dealt out in turn, so that none is left out."""
    turn, game = divmod(number, 2)
    game = SHIPPED.dice_game[("duo", "trio")[game]]
    names = [name for name, row in SHIPPED.dice_charm.items() if row.is_offered_in(game.key)]
    random.Random(100_001).shuffle(names)
    charms = (names[(turn * 5 + place) % len(names)] for place in range(6))
    return with_charms(SHIPPED, game, ",".join(charms))


def seen_in(trace):
    actions = Counter(step.action for step in trace.charms)
    seen = Counter(
        coins=trace.coins,
        bonus=trace.bonus_added,
        rolls=sum(step.rolls for step in trace.charms),
        meter=sum(step.meter for step in trace.charms),
        lucky_dice=bool(trace.filters),
        rerolls=actions["reroll"],
        held=bool(trace.held),
    )
    seen.update([("rule", trace.rule_id), *[("result", trace.result_key)] * bool(trace.filters)])
    return seen


@pytest.mark.parametrize("number", range(SETS))
def test_every_figure_is_within_a_few_standard_errors(number):
    """A held die ties one throw to the next, so the error is taken from batches of throws."""
    game, rng = sampled(number), RngService(STREAMS, print)
    rng.set_master_seed(100_001 + number)
    odds = odds_of(SHIPPED, standing_in(SHIPPED, game), LEVEL)
    shown = {name: value for name, value in asdict(odds).items() if isinstance(value, float)}
    shown |= {("rule", key): chance for key, chance in odds.rules.items()}
    shown |= {("result", key): n * odds.lucky_dice for key, n in odds.lucky_results.items()}
    batches, size = [Counter() for _ in range(BATCHES)], ROLLS // BATCHES
    for count, trace in enumerate(make_rolls(SHIPPED, rng, game, LEVEL, None, size * BATCHES)):
        batches[count // size].update(seen_in(trace))
    errors = {}
    for name, exact in shown.items():
        means = [batch[name] / size for batch in batches]
        if not exact:
            assert not any(means), name
            continue
        error = (
            stdev(means) / math.sqrt(BATCHES) if exact * ROLLS > 500 else math.sqrt(exact / ROLLS)
        )
        errors[name] = abs(fmean(means) - exact) / error
    worst = max(errors, key=errors.get)
    print(f"{game.key} {game.charms}: of {len(errors)}, {worst} is {errors[worst]:.2f} errors off")
    assert errors[worst] < MOST_ERRORS
