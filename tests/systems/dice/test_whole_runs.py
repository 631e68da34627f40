"""The shipped tables, played by bots, and saves that have been tampered with."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.dice.mini_games import Heist, Hidden, SlapDown
from components.dice.table import Die, Sitting
from components.run.progress import Chronicle, Run
from ecs.errors import StateError
from ecs.game import Outcome
from ecs.session import Session
from ecs.world import ROOT
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.dice.mini_games.slap_down import needle_is_swinging
from systems.dice.roll.throwing import Roll
from systems.games import new_run
from systems.product import PRODUCT
from tests.doctoring import is_refused_or_plays_on
from tests.systems.dice.table import CONFIG, Table, tables

BOTS = ["expert", "casual", "random"]


def played(bot, seed, mode="dice", config=CONFIG, until=lambda world: False):
    driver = Driver(new_run(config, mode, seed), bot)
    while not until(driver.session.world) and driver.advance():
        pass
    return driver.session


def test_over_100_seeds_the_expert_wins_most_and_the_casual_player_some():
    wins = Counter(
        name
        for name in BOTS
        for seed in range(1, 101)
        if played(bot_named(name), seed).world.single(Run).outcome is Outcome.WON
    )
    assert 55 <= wins["expert"] <= 85
    assert wins["expert"] - 30 > wins["casual"] > wins["random"] + 5


@pytest.mark.parametrize("mode", ["dice", "dice_trio"])
def test_a_run_at_bet_1_sees_lucky_dice_at_least_six_times(mode):
    """A loss takes 120 throws, and so eight meters. Only an early win could see fewer."""

    def at_bet_1(world, config):
        command = bot_named("expert")(world, config)
        return Roll(1) if isinstance(command, Roll) else command

    runs = [played(at_bet_1, seed, mode).world.single(Chronicle) for seed in range(1, 16)]
    assert min(each.figures["lucky_dice"] for each in runs) >= 6


@pytest.mark.parametrize("name", BOTS)
def test_bots_play_with_the_shields_and_the_closed_doors_taken_away(name):
    blind = Counter()

    def bot(world, config):
        hidden = [world.single(Hidden)] if world.has(Hidden) else []
        for _ in hidden:
            world.remove(ROOT, Hidden)
            blind[world.has(Heist)] += 1
        command = bot_named(name)(world, config)
        world.put(*hidden)
        return command

    for seed in (1, 3):
        played(bot, seed, "dice_trio")
    assert len(blind) == 2


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_carries_on_from_a_save_in_mid_swing(name):
    bot = bot_named(name)
    runs = ((n, played(bot, n, "dice_trio", until=needle_is_swinging)) for n in range(1, 20))
    seed, stopped = next((n, run) for n, run in runs if needle_is_swinging(run.world))
    driver = Driver(Session(PRODUCT.rules, CONFIG, stopped.snapshot()), bot)
    while driver.advance():
        pass
    assert driver.session.state_hash() == played(bot, seed, "dice_trio").state_hash()


def test_a_harbour_can_be_one_node_among_others():
    nodes = {"nodes": ["harbour", "shop", "delve", "harbour"]}
    config = tables(modes={"dice": nodes}, dice_building={"*": {"prices": [10]}})
    world = played(bot_named("expert"), 1, config=config).world
    assert (world.single(Run).outcome, world.single(Chronicle).figures["buildings"]) == ("won", 10)


def test_tables_can_change_until_the_first_roll():
    table, more = Table(), tables(dice_set={"normal_main": {"dice_count": 5}})
    table.session.swap_tables(more)
    assert len(table.session.world.query(Die)) == 5
    table.send(Roll(1))
    assert table.session.world.single(Sitting).throws == 1
    with pytest.raises(StateError, match="middle of a node"):
        table.session.swap_tables(CONFIG)


@pytest.fixture(scope="module", params=[SlapDown, Heist])
def in_a_mini_game(request):
    def under_way(world):
        return world.has(request.param) and world.commands % 4 == 0

    session = played(bot_named("expert"), 2, until=under_way)
    assert session.world.has(request.param)
    return session.snapshot()


@settings(max_examples=150)
@given(st.data(), st.sampled_from([-2, -1, 0, 1, 3, 9, 2**53, "x", "chest_normal", None, [], True]))
def test_a_save_with_any_one_value_changed_is_refused_or_plays_on(in_a_mini_game, data, value):
    assert is_refused_or_plays_on(CONFIG, in_a_mini_game, data, value, "expert", 150)
