"""Lucky Dice: the filters, the pick, the fallbacks, the modes and the meter."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.dice.mini_games import Entry, Heist, SlapDown
from config.schemas.dice.rules import Action
from ecs import rng
from render.dice.wording import explain_roll
from systems.dice.mini_games.heist import LeaveHeist
from systems.dice.mini_games.slap_down import Aim, StopNeedle
from systems.dice.mini_games.visits import Collect, mini_game_is_over
from tests.systems.dice.table import CLOVERS, CONFIG, Table, only, tables, unchecked

FALLBACK_COINS = CONFIG.dice_game["duo"].fallback_coins


def removed(trace):
    return {str(step.filter): step.removed for step in trace.filters if step.removed}


def told(table):
    return " ".join(step.text for step in explain_roll(table.config, table.trace))


def lucky_and_back(table):
    trace = table.roll(*CLOVERS)
    while table.world.has(Entry):
        if mini_game_is_over(table.world, table.config):
            table.play(Collect())
        elif table.world.has(Heist):
            table.play(LeaveHeist())
        else:
            table.play(Aim(table.world.single(SlapDown).slaps_left), StopNeedle())
    return trace


def test_each_filter_is_traced_with_its_counts_and_what_it_took():
    changes = {"rocket": {"enabled": False}, "thief": {"sources": ["meter"]}}
    table = Table(lucky_result=changes)
    trace = table.roll(*CLOVERS)
    assert trace.candidates == ("rocket", "thief", "chest", "bomb", "key")
    assert [(step.filter, step.before, step.after, step.removed) for step in trace.filters] == [
        ("enabled", 5, 4, ("rocket",)),
        ("progress", 4, 2, ("bomb", "key")),
        ("source", 2, 1, ("thief",)),
        ("cooldown", 1, 1, ()),
        ("tutorial", 1, 1, ()),
    ]
    assert (trace.result_key, trace.weights, trace.fallback) == ("chest", {"chest": 20}, None)
    assert "Locked: Bomb, Key." in told(table)


@pytest.mark.parametrize(
    ("done", "locked"),
    [((), ("bomb", "key")), (("market",), ("key",)), (("market", "tavern"), None)],
)
def test_the_level_is_one_more_than_the_finished_buildings(done, locked):
    trace = Table().finish(*done).roll(*CLOVERS)
    assert (trace.level, removed(trace).get("progress")) == (len(done) + 1, locked)


def test_a_result_sits_out_its_cooldown_and_the_default_stands_in():
    table = Table(lucky_result=only("bomb", min_level=1, cooldown=2))
    traces = [lucky_and_back(table) for _ in range(4)]
    assert [trace.result_key for trace in traces] == ["bomb", "chest", "chest", "bomb"]
    assert [removed(trace).get("cooldown") for trace in traces] == [None, *[("bomb",)] * 2, None]


def test_a_tutorial_forces_its_results_and_their_modes_and_then_ends():
    table = Table(dice_game={"duo": {"tutorial": True}})
    first, second, third = (lucky_and_back(table) for _ in range(3))
    assert (first.mode_key, second.mode_key) == ("slap_down_tutorial", "treasure_heist_tutorial")
    assert removed(first)["tutorial"] == ("thief", "chest")
    assert ("tutorial" in removed(third), "tutorial" in third.mode_key) == (False, False)


@pytest.mark.parametrize(
    ("draw", "result"),
    [(0, "rocket"), (39, "rocket"), (40, "thief"), (79, "thief"), (80, "chest"), (99, "chest")],
)
def test_a_fixed_source_picks_the_result_on_whose_weight_it_falls(monkeypatch, draw, result):
    table = Table()
    monkeypatch.setattr(rng, "python_bits", lambda seed, index: draw)
    trace = table.roll(*CLOVERS)
    assert trace.weights == {"rocket": 40, "thief": 40, "chest": 20}
    assert (trace.draw, trace.result_key) == (draw, result)


@given(
    st.lists(st.sampled_from([0, 0, 1, 3, 10**6]), min_size=5, max_size=5).filter(any), st.data()
)
def test_a_weight_of_0_never_wins_whatever_the_source_returns(weights, data):
    weights = dict(zip(["rocket", "thief", "chest", "bomb", "key"], weights, strict=True))
    config = tables(lucky_result={k: {"weight": w, "min_level": 1} for k, w in weights.items()})
    total = sum(weights.values())
    last_fair = 2**64 - 2**64 % total - 1
    for bits in (0, total - 1, total, last_fair, 2**64 - 1, data.draw(st.integers(0, 2**64 - 1))):
        table = Table(config)
        with pytest.MonkeyPatch.context() as patch:  # bits that would be biased are drawn again
            patch.setattr(rng, "python_bits", lambda seed, n, bits=bits: 0 if n else bits)
            trace = table.roll(*CLOVERS)
        assert (weights[trace.result_key] > 0, trace.fallback) == (True, None)


def test_weights_are_scaled_by_level_and_by_activity():
    def weights(done=(), **game):
        return Table(dice_game={"duo": game}).finish(*done).roll(*CLOVERS).weights

    assert weights(activity="regatta") == {"rocket": 120, "thief": 40, "chest": 20}
    assert weights(["market"])["chest"] == 20
    assert weights(["market", "tavern"])["chest"] == 10
    late = weights(["market", "tavern", "warehouse", "shipyard"], activity="regatta")
    assert (late["bomb"], late["key"]) == (12 * 1.5 * 3, 12 * 1.5)


@pytest.mark.parametrize(("percent", "weight"), [(1, 1), (0, 0)])
def test_only_a_scale_of_0_rules_a_result_out(percent, weight):
    table = Table(lucky_weight={"mine": {"results": ["thief"], "percent": percent}})
    assert table.roll(*CLOVERS).weights["thief"] == weight


@pytest.mark.parametrize("emptying", [{"weight": 0}, {"sources": ["meter"]}])
def test_an_empty_pool_gives_the_default_result_and_says_why(emptying):
    table = Table(lucky_result={"*": emptying})
    trace = table.roll(*CLOVERS)
    assert (trace.fallback, trace.fallback_reason) == ("default_result", "empty_pool")
    assert (trace.result_key, trace.mode_key, trace.draw) == ("chest", "chest_normal", None)
    assert "The pool was empty, so the default stood in." in told(table)


@pytest.mark.parametrize("default", [{"enabled": False}, {"min_level": 2}, {"is_default": False}])
def test_with_no_default_to_use_an_empty_pool_pays_a_normal_reward(default):
    table = Table(lucky_result={"*": {"weight": 0}, "chest": default})
    trace = table.roll(*CLOVERS, bet=3)
    assert (trace.fallback, trace.fallback_reason) == ("normal_reward", "no_default")
    assert trace.result_key is None
    assert trace.mode_key is None
    assert trace.final_outcome == "fallback_reward"
    assert table.wallet.coins == trace.coins == 3 * FALLBACK_COINS
    assert "there was no default" in told(table)


def test_a_failed_mode_lookup_pays_a_normal_reward_and_says_why():
    config = tables(lucky_result=only("rocket"))
    table = Table(unchecked(config, "lucky_result", "rocket", target_key="moon"))
    trace = table.roll(*CLOVERS)
    assert (trace.result_key, trace.target_key, trace.mode_key) == ("rocket", "moon", None)
    assert (trace.fallback, trace.fallback_reason) == ("normal_reward", "no_mode")
    assert (table.wallet.coins, table.world.has(Entry)) == (FALLBACK_COINS, False)
    assert "No mode was found" in told(table)


def test_an_action_that_enters_no_known_mode_falls_back_too():
    actions = (Action(type="enter_mode", mode="moon"),)
    trace = Table(unchecked(CONFIG, "dice_rule", "numbers", actions=actions)).roll(2, 3)
    assert (trace.fallback_reason, trace.coins) == ("no_mode", FALLBACK_COINS)


@pytest.mark.parametrize(
    ("result", "target", "mode", "game"),
    [
        ("rocket", "slap_down", "slap_down_normal", SlapDown),
        ("thief", "treasure_heist", "treasure_heist_normal", Heist),
        ("bomb", "slap_down", "slap_down_bonus", SlapDown),
        ("key", "treasure_heist", "treasure_heist_bonus", Heist),
    ],
)
def test_a_result_leads_to_its_mode_under_the_rolls_own_number(result, target, mode, game):
    table = Table(seed=8, lucky_result=only(result, min_level=1))
    table.roll(2, "clover", bet=2)
    trace = table.roll(*CLOVERS, bet=2)
    assert (trace.roll_number, trace.target_key, trace.mode_key) == (2, target, mode)
    assert table.world.single(Entry) == Entry(2, "combo", result, target, mode, 400)
    assert table.world.has(game)


def test_a_chest_pays_at_once_through_the_multiplier():
    table = Table(lucky_result=only("chest"), lucky_mode={"chest_normal": {"coins": 100}})
    trace = table.finish("lighthouse").roll(*CLOVERS, bet=5)
    assert (trace.mode_coins, table.wallet.coins, table.world.has(Entry)) == (750, 750, False)


@pytest.mark.parametrize(
    ("of_set", "of_result", "slots"), [(2, None, 2), (3, None, 3), (4, None, 4), (3, 2, 2)]
)
def test_the_number_of_slots_is_the_results_or_else_its_sets(of_set, of_result, slots):
    changes = {"lucky_set": {"lucky_dice": {"slot_count": of_set}}}
    table = Table(lucky_result=only("thief", slot_count=of_result), **changes)
    assert table.roll(*CLOVERS).slots == ("thief",) * slots


def test_the_meter_starts_lucky_dice_at_the_mean_bet_and_the_roll_still_pays():
    table = Table(lucky_result=only("chest"), lucky_mode={"chest_normal": {"coins": 1000}})
    assert [table.roll(2, 3).trigger_source for _ in range(14)] == [None] * 14
    trace = table.roll(2, 3, bet=5)
    assert (trace.trigger_source, trace.lucky_multiplier) == ("meter", 1.26)  # 19 / 15
    assert (trace.coins, trace.mode_coins, table.meter.throws) == (250, 1260, 0)


def test_two_clovers_empty_the_meter_and_a_full_one_does_not_double_them():
    table = Table(lucky_result=only("chest"), dice_game={"duo": {"meter_throws": 2}})
    throws = [(2, 3), CLOVERS, (2, 3), (2, 3)]
    assert [table.roll(*each).trigger_source for each in throws] == [None, "combo", None, "meter"]


def test_a_meter_of_0_never_fills():
    table = Table(dice_game={"duo": {"meter_throws": 0}})
    assert {table.roll(2, 3).trigger_source for _ in range(30)} == {None}
