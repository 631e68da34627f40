"""Maps, themes, side games, trading, wear, accessories and talents."""

from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.dice.table import Wallet
from components.run.hero import Vitals
from components.run.inventory import Accessory, Part, Purse, Satchel, Sortie
from components.run.progress import Chart, Stop
from components.run.visits import Shop, Spoils
from components.sweep.fight import Fight
from config.schemas import Config, Mode
from config.schemas.run.modes import NodeKind
from config.schemas.run.parts import Slot
from ecs.rng import Draws
from systems.defense.plans import battle_plan
from systems.defense.towers.stats import stats_of
from systems.dice.harbour import LeaveDen
from systems.dice.roll.throwing import Roll
from systems.games import new_run
from systems.run.chart import draw_chart
from systems.run.events import ChooseOption
from systems.run.forge import Repair
from systems.run.goods import item_slots
from systems.run.inventory import tower_on
from systems.run.making import Supply, make_part
from systems.run.nodes import EnterNode, LeaveNode
from systems.run.reworking import RaiseQuality, RerollTags
from systems.run.shop import Buy, BuyGood, Restock, Sell, sale_price
from systems.run.stages import stage_of
from systems.run.starting import ChooseTheme
from systems.run.workshop import FitAccessory, FitPart
from systems.sweep.combat.fighters import foes
from systems.sweep.combat.settlement import EndRound
from tests.systems.dice.table import only
from tests.systems.dice.table import tables as dice_tables
from tests.systems.run.trip import Trip

CONFIG = Config.load()
EXPEDITION = CONFIG.modes["expedition"]
seeds = st.integers(0, 2**63 - 1)


def paths(chart):
    found = [[lane] for lane in range(len(chart.depths[0]))]
    for stops in chart.depths[:-1]:
        found = [[*path, lane] for path in found for lane in stops[path[-1]].exits]
    return found


def kinds_on(chart, path):
    return tuple(stops[lane].kind for stops, lane in zip(chart.depths, path, strict=True))


@settings(max_examples=150)
@given(seeds, st.integers(0, 1))
def test_every_map_can_be_finished_and_keeps_its_guarantees(seed, more_lanes):
    chart = draw_chart(EXPEDITION, more_lanes, Draws(seed))
    ways = [kinds_on(chart, path) for path in paths(chart)]
    assert all({"shop", "forge"} <= set(way) and way[-1] == "boss" for way in ways)
    assert any(not {"delve", "den"} & set(way) for way in ways)
    visited = {place for path in paths(chart) for place in enumerate(path)}
    assert len(visited) == sum(map(len, chart.depths))
    for stops, after in pairwise(chart.depths):
        assert all({after[lane].kind for lane in stop.exits} - {"delve", "den"} for stop in stops)
        assert all(max(a.exits) <= min(b.exits) for a, b in pairwise(stops)), "roads cross"


@given(
    seeds, st.lists(st.tuples(st.sampled_from(NodeKind), st.integers(0, 3)), min_size=1, max_size=7)
)
def test_any_modes_own_nodes_are_a_way_through_its_map(seed, plan):
    branches = [
        {"depth": d, "others": n, "kinds": ["den", "shop"]} for d, (_, n) in enumerate(plan) if n
    ]
    mode = Mode(mode_id="m", display_name="M", nodes=[kind for kind, _ in plan], branches=branches)
    chart = draw_chart(mode, 0, Draws(seed))
    assert mode.nodes in [kinds_on(chart, path) for path in paths(chart)]


def trip(nodes, *features, **mode):
    return Trip(
        nodes=nodes,
        mode={"features": list(features), "dice_game": "den", "gold": 1000} | mode,
        battle={"gold": 100, "rolls": 3},
    )


def choice_of(*kinds):
    """A run whose first step is a choice among nodes of these kinds."""
    branch = {"depth": 0, "others": len(kinds) - 1, "kinds": list(kinds)}
    run = trip([kinds[0], "shop"], "delving", branches=[branch], spares=["plain"])
    run.world.single(Chart).depths[0] = [Stop(NodeKind(kind), (0,)) for kind in kinds]
    return run


