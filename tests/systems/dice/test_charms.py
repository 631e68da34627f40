from fractions import Fraction
from itertools import product

import pytest

from components.dice.table import Held
from components.dice.trace import CharmStep, FinalOutcome
from config.api import ConfigError
from ecs.api import read_save, write_save
from headless.dice.preview import charm_lines, dead_rules, make_rolls
from headless.dice.trace import as_json
from render.dice.wording import describe_charm, explain_roll
from systems.dice.harbour import Build
from systems.dice.odds import charm_odds
from systems.dice.review import review
from systems.dice.roll.throwing import Roll
from systems.dice.sights import roll_odds
from systems.dice.standing import charm_powers, outfit_of
from systems.product import PRODUCT
from tests.systems.dice.table import CLOVERS, Table, tables
from tests.taught import taught

PAY = {"action": "pay", "coins": 7}
FACE = {"action": "change_face", "face": 2, "into": "clover", "dice": "first"}
REROLL = {"action": "reroll", "die": "lowest"}
HOLD = {"action": "hold", "die": "clover"}


def charmed(*do, when="throw", only_if=(), **changes):
    when = {"event": when} if isinstance(when, str) else when
    return tables(
        dice_ability={"own": {"when": when, "only_if": list(only_if), "do": list(do or [PAY])}},
        dice_charm={"mine": {"display_name": "Mine", "abilities": ["own"]}},
        dice_game={"*": {"charms": ["mine"], "meter_throws": 0}},
        **changes,
    )


def odds_of_mine(config, set_id):
    return charm_odds(config, outfit_of(config, set_id, charm_powers(config, ("mine",))))


def test_the_manuals_charm_pays_on_a_pair_by_the_bet_and_only_then():
    table = Table(taught())
    assert (table.roll(3, 4).coins, table.trace.charms) == (70, ())
    trace = table.roll(3, 3, bet=2)
    assert trace.coins == 2 * (40 + 10 * 6) + 2 * 90
    assert table.wallet.coins == 70 + trace.coins
    [step] = as_json(trace, 1)["charms"]
    paid = {"charm_id": "twins", "ability_id": "pair_pays", "action": "pay", "coins": 180}
    assert step == paid | {"bonus_added": 0, "rolls": 0, "meter": 0, "die": None}
    told = {step.title: step.text for step in explain_roll(table.config, trace)}
    assert (told["Gives"], told["Charms"]) == ("200 coins", "The Twins: 180 coins")


def test_every_fifth_throw_gives_a_roll_back_even_across_a_save(tmp_path):
    table = Table(taught())
    for _ in range(4):
        table.roll(2, 3)
    write_save(tmp_path / "save", table.session)
    table.session = read_save(tmp_path / "save", PRODUCT.rules)
    table.world = table.session.world
    assert table.roll(2, 3).charms == (CharmStep("twins", "rebate", rolls=1, action="give_rolls"),)
    assert table.wallet.rolls == 120 - 5 + 1


def test_the_manuals_odds():
    config = taught()
    pair, rebate = charm_lines(config, config.dice_game["duo"])
    assert (pair["exact"], pair["payout_per_throw"], rebate["exact"]) == ("5/36", 12.5, "1/5")
    told = describe_charm(config, "twins", roll_odds(Table(config).world, config).charms)
    assert told.startswith("On a throw, if it has a pair: pays 90 coins.\nThat is 13.9% of throws.")


