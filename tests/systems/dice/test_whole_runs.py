"""The shipped tables, played by bots, and saves that have been tampered with."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.dice.mini_games import Heist, Hidden, SlapDown
from components.dice.table import CharmOffer, Die, Sitting, Wallet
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
from tests.runs import played, played_until, to_its_end
from tests.systems.dice.table import CONFIG, SHIPPED, Table, changed, tables

BOTS = ["expert", "casual", "random"]
BRIEF = changed(SHIPPED, dice_game={"duo": {"rolls": 20, "meter_throws": 1}})
"""A short game, with a mini-game at nearly every roll."""


def test_the_expert_needs_fewer_rolls_than_the_dabbler_and_beats_the_others():
    """A sample. docs/dice.md has the win rates, and the commands that measure them."""
    runs = {
        name: [played(new_run(SHIPPED, "dice", seed), name).world for seed in range(1, 11)]
        for name in (*BOTS, "dabbler")
    }
    wins = {name: sum(w.single(Run).outcome is Outcome.WON for w in runs[name]) for name in runs}
    spare = {name: sum(world.single(Wallet).rolls for world in runs[name]) for name in runs}
    assert wins["expert"] >= 6 > 2 * max(wins["casual"], wins["random"])
    assert spare["expert"] > spare["dabbler"]


@pytest.mark.parametrize("game", ["duo", "trio"])
def test_the_meter_alone_brings_lucky_dice_at_least_six_times_at_bet_1(game):
    assert SHIPPED.dice_game[game].rolls // SHIPPED.dice_game[game].meter_throws >= 6


@pytest.mark.parametrize("name", BOTS)
def test_bots_play_with_the_shields_and_the_closed_doors_taken_away(name):
    played_blind = set()

    def bot(world, config):
        if not world.has(Hidden):
            return bot_named(name)(world, config)
        hidden = world.single(Hidden)
        world.remove(ROOT, Hidden)
        played_blind.add(Heist if world.has(Heist) else SlapDown)
        command = bot_named(name)(world, config)
        world.put(hidden)
        return command

    to_its_end(Driver(new_run(BRIEF, "dice", 1), bot))
    assert played_blind == {Heist, SlapDown}


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_carries_on_from_a_save_in_mid_swing(name):
    stopped = played_until(needle_is_swinging, new_run(BRIEF, "dice", 1), name)
    resumed = played(Session(PRODUCT.rules, BRIEF, stopped.snapshot()), name, stride=1)
    assert resumed.state_hash() == played(new_run(BRIEF, "dice", 1), name).state_hash()


def test_a_harbour_can_be_one_node_among_others():
    nodes = {"nodes": ["harbour", "shop", "delve", "harbour"]}
    config = tables(modes={"dice": nodes}, dice_building={"*": {"prices": [10]}})
    world = played(new_run(config, "dice", 1)).world
    assert (world.single(Run).outcome, world.single(Chronicle).figures["buildings"]) == ("won", 10)


def test_tables_can_change_until_the_first_roll():
    table, more = Table(), tables(dice_set={"normal_main": {"dice_count": 5}})
    table.session.swap_tables(more)
    assert len(table.session.world.query(Die)) == 5
    table.send(Roll(1))
    assert table.session.world.single(Sitting).throws == 1
    with pytest.raises(StateError, match="middle of a node"):
        table.session.swap_tables(CONFIG)


@pytest.fixture(scope="module", params=[SlapDown, Heist, CharmOffer])
def under_way(request):
    def has_come(world):
        return world.has(request.param) and world.single(Sitting).charms

    return played_until(has_come, new_run(BRIEF, "dice", 2)).snapshot()


@settings(max_examples=50)
@given(st.data(), st.sampled_from([-2, -1, 0, 1, 3, 9, 2**53, "x", "chest_normal", None, [], True]))
def test_a_save_with_any_one_value_changed_is_refused_or_plays_on(under_way, data, value):
    assert is_refused_or_plays_on(BRIEF, under_way, data, value, "expert", 150)