def test_only_an_open_road_can_be_taken():
    run = choice_of("shop", "forge")
    assert [run.reason(EnterNode(lane)) for lane in (-1, 2)] == ["run.no_road"] * 2
    assert stage_of(run.do(EnterNode(1)).world) == "forge"


def test_the_next_theme_is_chosen_after_the_boss():
    run = trip(["boss"], themes=["plains", "volcano"], levels=2)
    run.fight()
    assert (run.run.theme, stage_of(run.do(LeaveNode()).world)) == ("plains", "crossroads")
    assert run.reason(EnterNode()) == "run.not_now"
    assert run.reason(ChooseTheme("mountain")) == "run.no_such_choice"
    assert tower_on(run.do(ChooseTheme("volcano")).world, 0).conditions.heat == 1


def test_an_elite_is_tougher_and_pays_more():
    run = trip(["elite", "shop"], "accessories")
    assert run.do(EnterNode()).world.single(Sortie).elite
    elite = run.config.feature_rules.elite
    assert battle_plan(run.world, run.config).hp_multiplier == elite.hp_multiplier > 1
    assert (run.end_battle().gold, len(run.world.query(Accessory))) == (150, 1)


def end_delve(run, *, won, perfect=0):
    run.world.single(Fight).perfect_clears = perfect
    for foe in foes(run.world):
        foe.hp, foe.atk = (1, 0) if won else (10**6, 10**6)
    while run.world.in_node:
        run.do(EndRound())
    return run.world.single(Spoils)


def test_a_delve_names_its_own_rows_and_a_perfect_board_raises_a_part():
    run, row = choice_of("delve", "shop").do(EnterNode(0)), CONFIG.delve[1, 0]
    fight = run.world.single(Fight)
    assert (fight.level_index, fight.node_depth) == (row.sweep_level, row.sweep_depth)
    assert len(end_delve(run, won=True, perfect=3).parts) == row.parts
    run.alter(2, quality=5)
    assert run.reason(RaiseQuality(2)) == "run.best_already"
    assert run.do(RaiseQuality(1)).parts[1].quality == 2
    assert run.reason(RaiseQuality(1)) == "run.no_such_choice"


def test_a_fall_in_a_delve_costs_a_spare_part_and_not_the_run():
    run = choice_of("delve", "shop").do(EnterNode(0))
    assert len(end_delve(run, won=False).lost) == 1
    assert (run.run.outcome, len(run.parts), {1, 2, 3} <= run.parts.keys()) == (None, 5, True)
    assert run.do(LeaveNode()).run.nodes_cleared == 1


def test_a_fallen_hero_cannot_delve_until_rested():
    run = choice_of("delve", "camp")
    run.world.single(Vitals).hp = 0
    assert run.reason(EnterNode(0)) == "run.must_rest"
    assert run.do(EnterNode(1), ChooseOption(0)).world.single(Vitals).hp == 70
    forced = trip(["delve", "shop"], "delving")
    forced.world.single(Vitals).hp = 0
    assert forced.do(EnterNode(), LeaveNode()).run.nodes_cleared == 1


def test_battles_pay_rolls_and_a_den_turns_them_into_gold():
    run = trip(["battle", "den", "shop"])
    run.fight()
    wallet = run.do(LeaveNode(), EnterNode()).world.single(Wallet)
    assert (wallet.rolls, run.world.single(Purse).rolls) == (6 + 3, 0)
    wallet.coins = run.config.dice_game["den"].coins_per_gold * 8 - 1  # a coin short of 8 gold
    assert (run.do(LeaveDen()).gold, run.world.single(Purse).rolls) == (1000 + 100 + 7, 9)


