from fractions import Fraction
from itertools import product

import pytest
from headless.dice.trace_file import as_json

from components.dice.trace import CharmStep, FinalOutcome
from config.api import ConfigError
from ecs.api import read_save, write_save
from headless.dice.preview import charm_lines, dead_rules, make_rolls
from render.dice.wording import describe_charm, explain_roll
from systems.dice.harbour import Build
from systems.dice.odds import charm_odds
from systems.product import PRODUCT
from tests.systems.dice.table import Table, tables
from tests.taught import taught

PAY = {"action": "pay", "coins": 7}


def charmed(*do, when="throw", only_if=(), **changes):
    when = {"event": when} if isinstance(when, str) else when
    return tables(
        dice_ability={"own": {"when": when, "only_if": list(only_if), "do": list(do or [PAY])}},
        dice_charm={"mine": {"display_name": "Mine", "abilities": ["own"]}},
        dice_game={"*": {"charms": ["mine"], "meter_throws": 0}},
        **changes,
    )


def test_the_manuals_charm_pays_on_a_pair_by_the_bet_and_only_then():
    table = Table(taught())
    assert (table.roll(3, 4).coins, table.trace.charms) == (70, ())
    trace = table.roll(3, 3, bet=2)
    assert trace.coins == 2 * (40 + 10 * 6) + 2 * 90
    assert table.wallet.coins == 70 + trace.coins
    assert as_json(trace, 1)["charms"] == [
        {"charm_id": "twins", "ability_id": "pair_pays", "coins": 180, "bonus_added": 0, "rolls": 0}
    ]
    told = {step.title: step.text for step in explain_roll(table.config, trace)}
    assert (told["Gives"], told["Charms"]) == ("200 coins", "The Twins: 180 coins")


def test_every_fifth_throw_gives_a_roll_back_even_across_a_save(tmp_path):
    table = Table(taught())
    for _ in range(4):
        table.roll(2, 3)
    write_save(tmp_path / "save", table.session)
    table.session = read_save(tmp_path / "save", PRODUCT.rules)
    table.world = table.session.world
    assert table.roll(2, 3).charms == (CharmStep("twins", "rebate", rolls=1),)
    assert table.wallet.rolls == 120 - 5 + 1


def test_the_manuals_odds():
    config = taught()
    pair, rebate = charm_lines(config, config.dice_game["duo"])
    assert (pair["exact"], pair["payout_per_throw"], rebate["exact"]) == ("5/36", 12.5, "1/5")
    told = describe_charm(config, "twins", charm_odds(config, "normal_main", ("twins",)))
    assert told.startswith("On a throw, if it has a pair: pays 90 coins.\nThat is 13.9% of throws.")


@pytest.mark.parametrize(
    ("only_if", "ways"),
    [
        ([{"alike": 3}], 5),
        ([{"shows": "clover", "count": 2}], 3 * 5 + 1),
        ([{"shows": 6, "unless": True}, {"sum_at_least": 14}], 3 + 1),
        ([{"rule": "run"}], 3),
    ],
)
def test_the_exact_odds_are_those_of_every_throw_through_the_pipeline(only_if, ways):
    config = charmed(PAY | {"per_pip": 1}, only_if=only_if)
    table = Table(config)
    rolls = (
        next(make_rolls(config, table.world.rng, config.dice_game["trio"], 1, faces, 1))
        for faces in product(config.dice_set["normal_trio"].faces, repeat=3)
    )
    paid = [step.coins for trace in rolls for step in trace.charms]
    (odds,) = charm_odds(config, "normal_trio", ("mine",)).values()
    assert len(paid) == ways
    assert (odds.chance, odds.coins) == (Fraction(ways, 216), Fraction(sum(paid), 216))


def test_chance_and_every_are_in_the_odds_and_leave_the_dice_alone():
    config = charmed(when={"event": "throw", "every": 2}, only_if=[{"chance": 0.3, "unless": True}])
    (odds,) = charm_odds(config, "normal_main", ("mine",)).values()
    assert odds.chance == Fraction(7, 20)
    table = Table(config)
    table.wallet.rolls = 1000
    assert 115 < sum(bool(table.roll(2, 3).charms) for _ in range(400)) < 165
    assert dict(table.world.rng.counters).items() >= {"dice": 400, "charms": 200}.items()


def test_a_charms_bonus_keeps_the_chain_going():
    table = Table(charmed({"action": "add_multiplier", "times": 1}, only_if=[{"alike": 2}]))
    throws = ((2, "clover"), (3, 3), (2, 3), (2, 3))
    assert [table.roll(*faces).multiplier for faces in throws] == [1, 2, 3, 1]


def test_a_charm_pays_where_no_rule_matches():
    trace = Table(charmed(dice_rule={"numbers": None})).roll(2, 3)
    assert (trace.rule_id, trace.coins, trace.final_outcome) == (
        None,
        7,
        FinalOutcome.NORMAL_REWARD,
    )


def test_a_charm_can_act_when_a_building_is_finished():
    table = Table(
        charmed(
            when="building_finished",
            dice_building={"tavern": {"prices": [1, 1], "reward_percent": 0}},
        )
    )
    table.wallet.coins = 2
    assert [table.play(Build("tavern")).wallet.coins for _ in range(2)] == [1, 7]


def test_the_preview_warns_of_a_charm_that_these_dice_never_set_off():
    config = charmed(only_if=[{"alike": 3}])
    assert list(dead_rules(config, config.dice_game["duo"])) == [
        "own, of the charm mine, can never act with normal_main"
    ]


@pytest.mark.parametrize(
    ("action", "more", "told"),
    [
        ({"action": "give_rolls", "rolls": 1}, {}, "without end"),
        ({"action": "pay"}, {}, "it pays nothing"),
        (PAY | {"per_pip": 1}, {"when": "building_finished"}, "per_pip needs a throw"),
        (PAY, {"when": "building_finished", "only_if": [{"alike": 2}]}, "alike needs a throw"),
        (PAY, {"only_if": [{"shows": "clovr"}]}, 'did you mean "clover"'),
    ],
)
def test_a_charm_that_could_not_work_is_refused(action, more, told):
    with pytest.raises(ConfigError, match=told):
        charmed(action, **more)
