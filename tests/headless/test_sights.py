"""What a bot reads of a battle and a run is what its commands then cost and bring."""

import pytest

from components.defense.battle import Seeds
from components.run.inventory import Purse
from ecs.session import Session
from headless import api
from headless.engine.view import Play
from systems.product import PRODUCT
from tests.systems.defense.arena import tables, wave
from tests.systems.run.trip import BRIEF_EXPEDITION, RICH, landmarks


def battle(**changes):
    play = api.start("plain", tables=tables(**changes))
    play.send(api.EnterNode())
    return play


def at(*place):
    return Play(PRODUCT, Session(PRODUCT.rules, BRIEF_EXPEDITION, landmarks()[place]))


def gain(play, command):
    """In energy during a battle, and otherwise in gold."""
    kind, field = (api.Energy, "amount") if play.stage == "defense" else (Purse, "gold")
    before = getattr(play.read(kind), field)
    assert play.send(command) is None
    return getattr(play.read(kind), field) - before


def test_towers_cost_and_refund_what_is_shown():
    play = battle()
    for price in (30, 45):  # three parts at 10, and half as much again for the copy
        cell = play.spots[0]
        assert play.cards[0].price == price == -gain(play, api.PlaceTower(0, cell))
        assert cell not in play.spots
    entity, tower = play.towers.popitem()
    assert (tower.cell, tower.level, tower.stats.range, tower.stats.damage) == (cell, 1, 4, 10)
    assert tower.upgraded.price == 60 == -gain(play, api.UpgradeTower(entity))
    best = play.towers[entity]
    assert (best.level, best.stats, best.upgraded) == (2, tower.upgraded, None)
    assert best.refund == (45 + 60) * 70 // 100 == gain(play, api.SellTower(entity))


def test_the_next_wave_comes_as_shown():
    play = battle(waves=[wave(), wave(3, 0.1, "minion", hp_multiplier=2)])
    play.send(api.CallWave())
    play.step(1)
    coming = play.next_wave
    assert coming.early_bonus == gain(play, api.CallWave()) > 0
    play.step(10)
    came = [(play.enemy_kinds[e.kind], e.hp) for e in play.read_all(api.Enemy).values()][1:]
    assert came == [(g.enemy, g.hp) for g in coming.enemies for _ in range(g.count)]
    assert (came, play.next_wave) == ([("minion", 16)] * 3, None)


def test_the_map_tells_of_the_battle_ahead_and_the_towers_for_it():
    play = api.start("plain", tables=tables(nodes=["shop", "battle"], waves=[wave(2), wave(3)]))
    ahead, bench = play.battles_ahead[0], play.benches[0]
    assert play.roads == {0: "shop"}
    assert (ahead.waves, [(each.enemy, each.count) for each in ahead.enemies]) == (
        2,
        [("plain", 5)],
    )
    for command in (api.EnterNode(), api.LeaveNode(), api.EnterNode()):
        play.send(command)
    assert (bench.carried, bench.stats) == (True, play.cards[0].stats)


def test_a_barricade_shows_on_the_terrain_and_may_not_close_the_way():
    play = battle(layout=["S__B", ".__."], mode={"features": ["blocking"]})
    before = play.terrain
    assert before.barricade_price == -gain(play, api.PlaceBarricade((1, 1)))
    assert (play.terrain.barricades, before.steps_to_base[0]) == (((1, 1),), [3, 2, 1, 0])
    assert [each.cell for each in play.legal() if isinstance(each, api.PlaceBarricade)] == [(2, 1)]
    assert before.barricade_refund == gain(play, api.SellBarricade((1, 1)))


def test_banking_pays_the_stakes():
    play = at("elite", "overtime", "plains")
    while play.check(api.Bank()):
        assert play.step(30)
    stakes = play.stakes
    assert play.send(api.Bank()) is None
    assert play.read(api.Spoils).gold == stakes.pay.gold < stakes.after_another_wave.gold


@pytest.mark.parametrize(
    ("stage", "trade", "command", "sign"),
    [
        ("shop", "wares", api.Buy, -1),
        ("shop", "goods", api.BuyGood, -1),
        ("shop", "sales", api.Sell, 1),
        ("forge", "repairs", api.Repair, -1),
    ],
)
def test_trades_go_at_the_prices_shown(stage, trade, command, sign):
    play = at(stage, stage, "plains")
    prices = {command(key): price for key, price in getattr(play.prices, trade).items()}
    deals = [each for each in play.legal() if isinstance(each, command)]
    assert deals
    assert [sign * gain(play.clone(), deal) for deal in deals] == [prices[deal] for deal in deals]


def test_restocking_goes_at_the_price_shown_and_only_in_a_shop():
    play = at("shop", "shop", "plains")
    assert play.prices.restock == -gain(play, api.Restock())
    play.send(api.LeaveNode())
    assert (play.prices.restock, play.prices.sales) == (None, {})


def test_an_event_shows_its_odds_and_a_way_to_pay_with_each_part_first():
    outcomes = [{"weight": 1, "text": "Rare"}, {"weight": 3, "text": "Common"}]
    option = {"label": "Pay", "cost": {"parts": 2}, "outcomes": outcomes}
    event = {"event_id": "toll", "display_name": "Toll", "text": "A toll.", "options": [option]}
    config = tables(nodes=["event", "battle"], mode=RICH, others={"event": {"rows": [event]}})
    play = api.start("plain", tables=config)
    assert play.event_options == []
    play.send(api.EnterNode())
    assert [(each.cost.parts, each.odds) for each in play.event_options] == [(2, (0.25, 0.75))]
    ways = [each.parts for each in play.legal() if isinstance(each, api.ChooseOption)]
    assert [way[0] for way in ways] == list(play.read_all(api.Part))


def test_a_battles_seeds_cannot_be_read():
    with pytest.raises(LookupError, match="a player cannot see Seeds"):
        battle().read(Seeds)
