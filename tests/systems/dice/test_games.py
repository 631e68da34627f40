"""Slap Down, Treasure Heist and the harbour, on round numbers."""

import pytest

from components.dice.mini_games import ALARM, Entry, SlapDown
from components.run.progress import Run
from ecs.game import Pacing
from systems.dice.events import Collected
from systems.dice.harbour import Build
from systems.dice.mini_games.heist import LeaveHeist, OpenDoor
from systems.dice.mini_games.slap_down import Aim, StopNeedle, mark_of, needle_at, shields_left
from systems.dice.mini_games.visits import Collect, take_so_far
from systems.dice.roll.throwing import Roll
from tests.systems.dice.table import CLOVERS, CONFIG, RAID, Table, only, slap, tables

VAULT = {
    "treasures": [
        {"display_name": name, "doors": 3, "coins": coins, "set_coins": 1000}
        for name, coins in (("Tin", 1), ("Lead", 10), ("Gold", 100))
    ],
    "alarms": 3,
    "consolation": 7,
}


def raid(bet=1, done=()):
    modes = {"slap_down_normal": {"slap_down": RAID}}
    table = Table(lucky_result=only("rocket"), lucky_mode=modes).finish(*done)
    table.roll(*CLOVERS, bet=bet)
    table.hidden[:] = [1, 1, 0, 0, 0]
    return table


def heist(bet=1):
    modes = {"treasure_heist_normal": {"heist": VAULT}}
    table = Table(lucky_result=only("thief"), lucky_mode=modes)
    table.roll(*CLOVERS, bet=bet)
    table.hidden[:] = [0, 0, 0, 1, 1, 1, 2, 2, 2, ALARM, ALARM, ALARM]
    return table


def take(table):
    return take_so_far(table.world, table.config)


@pytest.mark.parametrize(
    ("building", "ticks", "coins"),
    [
        (4, 10, 200),
        (4, 8, 200),
        (4, 12, 200),
        (4, 7, 100),
        (4, 13, 100),
        (4, 30, 200),
        (4, 20, 100),
        (0, 10, 100),
        (0, 13, 20),
    ],
)
def test_the_centre_doubles_or_breaks_a_shield_and_otherwise_a_shield_holds(building, ticks, coins):
    assert take(slap(raid(), building, ticks)) == coins


def test_the_needle_goes_from_end_to_end_and_back():
    table = raid()
    mark = mark_of(table.world, table.config, 0)
    assert [needle_at(mark, t) for t in (0, 5, 10, 20, 30, 40)] == [-1, -0.5, 0, 1, 0, -1]


def test_the_clock_runs_only_while_the_needle_swings():
    table = raid()
    commands = [Aim(2), StopNeedle()]
    assert table.session.pacing is Pacing.TURN_BASED
    assert [table.play(each).session.pacing for each in commands] == [
        Pacing.REAL_TIME,
        Pacing.TURN_BASED,
    ]


def test_a_raid_pays_through_the_multiplier_under_its_rolls_id_and_returns_to_the_table():
    table = raid(bet=3)
    assert (table.reason(Roll(1)), table.reason(Build("market"))) == ("in_mini_game",) * 2
    assert table.reason(StopNeedle()) == "no_needle"
    assert table.reason(Collect()) == "nothing_to_collect"
    slap(table, 0, 10)
    assert (shields_left(table.world, table.config), table.reason(Aim(0))) == (1, "slapped")
    slap(slap(table, 1, 1), 2, 10)
    assert table.reason(Aim(3)) == "no_slaps"
    table.play(Collect())
    assert table.world.events.of(Collected) == [Collected(1, 3 * (100 + 20 + 200))]
    assert (table.wallet.coins, table.trace.mode_coins, table.world.has(Entry)) == (960, 960, False)
    table.play(Roll(1))


def test_the_shipyard_adds_a_slap():
    assert raid(done=["shipyard"]).world.single(SlapDown).slaps_left == 4


def test_richer_buildings_have_faster_needles():
    for rules in filter(None, (mode.slap_down for mode in CONFIG.lucky_mode.values())):
        ticks = [mark.needle_ticks for mark in sorted(rules.buildings, key=lambda m: m.worth)]
        assert ticks == sorted(set(ticks), reverse=True)


def test_what_is_hidden_is_dealt_afresh_from_the_seed():
    for result, expected in (("rocket", [0, 0, 0, 1, 1]), ("thief", sorted([ALARM, 0, 1, 2] * 3))):
        config = Table(lucky_result=only(result)).config
        deals = set()
        for seed in range(8):
            table = Table(config, seed=seed)
            table.roll(*CLOVERS)
            deals.add(tuple(table.hidden))
        assert len(deals) > 3
        assert all(sorted(deal) == expected for deal in deals)