@pytest.mark.parametrize(("result", "items", "rerolls"), [("star", 1, 0), ("gem", 0, 1)])
def test_lucky_dice_in_a_den_gives_an_item_or_rerolls_tags(result, items, rerolls):
    mode = {"nodes": ["den", "shop"], "branches": []}
    config = dice_tables(
        modes={"expedition": mode},
        lucky_result=only(result),
        dice_game={"den": {"meter_throws": 1}},
    )
    session = new_run(config, "expedition", 1)
    world = session.world
    assert [session.send(each) for each in (EnterNode(), Roll(2), LeaveDen())] == [None] * 3
    assert (len(world.single(Satchel).items), world.single(Spoils).rerolls) == (items, rerolls)
    red = world.spawn(Part(world.get(1, Part).slot, "prism", 5, (), 9))
    assert bool(session.send(RerollTags(red))) != bool(rerolls)
    assert (len(world.get(red, Part).tags) >= 2) == bool(rerolls)
    assert world.get(red, Part).durability == 9


def test_selling_pays_less_for_wear_and_more_for_a_whole_tower():
    rules = CONFIG.to_data()["feature_rules"]
    rules["trading"] |= {"sell_percent": 25, "tower_bonus_percent": 20}
    mode = {"features": ["trading"], "spares": ["plain"], "gold": 1000}
    run = Trip(nodes=["shop", "shop"], mode=mode, others={"feature_rules": rules}).do(EnterNode())
    for entity in (1, 2, 3):
        run.alter(entity, quality=4)
    assert sale_price(run.world, run.config, (1,)) == 40 // 4
    run.alter(1, durability=50)
    assert run.reason(Sell((1, 2))) == "run.no_part"
    assert run.do(Sell((3, 1, 2))).gold == 1000 + 6 + 12 + 12
    assert run.reason(Sell((4,))) == "run.last_of_its_slot"
    assert trip(["shop"]).do(EnterNode()).reason(Sell((1,))) == "run.no_trading"


def test_each_reroll_costs_more_and_gives_other_stock():
    loot = {"rows": [{"level_index": 1, "node_depth": 0, "red": 1}]}  # so that the parts have tags
    mode = {"features": ["trading"], "gold": 1000}
    run = Trip(nodes=["shop"], mode=mode, others={"loot": loot}).do(EnterNode())

    def stock():
        return tuple(ware.part for ware in run.world.single(Shop).wares)

    before, stocks = run.world.rng.counters["shop"], [stock()]
    for gold in (980, 945, 895):
        assert run.do(Restock()).gold == gold
        stocks.append(stock())
    assert len(set(stocks)) == 4
    assert run.world.rng.counters["shop"] == before + 3


@given(seeds)
def test_buying_to_resell_never_pays(seed):
    config = dice_tables(
        modes={"expedition": {"nodes": ["shop", "shop"], "branches": [], "gold": 5000}}
    )
    session = new_run(config, "expedition", seed)
    world, first = session.world, session.world.next_id
    for command in (EnterNode(), *map(Buy, range(3)), LeaveNode()):
        assert session.send(command) is None
    bought = tuple(range(first, first + 3))
    for command in (*(FitPart(each, 3) for each in bought), EnterNode(), Sell(bought)):
        assert session.send(command) is None
    assert world.single(Purse).gold < 5000


def test_a_shop_sells_items_while_there_is_room():
    run = trip(["shop"], "items", "accessories").do(EnterNode())
    shelf = run.world.single(Shop).shelf
    assert [each.good.table for each in shelf] == ["item", "item", "accessory"]
    run.world.single(Satchel).items = ["battery"] * 2
    assert run.do(BuyGood(0)).reason(BuyGood(1)) == "run.satchel_full"
    assert run.do(BuyGood(2)).gold == 1000 - shelf[0].price - shelf[2].price
    assert trip(["shop"]).do(EnterNode()).world.single(Shop).shelf == []


