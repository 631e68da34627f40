from collections import Counter

import pytest

from components.defense.battle import Seeds
from components.run.progress import Run
from config.schemas import Config
from ecs.game import Outcome
from ecs.session import UNLIMITED, Session
from ecs.waiting import Wait
from headless.engine.driver import Driver
from headless.run.bots import bot_named
from systems.defense.waves.calling import SetAutoStart
from systems.games import new_run
from systems.product import PRODUCT
from tests.systems.defense.arena import Arena, wave
from tests.systems.run.brief_battles import CONFIG

BOTS = ["expert", "casual", "random"]


def test_better_bots_win_more_of_the_shipped_runs():
    """A sample, in which the casual bot may well win none. docs/defense.md has the rates."""
    config, wins, nodes = Config.load(), Counter(), Counter()
    for bot in BOTS:
        for seed in range(1, 7):
            driver = Driver(new_run(config, "defense", seed), bot_named(bot))
            while driver.advance(UNLIMITED):
                pass
            run = driver.session.world.single(Run)
            wins[bot] += run.outcome is Outcome.WON
            nodes[bot] += run.nodes_cleared
    assert wins["expert"] > wins["casual"] >= wins["random"] == 0
    assert nodes["expert"] > nodes["casual"] > nodes["random"]


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_ends_a_battle_in_which_a_player_turned_off_the_automatic_start(name):
    arena = Arena(waves=[wave(), wave(), wave()])
    assert arena.session.send(SetAutoStart(False)) is None
    driver = Driver(arena.session, bot_named(name), ticks=20_000)
    while arena.world.in_node and driver.advance():
        pass
    assert not arena.world.in_node


@pytest.mark.parametrize("name", BOTS)
def test_a_bot_changes_nothing_and_cannot_see_the_draws_to_come(name):
    bot = bot_named(name)
    driver, decisions = Driver(new_run(CONFIG, "defense", 2), bot), 0
    session = driver.session
    while not driver.finished:
        if session.world.tick % 90 == 0 or session.game.name == "run":
            before = session.snapshot()
            command = bot(session.world, CONFIG)
            assert session.snapshot() == before
            before.rng.counters.update({each.name: 99 for each in PRODUCT.rules.streams})
            other = Session(PRODUCT.rules, CONFIG, before).world
            if other.has(Seeds):
                other.single(Seeds).enemy_seed = other.single(Seeds).hit_seed = 0
            assert bot(other, CONFIG) == command
            decisions += not isinstance(command, Wait | None)
        driver.advance()
    assert decisions > 3