def test_each_door_adds_to_the_bag_and_three_of_a_kind_pay_a_bonus():
    table = heist()
    takes = [take(table.play(OpenDoor(door))) for door in (0, 1, 6, 9, 2)]
    assert takes == [1, 2, 102, 102, 1103]
    assert (table.reason(OpenDoor(0)), table.reason(OpenDoor(12))) == ("door_open",) * 2


def test_leaving_keeps_the_bag_through_the_multiplier():
    table = heist(bet=5).play(OpenDoor(6), OpenDoor(9), LeaveHeist())
    assert table.reason(OpenDoor(7)) == "heist_over"
    assert table.play(Collect()).wallet.coins == 500


def test_the_second_alarm_leaves_the_consolation():
    table = heist(bet=2).play(OpenDoor(6), OpenDoor(9), OpenDoor(10))
    assert table.reason(LeaveHeist()) == "heist_over"
    assert table.play(Collect()).wallet.coins == 14


def test_a_heist_ends_when_all_its_loot_is_found():
    assert heist().play(*map(OpenDoor, range(9)), Collect()).wallet.coins == 333 + 3000


def harbour(coins, rolls=120):
    table = Table(dice_building={"*": {"prices": [100, 200]}})
    table.wallet.coins, table.wallet.rolls = coins, rolls
    return table


def test_a_bet_spends_that_many_rolls():
    table = harbour(0, rolls=7).play(Roll(5))
    assert (table.wallet.rolls, table.trace.multiplier) == (2, 5)
    assert (table.reason(Roll(3)), table.reason(Roll(4))) == ("few_rolls", "no_such_bet")


def test_a_building_grants_its_gift_with_its_last_level_alone():
    table = harbour(350).play(Build("tavern"))
    assert (table.wallet.coins, table.wallet.rolls) == (250, 120)
    table.play(Build("tavern"))
    assert table.wallet.coins == 50
    assert table.wallet.rolls == 120 + CONFIG.dice_building["tavern"].rolls
    assert table.reason(Build("tavern")) == "finished"
    assert table.reason(Build("market")) == "few_coins"


def test_perks_raise_rewards_and_lower_prices():
    table = harbour(80).finish("market", "warehouse").play(Build("tavern"))
    assert (table.wallet.coins, table.roll(2, 6).coins) == (0, 120)


def with_perk(**perk):
    """Tables in which the tavern has this perk, and Lucky Dice always leads to a heist."""
    return tables(
        dice_building={"*": {"prices": [100, 200]}, "tavern": perk}, lucky_result=only("thief")
    )


def test_a_spare_alarm_is_one_more_that_a_heist_survives():
    table = Table(with_perk(alarms=1)).finish("tavern")
    table.roll(*CLOVERS)
    first, second, third = (door for door, behind in enumerate(table.hidden) if behind == ALARM)
    assert table.play(OpenDoor(first), OpenDoor(second)).reason(Collect()) == "nothing_to_collect"
    assert table.play(OpenDoor(third)).reason(LeaveHeist()) == "heist_over"


def test_perks_shorten_the_meter_and_lengthen_the_chain():
    table = Table(with_perk(meter_cut=8, chain=2)).finish("tavern")
    rolls = [table.roll(2, "clover") for _ in range(15 - 8)]
    assert [each.multiplier for each in rolls] == [1, 2, 3, 4, 5, 6, 6]
    assert [each.trigger_source for each in rolls] == [None] * 6 + ["meter"]


def test_with_rolls_for_every_level_the_game_goes_on_while_one_can_be_paid_for():
    table = Table(with_perk(level_rolls=2)).finish("tavern")
    table.wallet.coins, table.wallet.rolls = 50, 1
    table.roll(2, 3)
    assert (table.world.in_node, table.play(Build("market")).wallet.rolls) == (True, 2)


def test_the_last_building_wins():
    table = harbour(240).finish("market", "tavern", "warehouse", "shipyard")
    assert table.play(Build("lighthouse")).world.single(Run).outcome is None
    assert table.play(Build("lighthouse")).world.single(Run).outcome == "won"


@pytest.mark.parametrize(("coins", "outcome"), [(249, "lost"), (250, None)])
def test_the_last_roll_loses_unless_a_building_can_still_be_finished(coins, outcome):
    table = harbour(coins, rolls=1)
    table.roll(2, 3)
    assert table.world.single(Run).outcome == outcome


def test_lucky_dice_on_the_last_roll_is_still_played():
    table = Table(lucky_result=only("thief"), dice_game={"duo": {"rolls": 1}})
    table.roll(*CLOVERS)
    assert table.play(LeaveHeist()).world.single(Run).outcome is None
    assert table.play(Collect()).world.single(Run).outcome == "lost"
