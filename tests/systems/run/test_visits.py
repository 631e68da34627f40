"""Events and the shop."""

from collections import Counter
from itertools import product

import pytest

from components.defense.battle import Energy
from components.run.inventory import Purse
from components.run.progress import Chronicle
from components.run.visits import Shop, Spoils
from config.engine.diagnostics import ConfigError
from config.schemas import Config
from ecs.game import Refusal
from ecs.saves import read_save, write_save
from systems.run.events import ChooseOption
from systems.run.inventory import on_bench
from systems.run.nodes import EnterNode, LeaveNode
from systems.run.reworking import RaiseQuality
from systems.run.shop import Buy, BuyGood
from systems.run.workshop import SetCarried
from tests.systems.defense.arena import tables, tagged
from tests.systems.run.trip import EVENTS, Trip

SHIPPED = Config.load().to_data()


def only(event, nodes=("event", "battle", "battle"), others=None, **changes):
    return tables(
        nodes=list(nodes), others={"event": {"rows": [event]}} | (others or {}), **changes
    )


def at(option, **changes):
    """A run that has entered an event whose only option is this."""
    option = {"label": "Do", "outcomes": [{}]} | option
    option["outcomes"] = [{"text": "Done."} | each for each in option["outcomes"]]
    event = {"event_id": "test", "display_name": "Test", "text": "Well?", "options": [option]}
    return Trip(only(event, **changes)).do(EnterNode())


@pytest.mark.parametrize(("option", "chance", "win"), [(0, 0.3, (250, 1)), (1, 0.7, (150, 0))])
def test_the_horse_race_costs_100_and_keeps_its_odds(option, chance, win):
    trip, results = Trip(only(EVENTS["horse_race"], ["event"] * 1000)), Counter()
    for _ in range(1000):
        trip.world.single(Purse).gold = 100
        parts = trip.do(EnterNode(), ChooseOption(option)).world.single(Spoils).parts
        results[trip.gold, len(parts)] += 1
        for entity in list(trip.parts)[3:]:
            trip.world.despawn(entity)
        trip.do(LeaveNode())
    assert results.keys() == {win, (0, 0)}
    assert abs(results[win] - 1000 * chance) < 44  # three standard deviations
    outcomes = EVENTS["horse_race"]["options"][option]["outcomes"]
    assert outcomes[0]["weight"] / sum(each["weight"] for each in outcomes) == chance


def test_the_horse_race_turns_away_99_gold():
    trip = Trip(only(EVENTS["horse_race"], mode={"gold": 99})).do(EnterNode())
    assert trip.send(ChooseOption(0)) == Refusal("run.no_gold", {"lacking": 1})
    assert trip.do(LeaveNode()).gold == 99


def test_the_exchange_never_gives_worse_than_the_better_of_two():
    config = only(EVENTS["exchange"])  # whose loot is all white
    for first, second, seed in product(range(1, 6), range(1, 6), range(6)):
        trip = Trip(config, seed)
        paid = trip.give("muzzle", first), trip.give("base", second, durability=0)
        [part] = trip.do(EnterNode(), ChooseOption(0, paid)).world.single(Spoils).parts
        assert max(first, second) <= part.quality <= 5
        assert list(trip.parts.values())[3:] == [part]


@pytest.mark.parametrize(
    ("parts", "reason"),
    [((1,), "pick_parts"), ((1, 1), "pick_parts"), ((1, 2, 3), "pick_parts"), ((1, 9), "no_part")],
)
def test_a_cost_in_parts_takes_that_many_different_ones(parts, reason):
    assert at({"cost": {"parts": 2}}).reason(ChooseOption(0, parts)) == f"run.{reason}"


def test_a_part_that_is_paid_leaves_its_tower():
    trip = at({"cost": {"parts": 1}}).do(ChooseOption(0, (2,)))
    assert list(on_bench(trip.world, 0).values()) == [1, 3]


