"""What a bot can see of Dice, and what a fork draws again."""

import pytest

from components.dice.mini_games import ALARM, Heist, Hidden, SlapDown
from ecs.foresight import fork
from headless import api
from systems.product import PRODUCT
from tests.systems.dice.table import CLOVERS, Table, only


def entered(result, seed=1):
    table = Table(seed=seed, lucky_result=only(result, min_level=1))
    table.roll(*CLOVERS)
    return table, api.Play(PRODUCT, table.session)


def contents(table, seed):
    return fork(table.session.rules, table.world, table.config, seed).world.single(Hidden).contents


@pytest.mark.parametrize(
    ("result", "moves"), [("key", [api.OpenDoor(2)]), ("bomb", [api.Aim(2), api.StopNeedle()])]
)
def test_a_fork_keeps_what_was_opened_and_shuffles_the_rest(result, moves, tmp_path):
    table, play = entered(result)
    table.play(*moves)
    deals = [contents(table, seed) for seed in range(20)]
    assert all(
        deal[2] == table.hidden[2] and sorted(deal) == sorted(table.hidden) for deal in deals
    )
    assert len(set(map(tuple, deals))) > 2
    play.fork(1).save(tmp_path / "fork.save")
    assert api.load(tmp_path / "fork.save").report() == play.fork(1).report()


def test_heists_that_look_alike_fork_alike_whatever_their_doors_and_seed():
    (one, play), (other, other_play) = entered("key", seed=1), entered("key", seed=2)
    assert one.hidden != other.hidden
    assert play.last_roll == other_play.last_roll
    assert play.fork(9).finish() == other_play.fork(9).finish()
    with pytest.raises(LookupError, match="cannot see"):
        play.read(Hidden)


def test_a_heists_odds_are_those_of_its_closed_doors_and_its_prize_is_paid():
    table, play = entered("key")
    table.play(api.OpenDoor(table.hidden.index(0)))
    closed = table.world.single(Heist).doors.count(None)
    odds, coins = play.heist_odds, table.wallet.coins
    assert odds.alarm_chance == table.hidden.count(ALARM) / closed
    table.play(api.LeaveHeist(), api.Collect())
    assert table.wallet.coins - coins == odds.prize > 0
    assert (play.heist_odds, play.raid_odds) == (None, None)


@pytest.mark.parametrize(("late", "centred"), [(0, True), (1, False)])
def test_a_raids_centre_ends_where_a_bot_is_told(late, centred):
    table, play = entered("bomb")
    target = play.raid_odds.targets[0]
    play.send(api.Aim(0))
    play.step(target.centre_at - play.read(SlapDown).needle_ticks)
    assert play.raid_odds.needle == 0
    play.step(target.centre_ticks + late)
    play.send(api.StopNeedle())
    assert play.read(SlapDown).slaps[0].centred == centred
    assert play.raid_odds.shields_left == sum(table.hidden[1:])


def test_the_tables_sights_foretell_a_roll_and_a_building():
    table = Table()
    play = api.Play(PRODUCT, table.session)
    assert play.last_roll is None
    throws_left = play.lucky_meter.throws_left
    table.roll(2, "clover", bet=2)
    assert play.last_roll.faces == ("2", "clover")
    assert play.lucky_meter.throws_left == throws_left - 1
    assert play.bets[1] == table.roll(2, 3).multiplier > 1
    assert sum(play.roll_odds.rules.values()) == pytest.approx(1)
    table.wallet.coins, *later = play.building_prices["market"]
    table.play(api.Build("market"))
    assert (table.wallet.coins, play.building_prices["market"]) == (0, later)