@pytest.mark.parametrize(
    ("only_if", "ways"),
    [
        ([{"alike": 3}], 5),
        ([{"shows": "clover", "count": 2}], 3 * 5 + 1),
        ([{"shows": 6, "unless": True}, {"sum_at_least": 14}], 3 + 1),
        ([{"rule": "run"}], 3),
        ([{"in_a_row": 3}], 3 * 6),
        ([{"sum_is": 4}], 3 + 3),  # 2, 2 and a clover; 4 and two clovers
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
    (odds,) = odds_of_mine(config, "normal_trio").values()
    assert len(paid) == ways
    assert (odds.chance, odds.coins) == (Fraction(ways, 216), Fraction(sum(paid), 216))


def test_chance_and_every_are_in_the_odds_and_leave_the_dice_alone():
    config = charmed(when={"event": "throw", "every": 2}, only_if=[{"chance": 0.3, "unless": True}])
    (odds,) = odds_of_mine(config, "normal_main").values()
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
    assert trace.rule_id is None
    assert trace.coins == 7
    assert trace.final_outcome == FinalOutcome.NORMAL_REWARD


def test_a_charm_can_act_when_a_building_is_finished():
    table = Table(
        charmed(
            when="building_finished",
            dice_building={"tavern": {"prices": [1, 1], "reward_percent": 0}},
        )
    )
    table.wallet.coins = 2
    assert [table.play(Build("tavern")).wallet.coins for _ in range(2)] == [1, 7]


def test_a_changed_face_is_on_its_own_die_alone_and_is_traced_when_it_comes_up():
    config = charmed(FACE, when="always")
    assert roll_odds(Table(config).world, config).lucky_dice == 2 / 6 * 1 / 6
    rolls = list(make_rolls(config, Table(config).world.rng, config.dice_game["duo"], 1, None, 80))
    assert ["2" in {each.faces[die] for each in rolls} for die in (0, 1)] == [False, True]
    traced = {(each.faces[0], step.action, step.die) for each in rolls for step in each.charms}
    assert traced == {("clover", "change_face", 0)}


def test_a_die_is_thrown_again_before_any_rule_looks():
    table = Table(charmed(REROLL, when="dice_land", only_if=[{"shows": "clover"}]))
    rolls = [table.roll("clover", 2) for _ in range(3)]
    assert {(each.first_faces, each.faces[0]) for each in rolls} == {(("clover", "2"), "clover")}
    assert all(each.normalized_key.startswith(each.faces[1]) for each in rolls)
    assert {each.faces[1] for each in rolls} != {"2"}
    assert "At first: clover + 2" in next(explain_roll(table.config, rolls[0])).text
    odds = roll_odds(table.world, table.config)
    assert (odds.rerolls, odds.lucky_dice) == pytest.approx((10 / 36, 1 / 36 + 10 / 36 / 6))


@pytest.mark.parametrize(("bet", "held"), [(1, (1,)), (2, (1,)), (3, ())])
def test_a_held_die_sits_out_one_throw_unless_the_bet_is_raised(bet, held):
    table = Table(charmed(HOLD), seed=2)
    table.roll(4, "clover", bet=2)
    assert table.play(Roll(bet)).trace.held == held
    if held:
        assert (table.trace.faces[1], table.world.has(Held)) == ("clover", False)


def test_the_odds_count_the_throws_that_follow_a_hold():
    """Of 36 fresh throws, 1 has two clovers and 11 hold one. A sixth of those get another."""
    config = charmed(HOLD)
    odds = roll_odds(Table(config).world, config)
    assert (odds.held, odds.lucky_dice) == pytest.approx((11 / 47, (1 + 11 / 6) / 47))


def test_a_charm_bends_the_weights_after_the_tables_do():
    bend = {"action": "scale_weight", "results": ["chest"], "percent": 300}
    table = Table(charmed(bend, when="always")).finish("market", "tavern")
    trace = table.roll(*CLOVERS)
    assert (trace.weights["chest"], trace.weights["thief"]) == (20 // 2 * 3, 40)
    assert [step.action for step in trace.charms] == ["scale_weight"]
    assert roll_odds(table.world, table.config).lucky_results["chest"] == 30 / 134


def test_a_charm_starts_lucky_dice_on_top_of_what_the_rule_pays():
    table = Table(charmed({"action": "trigger_lucky_dice"}, only_if=[{"alike": 2}]))
    trace = table.roll(3, 3, bet=2)
    assert (trace.coins, trace.trigger_source, trace.lucky_multiplier) == (200, "combo", 2)
    assert roll_odds(table.world, table.config).lucky_dice == (1 + 5) / 36


def test_extra_steps_of_the_meter_count_at_their_bet():
    table = Table(charmed({"action": "fill_meter", "steps": 2}, only_if=[{"alike": 2}]))
    table.roll(3, 3, bet=5)
    table.roll(2, 3)
    assert (table.meter.throws, table.meter.staked) == (4, 16)


def test_a_charms_perk_adds_to_a_buildings():
    less = {"action": "change_perk", "perk": "reward_percent", "amount": -70}
    assert Table(charmed(less, when="always")).finish("market").roll(4, 6).coins == 120 * 0.8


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
        (PAY, {"when": "always"}, "pay cannot act at always"),
        (REROLL, {}, 'write event = "dice_land"'),
        (REROLL, {"when": "dice_land", "only_if": [{"chance": 0.5}]}, "remove chance and every"),
        (REROLL, {"when": "dice_land", "only_if": [{"rule": "pair"}]}, "no rule has fired"),
        (HOLD, {"when": {"event": "throw", "every": 2}}, "remove chance and every"),
        (FACE | {"into": "rocket"}, {"when": "always"}, 'no die has a face "rocket"'),
        (FACE, {"when": "always", "only_if": [{"alike": 2}]}, "alike needs a throw"),
    ],
)
def test_a_charm_that_could_not_work_is_refused(action, more, told):
    with pytest.raises(ConfigError, match=told):
        charmed(action, **more)


@pytest.mark.parametrize(("charms", "faults"), [(["bell"], []), ([], [("sources",)])])
def test_a_result_for_combinations_is_reachable_if_only_a_charm_starts_lucky_dice(charms, faults):
    ring = {"when": {"event": "throw"}, "do": [{"action": "trigger_lucky_dice"}]}
    config = tables(
        dice_rule={"*": {"actions": [{"type": "grant_reward", "coins": 1}]}},
        dice_ability={"ring": ring},
        dice_charm={"bell": {"display_name": "Bell", "abilities": ["ring"]}},
        dice_game={"duo": {"charms": charms}},
        lucky_result={"thief": {"sources": ["combo"], "is_default": False}},
    )
    assert [each.path for each in review(config) if each.table == "lucky_result"] == faults