@pytest.mark.parametrize(
    ("option", "enough", "reason"),
    [
        ({"requires": {"gold": 50}}, {"mode": {"gold": 50}}, "no_gold"),
        ({"requires": {"quality": 3}}, {"tower": {"quality": 3}}, "no_such_quality"),
        ({"requires": {"tag": "ice"}}, {"tower": tagged("ice")}, "no_such_tag"),
        ({"requires": {"tag": "ice"}}, {"base": {"innate_tags": ["ice"]}}, "no_such_tag"),
    ],
)
def test_a_requirement_must_be_met_and_is_not_taken(option, enough, reason):
    assert (
        at(option, mode={"gold": 49}, tower={"quality": 2}).reason(ChooseOption(0))
        == f"run.{reason}"
    )
    trip = at(option, **enough)
    before = trip.gold, trip.parts
    assert (trip.do(ChooseOption(0)).gold, trip.parts) == before


def test_a_fine_takes_no_more_than_there_is():
    trip = at({"outcomes": [{"gold": -40}]}, mode={"gold": 15}).do(ChooseOption(0))
    assert (trip.gold, trip.world.single(Spoils).gold) == (0, -15)
    assert trip.reason(ChooseOption(0)) == "run.not_now"


def test_energy_from_an_event_starts_the_next_battle_only():
    trip = at({"outcomes": [{"energy": 70, "wear": 15}]}).do(ChooseOption(0), LeaveNode())
    assert {part.durability for part in trip.parts.values()} == {85}
    for energy in (1070, 1000):
        assert trip.do(EnterNode()).world.single(Energy).amount == energy
        trip.end_battle()
        trip.send(LeaveNode())


def test_an_events_wear_cannot_be_dodged_by_leaving_towers_behind():
    trip = Trip(
        only(
            EVENTS["pylon"]
            | {"options": [{"label": "Do", "outcomes": [{"text": "Ouch.", "wear": 15}]}]},
            mode={"spares": ["plain"]},
        )
    )
    trip.do(SetCarried(0, False), EnterNode(), ChooseOption(0))
    assert [part.durability for part in trip.parts.values()] == [85] * 6


def test_a_prize_can_be_of_the_kind_paid_and_a_grade_finer():
    prize = {"matches_payment": True, "same_kind": True, "quality_bonus": 1}
    bases = {"defense_base": {"rows": [*SHIPPED["defense_base"]["rows"]]}}
    option = {"cost": {"parts": 1}, "outcomes": [{"prize": prize}]}
    trip = at(option, others=bases, tower={"base": "vat"})
    trip.alter(3, quality=3, durability=0)
    [part] = trip.do(ChooseOption(0, (3,))).world.single(Spoils).parts
    assert (part.slot, part.kind, part.quality, part.durability) == ("base", "vat", 4, 100)


@pytest.mark.parametrize(("in_place", "slots"), [(True, 3), (False, 2)])
def test_a_recast_part_can_take_the_old_ones_place(in_place, slots):
    prize = {"same_kind": True, "in_place": in_place}
    trip = at({"cost": {"parts": 1}, "outcomes": [{"prize": prize}]}).do(ChooseOption(0, (2,)))
    assert len(on_bench(trip.world, 0)) == slots


@pytest.mark.parametrize(
    ("prize", "tag"), [({"tag": "fire"}, "fire"), ({"leading_tag": True}, "ice")]
)
def test_a_prize_with_a_sure_tag_is_of_a_slot_that_suits_it(prize, tag):
    option, only_bases = {"outcomes": [{"prize": prize | {"count": 3}}]}, {"slots": ["base"]}
    trip = at(option, tower=tagged("crit", "ice", "ice"), **{tag: only_bases})
    parts = trip.do(ChooseOption(0)).world.single(Spoils).parts
    assert [(part.slot, part.tags) for part in parts] == [("base", (tag,))] * 3


