"""What a harbour is dealt, and the charms that its levels offer."""

import pytest

from components.dice.table import CharmOffer, Die, Rival, Sitting
from components.run.inventory import Pouch
from components.run.progress import Chronicle, Run
from headless import api
from systems.dice.harbour import Build, LeaveDen
from systems.dice.offers import DeclineCharms, TakeCharm
from systems.dice.roll.throwing import Roll
from systems.dice.sights import charm_offer, roll_odds
from systems.games import new_run
from systems.product import PRODUCT
from systems.run.nodes import EnterNode, LeaveNode
from tests.systems.dice.table import CLOVERS, FIVE, Table, changed, tables


def charm(name):
    return {"display_name": name, "abilities": [name], "weight": 1}


OFFERING = tables(
    dice_ability={
        "nines": {
            "when": {"event": "always"},
            "do": [{"action": "change_face", "face": "clover", "into": 9}],
        },
        "tips": {"when": {"event": "throw"}, "do": [{"action": "pay", "coins": 10}]},
        "wages": {"when": {"event": "throw"}, "do": [{"action": "pay", "coins": 100}]},
    },
    dice_charm={name: charm(name) for name in ("nines", "tips", "wages")},
    dice_game={"*": {"charm_slots": 2}},
    dice_building={"*": {"prices": [1, 1, 1]}, "tavern": {"prices": [1], "charm_slots": 1}},
    modes={"dice_trio": {"nodes": ["den", "den", "shop"], "dice_game": "den"}},
)


def offered(config=OFFERING):
    table = Table(config)
    table.wallet.coins = 100
    return table.play(Build("market"))


def on_offer(table):
    return set(table.world.single(CharmOffer).charms) if table.world.has(CharmOffer) else None


def held(table):
    return table.world.single(Sitting).charms


def test_a_level_offers_the_charms_that_are_not_held_and_one_that_is_taken_acts():
    table = offered()
    assert on_offer(table) == {"nines", "tips", "wages"}
    assert table.reason(TakeCharm("sprig")) == "not_offered"
    trace = table.play(TakeCharm("tips")).roll(2, 3)
    assert (trace.coins, trace.charms_held, on_offer(table)) == (50 + 10, ("tips",), None)
    assert on_offer(table.play(Build("market"))) == {"nines", "wages"}
    assert [each.taken for each in table.world.single(Chronicle).offers] == [("tips",)]


@pytest.mark.parametrize("command", [Roll(1), DeclineCharms()])
def test_going_on_declines_an_offer(command):
    table = offered().play(command)
    assert (on_offer(table), held(table), table.reason(DeclineCharms())) == (None, (), "no_offer")


def test_with_every_slot_full_a_charm_must_make_way_until_a_building_adds_a_slot():
    table = offered().play(TakeCharm("wages"), Build("market"), TakeCharm("tips"), Build("market"))
    reasons = [table.reason(TakeCharm("nines", drop)) for drop in (None, "nines")]
    assert reasons == ["slots_full", "not_held"]
    assert held(table.play(TakeCharm("nines", "tips"))) == ("nines", "wages")
    assert held(table.play(Build("tavern"), TakeCharm("tips"))) == ("nines", "tips", "wages")


def test_the_odds_that_an_offer_shows_are_those_that_taking_it_brings():
    table = offered().play(TakeCharm("wages"), Build("market"), TakeCharm("tips"), Build("market"))
    now, shown = roll_odds(table.world, OFFERING), charm_offer(table.world, OFFERING)
    assert list(shown) == [TakeCharm("nines", "tips"), TakeCharm("nines", "wages")]
    with_tips, with_wages = reversed(shown.values())
    # The finished market adds half to what a charm pays.
    assert with_wages.coins - with_tips.coins == pytest.approx((100 - 10) * 1.5)
    assert (now.lucky_dice, with_tips.lucky_dice) == (1 / 36, 0)
    assert roll_odds(table.play(TakeCharm("nines", "wages")).world, OFFERING) == with_tips
    assert [die.face for _, die in table.world.query(Die)] == ["2", "2"]  # they showed clovers


def test_a_locked_charm_is_not_offered_nor_one_that_shapes_more_dice_than_can_be_counted():
    table = Table(changed(OFFERING, dice_set={"normal_main": {"dice_count": 5}}))
    table.wallet.coins, table.world.single(Run).locked = 1, ("dice_charm.tips",)
    assert on_offer(table.play(Build("market"))) == {"wages"}


def test_the_winning_level_offers_nothing():
    table = offered().finish("market", "warehouse", "shipyard", "lighthouse").play(Build("tavern"))
    assert (table.world.single(Run).outcome, on_offer(table)) == ("won", None)


def test_a_den_offers_a_charm_at_the_door_and_it_goes_on_to_the_next():
    table = Table(OFFERING, mode="dice_trio").play(TakeCharm("tips"), LeaveDen())
    assert table.world.single(Pouch).charms == ("tips",)
    table.play(LeaveNode(), EnterNode())
    assert (held(table), on_offer(table)) == (("tips",), {"nines", "wages"})


def test_the_map_shows_the_deal_that_the_table_then_has_and_seeds_differ():
    dealt = {"dealt": 3, "rivals": ["brine", "powder"], "activities": ["regatta", "masquerade"]}
    config, deals = tables(dice_game={"duo": dealt}), []
    for seed in range(12):
        play = api.Play(PRODUCT, new_run(config, "dice", seed))
        deals.append(deal := play.deal_ahead)
        play.send(EnterNode())
        assert deal.buildings == tuple(play.read(api.Harbour).levels)
        assert deal.rival == play.read(Rival).rival_id
        assert deal.activity == play.read(Sitting).activity
    assert {len(each.buildings) for each in deals} == {3}
    assert {name for each in deals for name in each.buildings} == set(FIVE)
    assert len({(each.rival, each.activity) for each in deals}) == 4


def test_the_activity_that_is_dealt_scales_its_weights_and_is_traced():
    trace = Table(dice_game={"duo": {"activities": ["regatta"]}}).roll(*CLOVERS)
    assert (trace.activity, trace.weights) == ("regatta", {"rocket": 120, "thief": 40, "chest": 20})
