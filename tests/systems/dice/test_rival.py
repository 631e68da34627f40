"""The rival's turns, its raids, and the answers to them."""

import pytest

from components.dice.table import Rival, Sitting
from systems.dice.events import Raided
from systems.dice.harbour import Build
from systems.dice.mini_games.slap_down import mark_of
from systems.dice.mini_games.visits import Collect
from systems.dice.rival import HireGuards
from systems.dice.sights import rival_plans
from tests.systems.dice.rivalry import against, threatened
from tests.systems.dice.table import CLOVERS, Table, slap


def test_it_builds_by_the_rolls_that_are_spent_until_its_harbour_is_finished():
    table = Table(against())
    rival = table.world.single(Rival)
    for bet, levels in ((3, 0), (1, 1), (5, 2), (3, 3), (5, 3)):
        table.roll(2, 3, bet=bet)
        assert rival.levels == levels
    assert (rival.raid_in, table.reason(HireGuards())) == (None, "no_raid")


def test_a_raid_lands_before_the_throw_that_outlasts_its_warning_and_takes_what_was_shown():
    table, rival = threatened()
    table.roll(2, 3, bet=2)
    assert (rival.raid_in, table.wallet.coins) == (0, 1100)
    shown = rival_plans(table.world, table.config).at_stake
    table.roll(2, 3)
    assert table.world.events.of(Raided) == [shown] == [Raided(550, 7, "market", 1)]
    assert (table.wallet.coins, table.wallet.rolls, rival.raid_in) == (550 + 50, 90, None)
    assert (table.levels["market"], table.levels["shipyard"]) == (1, 3)


def test_a_high_bet_cannot_bring_a_raid_without_a_warning():
    table = Table(against(raid_percent=100))
    table.roll(2, 3, bet=5)
    assert (table.world.single(Rival).raid_in, table.world.events.of(Raided)) == (2, [])


def test_guards_cost_more_for_each_of_its_levels_and_repel_one_raid():
    table, rival = threatened()
    assert table.play(HireGuards()).wallet.coins == 1000 - (100 + 10)
    assert table.reason(HireGuards()) == "guarded"
    table.roll(2, 3, bet=3)
    assert (table.wallet.coins, table.levels["market"], rival.guarded) == (890 + 150, 2, False)


def test_free_guards_repel_a_raid_unasked_and_a_charm_hears_of_it():
    table, _ = threatened()
    table.finish("tavern").world.single(Sitting).charms = ("bounty",)
    table.roll(2, 3, bet=3)
    assert (table.world.events.of(Raided), table.wallet.coins) == ([Raided(repelled=True)], 1159)


def test_a_finished_building_cannot_be_wrecked():
    table, _ = threatened()
    table.wallet.coins = 2500
    table.play(Build("market")).roll(2, 3, bet=3)
    assert (table.levels["market"], table.levels["warehouse"]) == (3, 0)


@pytest.mark.parametrize(("revenge", "raid_in"), [(0, None), (100, 2)])
def test_each_slap_in_the_centre_costs_it_a_level_and_it_may_raid_back(revenge, raid_in):
    table = Table(against(revenge_percent=revenge))
    rival = table.world.single(Rival)
    rival.levels = 3
    table.roll(*CLOVERS)
    for building in (0, 1):
        slap(table, building, mark_of(table.world, table.config, building).needle_ticks)
    slap(table, 2, 1).play(Collect())
    assert (rival.levels, rival.raid_in) == (1, raid_in)