@pytest.mark.parametrize(("features", "share"), [((), 1), (("wear",), 1 - 0.15 * 0.6)])
def test_stats_fall_with_durability(features, share):
    run = trip(["battle"], *features)
    for entity in (1, 2, 3):
        run.alter(entity, durability=40)
    stats = stats_of(run.config, tower_on(run.world, 0))
    assert (stats.damage, stats.reach, stats.fire_rate) == pytest.approx(
        (10 * share, 4 * share, share)
    )


@pytest.mark.parametrize(("features", "survives"), [((), True), (("wear",), False)])
def test_a_part_left_at_0_is_destroyed_by_a_further_battle(features, survives):
    run = trip(["battle"] * 3, *features, spares=["plain"])
    run.alter(1, durability=25)
    assert (len(run.fight().worn_out), 1 in run.parts) == (1, True)
    run.do(LeaveNode(), FitPart(4, 0))
    assert (len(run.fight().lost), 1 in run.parts) == (not survives, survives)


def test_a_forge_repairs_for_gold():
    run = trip(["forge"]).do(EnterNode())
    run.alter(1, quality=5, durability=25)
    assert (run.do(Repair(1)).gold, run.parts[1].durability) == (1000 - 15, 100)  # 40% of 3/4 of 50
    assert run.reason(Repair(1)) == "run.not_worn"


def test_accessories_take_the_slots_that_quality_gives():
    config = dice_tables(modes={"expedition": {"nodes": ["battle"], "branches": []}})
    session = new_run(config, "expedition", 1)
    world = session.world
    stone, scope = (world.spawn(Accessory(kind)) for kind in ("whetstone", "scope"))
    assert session.send(FitAccessory(stone, 0)).reason == "run.no_slot"
    world.add(2, Part(world.get(2, Part).slot, "swivel", 4, (), 100))
    plain = stats_of(config, tower_on(world, 0))
    assert session.send(FitAccessory(stone, 0)) is None
    assert session.send(FitAccessory(scope, 0)).reason == "run.no_slot"
    assert stats_of(config, tower_on(world, 0)).damage == pytest.approx(plain.damage * 1.14)
    world.add(2, Part(world.get(2, Part).slot, "swivel", 1, (), 100))
    assert stats_of(config, tower_on(world, 0)).damage == plain.damage


def test_only_a_mode_with_more_tags_rolls_them():
    def tags(mode):
        supply, draws = Supply(CONFIG.modes[mode].features), Draws(1)
        made = (make_part(CONFIG, draws, slot, 5, supply=supply) for slot in list(Slot) * 60)
        return {tag for part in made for tag in part.tags}

    assert (len(tags("defense")), tags("expedition")) == (7, set(CONFIG.tag))


def test_talents_come_with_the_start_and_only_in_a_mode_that_has_them():
    talents = tuple(CONFIG.meta.talent)
    plain, gifted = (new_run(CONFIG, "expedition", 1, talents=each).world for each in ((), talents))
    assert stage_of(gifted) == "crossroads"
    assert gifted.single(Purse).rolls == 10
    assert item_slots(gifted, CONFIG) == 4
    assert len(gifted.single(Satchel).items) == 1
    assert len(gifted.query(Part)) == len(plain.query(Part)) + 3
    assert [max(map(len, each.single(Chart).depths)) for each in (plain, gifted)] == [3, 4]
    assert (
        new_run(CONFIG, "defense", 1, talents=talents).state_hash()
        == new_run(CONFIG, "defense", 1).state_hash()
    )


def test_difficulty_reaches_all_three_games():
    worlds = {}
    for mode in ("defense", "sweep", "dice"):
        session = new_run(CONFIG, mode, 1, difficulty="hard")
        session.send(EnterNode())
        worlds[mode] = session.world
    assert battle_plan(worlds["defense"], CONFIG).hp_multiplier == pytest.approx(1.1 * 1.2)
    assert (foes(worlds["sweep"])[0].hp, worlds["dice"].single(Wallet).rolls) == (22, 110)