@pytest.mark.parametrize(
    ("prize", "advice"),
    [
        ({"in_place": True}, "add same_kind"),
        ({"leading_tag": True, "slot": "base"}, "remove tag, slot and same_kind"),
        ({"tag": "ice", "same_kind": True}, "remove same_kind"),
        ({"tag": "ice", "slot": "muzzle"}, "no muzzle can have ice"),
    ],
)
def test_a_prize_that_could_not_be_made_is_refused(prize, advice):
    with pytest.raises(ConfigError, match=advice):
        at({"cost": {"parts": 1}, "outcomes": [{"prize": prize}]}, ice={"slots": ["base"]})


def test_an_event_can_let_the_player_raise_a_part():
    trip = at({"outcomes": [{"upgrades": 1}]}).do(ChooseOption(0), RaiseQuality(2))
    assert trip.parts[2].quality == 2
    assert trip.reason(RaiseQuality(2)) == "run.no_such_choice"


def test_a_run_meets_every_event_before_any_twice_and_may_leave_each_with_nothing():
    usual, event = set("abc"), EVENTS["horse_race"] | {"picture": []}
    others = {"d": {"pool": "cave"}, "e": {"needs": "wear"}, "f": {"at_camp": True}}
    rows = [event | {"event_id": name} | others.get(name, {}) for name in "abcdef"]
    trip = Trip(nodes=["event"] * 5, others={"event": {"rows": rows}}).do(SetCarried(0, False))
    while not trip.run.outcome:
        trip.do(EnterNode(), LeaveNode())
    met = trip.world.single(Chronicle).events
    assert set(met[: len(usual)]) == set(met) == usual


def shop(gold):
    rules = {"stock": 5, "quality_rolls": 1, "gold_per_tag": 7}
    loot = {"rows": [{"level_index": 1, "node_depth": 0, "white": 1, "red": 1}]}
    trip = Trip(nodes=["shop", "battle"], mode={"gold": gold}, others={"shop": rules, "loot": loot})
    return trip.do(EnterNode()), trip.world.single(Shop).wares


def test_a_part_is_priced_by_its_quality_and_tags_and_sold_once():
    trip, wares = shop(1000)
    assert {(len(ware.part.tags) > 0, ware.part.quality) for ware in wares} == {(0, 1), (1, 5)}
    for number, ware in enumerate(wares):
        before, price = trip.gold, 10 * ware.part.quality + 7 * len(ware.part.tags)
        assert trip.do(Buy(number)).gold == before - price
        assert trip.reason(Buy(number)) == "run.not_for_sale"
    assert list(trip.parts.values())[3:] == [ware.part for ware in wares]
    assert {trip.reason(Buy(number)) for number in (-1, 5)} == {"run.not_for_sale"}


def test_a_shop_for_towers_sells_relics_of_its_visit_pool_beside_its_parts():
    relics = [{"relic_id": pool, "display_name": pool, "pool": pool, "gold": 40} for pool in "ab"]
    mode = {"gold": 50, "shop_relics": 2, "relic_pools": ["a", "b"], "visit_pool": "b"}
    others = {"relic": {"rows": relics}, "kit": {"rows": []}}
    trip = Trip(nodes=["shop", "battle"], mode=mode, others=others)
    stock = trip.do(EnterNode()).world.single(Shop)
    assert stock.wares
    assert [offer.good.kind for offer in stock.shelf] == ["b"]
    assert (trip.do(BuyGood(0)).gold, trip.run.relics) == (10, ("b",))


def test_the_purse_must_cover_the_price():
    price = shop(0)[1][0].price
    assert shop(price - 1)[0].send(Buy(0)) == Refusal("run.no_gold", {"lacking": 1})
    assert shop(price)[0].do(Buy(0)).gold == 0


def test_the_stock_is_fixed_on_entry_through_a_save_and_new_tables(tmp_path):
    trip, wares = shop(0)
    write_save(tmp_path / "save", trip.session)
    loaded = read_save(tmp_path / "save", trip.session.rules)
    loaded.swap_tables(tables(nodes=["shop", "battle"]))
    assert loaded.world.single(Shop).wares == wares
