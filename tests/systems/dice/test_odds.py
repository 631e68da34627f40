"""The exact odds against brute force and against real rolls, and what bets can gain."""

import itertools
import math
import os
from collections import Counter
from fractions import Fraction

import pytest

from components.dice.mini_games import Entry
from components.dice.table import Bonus, Cooldowns
from config.schemas.dice.modes import HeistRules, LuckyModeRow
from ecs.rng import RngService
from headless.dice.preview import make_rolls
from headless.dice.worth import mode_worth
from systems.dice.odds import plain_occasion, result_odds, rule_odds
from systems.dice.roll.rules import first_match, rules_for
from systems.dice.roll.throwing import Roll, facts_of
from systems.games import STREAMS
from tests.systems.dice.best_bets import Model
from tests.systems.dice.table import CONFIG, RAID, Table, rule, tables


def chi_square_p(seen, odds):
    """The chance of a fit this bad or worse. A count where none is possible gives 0."""
    total, possible = seen.total(), {key: float(each) for key, each in odds.items() if each}
    if seen.keys() - possible.keys():
        return 0
    x = sum((seen[key] - total * p) ** 2 / (total * p) for key, p in possible.items()) / 2
    half = (len(possible) - 1) / 2
    logs = ((half + n) * math.log(x) - x - math.lgamma(half + n + 1) for n in range(2000))
    return 1 - sum(map(math.exp, logs))


def test_the_chi_square_agrees_with_its_published_table_and_can_fail():
    fair = dict.fromkeys("abcde", 0.2)
    assert chi_square_p(Counter(a=121, b=79, c=106, d=94, e=100), fair) == pytest.approx(
        0.049, 0.02
    )
    assert chi_square_p(Counter(a=150, b=50, c=100, d=100, e=100), fair) < 0.001


def test_the_shipped_odds_are_those_counted_by_hand():
    odds = rule_odds(CONFIG, "normal_main")
    assert {key: each.chance * 36 for key, each in odds.items()} == {
        "double_clover": 1,
        "clover_bonus": 10,
        "pair": 5,
        "high_sum": 4,
        "numbers": 16,
        None: 0,
    }
    assert odds["clover_bonus"].coins == Fraction(2 * (20 + 30 + 40 + 50 + 60), 36)


@pytest.mark.parametrize("count", [1, 3, 4])
def test_counting_by_kinds_of_throw_agrees_with_trying_every_throw(count):
    keys = ["(2,2,3)", "(2,3,2)", "(3,2,2)", "(4,2,3)", "(2,2,3,clover)", "(3)", "(5,5,5)"]
    config = tables(
        dice_set={"normal_trio": {"dice_count": count, "faces": [2, 2, 3, 4, 5, 6, "clover"]}},
        dice_rule={"mine": rule({"type": "exact_combo", "keys": keys}), "numbers": None},
    )
    dice, rules = config.dice_set["normal_trio"], rules_for(config, "normal_trio")
    winners = (
        first_match(rules, facts_of([dice.faces], faces))
        for faces in itertools.product(dice.faces, repeat=count)
    )
    counted = {key: each.chance * 7**count for key, each in rule_odds(config, dice.set_id).items()}
    assert Counter(counted) == Counter(each and each.rule_id for each in winners)


def test_rolls_come_out_as_the_exact_odds_say():
    rolls = int(os.environ.get("TESSERA_ROLLS", 6000))
    game, rng = CONFIG.dice_game["trio"], RngService(STREAMS, print)
    rng.set_master_seed(1)
    rules, results = Counter(), Counter()
    for trace in make_rolls(CONFIG, rng, game, 5, None, rolls):
        rules[trace.rule_id] += 1
        results.update([trace.result_key] * bool(trace.filters))
    exact = {key: each.chance for key, each in rule_odds(CONFIG, game.dice_set).items()}
    assert (len(rules), len(results), results.total() > 0.06 * rolls) == (7, 5, True)
    assert chi_square_p(rules, exact) > 0.01
    assert chi_square_p(results, result_odds(CONFIG, game, plain_occasion(5))) > 0.01


def test_the_worth_of_a_mini_game_is_that_of_its_best_play():
    head = {"mode_key": "a", "display_name": "A", "target_key": "a"}
    assert mode_worth(LuckyModeRow(**head, slap_down=RAID)) == 3 * (0.4 * 100 + 0.6 * 200)
    # The first door is gold half of the time. A second would make 20 only a third of the time.
    gold = [{"display_name": "Gold", "doors": 2, "coins": 10}]
    heist = HeistRules(treasures=gold, alarms=2, caught_at=1, consolation=0)
    assert mode_worth(LuckyModeRow(**head, heist=heist)) == 5


@pytest.mark.parametrize("game", CONFIG.dice_game.values(), ids=CONFIG.dice_game)
@pytest.mark.parametrize("done", [(), ("lighthouse", "shipyard", "tavern", "warehouse")])
def test_no_pattern_of_bets_gains_a_tenth(game, done):
    """The second harbour is the worst case: every lucky perk and result, and no other perk."""
    model = Model(CONFIG, game, done)
    assert 1 < model.solve(game.bets)[1] / model.solve([1])[0] < 1.1


def test_the_solver_finds_a_pattern_where_there_is_one_and_the_real_game_pays_what_it_says():
    """A jackpot with a long cooldown invites high bets while it is ready."""
    config = tables(
        dice_game={"duo": {"bets": [1, 5], "bonus_cap": 1, "meter_throws": 4}},
        lucky_result={"*": {"weight": 0}, "key": {"weight": 1, "min_level": 1, "cooldown": 4}},
        lucky_mode={"treasure_heist_bonus": {"heist": None, "coins": 9000}},
    )
    model, table = Model(config, config.dice_game["duo"]), Table(config)
    _, best, policy = model.solve([1, 5])
    assert best > 1.5 * model.solve([1])[1]
    table.wallet.rolls = 10**6
    for _ in range(4000):
        waits, chain = table.world.single(Cooldowns).waits, table.world.single(Bonus).bets
        table.play(Roll(int(policy[table.meter.throws, tuple(chain), tuple(waits.items())])))
    assert not table.world.has(Entry)
    assert table.wallet.coins / (10**6 - table.wallet.rolls) == pytest.approx(best, rel=0.04)
